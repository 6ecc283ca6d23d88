//! What each action does to the falling piece.

use std::rc::Rc;

use super::Engine;
use crate::engine::{Action, Event, Game, Notice, Piece, Pose, Rules, Shape, TURN_STEPS};

/// Where turn number `turn` of [`TURN_STEPS`] takes a piece, and the kick that it uses.
#[inline(always)]
pub fn try_turn<R: Rules>(
    engine: &Engine<R>,
    shape: &Rc<Shape>,
    from: Pose,
    turn: usize,
) -> Result<Option<(Pose, usize)>, R::Error> {
    let target = Pose { turns: shape.turned(from.turns, TURN_STEPS[turn]), ..from };
    if engine.look(|game| game.board.fits(shape, target)) {
        return Ok(Some((target, 0)));
    }
    let found = engine.rules.find_kicks(|| Piece::new(shape.clone(), target), from.turns)?;
    let kicks = found.as_ref().unwrap_or(&shape.orientations[from.turns].kicks[turn]);
    Ok(engine.look(|game| {
        let is_open = |pose: Pose| (pose.y >= from.y || game.may_kick_up()) && game.board.fits(shape, pose);
        kicks.iter().map(|kick| target.moved(*kick)).zip(1..).find(|(pose, _)| is_open(*pose))
    }))
}

impl<R: Rules> Engine<R> {
    pub(super) fn act(&self, action: Action) -> Result<(), R::Error> {
        let can_act = || self.look(|game| game.can_act(action));
        if can_act() && self.allows(Event::Action { name: action })? && can_act() {
            match (action, action.turn()) {
                (_, Some(turn)) => self.turn(turn)?,
                (Action::Left, _) => self.shift(-1)?,
                (Action::Right, _) => self.shift(1)?,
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
        if self.look(|game| game.has_instant_gravity() && game.spec.raw_keys == 0) {
            self.fall(self.look(Game::drop_distance), None)?;
        }
        Ok(())
    }

    /// `rows` must be free.
    pub(super) fn fall(&self, rows: i32, by: Option<Action>) -> Result<(), R::Error> {
        if rows > 0 && self.change(|game| game.move_piece((0, rows))) {
            self.emit(Event::Fall { rows, by })?;
        }
        Ok(())
    }

    #[inline(always)]
    fn shift(&self, dx: i32) -> Result<(), R::Error> {
        if self.change(|game| game.shift(dx)) {
            self.emit(Event::Shift { dx })?;
        }
        Ok(())
    }

    fn turn(&self, turn: usize) -> Result<(), R::Error> {
        let Some(piece) = self.look(|game| game.piece.clone()) else { return Ok(()) };
        let Some((pose, kick)) = try_turn(self, &piece.shape, piece.pose, turn)? else { return Ok(()) };
        if self.change(|game| game.turn(&piece, pose, kick)) {
            self.emit(Event::Turn { from: piece.pose.turns as u32, to: pose.turns as u32 })?;
        }
        Ok(())
    }

    fn step_down(&self) -> Result<(), R::Error> {
        if self.change(Game::begin_step_down) {
            self.fall(1, Some(Action::Down))
        } else if self.look(|game| game.spec.down_locks) {
            self.settle()
        } else {
            Ok(())
        }
    }

    fn hard_drop(&self) -> Result<(), R::Error> {
        let rows = self.look(Game::drop_distance);
        self.fall(rows, Some(Action::Drop))?;
        self.change(|game| game.notice_drop(rows));
        if self.look(|game| game.spec.drop_locks) { self.settle() } else { Ok(()) }
    }

    fn swap_hold(&self) -> Result<(), R::Error> {
        let held = self.look(|game| game.hold.clone());
        if self.change(Game::hold_piece) {
            self.spawn(held, true)?;
        }
        Ok(())
    }
}

impl Game {
    fn can_act(&self, action: Action) -> bool {
        !self.is_over() && (self.piece.is_some() || matches!(action, Action::Extra(_)))
    }

    fn may_kick_up(&self) -> bool {
        self.spec.floor_kicks.is_none_or(|allowed| self.floor_kicks_used < allowed)
    }

    /// False if there is no room.
    #[inline]
    fn shift(&mut self, dx: i32) -> bool {
        let Some(piece) = &self.piece else { return false };
        let pose = piece.pose.moved((dx, 0));
        let has_room = self.board.fits(&piece.shape, pose);
        if has_room {
            self.steer(pose, None);
            self.sound("shift");
        }
        has_room
    }

    /// False if the rules put another piece in play while they looked for a kick.
    fn turn(&mut self, before: &Piece, pose: Pose, kick: usize) -> bool {
        let is_same = self.piece.as_ref().is_some_and(|now| Rc::ptr_eq(&now.shape, &before.shape));
        if is_same {
            self.floor_kicks_used = self.floor_kicks_used.saturating_add((pose.y < before.pose.y).into());
            self.steer(pose, Some(kick));
            self.sound("turn");
        }
        is_same
    }

    /// False if there is no room.
    fn begin_step_down(&mut self) -> bool {
        let has_room = self.fits((0, 1));
        if has_room && !self.spec.steady_fall {
            self.fall_progress = 0;
            self.rows_stepped += 1;
        }
        has_room
    }

    fn notice_drop(&mut self, rows: i32) {
        if self.notices.is_some()
            && let Some(piece) = self.piece.clone()
        {
            self.notice(|| Notice::Dropped(piece, rows));
            self.sound("drop");
        }
    }

    /// False if the hold has been used up, or there is no piece.
    fn hold_piece(&mut self) -> bool {
        if !self.may_hold() {
            return false;
        }
        let Some(piece) = self.piece.take() else { return false };
        self.hold = Some(piece.shape);
        self.holds_used = self.holds_used.saturating_add(1);
        self.sound("hold");
        true
    }
}
