//! Which screen an event goes to, and what leads from one screen to another.

use super::App;
use super::continuing::Continuing;
use super::menu::{Choice, Menu};
use super::play::{Launch, Play};
use crate::input::{Command, Event, Intent};
use crate::journal::{Origin, Replay, Slice};
use crate::key::Key;
use crate::report::Report;
use crate::script::Console;
use crate::store::Unfinished;

impl App {
    pub fn handle(&mut self, event: Event) {
        // A press is recorded after it has been obeyed and a release before, so `held` is always the others.
        let is_press = matches!(event, Event::KeyDown(_) | Event::Press(_));
        if !is_press {
            self.controls.record(&event);
        }
        match &event {
            Event::KeyDown(key) => self.key_down(*key),
            Event::KeyUp(key) => {
                if let Some(command) = self.command_of(*key) {
                    self.release(command);
                }
            }
            Event::Layout(layout) => self.preferences.layout = layout.clone(),
            Event::Press(command) => self.press(*command),
            Event::Release(command) => self.release(*command),
            Event::Intent(intent) => _ = self.obey(*intent),
            Event::Focus(has_focus) => {
                self.has_focus = *has_focus;
                if !has_focus && let Some(play) = &mut self.play {
                    play.lose_focus();
                }
            }
            Event::Closed => self.close(),
        }
        if is_press {
            self.controls.record(&event);
        }
        self.work();
    }

    pub(super) fn work_on_continuing(&mut self, slice: &Slice) {
        let Some(mut continuing) = self.continuing.take() else { return };
        match continuing.work(slice) {
            Ok(false) => self.continuing = Some(continuing),
            Ok(true) => {
                let (session, source, log) = continuing.finish();
                self.replace_game(|machine, context| {
                    Play::take_up(session, source, Some(log), machine, context)
                });
                self.library.list_unfinished();
            }
            Err(report) => self.cannot_continue(&report),
        }
    }

    fn key_down(&mut self, key: Key) {
        let is_repeat = self.controls.is_down(key);
        if self.menu.as_ref().is_some_and(Menu::is_listening) {
            if !is_repeat {
                self.with_menu(|menu, desk| menu.hear(key, desk));
            }
            return;
        }
        let intent = Intent::of_key(key, self.controls.has_shift(), &self.preferences.layout);
        if is_repeat {
            // Holding a key also steps through a replay.
            let steps = |intent| {
                self.viewer.is_some() && !matches!(intent, Intent::Toggle | Intent::Confirm | Intent::Back)
            };
            if let Some(intent) = intent.filter(|intent| intent.repeats() || steps(*intent)) {
                self.obey(intent);
            }
        } else if !intent.is_some_and(|intent| self.obey(intent))
            && let Some(command) = self.command_of(key)
        {
            self.press(command);
        }
    }

    fn command_of(&self, key: Key) -> Option<Command> {
        self.preferences.bindings(self.spec().as_deref()).command(key)
    }

    fn press(&mut self, command: Command) {
        if self.is_game_covered() {
            return;
        }
        if command != Command::Continue {
            self.with_play(|play, context| play.press(command, context));
        } else if let Some(unfinished) = self.library.unfinished().first().cloned() {
            self.begin_continuing(&unfinished);
        }
    }

    fn release(&mut self, command: Command) {
        self.with_play(|play, context| play.release(command, context));
    }

    /// False if the screen on top has no use for it.
    fn obey(&mut self, intent: Intent) -> bool {
        if self.continuing.is_some() {
            if intent == Intent::Back {
                self.continuing = None;
            }
        } else if let Some(viewer) = &mut self.viewer {
            match intent {
                Intent::Back => self.leave_viewer(),
                Intent::Confirm => self.take_over(),
                _ => viewer.obey(intent, self.now),
            }
        } else if let Some(choice) = self.with_menu(|menu, desk| menu.obey(intent, desk)) {
            if let Some(choice) = choice {
                self.choose(choice);
            }
        } else if intent == Intent::Back {
            if self.with_play(Play::cancel) != Some(true) {
                self.open_menu();
            }
        } else {
            return self
                .play
                .as_mut()
                .is_some_and(|play| play.turn_sheet_page(intent, self.size, &self.preferences));
        }
        true
    }

    fn open_menu(&mut self) {
        if let Some(play) = &mut self.play {
            play.pause();
        }
        self.library.list_unfinished();
        self.menu = Some(Menu::new(self.play.as_ref().map(Play::current), &self.library));
    }

    fn leave_viewer(&mut self) {
        self.viewer = None;
        if self.menu.is_none() {
            self.open_menu();
        }
    }

    fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Return if self.play.is_some() => self.menu = None,
            Choice::Return => {}
            Choice::Play(source, options) => self.play(source, Launch { options, ..Launch::default() }),
            Choice::Continue(unfinished) => self.begin_continuing(&unfinished),
            Choice::Watch(path) => match Replay::read(&path) {
                Ok(replay) => self.watch(replay, None),
                Err(error) => self.notes.warn(format!("Cannot play {}: {error}", path.display())),
            },
            Choice::Quit => self.close(),
        }
    }

    fn take_over(&mut self) {
        let Some(viewer) = &mut self.viewer else { return };
        // A replay does not say where its rules live, but they may be the ones in play.
        let in_play = self.play.as_ref().and_then(Play::follower);
        let follower =
            viewer.follower().or(in_play.filter(|other| Origin::from(other.source()) == *viewer.origin()));
        let source = follower.map(|follower| follower.source().clone());
        match viewer.take_over() {
            Some(session) => {
                self.replace_game(|machine, context| Play::take_up(session, source, None, machine, context))
            }
            None => self.notes.warn("There is no game to take over.".to_owned()),
        }
    }

    fn begin_continuing(&mut self, unfinished: &Unfinished) {
        if let Some(play) = &mut self.play {
            play.pause();
        }
        match Continuing::begin(unfinished, &self.library.folders.mods(), &Console::live()) {
            Ok(continuing) => self.continuing = Some(continuing),
            Err(report) => self.cannot_continue(&report),
        }
    }

    fn cannot_continue(&mut self, report: &Report) {
        self.notes.warn(format!("Cannot continue that game: {}", report.message()));
        self.library.list_unfinished();
    }
}
