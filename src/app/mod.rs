//! The screens, driven by plain events and a time that is handed in, so that tests need no display.

mod clock;
mod follower;
mod main_loop;
mod menu;
mod play;
mod shared;
mod stage;
mod viewer;

use std::path::PathBuf;
use std::time::Duration;

pub use main_loop::run_in_window;
pub use play::{Launch, still};

use self::follower::Follower;
use self::menu::{Choice, Menu};
use self::play::Play;
use self::shared::Shared;
use self::viewer::Viewer;
use crate::engine::Sound;
use crate::journal::{Origin, Replay};
use crate::key::Key;
use crate::platform::WindowEvent;
use crate::script::Source;
use crate::store::{Folders, Unfinished};
use crate::view::{Scene, Size, Tone};

/// The screens lie on one another: a replay over the menu, and the menu over the game.
pub struct App {
    shared: Shared,
    play: Option<Play>,
    menu: Option<Menu>,
    viewer: Option<Viewer>,
    size: Size,
    is_open: bool,
}

impl App {
    /// With nothing to show yet: follow it with [`App::play`] or [`App::watch`].
    pub fn new(folders: Folders) -> App {
        let shared = Shared::new(folders);
        let size =
            Size { width: shared.settings.window_width.into(), height: shared.settings.window_height.into() };
        App { shared, play: None, menu: None, viewer: None, size, is_open: true }
    }

    pub fn play(&mut self, source: Source, launch: Launch) {
        self.retire_game();
        let play = Play::start(source, launch, &mut self.shared);
        self.show_game(play);
    }

    /// With `rules`, the replay's keys are played under those instead of its own.
    pub fn watch(&mut self, replay: Replay, rules: Option<Source>) {
        self.viewer = Some(Viewer::new(replay, rules, &mut self.shared));
    }

    /// The rules of the game in play, unless they failed to load.
    pub fn spec(&self) -> Option<std::rc::Rc<crate::engine::Spec>> {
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
            self.shared.remember_window_size(size);
        }
    }

    /// Brings everything up to `now`. Call it before handling the events that arrived by then.
    pub fn update(&mut self, now: Duration) {
        self.shared.set_time(now);
        if let Some(viewer) = &mut self.viewer {
            viewer.update(&mut self.shared);
        }
        if let Some(menu) = &mut self.menu {
            menu.update(&mut self.shared);
        }
        if let Some(play) = &mut self.play {
            play.update(&mut self.shared);
        }
    }

    pub fn handle(&mut self, event: WindowEvent) {
        match event {
            WindowEvent::KeyDown(key) => {
                let is_repeat = self.shared.keys_down.contains(&key);
                self.shared.keys_down.extend((!is_repeat).then_some(key));
                self.key_down(key, is_repeat);
                self.shared.is_game_hidden = self.menu.is_some() || self.viewer.is_some();
            }
            WindowEvent::KeyUp(key) => {
                self.shared.keys_down.retain(|down| *down != key);
                self.play.iter_mut().for_each(|play| play.key_up(key, &self.shared));
            }
            WindowEvent::Focus(has_focus) => {
                self.shared.has_focus = has_focus;
                if !has_focus {
                    self.shared.keys_down.clear();
                    self.play.iter_mut().for_each(Play::lose_focus);
                }
            }
            WindowEvent::Closed => self.close(),
        }
    }

    /// Something among [`App::watched`] may have changed.
    pub fn files_changed(&mut self) {
        self.play.iter_mut().for_each(|play| play.files_changed(&mut self.shared));
        self.viewer.iter_mut().for_each(|viewer| viewer.files_changed(&mut self.shared));
        self.menu.iter_mut().for_each(|menu| menu.files_changed(&self.shared));
    }

    pub fn watched(&self) -> Vec<PathBuf> {
        let followers = self
            .play
            .iter()
            .filter_map(Play::follower)
            .chain(self.viewer.iter().filter_map(Viewer::follower));
        followers
            .flat_map(Follower::paths)
            .chain(self.menu.iter().flat_map(|menu| menu.watched(&self.shared)))
            .collect()
    }

    pub fn scene(&self) -> Scene {
        match (&self.viewer, &self.menu, &self.play) {
            (Some(viewer), ..) => viewer.scene(self.size, &self.shared),
            (_, Some(menu), _) => menu.scene(self.size, &self.shared),
            (.., Some(play)) => play.scene(self.size, &self.shared),
            (None, None, None) => Menu::new(None).scene(self.size, &self.shared),
        }
    }

    /// Writes what is due to the disk. It comes after drawing, so that it never delays a picture.
    pub fn save(&mut self) {
        self.play.iter_mut().for_each(|play| play.save_progress(&mut self.shared));
        self.shared.save_settings_if_due();
    }

    /// When [`App::update`] next has anything to do.
    pub fn next_wake(&self) -> Option<Duration> {
        let screens = [
            self.play.as_ref().and_then(|play| play.next_wake(&self.shared)),
            self.viewer.as_ref().and_then(|viewer| viewer.next_wake(&self.shared)),
            self.menu.as_ref().and_then(Menu::next_wake),
        ];
        screens.into_iter().chain([self.shared.next_wake()]).flatten().min()
    }

    /// The sounds to play now, at the player's volume.
    pub fn take_sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.shared.sounds)
    }

    pub fn warn(&mut self, text: String) {
        self.shared.warn(text);
    }

    fn key_down(&mut self, key: Key, is_repeat: bool) {
        let is_escape = key.name() == "Escape" && !is_repeat;
        if let Some(viewer) = &mut self.viewer {
            if is_escape {
                self.viewer = None;
                self.menu.get_or_insert_with(|| Menu::new(None));
            } else if key.name() == "Enter" && !is_repeat {
                self.take_over();
            } else {
                viewer.key_down(key, is_repeat, &mut self.shared);
            }
        } else if let Some(menu) = &mut self.menu {
            let choice = menu.key_down(key, is_repeat, &mut self.shared);
            choice.into_iter().for_each(|choice| self.choose(choice));
        } else if let Some(play) = self.play.as_mut().filter(|_| !is_repeat) {
            if is_escape && !play.close_sheet() {
                play.pause();
                self.menu = Some(Menu::new(Some(play.current())));
            } else if play.wants_to_continue(key, &self.shared) {
                self.continue_unfinished();
            } else {
                play.key_down(key, self.size, &mut self.shared);
            }
        }
    }

    fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Return if self.play.is_some() => self.menu = None,
            Choice::Return => {}
            Choice::Play(source, options) => self.play(source, Launch { options, ..Launch::default() }),
            Choice::Continue => self.continue_unfinished(),
            Choice::Watch(path) => match Replay::read(&path) {
                Ok(replay) => self.watch(replay, None),
                Err(error) => self.shared.warn(format!("Cannot play {}: {error}", path.display())),
            },
            Choice::Quit => self.close(),
        }
    }

    fn take_over(&mut self) {
        let Some(viewer) = &self.viewer else { return };
        // A replay does not say where its rules live, but they may be the ones in play.
        let is_same = |follower: &&Follower| Origin::from(follower.source()) == *viewer.origin();
        let follower =
            viewer.follower().or(self.play.as_ref().and_then(Play::follower).filter(is_same)).cloned();
        match viewer.take_over(&self.shared) {
            Ok(session) => {
                self.retire_game();
                let play = Play::take_over(session, follower, &mut self.shared);
                self.show_game(play);
            }
            Err(fault) => self.shared.warn(fault.headline()),
        }
    }

    fn continue_unfinished(&mut self) {
        let Some(unfinished) = self.shared.unfinished.take() else { return };
        match Play::continue_from(&unfinished, &mut self.shared) {
            Ok(play) => {
                self.retire_game();
                self.show_game(play);
            }
            Err(cause) => self.shared.warn(format!("Cannot continue that game: {cause}")),
        }
    }

    fn show_game(&mut self, play: Play) {
        (self.play, self.menu, self.viewer) = (Some(play), None, None);
    }

    fn retire_game(&mut self) {
        self.play.take().into_iter().for_each(|mut play| play.retire(&mut self.shared));
    }

    /// Only the newest unfinished game is offered next time, so any older ones become replays.
    fn close(&mut self) {
        self.is_open = false;
        self.shared.save_settings();
        self.play.take().into_iter().for_each(|play| play.suspend(&mut self.shared));
        for older in Unfinished::all(&self.shared.games).skip(1) {
            if let Err(error) = older.retire(&self.shared.games) {
                self.shared.note(format!("Cannot save an earlier game: {error}"), Tone::Bad);
            }
        }
    }
}
