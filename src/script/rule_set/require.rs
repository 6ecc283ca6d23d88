//! What `require.lua` needs of the files.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{Function, Lua, Value};

use crate::script::files::{Files, resolve};
use crate::script::problem::{Checked, Place, Problem};
use crate::script::sandbox::{self, Sandbox, charge};
use crate::script::values::text;

/// A look at the disk costs about as much as this many instructions.
const FUEL_PER_REQUIRE: i64 = 5000;

pub fn install(sandbox: &Sandbox, files: &Rc<RefCell<Files>>) -> mlua::Result<()> {
    let shared = files.clone();
    let resolve = move |_: &Lua, (folder, name): (String, Value)| {
        charge(FUEL_PER_REQUIRE)?;
        let name = text(&name).map_err(|problem| problem.within("the name given to require"))?;
        Ok(resolve(&mut shared.borrow_mut(), &folder, &name)?)
    };
    sandbox.host.set("resolve", sandbox.lua.create_function(resolve)?)?;
    let shared = files.clone();
    let compile = move |lua: &Lua, key: String| Ok(compile(lua, &mut shared.borrow_mut(), &key)?);
    sandbox.host.set("compile", sandbox.lua.create_function(compile)?)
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
