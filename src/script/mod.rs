//! Rule sets in Lua. A [`Source`] says where one lives, and [`Scripts`] are the texts that one load of it
//! read. Either gives a [`Script`], which is spent on exactly one [`LuaEngine`].
//!
//! Each module uses only those before it in this list.
//!
//! | Module | Job |
//! |---|---|
//! | `problem` | A mistake in a script, while it is being put into words |
//! | `values` | Reading and copying Lua values |
//! | `files` | Finding and reading a rule set's files |
//! | `sandbox` | A Lua state that is safe, and the same in every run |
//! | `fault` | Error reports |
//! | `rule_set` | Running the files, and reading the rules that they return |
//! | `game` | The `game` API, and answering the engine |

mod fault;
mod files;
mod game;
mod problem;
mod rule_set;
mod sandbox;
mod values;

pub use fault::Fault;
pub use files::{Footprint, Scripts, Source, Text, builtin_files, builtin_names, mods_in};
pub use game::{Carried, LuaEngine, LuaRules, Measure};
pub use rule_set::{Loaded, Options, Script};
pub use sandbox::Console;

/// Every name that a script can use. A test holds these to `scripts/lib/types.lua`.
pub mod api {
    pub use super::game::names::*;
    pub use super::rule_set::names::*;
    pub use super::values::CELL_FIELDS;
}
