//! `moonfall list`

use std::io::{self, Write};

use super::failure::Done;
use crate::report::Report;
use crate::script::{Console, Script, Source, builtin_names, mods_in};
use crate::store::Folders;
use crate::text::printable;

/// Mods are named but not loaded: one of them might take a second to fail.
pub fn list() -> Done {
    let mut output = io::stdout().lock();
    for source in builtin_names().into_iter().filter_map(Source::builtin) {
        let about = match Script::from_source(&source, 0, &Console::default()).script {
            Ok(script) => script.spec().presentation.description.clone(),
            Err(fault) => Report::from(fault).message(),
        };
        writeln!(output, "{:10} {}", source.name(), printable(&about))?;
    }
    for source in Folders::of_user().map(|folders| mods_in(&folders.mods())).unwrap_or_default() {
        writeln!(output, "{:10} {}", printable(source.name()), printable(&source.label()))?;
    }
    Ok(())
}
