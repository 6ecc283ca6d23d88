//! Which file a `require` means.

use super::builtin::{EXAMPLES, builtin_files};
use super::reading::Files;
use super::scripts::{BUILTIN, is_builtin};
use crate::script::problem::{Checked, Problem};
use crate::text::did_you_mean;

/// A mod may sit in a huge folder, so a suggestion looks at no more of it than this.
const NEIGHBOURS_FOR_A_HINT: usize = 200;

/// The folder of the rule set that a file belongs to, as the start of a key.
pub fn folder_of(key: &str) -> String {
    match key.strip_prefix(BUILTIN).map(|relative| relative.split_once('/')) {
        None => String::new(),
        Some(Some((folder, _))) if folder != "lib" && folder != EXAMPLES => format!("{BUILTIN}{folder}/"),
        Some(_) => BUILTIN.to_owned(),
    }
}

/// The file's key, and its folder if it belongs to another rule set than the one in `own`.
pub fn resolve(files: &mut Files, own: &str, name: &str) -> Checked<(String, Option<String>)> {
    let is_plain =
        |part: &str| !part.is_empty() && !part.contains(|c: char| c.is_control() || "/\\:<".contains(c));
    if !name.split('.').all(is_plain) {
        let problem = Problem::new(format!("\"{name}\" is not the name of a module"));
        return Err(problem.hint("require \"parts.points\" loads parts/points.lua from the mod's own folder"));
    }
    // A lone file often lies among strangers, which must not stand in for the built-ins.
    let is_lone_file = own.is_empty() && files.scripts.entry != "init.lua";
    let path = name.replace('.', "/");
    for folder in if is_lone_file { [BUILTIN, own] } else { [own, BUILTIN] } {
        let mut keys = vec![format!("{folder}{path}.lua"), format!("{folder}{path}/init.lua")];
        if folder == BUILTIN {
            keys.push(format!("{BUILTIN}{EXAMPLES}/{path}.lua"));
        }
        for key in keys {
            if files.read(&key)?.is_some() {
                let other = (folder == BUILTIN).then(|| folder_of(&key));
                return Ok((key, other));
            }
        }
    }
    let hint = did_you_mean(name.trim_end_matches(".lua"), &known_modules(files, own, &path));
    let problem = Problem::new(format!("there is no module called \"{name}\""));
    Err(problem.hint(
        hint.unwrap_or_else(|| format!("neither the mod's folder nor the built-in scripts have {path}.lua")),
    ))
}

fn known_modules(files: &Files, own: &str, wanted: &str) -> Vec<String> {
    let builtins = builtin_files()
        .into_iter()
        .map(|(path, _)| format!("{BUILTIN}{}", path.strip_prefix(EXAMPLES).unwrap_or(path).display()));
    let mut keys: Vec<String> = builtins.collect();
    if !is_builtin(own)
        && let Some(folder) = files.source.as_ref().and_then(|source| source.folder())
    {
        let inner = match wanted.rfind('/') {
            Some(slash) if !wanted.ends_with("/lua") => &wanted[..=slash],
            _ => "",
        };
        let entries = std::fs::read_dir(folder.join(inner)).into_iter().flatten().flatten();
        keys.extend(
            entries
                .take(NEIGHBOURS_FOR_A_HINT)
                .map(|entry| format!("{inner}{}", entry.file_name().display())),
        );
    }
    let name = |key: &String| {
        let relative = key.strip_prefix(own).filter(|rest| !is_builtin(rest)).or(key.strip_prefix(BUILTIN))?;
        Some(relative.strip_suffix(".lua")?.trim_end_matches("/init").replace('/', "."))
    };
    keys.iter().filter_map(name).collect()
}
