//! What each action does to the falling piece.

use std::rc::Rc;

use super::Engine;
use crate::engine::{Action, Event, Notice, Piece, Pose, Rules, Shape, TURN_STEPS};

/// Where turn number `turn` of [`TURN_STEPS`] takes a piece, and the kick that it uses.
#[inline(always)]
pub fn try_turn<R: Rules>(
    engine: &Engine<R>,
    shape: &Rc<Shape>,
    from: Pose,
    turn: usize,
) -> Result<Option<(Pose, usize)>, R::Error> {
    let target = Pose { turns: shape.turned(from.turns, TURN_STEPS[turn]), ..from };
    if engine.game().board.fits(shape, target) {
        return Ok(Some((target, 0)));
    }
    let found = engine.rules.find_kicks(|| Piece::new(shape.clone(), target), from.turns)?;
    let kicks = found.as_ref().unwrap_or(&shape.orientations[from.turns].kicks[turn]);
    let game = engine.game();
    Ok(kicks.iter().map(|kick| target.moved(*kick)).zip(1..).find(|(pose, _)| game.board.fits(shape, *pose)))
}

impl<R: Rules> Engine<R> {
    pub(super) fn act(&self, action: Action) -> Result<(), R::Error> {
        let can_act = || {
            let game = self.game();
            !game.is_over() && (game.piece.is_some() || matches!(action, Action::Extra(_)))
        };
        if can_act() && self.emit(Event::Action(action))? && can_act() {
            match (action, action.turn()) {
                (_, Some(turn)) => self.turn(turn)?,
                (Action::Left | Action::Right, _) => {
                    self.shift(if action == Action::Left { -1 } else { 1 })?
                }
                (Action::Down, _) => self.step_down()?,
                (Action::Drop, _) => self.hard_drop()?,
                (Action::Hold, _) => self.swap_hold()?,
                _ => {}
            }
        }
        self.sink()
    }

    /// Instant gravity acts between keys too, unless the rules order a tick's keys themselves.
    #[inline(always)]
    pub(super) fn sink(&self) -> Result<(), R::Error> {
        let game = self.game();
        if !game.has_instant_gravity() || game.spec.raw_keys != 0 {
            return Ok(());
        }
        drop(game);
        self.fall_to_the_floor(None).map(drop)
    }

    fn fall_to_the_floor(&self, by: Option<Action>) -> Result<i32, R::Error> {
        let rows = self.game().drop_distance();
        self.fall(rows, by).map(|()| rows)
    }

    /// `rows` must be free.
    pub(super) fn fall(&self, rows: i32, by: Option<Action>) -> Result<(), R::Error> {
        if rows > 0 && self.game_mut().move_piece((0, rows)) {
            self.emit(Event::Fall { rows, by })?;
        }
        Ok(())
    }

    #[inline(always)]
    fn shift(&self, dx: i32) -> Result<(), R::Error> {
        let mut game = self.game_mut();
        let Some(pose) = game.piece.as_ref().filter(|_| game.fits((dx, 0))).map(|piece| piece.pose) else {
            return Ok(());
        };
        game.steer(pose.moved((dx, 0)), None);
        game.sound("shift");
        drop(game);
        self.emit(Event::Shift { dx }).map(drop)
    }

    fn turn(&self, turn: usize) -> Result<(), R::Error> {
        let Some(piece) = self.game().piece.clone() else { return Ok(()) };
        let Some((pose, kick)) = try_turn(self, &piece.shape, piece.pose, turn)? else { return Ok(()) };
        let mut game = self.game_mut();
        // The rules may have put another piece in play while they looked for a kick.
        if !game.piece.as_ref().is_some_and(|now| Rc::ptr_eq(&now.shape, &piece.shape)) {
            return Ok(());
        }
        game.steer(pose, Some(kick));
        game.sound("turn");
        drop(game);
        self.emit(Event::Turn { from: piece.pose.turns, to: pose.turns }).map(drop)
    }

    fn step_down(&self) -> Result<(), R::Error> {
        let mut game = self.game_mut();
        let (has_room, locks) = (game.fits((0, 1)), game.spec.down_locks);
        if has_room && !game.spec.steady_fall {
            game.fall_progress = 0;
            game.rows_stepped += 1;
        }
        drop(game);
        match (has_room, locks) {
            (true, _) => self.fall(1, Some(Action::Down)),
            (false, true) => self.settle(),
            (false, false) => Ok(()),
        }
    }

    fn hard_drop(&self) -> Result<(), R::Error> {
        let rows = self.fall_to_the_floor(Some(Action::Drop))?;
        let mut game = self.game_mut();
        if let Some(piece) = game.notices.as_ref().and_then(|_| game.piece.clone()) {
            game.notice(|| Notice::Dropped(piece, rows));
            game.sound("drop");
        }
        drop(game);
        self.settle()
    }

    fn swap_hold(&self) -> Result<(), R::Error> {
        let mut game = self.game_mut();
        if game.hold_used {
            return Ok(());
        }
        let Some(piece) = game.piece.take() else { return Ok(()) };
        game.hold_used = true;
        game.sound("hold");
        let held = game.hold.replace(piece.shape);
        drop(game);
        self.spawn(held, true)
    }
}
