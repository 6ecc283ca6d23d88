//! Where a rule set lives.

use std::path::{Path, PathBuf};

use super::scripts::BUILTIN;
use super::{builtin, builtin_names};
use crate::report::Report;
use crate::text::suggest;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    name: String,
    /// The key of its first file.
    entry: String,
    /// A mod's folder, as it really is and as the player wrote it. Built-ins have none.
    folder: Option<(PathBuf, PathBuf)>,
}

impl Source {
    /// Tries `wanted` as a file, a folder, a mod in `mods_folder` and a built-in name, in that order.
    pub fn find(wanted: &Path, mods_folder: Option<&Path>) -> Result<Source, Report> {
        let name = wanted.to_string_lossy();
        let is_bare_name = wanted.file_name() == Some(wanted.as_os_str());
        let in_mods_folder = || {
            let folder = if is_bare_name { mods_folder? } else { return None };
            Source::at(&folder.join(format!("{name}.lua"))).or_else(|| Source::at(&folder.join(wanted)))
        };
        Source::at(wanted).or_else(in_mods_folder).or_else(|| Source::builtin(&name)).ok_or_else(|| {
            if wanted.is_dir() {
                let report = Report::new(format!("the folder \"{name}\" has no init.lua"));
                report.with_note("name a .lua file in it, or start a mod with: moonfall new FOLDER")
            } else if wanted.exists() {
                Report::new(format!("\"{name}\" is not a .lua file"))
                    .with_note("to watch a replay: moonfall replay FILE")
            } else if wanted.extension().is_some() || wanted.components().count() > 1 {
                let report = Report::new(format!("there is no file or folder \"{name}\""));
                report.with_note("check the path, or see the rule sets with: moonfall list")
            } else {
                let mods = mods_folder.map(mods_in).unwrap_or_default();
                let known: Vec<&str> =
                    builtin_names().into_iter().chain(mods.iter().map(Source::name)).collect();
                Report::new(format!("there is no rule set called \"{name}\""))
                    .with_note(suggest(&name, &known))
            }
        })
    }

    pub fn builtin(name: &str) -> Option<Source> {
        let entry = builtin::entry_of(name)?;
        Some(Source { name: name.to_owned(), entry: format!("{BUILTIN}{entry}"), folder: None })
    }

    /// A `.lua` file, or a folder with `init.lua`.
    pub fn at(path: &Path) -> Option<Source> {
        let file = if path.is_dir() { path.join("init.lua") } else { path.to_owned() };
        if !file.extension()?.eq_ignore_ascii_case("lua") || !file.exists() {
            return None;
        }
        let written = file.parent()?;
        let entry = file.file_name()?.to_str()?;
        let real = Path::new(".").join(written).canonicalize().ok()?;
        let name = if entry == "init.lua" { real.file_name() } else { file.file_stem() };
        let name = name.unwrap_or_default().to_string_lossy().into_owned();
        Some(Source { name, entry: entry.to_owned(), folder: Some((real, written.to_owned())) })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_builtin(&self) -> bool {
        self.folder.is_none()
    }

    /// A built-in's name or the whole path of a mod's first file: the same from any working folder.
    pub fn address(&self) -> String {
        self.folder().map_or(self.name.clone(), |folder| folder.join(&self.entry).display().to_string())
    }

    /// The reverse of [`Source::address`].
    pub fn at_address(address: &str) -> Option<Source> {
        Source::builtin(address).or_else(|| Source::at(Path::new(address)))
    }

    /// Its first file, as a person would look for it.
    pub fn label(&self) -> String {
        self.path_of(&self.entry)
    }

    pub(in crate::script) fn entry(&self) -> &str {
        &self.entry
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        self.folder.as_ref().map(|(real, _)| real.as_path())
    }

    /// A file as a person would look for it.
    pub(in crate::script) fn path_of(&self, key: &str) -> String {
        match (key.strip_prefix(BUILTIN), &self.folder) {
            (Some(relative), _) if builtin::ON_DISK.is_some() => format!("scripts/{relative}"),
            (None, Some((_, written))) => written.join(key).display().to_string(),
            _ => key.to_owned(),
        }
    }
}

/// The mods in a folder, by name. None is loaded.
pub fn mods_in(folder: &Path) -> Vec<Source> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let visible = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut mods: Vec<Source> = visible.filter_map(|entry| Source::at(&entry.path())).collect();
    mods.sort_by(|a, b| (&a.name, &a.entry).cmp(&(&b.name, &b.entry)));
    mods
}
