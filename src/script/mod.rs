//! Rule sets in Lua: finding and loading them in a sandbox, and answering the engine with them.
//!
//! A [`Source`] says where a rule set lives, and [`Scripts`] are the texts that one load of it read.
//! Either gives a [`Script`], which is spent on exactly one [`LuaEngine`].

pub mod api;
mod builtin;
mod console;
mod data;
mod fault;
mod files;
mod game_fields;
mod game_methods;
mod guard;
mod load;
mod modules;
mod pattern;
mod plain;
mod presentation;
mod problem;
mod quick;
mod random;
mod rules;
mod sandbox;
mod shapes;
mod source;
mod spec;
mod state;

pub use builtin::{builtin_files, builtin_names};
pub use console::Console;
pub use fault::Fault;
pub use files::{Footprint, Scripts, Text};
pub use load::{Loaded, Options, Script};
pub use rules::{LuaEngine, LuaRules, Measures};
pub use source::{Source, mods_in};
pub use state::Carried;
