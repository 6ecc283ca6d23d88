//! What `require.lua` and `combining.lua` need of the files.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, Table, Value};

use crate::report::Site;
use crate::script::files::{Files, Layer, Relation, is_builtin, resolve, resolve_mod};
use crate::script::problem::{Checked, Place, Problem};
use crate::script::sandbox::{self, Sandbox, charge};
use crate::script::values::text;

/// A look at the disk costs about as much as this many instructions.
const FUEL_PER_REQUIRE: i64 = 5000;

const MAX_LAYERS: usize = 32;
const MAX_CLASHES: usize = 20;

pub fn install(sandbox: &Sandbox, files: &Rc<RefCell<Files>>) -> mlua::Result<()> {
    let host = Host { sandbox, files };
    host.add("resolve", |_, files, (entry, name): (String, Value)| {
        charge(FUEL_PER_REQUIRE)?;
        let name = text(&name).map_err(|problem| problem.within("the name given to require"))?;
        let (key, relation) = resolve(files, &entry, &name)?;
        let relation = match relation {
            Relation::Part => "part",
            Relation::Neighbour => "neighbour",
            Relation::RuleSet => "rule set",
            Relation::Library => "library",
        };
        Ok((key, relation))
    })?;
    host.add("resolve_mod", |_, files, (entry, name, in_progress): (String, Value, Table)| {
        charge(FUEL_PER_REQUIRE)?;
        let name = text(&name).map_err(|problem| problem.within("the name given to rules:with"))?;
        resolve_mod(files, &entry, &name, |key| in_progress.contains_key(key).unwrap_or(false))
    })?;
    host.add("compile", |lua, files, key: String| compile(lua, files, &key))?;
    host.add("compile_combining", |lua, _, ()| {
        Ok(lua.load(include_str!("combining.lua")).set_name("=host").into_function()?)
    })?;
    host.add("note_layer", |_, files, (entry, parent): (String, String)| {
        if files.layers.len() == MAX_LAYERS {
            return Err(Problem::new(format!("at most {MAX_LAYERS} mods can be combined")));
        }
        files.layers.push(Layer { entry, parent, usual_parent: None });
        Ok(())
    })?;
    host.add("note_usual_parent", |_, files, (entry, name): (String, String)| {
        if let Some(layer) = files.layers.iter_mut().rfind(|layer| layer.entry == entry) {
            layer.usual_parent = Some(name);
        }
        Ok(())
    })?;
    host.add("note_clash", |_, files, clash| {
        note_clash(files, clash);
        Ok(())
    })
}

struct Host<'a> {
    sandbox: &'a Sandbox,
    files: &'a Rc<RefCell<Files>>,
}

impl Host<'_> {
    fn add<A: FromLuaMulti + 'static, R: IntoLuaMulti + 'static>(
        &self,
        name: &str,
        helper: fn(&Lua, &mut Files, A) -> Checked<R>,
    ) -> mlua::Result<()> {
        let files = self.files.clone();
        let function = move |lua: &Lua, arguments| Ok(helper(lua, &mut files.borrow_mut(), arguments)?);
        self.sandbox.host.set(name, self.sandbox.lua.create_function(function)?)
    }
}

/// The rule, whether it was set by a mod on top, and the file and line of each assignment.
type Clash = (String, bool, Option<String>, Option<usize>, Option<String>, Option<usize>);

/// Replacing a rule of a built-in game is what mods are for.
fn note_clash(files: &mut Files, (rule, was_on_top, old_file, old_line, new_file, new_line): Clash) {
    let (Some(old_file), Some(new_file)) = (old_file, new_file) else { return };
    if (was_on_top || !is_builtin(&old_file)) && files.clashes.len() < MAX_CLASHES {
        let site = |key: String, line| {
            let file = files.source.as_ref().map(|source| source.path_of(&key));
            Site { file: file.unwrap_or(key), line }
        };
        let old = site(old_file, old_line);
        let new = site(new_file, new_line);
        files.clashes.push(format!("{new} replaces rules.{rule}, so what {old} set is lost."));
    }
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
