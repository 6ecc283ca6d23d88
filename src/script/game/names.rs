//! The names in the `game` API.

#[rustfmt::skip]
pub const GAME_FIELDS: &[&str] = &[
    "state", "saved", "options", "shapes", "width", "height", "score", "lines", "tick", "pieces", "top", "piece",
    "settled", "kick", "next", "hold", "gravity", "fall_progress", "lock_timer", "shadow",
    "holds", "previews", "handling", "look",
];

#[rustfmt::skip]
pub const GAME_METHODS: &[&str] = &[
    "get", "color", "set", "blocked", "insert_row", "remove_row", "clear_rows", "fits", "move", "place", "held",
    "perform", "count", "top_out", "finish", "random", "say", "play", "draw",
];

pub const OVERLAY_FIELDS: &[&str] = &["x", "y", "width", "height", "color", "text"];
