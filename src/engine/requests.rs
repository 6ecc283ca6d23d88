//! What the rules have asked for in this step, which the engine sees to once they have returned.

use super::{Action, Event, Game, Outcome};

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

impl Game {
    /// The next comes as it would after a lock.
    pub fn take_piece(&mut self) {
        if self.piece.take().is_some() {
            self.holds_used = 0;
            self.requests.next_piece = true;
        }
    }

    /// Lines that the rules cleared by their own means.
    pub fn count_lines(&mut self, lines: u32) {
        if lines > 0 {
            self.lines = self.lines.saturating_add(lines);
            self.requests.events.push(Event::Clear { lines });
            self.sound("clear");
            if let Some(settling) = &mut self.resolving {
                settling.has_cleared = true;
            }
        }
    }

    /// Loses the game for lack of room, unless a listener saves it.
    pub fn top_out(&mut self) {
        let Requests { events, told, .. } = &mut self.requests;
        if !self.spec.has_rescuer || events.len() >= MAX_REQUESTS {
            self.finish(Outcome::Lost);
        } else if !events[*told..].iter().any(|event| matches!(event, Event::TopOut)) {
            events.push(Event::TopOut);
        }
    }
}
