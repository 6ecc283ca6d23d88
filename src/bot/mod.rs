//! A player for any rules: it finds where the piece can go, asks `rules.judge` which is best, and presses keys.

mod measure;
mod player;
mod search;

pub use measure::{Measures, measure};
pub use player::Bot;
pub use search::{Landing, Search};
