//! Watching a replay. No key pressed here ever reaches its game.

use std::time::{Duration, Instant};

use super::clock::{Clock, TICK};
use super::follower::{Follower, Load};
use super::shared::Shared;
use super::stage::Stage;
use crate::engine::TICKS_PER_SECOND;
use crate::journal::{Journal, Origin, Playback, Position, Replay, Session, Summary};
use crate::key::Key;
use crate::script::{Fault, Source};
use crate::text::{clock, stopwatch};
use crate::view::{self, Frame, Hint, Scene, Size, Tone};

const SPEEDS: [f64; 8] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 64.0];
const NORMAL_SPEED: usize = 2;

/// A long seek gives way after this long, so that the window answers whatever the scripts do.
const SEEK_SLICE: Duration = Duration::from_millis(50);
const SEEK_STRIDE: u32 = 16;

pub struct Viewer {
    replay: Replay,
    /// The rules to play it under instead of its own, and the journal under them.
    follower: Option<Follower>,
    altered: Option<Journal>,
    playback: Option<Playback>,
    fault: Option<Fault>,
    /// The moment to show, which the playback may still be on its way to.
    target: Position,
    /// `None` while paused.
    clock: Option<Clock>,
    speed: usize,
    stage: Stage,
}

impl Viewer {
    pub fn new(replay: Replay, rules: Option<Source>, shared: &mut Shared) -> Viewer {
        let mut viewer = Viewer {
            replay,
            follower: rules.map(Follower::new),
            altered: None,
            playback: None,
            fault: None,
            target: Position::default(),
            clock: Some(Clock::starting(shared.now, TICK)),
            speed: NORMAL_SPEED,
            stage: Stage::default(),
        };
        match viewer
            .follower
            .as_mut()
            .map(|follower| follower.load(viewer.replay.journal.setup.seed, &shared.console))
        {
            Some(load) => viewer.take_load(load, shared),
            None => viewer.begin(shared),
        }
        viewer
    }

    pub fn follower(&self) -> Option<&Follower> {
        self.follower.as_ref()
    }

    pub fn origin(&self) -> &Origin {
        &self.replay.summary.origin
    }

    /// A live game from the moment on show.
    pub fn take_over(&self, shared: &Shared) -> Result<Session, Fault> {
        let playback = self.playback.as_ref().ok_or_else(|| Fault::new("there is no game to take over"))?;
        let origin = self.follower().map_or(self.origin().clone(), |follower| follower.source().into());
        let summary = Summary { origin, assisted: true, ..self.replay.summary.clone() };
        Session::resume(
            Replay { summary, journal: self.journal().clone(), address: None },
            playback.position(),
            &shared.console,
        )
    }

    pub fn files_changed(&mut self, shared: &mut Shared) {
        let seed = self.replay.journal.setup.seed;
        if let Some(load) = self
            .follower
            .as_mut()
            .and_then(|follower| follower.files_changed(seed, shared.now, &shared.console))
        {
            self.take_load(load, shared);
        }
    }

    pub fn update(&mut self, shared: &mut Shared) {
        if let Some(load) = self.follower.as_mut().and_then(|follower| follower.take_due(shared.now)) {
            self.take_load(load, shared);
        }
        let (is_seeking, planned) = (self.is_seeking(), self.ticks_a_frame());
        let due = self.clock.as_mut().map_or(0, |clock| clock.take_due(shared.now, planned));
        if due > 0 && !is_seeking {
            self.target = self.journal().at_tick(self.target.tick + due);
        }
        self.approach_target(is_seeking, shared);
        if self.target == self.journal().end() {
            self.clock = None;
        }
    }

    pub fn next_wake(&self, shared: &Shared) -> Option<Duration> {
        let frame = self.clock.map(|clock| clock.after(self.ticks_a_frame()));
        let reload = self.follower().and_then(Follower::next_wake);
        [self.is_seeking().then_some(shared.now), frame, reload, self.stage.next_wake(shared.now)]
            .into_iter()
            .flatten()
            .min()
    }

    pub fn key_down(&mut self, key: Key, is_repeat: bool, shared: &mut Shared) {
        let (journal, here, mut is_playing) = (self.journal(), self.target, self.clock.is_some());
        let by_seconds = |seconds: i32| {
            journal.at_tick(here.tick.saturating_add_signed(seconds * TICKS_PER_SECOND as i32))
        };
        let mut speed = self.speed;
        let target = match key.name() {
            "Space" if !is_repeat => {
                is_playing = !is_playing;
                if here == journal.end() { Position::default() } else { here }
            }
            "Up" | "Down" => {
                speed = speed
                    .saturating_add_signed(if key.name() == "Up" { 1 } else { -1 })
                    .min(SPEEDS.len() - 1);
                here
            }
            name @ ("Period" | "Tab" | "Comma" | "Backspace") => {
                is_playing = false;
                if matches!(name, "Period" | "Tab") {
                    journal.step_after(here)
                } else {
                    journal.step_before(here)
                }
            }
            "Left" => by_seconds(-5),
            "Right" => by_seconds(5),
            "PageUp" => by_seconds(-60),
            "PageDown" => by_seconds(60),
            "Home" => Position::default(),
            "End" => journal.end(),
            digit => match digit.parse::<u32>() {
                Ok(tenths) => journal.at_tick(journal.end().tick / 10 * tenths),
                Err(_) => return,
            },
        };
        (self.target, self.speed) = (target, speed);
        self.clock = is_playing.then(|| Clock::starting(shared.now, TICK.div_f64(SPEEDS[speed])));
        self.approach_target(true, shared);
    }

    pub fn scene(&self, size: Size, shared: &Shared) -> Scene {
        let (end, at) =
            (self.journal().end(), self.playback.as_ref().map_or(self.target, Playback::position));
        let pace = match self.clock {
            _ if self.is_seeking() => "seeking".to_owned(),
            Some(_) => format!("{}×", SPEEDS[self.speed]),
            None if at == end => "the end".to_owned(),
            None => format!("paused at tick {}", at.tick),
        };
        let hints = [
            ("Space", "pause"),
            ("← →", "5 s"),
            ("0-9", "jump"),
            (", .", "step"),
            ("↑ ↓", "speed"),
            ("Enter", "take over"),
            ("Esc", "back"),
        ];
        let mut frame = Frame {
            title: self.origin().name.clone(),
            subtitle: self.follower().map_or("replay".to_owned(), |follower| {
                format!("replay under {}", follower.source().label())
            }),
            status: shared
                .status()
                .or(Some((format!("{} of {}, {pace}", stopwatch(at.tick), clock(end.tick)), Tone::Plain))),
            hints: hints.map(|(key, meaning)| Hint::new(key, meaning)).into(),
            fault: self.fault.iter().flat_map(Fault::lines).collect(),
        };
        let Some(engine) = self.playback.as_ref().map(Playback::engine) else {
            return view::text_page(
                size,
                &frame,
                &[("These rules do not load. Esc goes back.".to_owned(), Tone::Plain)],
            );
        };
        let game = engine.game();
        frame.title.clone_from(&game.spec.presentation.name);
        let passed = if end.tick > 0 {
            at.tick as f32 / end.tick as f32
        } else {
            at.entries as f32 / end.entries.max(1) as f32
        };
        view::play(
            size,
            &frame,
            &view::Play {
                timeline: Some(passed),
                ..self.stage.view(engine, &game, &shared.settings, shared.now)
            },
        )
    }

    fn journal(&self) -> &Journal {
        self.altered.as_ref().unwrap_or(&self.replay.journal)
    }

    fn is_seeking(&self) -> bool {
        self.playback.as_ref().is_some_and(|playback| playback.position() != self.target)
    }

    fn ticks_a_frame(&self) -> u32 {
        (SPEEDS[self.speed] as u32).max(1)
    }

    /// Shows the same moment under the new rules.
    fn take_load(&mut self, load: Load, shared: &mut Shared) {
        match load {
            Ok(script) => {
                let altered = self.replay.journal.under(script.scripts());
                // Until now the target has counted the entries of the replay's own journal, which has more.
                if self.altered.is_none() && self.target != Position::default() {
                    self.target = altered.at_tick(self.target.tick);
                }
                self.altered = Some(altered);
                self.begin(shared);
            }
            Err(fault) => self.fail(fault, shared),
        }
    }

    fn begin(&mut self, shared: &mut Shared) {
        (self.playback, self.fault) = (None, None);
        match shared.console.muted(|| Playback::new(self.journal(), &shared.console)) {
            Ok(mut playback) => {
                playback.watch();
                self.playback = Some(playback);
                self.approach_target(true, shared);
            }
            Err(fault) => self.fail(fault, shared),
        }
    }

    fn approach_target(&mut self, is_jump: bool, shared: &mut Shared) {
        let (journal, target, started) =
            (self.altered.as_ref().unwrap_or(&self.replay.journal), self.target, Instant::now());
        let Some(playback) = &mut self.playback else { return };
        let mut result = playback.rewind_to_before(journal, target);
        while result.is_ok() && playback.position() != target && started.elapsed() < SEEK_SLICE {
            let stride = journal.toward(playback.position(), target, SEEK_STRIDE);
            result = if is_jump { playback.seek(journal, stride) } else { playback.play_to(journal, stride) };
        }
        if let Err(fault) = result {
            // The moment before the failing step is the last that can be shown.
            self.target = playback.position().min(target);
            if playback.rewind_to_before(journal, self.target).is_err() {
                self.playback = None;
            }
            self.fail(fault, shared);
        }
        self.stage.update(self.playback.as_ref().map(Playback::engine), shared);
    }

    fn fail(&mut self, fault: Fault, shared: &mut Shared) {
        (self.fault, self.clock) = (Some(shared.report(fault, self.follower())), None);
    }
}
