//! The scripts that come with the game.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use include_dir::{Dir, DirEntry, include_dir};

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");

/// The `scripts` folder, when this binary is running from the checkout that built it.
pub static ON_DISK: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR"));
    let started_by_cargo = std::env::var_os("CARGO_MANIFEST_DIR").is_some_and(|folder| folder == checkout);
    let is_inside = || std::env::current_exe().is_ok_and(|binary| binary.starts_with(checkout));
    (started_by_cargo || is_inside()).then(|| checkout.join("scripts").canonicalize().ok())?
});

pub fn embedded(path: &str) -> Option<&'static [u8]> {
    EMBEDDED.get_file(path).map(include_dir::File::contents)
}

/// Every embedded script, by its path under `scripts`.
pub fn builtin_files() -> Vec<(&'static Path, &'static [u8])> {
    let mut files = Vec::new();
    let mut folders = vec![&EMBEDDED];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        let scripts =
            folder.files().filter(|file| file.path().extension().is_some_and(|ending| ending == "lua"));
        files.extend(scripts.map(|file| (file.path(), file.contents())));
    }
    files
}

/// The names of the built-in rule sets, in alphabetical order.
pub fn builtin_names() -> Vec<&'static str> {
    let name = |entry: &'static DirEntry| match entry {
        DirEntry::Dir(folder) => {
            EMBEDDED.contains(folder.path().join("init.lua")).then(|| folder.path().to_str())?
        }
        DirEntry::File(file) => file.path().to_str()?.strip_suffix(".lua"),
    };
    let mut names: Vec<&str> = EMBEDDED.entries().iter().filter_map(name).collect();
    names.sort_unstable();
    names
}
