//! Moonfall: a falling-block game whose rules are Lua scripts. `docs/architecture.md` is the map.

pub mod app;
pub mod bot;
pub mod cli;
pub mod engine;
pub mod input;
pub mod journal;
pub mod key;
pub mod platform;
pub mod report;
pub mod script;
pub mod store;
pub mod text;
pub mod view;
