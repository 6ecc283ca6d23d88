//! Setting a rule set's options before a game.

use std::rc::Rc;

use super::{Choice, Page, Step, direction, frame, is_confirm};
use crate::app::shared::Shared;
use crate::engine::Spec;
use crate::key::Key;
use crate::script::{Options, Source};
use crate::view::{self, Row, Scene, Size, Tone};

pub struct OptionsPage {
    pub source: Source,
    pub spec: Rc<Spec>,
    pub options: Options,
}

impl Page for OptionsPage {
    fn rows(&self, _: &Shared) -> usize {
        self.spec.presentation.options.len()
    }

    fn scene(&self, size: Size, chosen: usize, shared: &Shared) -> Scene {
        let settings: Vec<_> = self.spec.presentation.options.iter().collect();
        let row = |index: usize| {
            let (name, setting) = settings[index];
            Row::new(&setting.label, format!("‹ {} ›", setting.value(setting.chosen(self.options.get(name)))))
                .toned(Tone::Notable)
        };
        let about = settings
            .get(chosen)
            .map(|(_, setting)| format!("It is {}.", setting.expected()))
            .unwrap_or_default();
        let hints = [("← →", "change"), ("Shift", "by tens"), ("Enter", "play")];
        view::page(
            size,
            &frame(&self.spec.presentation.name, &about, &hints, shared),
            settings.len(),
            chosen,
            row,
            None,
        )
    }

    fn key_down(&mut self, key: Key, chosen: usize, shared: &mut Shared) -> Step {
        if let Some((step, (name, setting))) =
            direction(key).zip(self.spec.presentation.options.iter().nth(chosen))
        {
            let stride =
                if shared.keys_down.iter().any(|key| key.name().ends_with("Shift")) { 10 } else { 1 };
            let number = (setting.chosen(self.options.get(name)) + step * stride)
                .clamp(*setting.range.start(), *setting.range.end());
            self.options.insert(name.clone(), setting.value(number).to_string());
        }
        if is_confirm(key) {
            Step::Leave(Choice::Play(self.source.clone(), self.options.clone()))
        } else {
            Step::Stay
        }
    }
}
