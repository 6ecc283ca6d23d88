//! Reading and copying a script's values. No script code runs here.

mod data;
mod describe;
mod keys;
mod plain;

pub use data::{
    CELL_FIELDS, CELL_VALUES, Record, boolean, cell, choice, color, integer, list, named, number, point,
    small, switch, text,
};
pub use describe::{describe, expected};
pub use keys::{Entries, scalar, sorted_keys};
pub use plain::{Builder, Copier, STATE_VALUES, Sharing};
