//! The scripts that come with the game.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use include_dir::{Dir, DirEntry, include_dir};

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");

/// The folder whose files go by their own names, as if they lay beside the main games.
pub const EXAMPLES: &str = "examples";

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

/// The path of a built-in rule set's first file.
pub fn entry_of(name: &str) -> Option<String> {
    let paths = [format!("{name}.lua"), format!("{name}/init.lua"), format!("{EXAMPLES}/{name}.lua")];
    paths.into_iter().find(|path| builtin_names().contains(&name) && embedded(path).is_some())
}

/// The reverse of [`entry_of`], for a path or a key.
pub fn name_of(entry: &str) -> &str {
    let path = entry.trim_end_matches("/init.lua").trim_end_matches(".lua");
    path.rsplit('/').next().unwrap_or(path)
}

fn entries() -> impl Iterator<Item = &'static DirEntry<'static>> {
    EMBEDDED.entries().iter().chain(EMBEDDED.get_dir(EXAMPLES).into_iter().flat_map(Dir::entries))
}

/// The names of the built-in rule sets, in alphabetical order.
pub fn builtin_names() -> Vec<&'static str> {
    let name = |entry: &'static DirEntry| match entry {
        DirEntry::Dir(folder) => {
            EMBEDDED.contains(folder.path().join("init.lua")).then(|| folder.path().to_str())?
        }
        DirEntry::File(file) => file.path().file_name()?.to_str()?.strip_suffix(".lua"),
    };
    let mut names: Vec<&str> = entries().filter_map(name).collect();
    names.sort_unstable();
    names
}
