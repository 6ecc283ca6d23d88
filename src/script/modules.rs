//! Which file a `require` means, and turning it into a function.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{Function, Lua, Value};

use super::data::text;
use super::files::{BUILTIN, Files, is_builtin};
use super::problem::{Checked, Place, Problem};
use super::sandbox::{self, Sandbox};
use super::{builtin_files, guard};
use crate::text::did_you_mean;

/// A look at the disk costs about as much as this many instructions.
const FUEL_PER_REQUIRE: i64 = 5000;

/// A mod may sit in a huge folder, so a suggestion looks at no more of it than this.
const NEIGHBOURS_FOR_A_HINT: usize = 200;

pub fn install(sandbox: &Sandbox, files: &Rc<RefCell<Files>>) -> mlua::Result<()> {
    let shared = files.clone();
    let resolve = move |_: &Lua, (folder, name): (String, Value)| {
        guard::charge(FUEL_PER_REQUIRE)?;
        let name = text(&name).map_err(|problem| problem.within("the name given to require"))?;
        Ok(resolve(&mut shared.borrow_mut(), &folder, &name)?)
    };
    sandbox.host.set("resolve", sandbox.lua.create_function(resolve)?)?;
    let shared = files.clone();
    let compile = move |lua: &Lua, key: String| Ok(compile(lua, &mut shared.borrow_mut(), &key)?);
    sandbox.host.set("compile", sandbox.lua.create_function(compile)?)
}

/// The folder of the rule set that a file belongs to, as the start of a key.
pub fn folder_of(key: &str) -> String {
    match key.strip_prefix(BUILTIN).map(|relative| relative.split_once('/')) {
        None => String::new(),
        Some(Some((folder, _))) if folder != "lib" => format!("{BUILTIN}{folder}/"),
        Some(_) => BUILTIN.to_owned(),
    }
}

/// The file's key, and its folder if it belongs to another rule set than the one in `own`.
fn resolve(files: &mut Files, own: &str, name: &str) -> Checked<(String, Option<String>)> {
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
        for key in [format!("{folder}{path}.lua"), format!("{folder}{path}/init.lua")] {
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
    let builtins = builtin_files().into_iter().map(|(path, _)| format!("{BUILTIN}{}", path.display()));
    let mut keys: Vec<String> = builtins.collect();
    if let Some(folder) =
        files.source.as_ref().and_then(|source| source.folder()).filter(|_| !is_builtin(own))
    {
        let inner =
            wanted.rfind('/').filter(|_| !wanted.ends_with("/lua")).map_or("", |slash| &wanted[..=slash]);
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

/// Skips what `lua` itself skips: a byte-order mark, and a first line that starts with `#`.
fn compile(lua: &Lua, files: &mut Files, key: &str) -> Checked<Function> {
    let here = || Some(Place { file: key.to_owned(), line: None });
    let text = files.read(key)?.ok_or_else(|| Problem::new("the file is not there").at(here()))?;
    if matches!(*text, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [_, 0, ..] | [0, ..]) {
        return Err(Problem::new("the file is in UTF-16").hint("save it as UTF-8").at(here()));
    }
    let mut code = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text);
    if code.starts_with(b"#") {
        code = &code[memchr::memchr(b'\n', code).unwrap_or(code.len())..];
    }
    Ok(sandbox::compile(lua, code, format!("@{key}"))?)
}
