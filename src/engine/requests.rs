//! What the rules have asked for in this step, which the engine sees to once they have returned.

use super::{Action, Event};

/// Of each list, in one step. The lists keep what has been done, so this also bounds a chain of listeners.
pub const MAX_REQUESTS: usize = 256;

#[derive(Clone, Debug, Default)]
pub struct Requests {
    pub actions: Vec<Action>,
    pub events: Vec<Event>,
    /// How many of the events the listeners have heard.
    pub(super) told: usize,
    /// The falling piece was taken away.
    pub(super) next_piece: bool,
    /// There may be previews to fill.
    pub(super) deal: bool,
}

impl Requests {
    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.actions.is_empty() && self.events.is_empty() && !self.next_piece && !self.deal
    }

    pub(super) fn next_event(&mut self) -> Option<Event> {
        let event = *self.events.get(self.told)?;
        self.told += 1;
        Some(event)
    }
}
