//! The first page.

use super::help::Help;
use super::keys::Keys;
use super::levels::LevelsPage;
use super::replays::Replays;
use super::rule_sets::RuleSets;
use super::scores::Scores;
use super::settings::SettingsPage;
use super::{Choice, Current, Desk, Look, Page, Step};
use crate::input::Intent;
use crate::store::Unfinished;
use crate::view::{self, Row, Scene};

type Opener = Box<dyn Fn(Option<&Current>, &mut Desk) -> Step>;

pub struct Home {
    current: Option<Current>,
    items: Vec<(Row, Opener)>,
}

impl Home {
    pub fn new(current: Option<Current>, unfinished: &[Unfinished]) -> Home {
        let mut home = Home { current: current.clone(), items: Vec::new() };
        if let Some(current) = current {
            home.add("Back to the game", &current.origin.name, |_, _| Step::Leave(Choice::Return));
            if let Current { source: Some(source), spec: Some(spec), fingerprint, options, .. } = current
                && spec.presentation.levels().is_some()
            {
                home.add("Levels", "choose one", move |_, desk| {
                    LevelsPage::open(&source, &spec, fingerprint, &options, desk).unwrap_or(Step::Stay)
                });
            }
        }
        home.add("Rule sets", "choose a game", |current, desk| RuleSets::open(current, desk));
        home.add("Scores", "your best", |current, desk| Step::open(Scores::new(current, desk)));
        home.add("Replays", "every game", |_, desk| Step::open(Replays::new(desk)));
        home.add("Settings", "handling, sound, looks", |_, _| Step::open(SettingsPage));
        home.add("Keys", "change them", |current, desk| Step::open(Keys::new(current, desk)));
        home.add("Help", "playing and modding", |_, desk| {
            Step::open(Help { mods: desk.library.folders.mods() })
        });
        for (index, game) in unfinished.iter().cloned().enumerate() {
            let label = if index == 0 { "Continue the last game" } else { "Continue" };
            home.add(label, &game.origin.name.clone(), move |_, _| {
                Step::Leave(Choice::Continue(game.clone()))
            });
        }
        home.add("Quit", "the game is kept", |_, _| Step::Leave(Choice::Quit));
        home
    }

    fn add(
        &mut self,
        label: &str,
        about: &str,
        open: impl Fn(Option<&Current>, &mut Desk) -> Step + 'static,
    ) {
        self.items.push((Row::new(label, about), Box::new(open)));
    }
}

impl Page for Home {
    fn rows(&self) -> usize {
        self.items.len()
    }

    fn scene(&self, look: &Look) -> Scene {
        let frame = look.frame("Moonfall", "", &[("↑ ↓", "choose"), ("Enter", "open")]);
        view::page(look.size, &frame, self.rows(), look.chosen, |index| self.items[index].0.clone(), None)
    }

    fn obey(&mut self, intent: Intent, chosen: usize, desk: &mut Desk) -> Step {
        let (_, open) = &self.items[chosen];
        if intent.confirms() { open(self.current.as_ref(), desk) } else { Step::Stay }
    }
}
