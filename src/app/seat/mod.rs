//! One board on the screen: its game, whoever controls it, and its effects.

mod effects;

use std::time::Duration;

use self::effects::Effects;
use crate::bot::Bot;
use crate::engine::{Game, Sound};
use crate::journal::{Players, Reel, Session, Unranked};
use crate::script::{Console, Fault, LuaEngine};
use crate::store::Settings;
use crate::view::{self, Style};

pub struct Seat {
    control: Control,
    effects: Effects,
}

enum Control {
    /// The bot if there is a pilot, and otherwise the player's keys.
    Live(Box<Session>, Option<Box<Pilot>>),
    Journal(Box<Reel>),
}

#[derive(Default)]
struct Pilot {
    bot: Bot,
    ticks_to_wait: u32,
}

impl Seat {
    pub fn live(session: Session) -> Seat {
        Seat { control: Control::Live(Box::new(session), None), effects: Effects::default() }
    }

    pub fn replaying(reel: Reel) -> Seat {
        Seat { control: Control::Journal(Box::new(reel)), effects: Effects::default() }
    }

    pub fn engine(&self) -> &LuaEngine {
        match &self.control {
            Control::Live(session, _) => session.engine(),
            Control::Journal(reel) => reel.engine(),
        }
    }

    pub fn session(&self) -> Option<&Session> {
        if let Control::Live(session, _) = &self.control { Some(session) } else { None }
    }

    pub fn session_mut(&mut self) -> Option<&mut Session> {
        if let Control::Live(session, _) = &mut self.control { Some(session) } else { None }
    }

    pub fn reel(&self) -> Option<&Reel> {
        if let Control::Journal(reel) = &self.control { Some(reel) } else { None }
    }

    pub fn reel_mut(&mut self) -> Option<&mut Reel> {
        if let Control::Journal(reel) = &mut self.control { Some(reel) } else { None }
    }

    /// Its game as a live one, from the moment on show.
    pub fn into_session(self) -> Session {
        match self.control {
            Control::Live(session, _) => *session,
            Control::Journal(reel) => reel.into_session(),
        }
    }

    pub fn has_bot(&self) -> bool {
        matches!(self.control, Control::Live(_, Some(_)))
    }

    /// Hands a live game to the bot, or back to the keys.
    pub fn set_bot(&mut self, wanted: bool) {
        let Control::Live(session, pilot) = &mut self.control else { return };
        session.release_all();
        *pilot = wanted.then(Box::default);
        if wanted {
            session.stop_ranking(Unranked::Bot);
            session.count_player(Players::Bot);
        }
    }

    /// Until the next tick in which more happens than timers moving on. `None` once the game is over.
    pub fn ticks_until_busy(&self) -> Option<u32> {
        let bot = match &self.control {
            Control::Live(_, Some(pilot)) => pilot.ticks_to_wait.max(1),
            _ => u32::MAX,
        };
        let is_over = self.engine().game().is_over();
        (!is_over).then(|| (self.engine().quiet_ticks() + 1).min(bot))
    }

    pub fn play_ticks(&mut self, ticks: u32) -> Result<(), Fault> {
        match &mut self.control {
            Control::Live(session, None) => session.wait(ticks),
            Control::Live(session, Some(pilot)) => pilot.play(session, ticks),
            Control::Journal(reel) => {
                reel.play_ticks(ticks);
                Ok(())
            }
        }
    }

    /// Drops the effects that have ended, and takes in what the game has said since the last call.
    pub fn update_effects(&mut self, now: Duration, console: &Console, settings: &Settings) {
        let notices = self.engine().game_mut().take_notices();
        let spec = self.engine().game().spec.clone();
        self.effects.update(now, console.take_recent());
        self.effects.add(notices, now, &spec.presentation, settings.reduced_motion);
    }

    pub fn take_sounds(&mut self) -> Vec<Sound> {
        self.effects.take_sounds()
    }

    pub fn next_wake(&self, now: Duration) -> Option<Duration> {
        self.effects.next_wake(now)
    }

    /// `game` is this seat's own, which the caller keeps borrowed.
    pub fn board<'a>(&'a self, game: &'a Game, settings: &Settings, now: Duration) -> view::Board<'a> {
        view::Board {
            effects: self.effects.showing(now),
            printed: self.effects.printed(),
            ..bare_board(self.engine(), game, settings)
        }
    }
}

/// With no effects.
pub fn bare_board<'a>(engine: &LuaEngine, game: &'a Game, settings: &Settings) -> view::Board<'a> {
    let figures = &game.spec.presentation.figures;
    view::Board {
        game,
        figures: figures.iter().map(|figure| engine.rules().state_value(&figure.key)).collect(),
        style: Style { shadow: settings.shadow, grid: settings.grid, patterns: settings.patterns },
        effects: Vec::new(),
        printed: Vec::new(),
        card: None,
        inside: None,
    }
}

impl Pilot {
    fn play(&mut self, session: &mut Session, mut ticks: u32) -> Result<(), Fault> {
        while ticks > 0 {
            let passing = ticks.min(self.ticks_to_wait);
            session.wait(passing)?;
            ticks -= passing;
            self.ticks_to_wait -= passing;
            if self.ticks_to_wait == 0 {
                self.ticks_to_wait = self.bot.play(session)?;
            }
        }
        Ok(())
    }
}
