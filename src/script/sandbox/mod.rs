//! A Lua state that can neither reach the machine nor tell one run from another.

mod console;
mod guard;
mod numbers;
mod order;
mod pattern;
pub mod quick;
pub mod random;
mod vm;

use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::state::{GcIncParams, GcMode};
use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, LuaOptions, LuaString, StdLib, Table, Value};

pub use self::console::Console;
pub use self::guard::{TOO_LONG, charge};
pub use self::vm::{Purpose, purpose_of_read};

use self::guard::Guard;
use self::random::Generator;
use super::files::MAX_FILE_BYTES;
use super::problem::{Problem, root_cause};
use crate::engine::{Format, Quirk};
use crate::text::did_you_mean;

pub const MEMORY_LIMIT: usize = 64 << 20;

/// Keeps a loop that prints to a few thousand lines.
const FUEL_PER_PRINT: i64 = 10_000;

pub struct Sandbox {
    pub lua: Lua,
    pub format: Format,
    pub guard: Guard,
    pub seed: u64,
    pub generator: Generator,
    /// Rust's helpers for the host's own Lua. Scripts never see it.
    pub host: Table,
}

impl Sandbox {
    pub fn new(seed: u64, format: Format, console: &Console) -> mlua::Result<Sandbox> {
        let libraries = StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8 | StdLib::COROUTINE;
        let lua = Lua::new_with(libraries, LuaOptions::new())?;
        // A game's heap is small, so letting it grow further between collections costs little.
        lua.gc_set_mode(GcMode::Incremental(GcIncParams::default().pause(400)));
        let generator = Rc::new(random::seeded(seed).into());
        let math = lua.globals().get("math")?;
        random::install(&lua, &math, &generator)?;
        numbers::install(&lua, &math, format)?;
        if !format.has(Quirk::LateWeakTables) {
            vm::hide_weak_tables(&lua)?;
        }
        let host = host_helpers(&lua, format, console.clone())?;
        let sandbox = Sandbox { guard: Guard::install(&lua, format)?, lua, format, seed, generator, host };
        sandbox.run_host_lua::<()>(include_str!("order.lua"), ())?;
        sandbox.run_host_lua::<()>(include_str!("patterns.lua"), ())?;
        sandbox.run_host_lua::<()>(include_str!("limits.lua"), ())?;
        sandbox.run_host_lua::<()>(include_str!("print.lua"), ())?;
        if !format.has(Quirk::NativeNumbers) {
            sandbox.run_host_lua::<()>(include_str!("numbers.lua"), ())?;
        }
        sandbox.lua.set_memory_limit(MEMORY_LIMIT)?;
        Ok(sandbox)
    }

    /// Runs one of the host's own Lua files, with the helpers as its first argument.
    pub fn run_host_lua<T: FromLuaMulti>(
        &self,
        text: &'static str,
        arguments: impl IntoLuaMulti,
    ) -> mlua::Result<T> {
        let chunk = self.lua.load(text).set_name("=host").into_function()?;
        self.guard.run(|| chunk.call((&self.host, arguments)))
    }
}

/// Runs Rust that makes a few small Lua values and calls no script. Under a memory limit mlua protects each
/// operation with a `pcall`, at four times the cost, so while there is room to spare the limit is lifted.
pub fn with_room<T>(lua: &Lua, make: impl FnOnce() -> T) -> T {
    let is_lifted = lua.used_memory() < MEMORY_LIMIT / 2 && lua.set_memory_limit(0).is_ok();
    let made = make();
    if is_lifted {
        // Setting it has just worked, so this does too.
        let _ = lua.set_memory_limit(MEMORY_LIMIT);
    }
    made
}

/// Compiles text, never bytecode.
pub fn compile(lua: &Lua, text: &[u8], chunk_name: String) -> mlua::Result<Function> {
    pay_for_compiling(text)?;
    lua.load(text).set_name(chunk_name).set_mode(ChunkMode::Text).into_function()
}

/// No hook runs in Lua's compiler, and a chain of jumps costs it the square of the chain's length.
fn pay_for_compiling(text: &[u8]) -> mlua::Result<()> {
    let words = text.split(|byte| !byte.is_ascii_alphanumeric());
    let jumps =
        words.filter(|word| matches!(*word, b"and" | b"or" | b"elseif" | b"goto" | b"break")).count() as i64;
    guard::charge(text.len() as i64 + jumps * jumps / 8)
}

fn host_helpers(lua: &Lua, format: Format, console: Console) -> mlua::Result<Table> {
    let host = lua.create_table()?;
    host.set("max_chunk_bytes", MAX_FILE_BYTES)?;
    host.set("charge", lua.create_function(|lua, fuel: f64| guard::charge_for_c(lua, fuel as i64))?)?;
    host.set(
        "pay_for_compiling",
        lua.create_function(|_, text: LuaString| pay_for_compiling(&text.as_bytes()))?,
    )?;
    host.set("scan", lua.create_function(pattern::scan)?)?;
    host.set("find_plain", lua.create_function(pattern::find_plain)?)?;
    host.set("real_metatable", lua.create_function(|_, table: Table| Ok(table.metatable()))?)?;
    let message_of = |_: &Lua, error: mlua::Error| Ok(root_cause(&error).0.to_string());
    host.set("message_of", lua.create_function(message_of)?)?;
    host.set("raw_setmetatable", lua.globals().get::<Function>("setmetatable")?)?;
    host.set("raw_concat", lua.globals().get::<Table>("table")?.get::<Function>("concat")?)?;
    let compile_own = |lua: &Lua, text: String| lua.load(text).set_name("=host").into_function();
    host.set("compile_own", lua.create_function(compile_own)?)?;
    let weak_keys = lua.create_table_from([("__mode", "k"), (vm::HOST_MODE, "k")])?;
    let ranks = lua.create_table()?;
    ranks.set_metatable(Some(weak_keys.clone()))?;
    host.set("weak_keys", weak_keys)?;
    host.set("sorted_keys", order::sorted_keys(lua, ranks, format)?)?;
    let slide =
        |_: &Lua, (list, first, last, to): (Table, i64, i64, i64)| Ok(vm::slide(&list, first, last, to));
    host.set("sort_numbers", lua.create_function(order::sort_numbers)?)?;
    host.set("slide", lua.create_function(slide)?)?;
    host.set("refund", lua.create_function(|_, fuel: i64| guard::refund(fuel))?)?;
    host.set("native_numbers", format.has(Quirk::NativeNumbers))?;
    host.set("length_by_layout", format.has(Quirk::LengthByLayout))?;
    host.set("late_weak_tables", format.has(Quirk::LateWeakTables))?;
    host.set("print_numbers_tables", format.has(Quirk::PrintNumbersTables))?;
    let print = move |_: &Lua, text: LuaString| {
        guard::charge(FUEL_PER_PRINT)?;
        console.print(&text.as_bytes());
        Ok(())
    };
    host.set("print", lua.create_function(print)?)?;
    let fail = |_: &Lua, (message, hint): (LuaString, String)| -> mlua::Result<()> {
        Err(Problem::new(message.to_string_lossy()).hint(hint).into())
    };
    host.set("fail", lua.create_function(fail)?)?;
    host.set("unknown", lua.create_function(unknown)?)?;
    Ok(host)
}

/// Fails with "there is no `kind` called `name`", and the nearest of `known` or else the advice.
fn unknown(
    _: &Lua,
    (kind, name, known, advice): (String, Value, Vec<Value>, Option<String>),
) -> mlua::Result<()> {
    let word = |value: &Value| value.as_string().map(LuaString::to_string_lossy);
    let name = word(&name).unwrap_or_else(|| name.type_name().to_owned());
    let known: Vec<String> = known.iter().filter_map(word).collect();
    let problem = Problem::unknown(&kind, &name, &known);
    Err(match advice {
        Some(advice) if did_you_mean(&name, &known).is_none() => problem.hint(advice).into(),
        _ => problem.into(),
    })
}
