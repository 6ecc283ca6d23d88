//! The texts of one load of a rule set.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::builtin::EXAMPLES;
use crate::engine::Format;

/// What the keys of built-in scripts start with. No name that `require` accepts can spell it.
pub const BUILTIN: &str = "<built-in>/";

pub fn is_builtin(key: &str) -> bool {
    key.starts_with(BUILTIN)
}

/// The same for an installed mod, whose name and `>/` follow, and for a mod of `--with`, whose number does.
pub const INSTALLED: &str = "<installed:";
pub const ON_TOP: &str = "<with:";

pub fn installed(name: &str, path: &str) -> String {
    format!("{INSTALLED}{name}>/{path}")
}

/// The folder of the rule set whose first file this is, as the start of a key.
pub fn folder_of(entry: &str) -> &str {
    let end = match entry.strip_prefix(BUILTIN).map(|relative| relative.split_once('/')) {
        None => entry.rfind('/').map_or(0, |slash| slash + 1),
        Some(Some((folder, _))) if folder != "lib" && folder != EXAMPLES => BUILTIN.len() + folder.len() + 1,
        Some(_) => BUILTIN.len(),
    };
    &entry[..end]
}

pub type Text = Arc<[u8]>;

/// All that is needed to load a rule set again. A mod's files are keyed by their paths within its folder,
/// so nothing here, and nothing that a script can see, depends on where it was installed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scripts {
    pub entry: String,
    /// The first files of the mods that go on top of it, in order.
    pub on_top: Vec<String>,
    pub files: BTreeMap<String, Text>,
    /// Whose behaviour they run under.
    pub format: Format,
}

impl Scripts {
    /// The files of the rule set itself, without what it requires of others, by their paths in its folder.
    pub fn own_files(&self) -> Vec<(&str, &Text)> {
        let folder = self.entry.strip_suffix("init.lua");
        let own = self.files.iter().filter_map(|(key, text)| {
            let path = match folder {
                _ if *key == self.entry => "init.lua",
                Some(folder) if is_builtin(folder) => key.strip_prefix(folder)?,
                _ => Some(key).filter(|key| !key.starts_with('<'))?,
            };
            Some((path, text))
        });
        own.collect()
    }

    pub fn has_same_texts(&self, other: &Scripts) -> bool {
        self.entry == other.entry && self.on_top == other.on_top && self.files == other.files
    }

    /// Whether they differ at most in the built-in scripts.
    pub fn has_same_mod(&self, other: &Scripts) -> bool {
        let is_own = |(key, _): &(&String, &Text)| !is_builtin(key);
        self.files.iter().filter(is_own).eq(other.files.iter().filter(is_own))
    }

    /// Changes when any text does.
    pub fn fingerprint(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        self.files.values().for_each(|text| hasher.update(text));
        self.on_top.iter().for_each(|key| hasher.update(key.as_bytes()));
        hasher.finalize()
    }
}
