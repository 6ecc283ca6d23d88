//! The state of a game, and the operations that change it at once without asking the rules.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};

use super::keys::Keys;
use super::overrides::Overrides;
use super::requests::Requests;
use super::{Action, Board, Cell, Color, Handling, Notice, Overlays, Piece, Point, Pose, Shape, Spec};

/// One row, in the fixed-point units that gravity is counted in.
pub const ROW: i64 = 1 << 48;

/// More notices than this between two looks are dropped.
const MAX_NOTICES: usize = 256;

/// Rounds up, so 48 ticks at 1/48 make a whole row. Over the longest game the surplus stays under a
/// ten-millionth of a row, so no fraction with a smaller denominator than that ever falls a tick early.
pub fn rows_to_units(rows: f64) -> i64 {
    if rows == 0.0 { 0 } else { (rows * ROW as f64) as i64 + 1 }
}

/// The order of the variants is part of the replay format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Lost,
    Won,
}

/// What must be remembered of a settled piece until the board is at rest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Settling {
    pub had_room: bool,
    pub has_cleared: bool,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub spec: Rc<Spec>,
    pub board: Board,
    pub piece: Option<Piece>,
    /// The piece that settled last.
    pub settled: Option<Piece>,
    pub queue: VecDeque<Rc<Shape>>,
    pub hold: Option<Rc<Shape>>,
    /// Since the last piece settled.
    pub holds_used: u32,
    pub tick: u32,
    pub score: i64,
    pub lines: u32,
    /// How many pieces have settled.
    pub pieces: u32,
    /// How many cells those have added to the board.
    pub cells_settled: u64,
    /// What an undo takes back: settled pieces and, where none are dealt, key presses.
    pub moves: u32,
    pub outcome: Option<Outcome>,
    /// In [`ROW`] units a tick.
    pub gravity: i64,
    /// The piece falls when this reaches [`ROW`].
    pub fall_progress: i64,
    /// Ticks that the piece has rested.
    pub lock_timer: u32,
    /// The player's key repeat.
    pub handling: Handling,
    pub keys: Keys,
    pub requests: Requests,
    pub overrides: Overrides,
    /// The generators that the rules have named.
    pub streams: BTreeMap<String, Pcg64>,
    pub overlays: Overlays,
    /// The rows above the board in which a piece of this game can appear.
    pub headroom: i32,
    /// How many shapes the rules have made during play.
    pub shapes_made: u32,
    /// Whether the rules allow the landing shadow.
    pub shadow: bool,
    /// `None` while nobody watches, which saves making them.
    pub notices: Option<Vec<Notice>>,
    /// `None` means that the piece settles when a fall is blocked.
    pub(super) lock_delay: Option<u32>,
    /// How many shifts and turns restart the lock timer at one depth.
    pub(super) lock_resets: u32,
    pub(super) lock_resets_used: u32,
    pub(super) floor_kicks_used: u32,
    pub(super) lowest_row: i32,
    /// Ticks until `resolve` is asked again, or else until the next piece.
    pub(super) entry_timer: u32,
    pub(super) resolving: Option<Settling>,
    /// The last tick in which there was nothing to deal.
    pub(super) dry_tick: Option<u32>,
    /// Rows that Down has moved the piece within this tick.
    pub(super) rows_stepped: i64,
    pub(super) drop_allowed_at: u32,
}

impl Game {
    pub fn new(spec: Rc<Spec>) -> Game {
        Game {
            board: spec.empty_board.clone(),
            headroom: spec.headroom(),
            spec,
            piece: None,
            settled: None,
            queue: VecDeque::new(),
            hold: None,
            holds_used: 0,
            tick: 0,
            score: 0,
            lines: 0,
            pieces: 0,
            cells_settled: 0,
            moves: 0,
            outcome: None,
            gravity: 0,
            fall_progress: 0,
            lock_timer: 0,
            handling: Handling::default(),
            keys: Keys::default(),
            requests: Requests::default(),
            overrides: Overrides::default(),
            streams: BTreeMap::new(),
            overlays: Overlays::default(),
            shapes_made: 0,
            shadow: true,
            notices: None,
            lock_delay: None,
            lock_resets: 0,
            lock_resets_used: 0,
            floor_kicks_used: 0,
            lowest_row: i32::MIN,
            entry_timer: 0,
            resolving: None,
            dry_tick: None,
            rows_stepped: 0,
            drop_allowed_at: 0,
        }
    }

    pub fn is_over(&self) -> bool {
        self.outcome.is_some()
    }

    pub fn is_held(&self, action: Action) -> bool {
        self.keys.held & self.spec.bit(action) != 0
    }

    pub fn previews(&self) -> impl Iterator<Item = &Rc<Shape>> {
        self.queue.iter().take(self.preview_count())
    }

    /// Of the falling piece, the one that settled last, the hold and the queue.
    pub fn shapes_in_play(&self) -> impl Iterator<Item = &Rc<Shape>> {
        let pieces = self.piece.iter().chain(&self.settled);
        pieces.map(|piece| &piece.shape).chain(&self.hold).chain(&self.queue)
    }

    /// The falling piece's shape, a listed one, or a made one that is in play, in that order.
    pub fn shape_named(&self, name: &str) -> Option<&Rc<Shape>> {
        let is_it = |shape: &&Rc<Shape>| shape.name == name;
        let falling = self.piece.as_ref().map(|piece| &piece.shape);
        falling.filter(is_it).or(self.spec.shape(name)).or_else(|| self.shapes_in_play().find(is_it))
    }

    /// Whether there is a piece, and room for it that far from where it is.
    #[inline(always)]
    pub fn fits(&self, offset: Point) -> bool {
        self.piece.as_ref().is_some_and(|piece| self.board.fits(&piece.shape, piece.pose.moved(offset)))
    }

    pub fn drop_distance(&self) -> i32 {
        self.piece.as_ref().map_or(0, |piece| self.board.drop_distance(&piece.shape, piece.pose))
    }

    /// Gravity crosses the whole board in a tick, so the piece is never in the air.
    pub fn has_instant_gravity(&self) -> bool {
        self.gravity >= i64::from(self.board.height()) * ROW
    }

    /// Moves the piece if there is room.
    pub fn move_piece(&mut self, offset: Point) -> bool {
        let fits = self.fits(offset);
        if fits
            && offset != (0, 0)
            && let Some(piece) = &self.piece
        {
            self.set_pose(piece.pose.moved(offset), None);
        }
        fits
    }

    /// Fills the lowest rows from masks, the lowest last.
    pub fn lay_stack(&mut self, rows: &[u64]) {
        const GREY: Color = Color::opaque(0x6b7280);
        let cell = Rc::new(Cell::from(self.spec.presentation.colors.settled.unwrap_or(GREY)));
        for (y, row) in self.board.rows().rev().zip(rows.iter().rev()) {
            for x in (0..self.board.width()).filter(|x| row >> x & 1 == 1) {
                self.board.set(x, y, Some(cell.clone()));
            }
        }
    }

    /// Makes this the falling piece if there is room.
    pub fn place(&mut self, piece: Piece) -> bool {
        let fits = self.board.fits(&piece.shape, piece.pose);
        if fits {
            if self.piece.is_none() {
                self.reset_lock();
            }
            self.lowest_row = piece.bottom();
            self.piece = Some(piece);
        }
        fits
    }

    /// Changes the board, and lifts the piece clear of any cell that the change puts in its way.
    pub fn edit_board<T>(&mut self, edit: impl FnOnce(&mut Board) -> T) -> T {
        let had_room = self.fits((0, 0));
        let result = edit(&mut self.board);
        if had_room {
            self.lift_piece();
        }
        result
    }

    /// Removes the full rows, and counts them.
    pub fn clear_rows(&mut self) -> u32 {
        let mut cleared = 0;
        for y in self.board.top()..self.board.height() {
            if self.board.is_full(y) {
                self.edit_board(|board| board.remove_row(y));
                self.notice(|| Notice::RowCleared(y));
                cleared += 1;
            }
        }
        cleared
    }

    /// Ends the game when this step is done. The first outcome stands.
    pub fn finish(&mut self, outcome: Outcome) {
        self.outcome.get_or_insert(outcome);
    }

    /// Those since the last call. The first call makes the game gather them.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        self.notices.replace(Vec::new()).unwrap_or_default()
    }

    #[inline(always)]
    pub fn notice(&mut self, make: impl FnOnce() -> Notice) {
        if let Some(notices) = self.notices.as_mut().filter(|notices| notices.len() < MAX_NOTICES) {
            notices.push(make());
        }
    }

    #[inline(always)]
    pub fn sound(&mut self, name: &str) {
        self.notice(|| Notice::Sound(name.to_owned()));
    }

    pub(super) fn lift_piece(&mut self) {
        let Some(piece) = &mut self.piece else { return };
        let above_the_stack = (piece.bottom() + 1 - self.board.top()).max(0);
        let mut poses = (0..=above_the_stack).map(|rows| piece.pose.moved((0, -rows)));
        match poses.find(|pose| self.board.fits(&piece.shape, *pose)) {
            Some(pose) => piece.pose = pose,
            None => self.top_out(),
        }
    }

    #[inline(always)]
    pub(super) fn set_pose(&mut self, pose: Pose, kick: Option<usize>) {
        let Some(piece) = &mut self.piece else { return };
        piece.pose = pose;
        piece.kick = kick;
        let bottom = piece.bottom();
        if bottom > self.lowest_row {
            self.lowest_row = bottom;
            self.reset_lock();
        }
    }

    /// A shift or a turn by the player, which may buy time on the lock timer.
    #[inline(always)]
    pub(super) fn steer(&mut self, pose: Pose, kick: Option<usize>) {
        let allowed = self.lock_resets;
        if allowed > 0 && (self.lock_timer > 0 || self.lock_resets_used > 0 || !self.fits((0, 1))) {
            self.lock_resets_used = self.lock_resets_used.saturating_add(1);
            self.lock_timer = if self.lock_resets_used <= allowed { 0 } else { u32::MAX };
        }
        self.set_pose(pose, kick);
    }

    pub(super) fn bring_in(&mut self, shape: Rc<Shape>) {
        if shape.serial.is_some() {
            self.headroom = self.headroom.max(self.spec.overhang(&shape));
        }
        let mut piece = Piece::at_spawn(shape);
        let fits = |pose: &Pose| self.board.fits(&piece.shape, *pose);
        if !fits(&piece.pose) {
            piece.pose = self
                .spec
                .spawn_kicks
                .iter()
                .map(|kick| piece.pose.moved(*kick))
                .find(fits)
                .unwrap_or(piece.pose);
        }
        self.lowest_row = piece.bottom();
        self.piece = Some(piece);
        self.reset_lock();
        self.restart_fall();
    }

    pub(super) fn restart_fall(&mut self) {
        if !self.spec.steady_fall {
            self.fall_progress = 0;
        }
    }

    fn reset_lock(&mut self) {
        self.lock_timer = 0;
        self.lock_resets_used = 0;
        self.floor_kicks_used = 0;
    }
}
