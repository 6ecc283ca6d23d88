//! The menu: a stack of pages, each a list with one row chosen.
//!
//! A new page is a file here that implements [`Page`], and a row in `home.rs`.

mod help;
mod home;
mod keys;
mod levels;
mod options;
mod replays;
mod rule_sets;
mod scores;
mod settings;

use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, SystemTime};

use super::library::Library;
use super::notes::Notes;
use super::preferences::Preferences;
use crate::engine::Spec;
use crate::input::Intent;
use crate::journal::{Origin, Slice};
use crate::key::Key;
use crate::script::{Options, Source};
use crate::store::Unfinished;
use crate::view::{Frame, Hint, Scene, Size, Status, Tone};

/// A new mod's files arrive a moment after its folder, so the folder is looked at twice.
const SECOND_LOOK: Duration = Duration::from_millis(300);

/// The game under the menu.
#[derive(Clone)]
pub struct Current {
    pub source: Option<Source>,
    pub origin: Origin,
    pub options: Options,
    pub spec: Option<Rc<Spec>>,
    /// Of its scripts.
    pub fingerprint: u32,
}

/// What the pages may read and change.
pub struct Desk<'a> {
    pub now: Duration,
    pub date: SystemTime,
    pub preferences: &'a mut Preferences,
    pub library: &'a mut Library,
    pub notes: &'a mut Notes,
}

/// What a page is drawn from, beside itself.
struct Look<'a> {
    size: Size,
    chosen: usize,
    news: Option<Status>,
    preferences: &'a Preferences,
}

/// What the menu asks of the rest of the program.
pub enum Choice {
    Return,
    Play(Source, Options),
    Continue(Unfinished),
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

impl Step {
    fn open(page: impl Page + 'static) -> Step {
        Step::Open(Box::new(page), 0)
    }
}

trait Page {
    fn rows(&self) -> usize;

    fn scene(&self, look: &Look) -> Scene;

    /// For the intents that do not move through the list.
    fn obey(&mut self, intent: Intent, chosen: usize, desk: &mut Desk) -> Step;

    /// True while the page wants the next key itself, whatever it is.
    fn is_listening(&self) -> bool {
        false
    }

    fn hear(&mut self, _key: Key, _chosen: usize, _desk: &mut Desk) {}

    /// The chosen row may be another than before. This is the time to read what will be in sight.
    fn look_at(&mut self, _chosen: usize, _desk: &Desk) {}

    fn watched(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Reads the disk again, and says where the chosen row now is.
    fn refresh(&mut self, chosen: usize, _desk: &Desk) -> usize {
        chosen
    }

    fn has_work(&self) -> bool {
        false
    }

    fn work(&mut self, _slice: &Slice, _desk: &mut Desk) {}
}

struct OpenPage {
    page: Box<dyn Page>,
    chosen: usize,
}

pub struct Menu {
    top: OpenPage,
    below: Vec<OpenPage>,
    second_look: Option<Duration>,
}

impl Menu {
    pub fn new(current: Option<Current>, library: &Library) -> Menu {
        let page = Box::new(home::Home::new(current, library.unfinished()));
        Menu { top: OpenPage { page, chosen: 0 }, below: Vec::new(), second_look: None }
    }

    pub fn scene(&self, size: Size, news: Option<Status>, preferences: &Preferences) -> Scene {
        self.top.page.scene(&Look { size, chosen: self.top.chosen, news, preferences })
    }

    pub fn obey(&mut self, intent: Intent, desk: &mut Desk) -> Option<Choice> {
        let chosen = self.top.chosen;
        let rows = self.top.page.rows().max(1);
        let step = match intent {
            Intent::Up => Step::Choose((chosen + rows - 1) % rows),
            Intent::Down => Step::Choose((chosen + 1) % rows),
            Intent::PageUp => Step::Choose(chosen.saturating_sub(10)),
            Intent::PageDown => Step::Choose((chosen + 10).min(rows - 1)),
            Intent::First => Step::Choose(0),
            Intent::Last => Step::Choose(rows - 1),
            Intent::Back => {
                let Some(page) = self.below.pop() else { return Some(Choice::Return) };
                self.top = page;
                Step::Stay
            }
            _ => self.top.page.obey(intent, chosen, desk),
        };
        match step {
            Step::Stay => {}
            Step::Open(page, chosen) => {
                self.below.push(std::mem::replace(&mut self.top, OpenPage { page, chosen }))
            }
            Step::Choose(row) => self.top.chosen = row,
            Step::Leave(choice) => return Some(choice),
        }
        self.top.page.look_at(self.top.chosen, desk);
        None
    }

    pub fn is_listening(&self) -> bool {
        self.top.page.is_listening()
    }

    pub fn hear(&mut self, key: Key, desk: &mut Desk) {
        self.top.page.hear(key, self.top.chosen, desk);
    }

    pub fn watched(&self) -> Vec<PathBuf> {
        self.below.iter().chain([&self.top]).flat_map(|open| open.page.watched()).collect()
    }

    pub fn files_changed(&mut self, desk: &mut Desk) {
        self.second_look = Some(desk.now + SECOND_LOOK);
        self.refresh(desk);
    }

    pub fn update(&mut self, desk: &mut Desk) {
        if self.second_look.take_if(|at| *at <= desk.now).is_some() {
            self.refresh(desk);
        }
    }

    pub fn work(&mut self, slice: &Slice, desk: &mut Desk) {
        self.top.page.work(slice, desk);
    }

    pub fn next_wake(&self) -> Option<Duration> {
        if self.top.page.has_work() { Some(Duration::ZERO) } else { self.second_look }
    }

    fn refresh(&mut self, desk: &Desk) {
        for open in self.below.iter_mut().chain([&mut self.top]) {
            open.chosen = open.page.refresh(open.chosen, desk);
        }
    }
}

impl Look<'_> {
    /// `about` fills the status line when there is no news.
    fn frame(&self, title: &str, about: &str, hints: &[(&str, &str)]) -> Frame {
        Frame {
            title: title.to_owned(),
            status: self.news.clone().or(Some((about.to_owned(), Tone::Faint))),
            hints: hints
                .iter()
                .chain(&[("Esc", "back")])
                .map(|(key, meaning)| Hint::new(key, meaning))
                .collect(),
            ..Frame::default()
        }
    }
}
