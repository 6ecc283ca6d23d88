//! Watching a replay. No key pressed here ever reaches its game.

use std::time::Duration;

use super::clock::{Clock, TICK};
use super::follower::Follower;
use super::notes::Notes;
use super::seat::Seat;
use crate::engine::{Sound, TICKS_PER_SECOND};
use crate::input::Intent;
use crate::journal::{
    Journal, Origin, PlayError, Players, Position, Reel, Replay, Session, Slice, Summary, Unranked,
};
use crate::report::Report;
use crate::script::{Console, Script, Source};
use crate::store::Settings;
use crate::text::{clock, stopwatch};
use crate::view::{self, Frame, Hint, Scene, Size, Status, Tone};

const SPEEDS: [f64; 8] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 64.0];
const NORMAL_SPEED: usize = 2;

const HINTS: [(&str, &str); 7] = [
    ("Space", "pause"),
    ("← →", "5 s"),
    ("0-9", "jump"),
    (", .", "step"),
    ("↑ ↓", "speed"),
    ("Enter", "take over"),
    ("Esc", "back"),
];

pub struct Viewer {
    replay: Replay,
    /// The rules to play it under instead of its own.
    follower: Option<Follower>,
    /// `None` while the rules do not give a game.
    seat: Option<Seat>,
    /// The moment to show once they do.
    moment: Position,
    failure: Option<Report>,
    /// `None` while paused.
    clock: Option<Clock>,
    speed: usize,
    console: Console,
}

impl Viewer {
    pub fn new(mut replay: Replay, rules: Option<Source>, now: Duration, notes: &mut Notes) -> Viewer {
        // This is what it will be if it is taken over.
        let origin = rules.as_ref().map_or(replay.summary.origin, Origin::from);
        replay.summary = Summary { origin, unranked: None, players: Players::Nobody, ..replay.summary };
        replay.summary.stop_ranking(Unranked::TakenOver);
        let console = Console::live();
        let mut viewer = Viewer {
            replay,
            follower: rules.map(|source| Follower::new(source, &console)),
            seat: None,
            moment: Position::default(),
            failure: None,
            clock: Some(Clock::starting(now, TICK)),
            speed: NORMAL_SPEED,
            console,
        };
        match &mut viewer.follower {
            Some(follower) => {
                if let Some(script) = follower.load(viewer.replay.journal.setup.seed, notes) {
                    viewer.take_script(&script, notes);
                }
            }
            None => viewer.show(viewer.replay.clone(), Position::default(), notes),
        }
        viewer
    }

    pub fn follower(&self) -> Option<&Follower> {
        self.follower.as_ref()
    }

    pub fn origin(&self) -> &Origin {
        &self.replay.summary.origin
    }

    /// A live game from the moment on show, if there is one.
    pub fn take_over(&mut self) -> Option<Session> {
        self.seat.take_if(|seat| seat.reel().is_some_and(Reel::can_go_live)).map(Seat::into_session)
    }

    pub fn notice_change(&mut self) {
        if let Some(follower) = &mut self.follower {
            follower.notice_change();
        }
    }

    pub fn update(&mut self, now: Duration, notes: &mut Notes) {
        if let Some(follower) = &mut self.follower
            && let Some(script) = follower.poll(self.replay.journal.setup.seed, now, notes)
        {
            self.take_script(&script, notes);
        }
        if self.error().is_some() {
            self.clock = None;
        }
        let planned = self.ticks_a_frame();
        let due = self.clock.as_mut().map_or(0, |clock| clock.take_due(now, planned));
        if due > 0
            && !self.is_seeking()
            && let Some(seat) = &mut self.seat
        {
            // That only moves the target, so no script runs that could fail.
            let _ = seat.play_ticks(due);
        }
        if self.target() == self.journal().end() {
            self.clock = None;
        }
    }

    pub fn work(&mut self, slice: &Slice, now: Duration, settings: &Settings, notes: &mut Notes) {
        let Some(seat) = &mut self.seat else { return };
        let approached = seat.reel_mut().map_or(Ok(()), |reel| reel.approach(slice));
        seat.update_effects(now, &self.console, settings);
        if let Err(error) = approached {
            self.fail(error, notes);
        }
    }

    pub fn next_wake(&self, now: Duration) -> Option<Duration> {
        let frame = self.clock.map(|clock| clock.after(self.ticks_a_frame()));
        let effects = self.seat.as_ref().and_then(|seat| seat.next_wake(now));
        let reload = self.follower().and_then(Follower::next_wake);
        [self.is_seeking().then_some(now), frame, effects, reload].into_iter().flatten().min()
    }

    pub fn take_sounds(&mut self) -> Vec<Sound> {
        self.seat.as_mut().map(Seat::take_sounds).unwrap_or_default()
    }

    pub fn obey(&mut self, intent: Intent, now: Duration) {
        let journal = self.journal();
        let here = self.target();
        let by_seconds = |seconds: i32| {
            journal.at_tick(here.tick.saturating_add_signed(seconds * TICKS_PER_SECOND as i32))
        };
        let was_playing = self.clock.is_some();
        let (target, is_playing) = match intent {
            Intent::Toggle if here == journal.end() => (Position::default(), !was_playing),
            Intent::Toggle => (here, !was_playing),
            Intent::Up | Intent::Down => (here, was_playing),
            Intent::Jump('.') | Intent::Mark => (journal.step_after(here), false),
            Intent::Jump(',') | Intent::Remove => (journal.step_before(here), false),
            Intent::Across(stride) => (by_seconds(5 * i32::from(stride.signum())), was_playing),
            Intent::PageUp => (by_seconds(-60), was_playing),
            Intent::PageDown => (by_seconds(60), was_playing),
            Intent::First => (Position::default(), was_playing),
            Intent::Last => (journal.end(), was_playing),
            Intent::Jump(digit) => match digit.to_digit(10) {
                Some(tenths) => (journal.at_tick(journal.end().tick / 10 * tenths), was_playing),
                None => return,
            },
            Intent::Confirm | Intent::Back | Intent::Reset => return,
        };
        self.speed = match intent {
            Intent::Up => (self.speed + 1).min(SPEEDS.len() - 1),
            Intent::Down => self.speed.saturating_sub(1),
            _ => self.speed,
        };
        self.clock = is_playing.then(|| Clock::starting(now, TICK.div_f64(SPEEDS[self.speed])));
        if target < here {
            self.failure = None;
        }
        match self.seat.as_mut().and_then(Seat::reel_mut) {
            Some(reel) => reel.jump_to(target),
            None => self.moment = target,
        }
    }

    pub fn scene(&self, size: Size, now: Duration, news: Option<Status>, settings: &Settings) -> Scene {
        let end = self.journal().end();
        let at = self.reel().map_or(self.moment, Reel::position);
        let pace = match self.clock {
            _ if self.is_seeking() => "seeking".to_owned(),
            Some(_) => format!("{}×", SPEEDS[self.speed]),
            None if at == end => "the end".to_owned(),
            None => format!("paused at tick {}", at.tick),
        };
        let frame = Frame {
            title: self.origin().name.clone(),
            subtitle: match self.follower() {
                Some(follower) => format!("replay under {}", follower.source().label()),
                None => "replay".to_owned(),
            },
            status: news
                .or(Some((format!("{} of {}, {pace}", stopwatch(at.tick), clock(end.tick)), Tone::Plain))),
            hints: HINTS.map(|(key, meaning)| Hint::new(key, meaning)).into(),
            error: self.error().map(Report::lines).unwrap_or_default(),
            ..Frame::default()
        };
        let Some(seat) = &self.seat else {
            let advice = ("These rules do not load. Esc goes back.".to_owned(), Tone::Plain);
            return view::text_page(size, &frame, &[advice]);
        };
        let game = seat.engine().game();
        let frame = Frame { title: game.spec.presentation.name.clone(), ..frame };
        view::boards(size, &frame, &[seat.board(&game, settings, now)], Some(at.share_of(end)))
    }

    fn reel(&self) -> Option<&Reel> {
        self.seat.as_ref()?.reel()
    }

    fn journal(&self) -> &Journal {
        self.reel().map_or(&self.replay.journal, Reel::journal)
    }

    fn target(&self) -> Position {
        self.reel().map_or(self.moment, Reel::target)
    }

    fn error(&self) -> Option<&Report> {
        self.follower().and_then(Follower::error).or(self.failure.as_ref())
    }

    fn is_seeking(&self) -> bool {
        self.reel().is_some_and(|reel| !reel.has_arrived())
    }

    fn ticks_a_frame(&self) -> u32 {
        (SPEEDS[self.speed] as u32).max(1)
    }

    /// Shows the same moment under the new rules.
    fn take_script(&mut self, script: &Script, notes: &mut Notes) {
        let journal = self.replay.journal.under(script.scripts());
        // Without a reel the moment counts the entries of the replay's own journal, which has more.
        let target = match self.reel() {
            Some(reel) => reel.target(),
            None if self.moment == Position::default() => self.moment,
            None => journal.at_tick(self.moment.tick),
        };
        self.show(Replay { journal, summary: self.replay.summary.clone(), address: None }, target, notes);
    }

    fn show(&mut self, replay: Replay, target: Position, notes: &mut Notes) {
        self.failure = None;
        self.seat = None;
        match Reel::new(replay, &self.console) {
            Ok(mut reel) => {
                reel.jump_to(target);
                self.seat = Some(Seat::replaying(reel));
            }
            Err(fault) => {
                self.moment =
                    if target == Position::default() { target } else { self.journal().at_tick(target.tick) };
                self.fail(fault.into(), notes);
            }
        }
    }

    fn fail(&mut self, error: PlayError, notes: &mut Notes) {
        let error = match self.follower() {
            Some(follower) => error.within(follower.source()),
            None => error,
        };
        self.failure = Some(notes.announce(error.into()));
        self.clock = None;
    }
}
