//! The names in the `game` API.

#[rustfmt::skip]
pub const GAME_FIELDS: &[&str] = &[
    "state", "options", "shapes", "width", "height", "score", "lines", "tick", "pieces", "top", "piece",
    "settled", "kick", "next", "hold", "gravity", "fall_progress", "lock_timer", "shadow",
];

#[rustfmt::skip]
pub const GAME_METHODS: &[&str] = &[
    "get", "set", "blocked", "insert_row", "remove_row", "clear_rows", "fits", "move", "place", "held",
    "perform", "finish", "say", "play", "draw",
];

pub const OVERLAY_FIELDS: &[&str] = &["x", "y", "width", "height", "color", "text"];
