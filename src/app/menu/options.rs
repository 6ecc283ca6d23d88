//! Setting a rule set's options before a game.

use std::rc::Rc;

use super::{Choice, Desk, Look, Page, Step};
use crate::engine::{Spec, Values};
use crate::input::Intent;
use crate::script::{Options, Source};
use crate::text::shorten;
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
            let value = shorten(&setting.chosen(self.options.get(name)).to_string(), 30);
            let shown = if setting.count() == 0 { value } else { format!("‹ {value} ›") };
            Row::new(&setting.label, shown).toned(Tone::Notable)
        };
        let about = settings.get(look.chosen).map(|(name, setting)| match setting.values {
            Values::Text => format!("It is a text. Give it on the command line: --set {name}=TEXT"),
            _ => format!("It is {}.", setting.expected()),
        });
        let hints = [("← →", "change"), ("Shift", "by tens"), ("Enter", "play")];
        let frame = look.frame(&self.spec.presentation.name, &about.unwrap_or_default(), &hints);
        view::page(look.size, &frame, settings.len(), look.chosen, row, None)
    }

    fn obey(&mut self, intent: Intent, chosen: usize, _: &mut Desk) -> Step {
        if let Intent::Across(stride) = intent
            && let Some((name, setting)) = self.spec.presentation.options.iter().nth(chosen)
            && let Some(index) = setting.index_of(&setting.chosen(self.options.get(name)))
        {
            let index = index.saturating_add_signed(stride.into()).min(setting.count() - 1);
            self.options.insert(name.clone(), setting.nth(index).to_string());
        }
        if intent.confirms() {
            Step::Leave(Choice::Play(self.source.clone(), self.options.clone()))
        } else {
            Step::Stay
        }
    }
}
