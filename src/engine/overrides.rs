//! Rules that a script has changed during play. Each lasts until it is set again, also over a reload.

use std::rc::Rc;

use super::{Cell, Game, Pace};

#[derive(Clone, Debug, Default)]
pub struct Overrides {
    /// How often the hold may be used for one piece.
    pub holds: Option<u32>,
    pub(super) previews: Option<usize>,
    pub handling: Option<Pace>,
    /// What the falling piece is drawn with, in the place of its paint.
    pub look: Option<Vec<Rc<Cell>>>,
}

impl Game {
    pub fn holds_allowed(&self) -> u32 {
        self.overrides.holds.unwrap_or(1)
    }

    pub fn may_hold(&self) -> bool {
        self.holds_used < self.holds_allowed()
    }

    pub fn preview_count(&self) -> usize {
        self.overrides.previews.unwrap_or(self.spec.previews)
    }

    pub fn set_preview_count(&mut self, count: Option<usize>) {
        self.overrides.previews = count;
        self.requests.deal = true;
    }

    pub fn effective_handling(&self) -> Pace {
        self.overrides.handling.or(self.spec.handling).unwrap_or(self.handling.into())
    }
}
