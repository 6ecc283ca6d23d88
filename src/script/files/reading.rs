//! Reading the texts of a rule set, from the disk or from a replay.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::scripts::{BUILTIN, Scripts, Text, folder_of};
use super::{Source, builtin};
use crate::script::problem::{Checked, Problem};

pub const MAX_FILE_BYTES: usize = 1 << 20;
const MAX_TOTAL_BYTES: usize = 8 << 20;
const MAX_FILES: usize = 500;

pub struct Files {
    pub scripts: Scripts,
    /// Without one, `scripts` is all there is.
    pub source: Option<Source>,
    pub footprint: Footprint,
    pub layers: Vec<Layer>,
    /// A sentence for each rule of one mod that another has replaced.
    pub clashes: Vec<String>,
}

/// A mod that runs on top of other rules than its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub entry: String,
    /// The first file of the rules below it.
    pub parent: String,
    /// What it asked for.
    pub usual_parent: Option<String>,
}

impl Layer {
    pub fn has_file(&self, key: &str) -> bool {
        let is_folder = self.entry.ends_with("/init.lua");
        key == self.entry || (is_folder && key.starts_with(folder_of(&self.entry)))
    }
}

/// Every path that a load looked at, and what it found there.
#[derive(Clone, Debug, Default)]
pub struct Footprint(BTreeMap<PathBuf, Option<Text>>);

impl Footprint {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.keys().map(PathBuf::as_path)
    }

    /// Whether loading again would read anything different.
    pub fn is_stale(&self) -> bool {
        self.0.iter().any(|(path, text)| read_regular_file(path).ok().as_deref() != text.as_deref())
    }

    pub fn has_empty_file(&self) -> bool {
        self.0.values().flatten().any(|text| text.is_empty())
    }
}

impl Files {
    pub fn new(scripts: Scripts, source: Option<Source>) -> Files {
        Files { scripts, source, footprint: Footprint::default(), layers: Vec::new(), clashes: Vec::new() }
    }

    /// `None` if there is no such file.
    pub fn read(&mut self, key: &str) -> Checked<Option<Text>> {
        if !self.scripts.files.contains_key(key) {
            let Some(text) = self.fetch(key)? else { return Ok(None) };
            self.scripts.files.insert(key.to_owned(), text);
        }
        let files = &self.scripts.files;
        let text = &self.scripts.files[key];
        if text.len() > MAX_FILE_BYTES {
            return Err(Problem::new(format!("{key} is larger than {} MB", MAX_FILE_BYTES >> 20)));
        }
        if files.len() > MAX_FILES || files.values().map(|text| text.len()).sum::<usize>() > MAX_TOTAL_BYTES {
            let megabytes = MAX_TOTAL_BYTES >> 20;
            return Err(Problem::new(format!(
                "a rule set may load {MAX_FILES} files and {megabytes} MB in all"
            )));
        }
        Ok(Some(text.clone()))
    }

    fn fetch(&mut self, key: &str) -> Checked<Option<Text>> {
        let Some(source) = &self.source else { return Ok(None) };
        let (folder, relative, is_entry) = match (key.strip_prefix(BUILTIN), &*builtin::ON_DISK) {
            (Some(relative), None) => return Ok(builtin::embedded(relative).map(Text::from)),
            (Some(relative), Some(folder)) => (folder.clone(), relative, false),
            (None, _) => {
                let Some((owner, relative)) = source.owner_of(key) else { return Ok(None) };
                let Some(folder) = owner.folder() else { return Ok(None) };
                (folder.to_owned(), relative, relative == owner.entry())
            }
        };
        let path = folder.join(relative);
        self.footprint.0.insert(path.clone(), None);
        let cannot_read = |error: std::io::Error| Problem::new(format!("cannot read {key}: {error}"));
        let real = match path.canonicalize() {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Ok(None);
            }
            real => real.map_err(cannot_read)?,
        };
        // The player chose the first file, wherever it leads. The rest are the script's choice.
        let is_allowed = real.starts_with(folder) && real.extension().is_some_and(|ending| ending == "lua");
        if !is_allowed && !is_entry {
            let problem =
                Problem::new(format!("{key} is a link to something other than a script in the mod's folder"));
            return Err(problem.hint("copy the file into the folder"));
        }
        let text = Some(Text::from(read_regular_file(&real).map_err(cannot_read)?));
        self.footprint.0.extend([(path, text.clone()), (real, text.clone())]);
        Ok(text)
    }
}

/// Reads just past the limit, and never waits on a pipe or a device.
fn read_regular_file(path: &Path) -> std::io::Result<Vec<u8>> {
    if !path.is_file() {
        return Err(std::io::Error::other("it is not an ordinary file"));
    }
    let mut text = Vec::new();
    std::fs::File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut text)?;
    Ok(text)
}
