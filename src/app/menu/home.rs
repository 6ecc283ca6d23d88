//! The first page.

use super::help::Help;
use super::keys::Keys;
use super::replays::Replays;
use super::rule_sets::RuleSets;
use super::scores::Scores;
use super::settings::SettingsPage;
use super::{Choice, Current, Page, Step, frame, is_confirm};
use crate::app::shared::Shared;
use crate::key::Key;
use crate::view::{self, Row, Scene, Size};

pub struct Home {
    pub current: Option<Current>,
}

type Item = (Row, fn(&Home, &Shared) -> Step);

impl Home {
    fn items(&self, shared: &Shared) -> Vec<Item> {
        let mut items: Vec<Item> = Vec::new();
        if let Some(current) = &self.current {
            items.push((Row::new("Back to the game", &current.origin.name), |_, _| {
                Step::Leave(Choice::Return)
            }));
        }
        let pages: [Item; 6] = [
            (Row::new("Rule sets", "choose a game"), |home, shared| {
                RuleSets::open(home.current.clone(), shared)
            }),
            (Row::new("Scores", "your best"), |home, shared| {
                Step::Open(Box::new(Scores::new(home.current.as_ref(), shared)), 0)
            }),
            (Row::new("Replays", "every game"), |_, shared| {
                Step::Open(Box::new(Replays(shared.games.replays())), 0)
            }),
            (Row::new("Settings", "handling, sound, looks"), |_, _| Step::Open(Box::new(SettingsPage), 0)),
            (Row::new("Keys", "change them"), |home, _| {
                Step::Open(Box::new(Keys::new(home.current.as_ref())), 0)
            }),
            (Row::new("Help", "playing and modding"), |_, _| Step::Open(Box::new(Help), 0)),
        ];
        items.extend(pages);
        if let Some(unfinished) = &shared.unfinished {
            items.push((Row::new("Continue the last game", &unfinished.rules_name), |_, _| {
                Step::Leave(Choice::Continue)
            }));
        }
        items.push((Row::new("Quit", "the game is kept"), |_, _| Step::Leave(Choice::Quit)));
        items
    }
}

impl Page for Home {
    fn rows(&self, shared: &Shared) -> usize {
        self.items(shared).len()
    }

    fn scene(&self, size: Size, chosen: usize, shared: &Shared) -> Scene {
        let (items, frame) =
            (self.items(shared), frame("Moonfall", "", &[("↑ ↓", "choose"), ("Enter", "open")], shared));
        view::page(size, &frame, items.len(), chosen, |index| items[index].0.clone(), None)
    }

    fn key_down(&mut self, key: Key, chosen: usize, shared: &mut Shared) -> Step {
        self.items(shared)
            .get(chosen)
            .filter(|_| is_confirm(key))
            .map_or(Step::Stay, |(_, open)| open(self, shared))
    }
}
