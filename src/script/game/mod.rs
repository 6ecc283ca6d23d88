//! The `game` object that scripts use, and the engine's questions put to them.
//!
//! A new field goes in `fields.rs` and a new method in `methods.rs`, with its name in `names.rs`.

mod context;
mod digest;
mod fields;
mod methods;
pub mod names;
mod rules;
mod state;
mod tables;

pub use rules::{LuaEngine, LuaRules, Measure};
pub use state::Carried;
