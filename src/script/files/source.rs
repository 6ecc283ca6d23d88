//! Where a rule set lives.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::scripts::{BUILTIN, INSTALLED, ON_TOP};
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
    /// The mods that go on top of it, in order.
    on_top: Vec<Source>,
    /// Where `require` and `rules:with` look for installed mods.
    mods_folder: Option<PathBuf>,
}

/// Between the addresses of a combination.
const ADDRESS_JOINT: &str = "\0";

impl Source {
    /// Tries `wanted` as a file, a folder, a mod in `mods_folder` and a built-in name, in that order.
    pub fn find(wanted: &Path, mods_folder: Option<&Path>) -> Result<Source, Report> {
        let name = wanted.to_string_lossy();
        let is_bare_name = wanted.file_name() == Some(wanted.as_os_str());
        let in_mods_folder = || if is_bare_name { Source::installed(&name, mods_folder?) } else { None };
        let found = Source::at(wanted).or_else(in_mods_folder).or_else(|| Source::builtin(&name));
        found.map(|source| source.among(mods_folder)).ok_or_else(|| {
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
        Some(Source::new(name.to_owned(), format!("{BUILTIN}{entry}"), None))
    }

    pub fn installed(name: &str, mods_folder: &Path) -> Option<Source> {
        Source::at(&mods_folder.join(format!("{name}.lua"))).or_else(|| Source::at(&mods_folder.join(name)))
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
        Some(Source::new(name, entry.to_owned(), Some((real, written.to_owned()))))
    }

    /// Lets its scripts find the mods in that folder.
    pub fn among(self, mods_folder: Option<&Path>) -> Source {
        Source { mods_folder: mods_folder.map(Path::to_owned), ..self }
    }

    /// The combination, which is a rule set of its own.
    pub fn with(mut self, mut other: Source) -> Source {
        self.name = format!("{} + {}", self.name, other.name);
        self.mods_folder = self.mods_folder.or(other.mods_folder.clone());
        let above = std::mem::take(&mut other.on_top);
        self.on_top.push(other);
        self.on_top.extend(above);
        self
    }

    /// The rule set at the bottom, and then each mod on top of it.
    pub fn parts(&self) -> Vec<Source> {
        let bottom = Source::at_address(&self.own_address(), self.mods_folder());
        bottom.into_iter().chain(self.on_top.iter().cloned()).collect()
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_builtin(&self) -> bool {
        self.folder.is_none()
    }

    /// A built-in's name or the whole path of a mod's first file, and those of the mods on top: the same from
    /// any working folder.
    pub fn address(&self) -> String {
        Vec::from_iter([self].into_iter().chain(&self.on_top).map(Source::own_address)).join(ADDRESS_JOINT)
    }

    /// The reverse of [`Source::address`].
    pub fn at_address(address: &str, mods_folder: Option<&Path>) -> Option<Source> {
        let parts = address
            .split(ADDRESS_JOINT)
            .map(|part| Source::builtin(part).or_else(|| Source::at(Path::new(part))));
        let whole = parts.collect::<Option<Vec<_>>>()?.into_iter().reduce(Source::with)?;
        Some(whole.among(mods_folder))
    }

    /// Its first file, as a person would look for it.
    pub fn label(&self) -> String {
        let names = self.on_top.iter().map(|other| other.name.clone());
        Vec::from_iter([self.path_of(&self.entry)].into_iter().chain(names)).join(" + ")
    }

    fn new(name: String, entry: String, folder: Option<(PathBuf, PathBuf)>) -> Source {
        Source { name, entry, folder, on_top: Vec::new(), mods_folder: None }
    }

    fn own_address(&self) -> String {
        match self.folder() {
            Some(folder) => folder.join(&self.entry).display().to_string(),
            None => builtin::name_of(&self.entry).to_owned(),
        }
    }

    pub(in crate::script) fn keys_on_top(&self) -> Vec<String> {
        let key = |(other, number): (&Source, usize)| {
            if other.is_builtin() {
                other.entry.clone()
            } else {
                format!("{ON_TOP}{number}>/{}", other.entry)
            }
        };
        self.on_top.iter().zip(1..).map(key).collect()
    }

    /// The mod that a file belongs to, and its path in that one's folder. Not for a built-in script.
    pub(super) fn owner_of<'a>(&self, key: &'a str) -> Option<(Cow<'_, Source>, &'a str)> {
        if let Some(rest) = key.strip_prefix(ON_TOP) {
            let (number, path) = rest.split_once(">/")?;
            Some((Cow::Borrowed(self.on_top.get(number.parse::<usize>().ok()?.checked_sub(1)?)?), path))
        } else if let Some(rest) = key.strip_prefix(INSTALLED) {
            let (name, path) = rest.split_once(">/")?;
            let owner = Source::installed(name, self.mods_folder()?)?;
            match path {
                // The folder of a lone file is the mods folder, whose `init.lua` is not this mod.
                "init.lua" if owner.entry != path => None,
                _ => Some((Cow::Owned(owner), path)),
            }
        } else {
            Some((Cow::Borrowed(self), key))
        }
    }

    pub(super) fn mods_folder(&self) -> Option<&Path> {
        self.mods_folder.as_deref()
    }

    pub(in crate::script) fn entry(&self) -> &str {
        &self.entry
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        self.folder.as_ref().map(|(real, _)| real.as_path())
    }

    /// A file as a person would look for it.
    pub(in crate::script) fn path_of(&self, key: &str) -> String {
        let written = |(owner, path): (Cow<Source>, &str)| {
            Some(owner.folder.as_ref()?.1.join(path).display().to_string())
        };
        match key.strip_prefix(BUILTIN) {
            Some(relative) if builtin::ON_DISK.is_some() => format!("scripts/{relative}"),
            Some(_) => key.to_owned(),
            None => self.owner_of(key).and_then(written).unwrap_or_else(|| key.to_owned()),
        }
    }
}

/// The mods in a folder, by name. None is loaded.
pub fn mods_in(folder: &Path) -> Vec<Source> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let visible = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut mods: Vec<Source> =
        visible.filter_map(|entry| Some(Source::at(&entry.path())?.among(Some(folder)))).collect();
    mods.sort_by(|a, b| (&a.name, &a.entry).cmp(&(&b.name, &b.entry)));
    mods
}
