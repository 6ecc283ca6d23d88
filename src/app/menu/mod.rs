//! The menu: a stack of pages, each a list with one row chosen.

mod help;
mod home;
mod keys;
mod options;
mod replays;
mod rule_sets;
mod scores;
mod settings;

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

pub use scores::result_of;

use super::shared::Shared;
use crate::engine::Spec;
use crate::journal::Origin;
use crate::key::Key;
use crate::script::{Options, Source};
use crate::view::{Frame, Hint, Scene, Size, Tone};

/// A new mod's files arrive a moment after its folder, so the folder is looked at twice.
const SECOND_LOOK: Duration = Duration::from_millis(300);

/// The game under the menu.
#[derive(Clone)]
pub struct Current {
    pub source: Option<Source>,
    pub origin: Origin,
    pub options: Options,
    pub spec: Option<Rc<Spec>>,
}

/// What the menu asks of the rest of the program.
pub enum Choice {
    Return,
    Play(Source, Options),
    Continue,
    Watch(PathBuf),
    Quit,
}

enum Step {
    Stay,
    /// With the row to start on.
    Open(Box<dyn Page>, usize),
    Choose(usize),
    Leave(Choice),
}

trait Page {
    fn rows(&self, shared: &Shared) -> usize;

    fn scene(&self, size: Size, chosen: usize, shared: &Shared) -> Scene;

    /// For the keys that do not move through the list.
    fn key_down(&mut self, key: Key, chosen: usize, shared: &mut Shared) -> Step;

    /// True while the page wants the next key, whatever it is.
    fn is_listening(&self) -> bool {
        false
    }

    /// The chosen row may be another than before.
    fn look_at(&mut self, _chosen: usize, _shared: &Shared) {}

    fn watched(&self, _shared: &Shared) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Reads the disk again, and says where the chosen row now is.
    fn refresh(&mut self, chosen: usize, _shared: &Shared) -> usize {
        chosen
    }
}

pub struct Menu {
    /// Never empty.
    pages: Vec<(Box<dyn Page>, usize)>,
    second_look: Option<Duration>,
}

impl Menu {
    pub fn new(current: Option<Current>) -> Menu {
        Menu { pages: vec![(Box::new(home::Home { current }), 0)], second_look: None }
    }

    pub fn scene(&self, size: Size, shared: &Shared) -> Scene {
        let (page, chosen) = &self.pages[self.pages.len() - 1];
        page.scene(size, *chosen, shared)
    }

    pub fn key_down(&mut self, key: Key, is_repeat: bool, shared: &mut Shared) -> Option<Choice> {
        let depth = self.pages.len();
        let (page, chosen) = &mut self.pages[depth - 1];
        let rows = page.rows(shared).max(1);
        let step = match key.name() {
            _ if page.is_listening() && !is_repeat => page.key_down(key, *chosen, shared),
            _ if page.is_listening() => Step::Stay,
            "Up" => Step::Choose((*chosen + rows - 1) % rows),
            "Down" => Step::Choose((*chosen + 1) % rows),
            "PageUp" => Step::Choose(chosen.saturating_sub(10)),
            "PageDown" => Step::Choose((*chosen + 10).min(rows - 1)),
            "Home" => Step::Choose(0),
            "End" => Step::Choose(rows - 1),
            "Left" | "Right" => page.key_down(key, *chosen, shared),
            _ if is_repeat => Step::Stay,
            "Escape" if depth == 1 => Step::Leave(Choice::Return),
            "Escape" => {
                self.pages.pop();
                return None;
            }
            _ => page.key_down(key, *chosen, shared),
        };
        match step {
            Step::Stay => {}
            Step::Open(page, chosen) => self.pages.push((page, chosen)),
            Step::Choose(row) => *chosen = row,
            Step::Leave(choice) => return Some(choice),
        }
        self.pages.last_mut().into_iter().for_each(|(page, chosen)| page.look_at(*chosen, shared));
        None
    }

    pub fn watched(&self, shared: &Shared) -> Vec<PathBuf> {
        self.pages.iter().flat_map(|(page, _)| page.watched(shared)).collect()
    }

    pub fn files_changed(&mut self, shared: &Shared) {
        self.second_look = Some(shared.now + SECOND_LOOK);
        self.refresh(shared);
    }

    pub fn update(&mut self, shared: &mut Shared) {
        if self.second_look.take_if(|at| *at <= shared.now).is_some() {
            self.refresh(shared);
        }
    }

    pub fn next_wake(&self) -> Option<Duration> {
        self.second_look
    }

    fn refresh(&mut self, shared: &Shared) {
        for (page, chosen) in &mut self.pages {
            *chosen = page.refresh(*chosen, shared);
        }
    }
}

/// `about` fills the status line when there is no news.
fn frame(title: &str, about: &str, hints: &[(&str, &str)], shared: &Shared) -> Frame {
    Frame {
        title: title.to_owned(),
        status: shared.status().or(Some((about.to_owned(), Tone::Faint))),
        hints: hints.iter().chain(&[("Esc", "back")]).map(|(key, meaning)| Hint::new(key, meaning)).collect(),
        ..Frame::default()
    }
}

/// -1 for Left and 1 for Right.
fn direction(key: Key) -> Option<i64> {
    [("Left", -1), ("Right", 1)].into_iter().find(|(name, _)| *name == key.name()).map(|(_, step)| step)
}

fn is_confirm(key: Key) -> bool {
    matches!(key.name(), "Enter" | "NumPadEnter" | "Space")
}
