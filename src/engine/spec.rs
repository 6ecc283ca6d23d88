//! What a rule set says once, as data.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Action, Board, Format, Pace, Point, Presentation, Shape};
use crate::key::Key;

pub const MAX_PREVIEWS: usize = 16;

#[derive(Clone, Debug)]
pub struct ExtraAction {
    pub name: String,
    pub action: Action,
    pub default_keys: Vec<Key>,
}

#[derive(Clone, Debug)]
pub struct Spec {
    pub format: Format,
    pub empty_board: Board,
    pub shapes: Vec<Rc<Shape>>,
    pub shapes_by_name: BTreeMap<Vec<u8>, Rc<Shape>>,
    /// The rules have a `next_shape`.
    pub has_dealer: bool,
    pub has_resolve: bool,
    /// Someone listens to `"top_out"`, and so may save the game.
    pub has_rescuer: bool,
    pub previews: usize,
    /// The offsets to try when a new piece has no room.
    pub spawn_kicks: Vec<Point>,
    /// The game is lost when a settled cell stays above this row.
    pub ceiling: Option<i32>,
    /// The game is lost when a new piece has no room, rather than when it settles there.
    pub block_out: bool,
    /// Nothing restarts the timer that makes the piece fall.
    pub steady_fall: bool,
    /// A blocked Down settles the piece.
    pub down_locks: bool,
    /// A drop settles the piece.
    pub drop_locks: bool,
    /// How many kicks may lift a piece at one depth, if there is a limit.
    pub floor_kicks: Option<u32>,
    /// After a piece settles by itself, Drop is ignored until the next has been in play for this many ticks.
    pub drop_guard: u32,
    /// Key repeat that overrides the player's.
    pub handling: Option<Pace>,
    /// The slots whose keys work.
    pub enabled_keys: u32,
    /// The slots whose keys only the rules act on.
    pub raw_keys: u32,
    pub extra_actions: Vec<ExtraAction>,
    pub presentation: Presentation,
}

impl Spec {
    /// An action's bit in masks of keys: the standard actions, then this rule set's own.
    pub fn slot(&self, action: Action) -> Option<usize> {
        let extra = || self.extra_actions.iter().position(|extra| extra.action == action);
        action.standard_slot().or_else(|| Some(Action::STANDARD.len() + extra()?))
    }

    /// The mask of one action, or 0 if these rules do not know it.
    pub fn bit(&self, action: Action) -> u32 {
        self.slot(action).map_or(0, |slot| 1 << slot)
    }

    pub fn allows(&self, action: Action) -> bool {
        self.enabled_keys & self.bit(action) != 0
    }

    /// The name of every action, in the order of the slots.
    pub fn action_names(&self) -> Vec<&str> {
        Action::NAMES.into_iter().chain(self.extra_actions.iter().map(|extra| &*extra.name)).collect()
    }

    pub fn shape(&self, name: impl AsRef<[u8]>) -> Option<&Rc<Shape>> {
        self.shapes_by_name.get(name.as_ref())
    }

    /// How many rows above the board a shape can reach as it appears.
    pub fn overhang(&self, shape: &Shape) -> i32 {
        let kicked = self.spawn_kicks.iter().map(|(_, dy)| *dy).fold(0, i32::min);
        -(shape.spawn.1 + shape.orientations[0].top + kicked)
    }

    /// The rows above the board that must be shown for every listed shape to be seen as it appears.
    pub fn headroom(&self) -> i32 {
        let hidden_row = i32::from(self.empty_board.rows().start < 0);
        self.shapes.iter().map(|shape| self.overhang(shape)).fold(hidden_row, i32::max)
    }

    pub fn shape_names(&self) -> Vec<&str> {
        self.shapes.iter().map(|shape| &*shape.name).collect()
    }
}
