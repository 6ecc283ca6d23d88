//! The screens, driven by plain events and a time that is handed in, so that tests need no display.

mod clock;
mod continuing;
mod controls;
mod follower;
mod inspector;
mod library;
mod machine;
mod menu;
mod notes;
mod play;
mod preferences;
mod results;
mod routing;
mod seat;
mod viewer;

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

pub use self::machine::Machine;
pub use self::play::{Launch, still};

use self::continuing::Continuing;
use self::controls::Controls;
use self::follower::Follower;
use self::library::Library;
use self::menu::{Desk, Menu};
use self::notes::Notes;
use self::play::{Context, Play, Presence};
use self::preferences::Preferences;
use self::viewer::Viewer;
use crate::engine::{Sound, Spec};
use crate::journal::{Replay, Slice};
use crate::script::Source;
use crate::store::Folders;
use crate::view::{Scene, Size};

/// The most that is spent, between two pictures, on what the player is waiting for.
const URGENT_SLICE: Duration = Duration::from_millis(25);

/// And on what nobody is. A key that comes meanwhile has to wait.
const IDLE_SLICE: Duration = Duration::from_millis(3);

/// The screens lie on one another: a replay over the menu, and the menu over the game. A game that is being
/// continued covers them all.
pub struct App {
    play: Option<Play>,
    menu: Option<Menu>,
    viewer: Option<Viewer>,
    continuing: Option<Continuing>,
    preferences: Preferences,
    library: Library,
    notes: Notes,
    controls: Controls,
    machine: Machine,
    now: Duration,
    slice: Slice,
    size: Size,
    has_focus: bool,
    is_open: bool,
}

impl App {
    /// With nothing to show yet: follow it with [`App::play`] or [`App::watch`].
    pub fn new(folders: Folders, machine: Machine) -> App {
        let mut notes = Notes::default();
        let preferences = Preferences::load(folders.settings_file(), &mut notes);
        App {
            play: None,
            menu: None,
            viewer: None,
            continuing: None,
            size: preferences.window_size(),
            preferences,
            library: Library::open(folders),
            notes,
            controls: Controls::default(),
            slice: machine.timer.slice(URGENT_SLICE),
            machine,
            now: Duration::ZERO,
            has_focus: true,
            is_open: true,
        }
    }

    pub fn play(&mut self, source: Source, launch: Launch) {
        let source = source.among(Some(&self.library.folders.mods()));
        self.replace_game(|machine, context| Play::start(source, launch, machine, context));
    }

    /// With `rules`, the replay's keys are played under those instead of its own.
    pub fn watch(&mut self, replay: Replay, rules: Option<Source>) {
        self.viewer = Some(Viewer::new(replay, rules, self.now, &mut self.notes));
    }

    /// The rules of the game in play, unless they failed to load.
    pub fn spec(&self) -> Option<Rc<Spec>> {
        self.play.as_ref()?.spec()
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn resize(&mut self, size: Size) {
        if size != self.size {
            self.size = size;
            self.preferences.remember_window_size(size, self.now);
        }
    }

    /// Brings everything up to `now`. Call it before handling the events that arrived by then.
    pub fn update(&mut self, now: Duration) {
        self.now = now;
        self.slice = self.machine.timer.slice(URGENT_SLICE);
        self.notes.set_time(now);
        self.update_screens();
    }

    /// Something among [`App::watched`] may have changed.
    pub fn files_changed(&mut self) {
        if let Some(play) = &mut self.play {
            play.notice_change();
        }
        if let Some(viewer) = &mut self.viewer {
            viewer.notice_change();
        }
        self.with_menu(Menu::files_changed);
        self.update_screens();
    }

    pub fn watched(&self) -> Vec<PathBuf> {
        let played = self.play.iter().filter_map(Play::follower);
        let watched = self.viewer.iter().filter_map(Viewer::follower);
        played
            .chain(watched)
            .flat_map(Follower::paths)
            .chain(self.menu.iter().flat_map(Menu::watched))
            .collect()
    }

    /// It reads no disk and no clock, and runs no script.
    pub fn scene(&self) -> Scene {
        let news = self.notes.status();
        if let Some(continuing) = &self.continuing {
            continuing.scene(self.size)
        } else if let Some(viewer) = &self.viewer {
            viewer.scene(self.size, self.now, news, self.preferences.settings())
        } else if let Some(menu) = &self.menu {
            menu.scene(self.size, news, &self.preferences)
        } else if let Some(play) = &self.play {
            play.scene(self.size, self.now, news, &self.preferences, &self.library)
        } else {
            Menu::new(None, &self.library).scene(self.size, news, &self.preferences)
        }
    }

    /// Writes what is due to the disk, and uses a little idle time. It comes after drawing, so that it never
    /// delays a picture.
    pub fn catch_up(&mut self) {
        let slice = self.machine.timer.slice(IDLE_SLICE);
        self.with_play(|play, context| play.catch_up(&slice, context));
        self.library.save_if_due(self.now, &mut self.notes);
        self.preferences.save_if_due(self.now, &mut self.notes);
    }

    /// When [`App::update`] next has anything to do.
    pub fn next_wake(&self) -> Option<Duration> {
        let wakes = [
            (self.continuing.is_some() || self.library.has_work()).then_some(self.now),
            self.play.as_ref().and_then(|play| play.next_wake(self.now)),
            self.viewer.as_ref().and_then(|viewer| viewer.next_wake(self.now)),
            self.menu.as_ref().and_then(Menu::next_wake),
            self.library.next_wake(),
            self.preferences.next_wake(),
            self.notes.next_wake(),
        ];
        wakes.into_iter().flatten().min()
    }

    /// The sounds to play now, at the player's volume.
    pub fn take_sounds(&mut self) -> Vec<Sound> {
        let played = self.play.iter_mut().flat_map(Play::take_sounds);
        let watched = self.viewer.iter_mut().flat_map(Viewer::take_sounds);
        played.chain(watched).filter_map(|sound| self.preferences.at_volume(sound)).collect()
    }

    pub fn warn(&mut self, text: String) {
        self.notes.warn(text);
    }

    fn update_screens(&mut self) {
        if let Some(viewer) = &mut self.viewer {
            viewer.update(self.now, &mut self.notes);
        }
        self.with_menu(Menu::update);
        self.with_play(Play::update);
        self.work();
    }

    /// Gives what the player is waiting for the rest of the slice.
    fn work(&mut self) {
        let slice = self.slice.clone();
        self.work_on_continuing(&slice);
        if let Some(viewer) = &mut self.viewer {
            viewer.work(&slice, self.now, self.preferences.settings(), &mut self.notes);
        }
        self.with_menu(|menu, desk| menu.work(&slice, desk));
        self.with_play(|play, context| play.work(&slice, context));
        self.library.work(&slice);
    }

    /// The game in play is put aside, where it can be continued.
    fn replace_game(&mut self, start: impl FnOnce(&Machine, &mut Context) -> Play) {
        self.menu = None;
        self.viewer = None;
        let machine = self.machine.clone();
        let old = self.play.take();
        let mut context = self.context(None);
        if let Some(old) = old {
            old.put_aside(&mut context);
            context.library.list_unfinished();
        }
        self.play = Some(start(&machine, &mut context));
    }

    fn close(&mut self) {
        self.is_open = false;
        self.continuing = None;
        self.preferences.save_if_due(Duration::MAX, &mut self.notes);
        if let Some(play) = self.play.take() {
            play.put_aside(&mut self.context(None));
        }
        self.library.close(self.now, &mut self.notes);
    }

    fn with_play<T>(&mut self, work: impl FnOnce(&mut Play, &mut Context) -> T) -> Option<T> {
        let mut play = self.play.take()?;
        let spec = play.spec();
        let result = work(&mut play, &mut self.context(spec.as_deref()));
        self.play = Some(play);
        Some(result)
    }

    fn with_menu<T>(&mut self, work: impl FnOnce(&mut Menu, &mut Desk) -> T) -> Option<T> {
        let menu = self.menu.as_mut()?;
        let mut desk = Desk {
            now: self.now,
            date: (self.machine.date)(),
            preferences: &mut self.preferences,
            library: &mut self.library,
            notes: &mut self.notes,
        };
        Some(work(menu, &mut desk))
    }

    fn context(&mut self, spec: Option<&Spec>) -> Context<'_> {
        let presence = if self.is_game_covered() {
            Presence::Covered
        } else if self.has_focus {
            Presence::AtTheKeys
        } else {
            Presence::Away
        };
        Context {
            now: self.now,
            held: self.controls.held(|| self.preferences.bindings(spec)),
            presence,
            preferences: &mut self.preferences,
            library: &mut self.library,
            notes: &mut self.notes,
        }
    }

    fn is_game_covered(&self) -> bool {
        self.menu.is_some() || self.viewer.is_some() || self.continuing.is_some()
    }
}
