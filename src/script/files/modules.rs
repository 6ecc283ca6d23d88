//! Which file a `require` or a `rules:with` means.

use super::builtin::{EXAMPLES, builtin_files, builtin_names};
use super::mods_in;
use super::reading::Files;
use super::scripts::{BUILTIN, folder_of, installed, is_builtin};
use crate::script::problem::{Checked, Problem};
use crate::text::{did_you_mean, suggest};

/// A mod may sit in a huge folder, so a suggestion looks at no more of it than this.
const NEIGHBOURS_FOR_A_HINT: usize = 200;

/// What a file is to the rule set that requires it.
pub enum Relation {
    Part,
    /// It lies beside a lone file, and may be a part of it or a mod of its own.
    Neighbour,
    RuleSet,
    /// A built-in script that is no rule set.
    Library,
}

/// For a `rules:with` in the rule set whose first file is `entry`.
pub fn resolve_mod(
    files: &mut Files,
    entry: &str,
    name: &str,
    is_loading: impl Fn(&str) -> bool,
) -> Checked<String> {
    let path = path_of(name)?;
    let mut keys = Vec::new();
    if !is_builtin(entry) {
        keys.extend(keys_in(folder_of(entry), &path));
        keys.extend(installed_keys(name));
    }
    if is_rule_set(name) {
        keys.extend(keys_in(BUILTIN, &path));
    }
    // A mod may have the name of the one that it builds on.
    keys.retain(|key| !is_loading(key));
    first_found(files, keys)?.ok_or_else(|| {
        let mods =
            files.source.as_ref().and_then(|source| source.mods_folder()).map(mods_in).unwrap_or_default();
        let known =
            Vec::from_iter(builtin_names().into_iter().chain(mods.iter().map(|source| source.name())));
        Problem::new(format!("there is no mod called \"{name}\" to put on top")).hint(suggest(name, &known))
    })
}

fn is_rule_set(builtin: &str) -> bool {
    !builtin.contains('.') && builtin_names().contains(&builtin)
}

fn path_of(name: &str) -> Checked<String> {
    let is_plain =
        |part: &str| !part.is_empty() && !part.contains(|c: char| c.is_control() || "/\\:<".contains(c));
    if !name.split('.').all(is_plain) {
        let problem = Problem::new(format!("\"{name}\" is not the name of a module"));
        return Err(problem.hint("require \"parts.points\" loads parts/points.lua from the mod's own folder"));
    }
    Ok(name.replace('.', "/"))
}

fn keys_in(folder: &str, path: &str) -> Vec<String> {
    let mut keys = vec![format!("{folder}{path}.lua"), format!("{folder}{path}/init.lua")];
    if folder == BUILTIN {
        keys.push(format!("{BUILTIN}{EXAMPLES}/{path}.lua"));
    }
    keys
}

fn installed_keys(name: &str) -> Vec<String> {
    if name.contains('.') {
        return Vec::new();
    }
    vec![installed(name, "init.lua"), installed(name, &format!("{name}.lua"))]
}

fn first_found(files: &mut Files, keys: Vec<String>) -> Checked<Option<String>> {
    for key in keys {
        if files.read(&key)?.is_some() {
            return Ok(Some(key));
        }
    }
    Ok(None)
}

/// For a `require` in the rule set whose first file is `entry`.
pub fn resolve(files: &mut Files, entry: &str, name: &str) -> Checked<(String, Relation)> {
    let path = path_of(name)?;
    let own = folder_of(entry);
    // A lone file often lies among strangers, which must not stand in for the built-ins.
    let is_lone_file = !is_builtin(entry) && &entry[own.len()..] != "init.lua";
    for folder in if is_lone_file { [BUILTIN, own] } else { [own, BUILTIN] } {
        if let Some(key) = first_found(files, keys_in(folder, &path))? {
            let relation = match folder {
                BUILTIN if is_rule_set(name) => Relation::RuleSet,
                BUILTIN => Relation::Library,
                _ if is_lone_file => Relation::Neighbour,
                _ => Relation::Part,
            };
            return Ok((key, relation));
        }
    }
    if !is_builtin(entry)
        && let Some(key) = first_found(files, installed_keys(name))?
    {
        return Ok((key, Relation::RuleSet));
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
    if own.is_empty()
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
