//! Choosing a level, among those that are solved and those that are not.

use std::rc::Rc;

use super::{Choice, Desk, Look, Page, Step};
use crate::engine::{Levels, Plain, Spec};
use crate::input::Intent;
use crate::script::{Options, Source};
use crate::store::Owner;
use crate::text::figure;
use crate::view::{self, Row, Scene, Tone};

pub struct LevelsPage {
    source: Source,
    spec: Rc<Spec>,
    options: Options,
    saved: Plain,
}

impl LevelsPage {
    /// `None` for rules that have no levels.
    pub fn open(
        source: &Source,
        spec: &Rc<Spec>,
        fingerprint: u32,
        options: &Options,
        desk: &mut Desk,
    ) -> Option<Step> {
        let levels = spec.presentation.levels()?;
        let saved = desk.library.progress_of(&Owner::new(source, fingerprint), desk.notes);
        let first = levels.first_unsolved(&saved).and_then(|level| levels.setting.index_of(&level));
        let page = LevelsPage { source: source.clone(), spec: spec.clone(), options: options.clone(), saved };
        Some(Step::Open(Box::new(page), first.unwrap_or(0)))
    }

    fn levels(&self) -> Levels<'_> {
        self.spec.presentation.levels().expect("the page opens only for rules that have them")
    }

    fn row(&self, index: usize) -> Row {
        let levels = self.levels();
        let level = levels.setting.nth(index);
        let label = match level {
            Plain::Integer(_) => levels.name_of(&level),
            _ => format!("{:2}. {level}", index + 1),
        };
        match levels.result(&level, &self.saved) {
            None => Row::new(label, ""),
            Some(Plain::Bool(_) | Plain::Table(_)) => Row::new(label, "solved").toned(Tone::Good),
            result => Row::new(label, figure(result, None)).toned(Tone::Good),
        }
    }
}

impl Page for LevelsPage {
    fn rows(&self) -> usize {
        self.levels().setting.count()
    }

    fn scene(&self, look: &Look) -> Scene {
        let about = &self.spec.presentation;
        let frame = look.frame(&about.name, &about.description, &[("↑ ↓", "choose"), ("Enter", "play")]);
        view::page(look.size, &frame, self.rows(), look.chosen, |index| self.row(index), None)
    }

    fn obey(&mut self, intent: Intent, chosen: usize, _: &mut Desk) -> Step {
        if !intent.confirms() {
            return Step::Stay;
        }
        let levels = self.levels();
        let mut options = self.options.clone();
        options.insert(levels.option.to_owned(), levels.setting.nth(chosen).to_string());
        Step::Leave(Choice::Play(self.source.clone(), options))
    }
}
