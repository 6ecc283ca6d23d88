//! Setting a rule set's options before a game.

use std::rc::Rc;

use super::{Choice, Desk, Look, Page, Step};
use crate::engine::Spec;
use crate::input::Intent;
use crate::script::{Options, Source};
use crate::view::{self, Row, Scene, Tone};

pub struct OptionsPage {
    pub source: Source,
    pub spec: Rc<Spec>,
    pub options: Options,
}

impl Page for OptionsPage {
    fn rows(&self) -> usize {
        self.spec.presentation.options.len()
    }

    fn scene(&self, look: &Look) -> Scene {
        let settings: Vec<_> = self.spec.presentation.options.iter().collect();
        let row = |index: usize| {
            let (name, setting) = settings[index];
            let value = setting.value(setting.chosen(self.options.get(name)));
            Row::new(&setting.label, format!("‹ {value} ›")).toned(Tone::Notable)
        };
        let about = settings.get(look.chosen).map(|(_, setting)| format!("It is {}.", setting.expected()));
        let hints = [("← →", "change"), ("Shift", "by tens"), ("Enter", "play")];
        let frame = look.frame(&self.spec.presentation.name, &about.unwrap_or_default(), &hints);
        view::page(look.size, &frame, settings.len(), look.chosen, row, None)
    }

    fn obey(&mut self, intent: Intent, chosen: usize, _: &mut Desk) -> Step {
        if let Intent::Across(stride) = intent
            && let Some((name, setting)) = self.spec.presentation.options.iter().nth(chosen)
        {
            let number = setting.chosen(self.options.get(name)) + i64::from(stride);
            let number = number.clamp(*setting.range.start(), *setting.range.end());
            self.options.insert(name.clone(), setting.value(number).to_string());
        }
        if intent.confirms() {
            Step::Leave(Choice::Play(self.source.clone(), self.options.clone()))
        } else {
            Step::Stay
        }
    }
}
