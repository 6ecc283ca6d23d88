//! The names of the rules, and of the fields in their tables.

/// Each rule, with the Lua types that may be assigned to it. `nil` and `false` switch a rule off.
pub const RULES: &[(&str, &[&str])] = &[
    ("name", &["string"]),
    ("description", &["string"]),
    ("board", &["table"]),
    ("shapes", &["table"]),
    ("rotate", &["function", "nil"]),
    ("spawn", &["function", "nil"]),
    ("spawn_kicks", &["table", "nil"]),
    ("kicks", &["table", "function", "nil"]),
    ("find_kicks", &["function", "nil"]),
    ("next_shape", &["function", "nil"]),
    ("previews", &["number"]),
    ("score", &["function", "nil"]),
    ("clear", &["function", "nil"]),
    ("resolve", &["function", "nil"]),
    ("gravity", &["number", "function"]),
    ("lock_delay", &["number", "function", "nil"]),
    ("entry_delay", &["number", "function", "nil"]),
    ("clear_delay", &["number", "function", "nil"]),
    ("lock_resets", &["number", "function"]),
    ("floor_kicks", &["number", "nil"]),
    ("steady_fall", &["boolean"]),
    ("down_locks", &["boolean"]),
    ("drop_locks", &["boolean"]),
    ("drop_guard", &["number"]),
    ("ceiling", &["number", "nil"]),
    ("block_out", &["boolean"]),
    ("actions", &["table"]),
    ("raw_keys", &["table", "nil"]),
    ("handling", &["table", "nil"]),
    ("state", &["table"]),
    ("options", &["table"]),
    ("lines_label", &["string", "nil"]),
    ("figures", &["table"]),
    ("colors", &["table"]),
    ("sounds", &["table"]),
    ("rank", &["string", "table"]),
    ("race", &["boolean", "nil"]),
    ("judge", &["function", "nil"]),
];

pub const BOARD_FIELDS: &[&str] = &["width", "height", "hidden"];
pub const SHAPE_FIELDS: &[&str] = &["name", "cells", "color", "paint", "turns", "center", "data"];
pub const HANDLING_FIELDS: &[&str] = &["delay", "rate", "soft_drop"];
pub const OPTION_FIELDS: &[&str] = &["label", "default", "min", "max", "choices", "text", "progress"];
pub const CRITERION_FIELDS: &[&str] = &["label", "key", "time", "least", "shown"];
pub const FIGURE_FIELDS: &[&str] = &["label", "key", "time"];
pub const COLOR_FIELDS: &[&str] = &["piece", "settled", "board", "panel"];
pub const SOUND_FIELDS: &[&str] = &["wave", "pitch", "slide", "seconds", "volume"];
