//! What the rules have drawn over the board. None of it affects play.

use std::collections::BTreeMap;

use super::{Color, Format, Quirk};

/// A rectangle or a text. Lengths are in hundredths of a cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Overlay {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    pub color: Color,
    pub text: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Overlays {
    /// Each with the number of the drawing that made it.
    by_id: BTreeMap<String, (u64, Overlay)>,
    drawings: u64,
}

impl Overlays {
    pub const MOST: usize = 1024;

    /// Puts it on top. False, with no change, if there is no room for another.
    pub fn draw(&mut self, id: String, overlay: Overlay) -> bool {
        let has_room = self.by_id.len() < Overlays::MOST || self.by_id.contains_key(&id);
        if has_room {
            self.drawings += 1;
            self.by_id.insert(id, (self.drawings, overlay));
        }
        has_room
    }

    pub fn remove(&mut self, id: &str) {
        self.by_id.remove(id);
    }

    pub fn bottom_first(&self, format: Format) -> impl Iterator<Item = &Overlay> {
        let mut stack = Vec::from_iter(self.by_id.values());
        if !format.has(Quirk::OverlaysById) {
            stack.sort_unstable_by_key(|(drawing, _)| *drawing);
        }
        stack.into_iter().map(|(_, overlay)| overlay)
    }
}
