//! Telling a script that asks whether a global is there from one that has misspelt a name.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use mlua::{Function, Lua, Value};

use crate::engine::Quirk;
use crate::script::files::Files;
use crate::script::problem::Place;
use crate::script::sandbox::{Console, Purpose, Sandbox, charge, purpose_of_read};

/// Shorter names are too often one slip away from each other.
const SHORTEST_SUSPECT: usize = 4;

/// More names than this are not looked into.
const MOST_SUSPECTS: usize = 50;

pub fn install(sandbox: &Sandbox, files: &Rc<RefCell<Files>>, console: &Console) -> mlua::Result<()> {
    let is_always_an_error = sandbox.format.has(Quirk::AskingForGlobalsFails);
    let type_function: Function = sandbox.lua.globals().get("type")?;
    let mut suspects = Suspects { files: files.clone(), console: console.clone(), seen: HashSet::new() };
    let may_be_missing = move |lua: &Lua, name: Value| {
        // SAFETY: only Lua calls this closure.
        match unsafe { purpose_of_read(lua, &type_function) } {
            _ if is_always_an_error => Ok(false),
            Purpose::Use => Ok(false),
            Purpose::LookUp => Ok(true),
            Purpose::Ask => suspects.look_into(lua, name.to_string()?).map(|()| true),
        }
    };
    sandbox.host.set("may_be_missing", sandbox.lua.create_function_mut(may_be_missing)?)?;
    sandbox.run_host_lua(include_str!("globals.lua"), ())
}

/// `if finsihed then` is a fair question in Lua, so the script goes on. But the modder is told.
struct Suspects {
    files: Rc<RefCell<Files>>,
    console: Console,
    seen: HashSet<String>,
}

impl Suspects {
    fn look_into(&mut self, lua: &Lua, name: String) -> mlua::Result<()> {
        if name.len() < SHORTEST_SUSPECT
            || self.seen.len() == MOST_SUSPECTS
            || !self.seen.insert(name.clone())
        {
            return Ok(());
        }
        let files = self.files.borrow();
        let Some(Place { file, line: Some(line) }) = Place::of_metamethods_caller(lua) else { return Ok(()) };
        let Some(text) = files.scripts.files.get(&file) else { return Ok(()) };
        charge(text.len() as i64 / 4)?;
        let text = String::from_utf8_lossy(text);
        let is_one_slip_away =
            |known: &&str| known.len().abs_diff(name.len()) <= 1 && strsim::osa_distance(known, &name) == 1;
        let known = declared_names(&text);
        if !known.contains(&*name)
            && let Some(meant) = known.into_iter().find(is_one_slip_away)
        {
            let remark =
                format!("{file}:{line}: there is no variable called \"{name}\"; did you mean \"{meant}\"?");
            self.console.print(remark.as_bytes());
        }
        Ok(())
    }
}

/// The words between `local` and `=`, and between `function` and `)`.
fn declared_names(text: &str) -> BTreeSet<&str> {
    let declarations = [("local ", '='), ("function", ')')].into_iter().flat_map(|(opener, closer)| {
        text.split(opener).skip(1).filter_map(move |rest| rest.split([closer, '\n']).next())
    });
    let is_gap = |letter: char| !letter.is_ascii_alphanumeric() && letter != '_';
    declarations.flat_map(|names| names.split(is_gap)).collect()
}
