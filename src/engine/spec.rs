//! What a rule set says once, as data.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Action, Board, Handling, Point, Presentation, Shape};
use crate::key::Key;

#[derive(Clone, Debug)]
pub struct ExtraAction {
    pub name: String,
    pub action: Action,
    pub default_keys: Vec<Key>,
}

#[derive(Clone, Debug)]
pub struct Spec {
    pub empty_board: Board,
    pub shapes: Vec<Rc<Shape>>,
    pub shapes_by_name: BTreeMap<Vec<u8>, Rc<Shape>>,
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
    /// How many shifts and turns restart the lock timer at one depth.
    pub lock_resets: u32,
    /// For this many ticks after a piece settles by itself, Drop is ignored.
    pub drop_guard: u32,
    /// Key repeat that overrides the player's.
    pub handling: Option<Handling>,
    /// The slots whose keys work.
    pub enabled_keys: u32,
    /// The slots whose keys only the rules act on.
    pub raw_keys: u32,
    pub extra_actions: Vec<ExtraAction>,
    pub presentation: Presentation,
}

impl Spec {
    /// An action's bit in masks of keys: the standard actions, then this rule set's own.
    #[inline]
    pub fn slot(&self, action: Action) -> Option<usize> {
        let extra = || self.extra_actions.iter().position(|extra| extra.action == action);
        action.standard_slot().or_else(|| Some(Action::STANDARD.len() + extra()?))
    }

    /// The mask of one action, or 0 if these rules do not know it.
    #[inline]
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

    #[inline]
    pub fn shape(&self, name: impl AsRef<[u8]>) -> Option<&Rc<Shape>> {
        self.shapes_by_name.get(name.as_ref())
    }

    pub fn shape_names(&self) -> Vec<&str> {
        self.shapes.iter().map(|shape| &*shape.name).collect()
    }
}
