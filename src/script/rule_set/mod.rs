//! Running a rule set's files, and reading the rules that they return.

mod globals;
mod lacks;
mod load;
pub mod names;
mod presentation;
mod require;
mod shapes;
mod spec;
mod table;

pub use load::{Loaded, Options, Script};
pub use shapes::{MAX_CELLS, ShapeRules, kick_list};
pub use spec::handling;
