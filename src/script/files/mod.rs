//! Finding a rule set, and reading its files from the disk or from a replay.

mod builtin;
mod modules;
mod reading;
mod scripts;
mod source;

pub use builtin::{builtin_files, builtin_names};
pub use modules::{Relation, resolve, resolve_mod};
pub use reading::{Files, Footprint, Layer, MAX_FILE_BYTES};
pub use scripts::{Scripts, Text, is_builtin};
pub use source::{Source, mods_in};
