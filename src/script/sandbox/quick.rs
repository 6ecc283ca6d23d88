//! Crossing between Rust and Lua on the bare stack, for the calls that are made for every piece or tick.
//!
//! mlua gives each value that crosses a handle of its own, and guards each crossing against every way that
//! it could fail, which costs several times as much as a short rule. Here only what needs no handle crosses,
//! and whatever else turns up is left to mlua.

use std::ffi::c_int;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use mlua::{Function, IntoLua, Lua, RegistryKey, Value, ffi};

use crate::engine::Color;

/// Enough for the arguments of any call from Rust, and within the room that Lua keeps free on a stack.
const MAX_ARGUMENTS: usize = 12;

/// A value that can be put on the stack with no allocation, and so with no chance of an error.
#[derive(Clone, Copy)]
pub enum Light<'a> {
    Nil,
    Bool(bool),
    Integer(i64),
    Number(f64),
    Pinned(&'a Pinned),
}

/// A value kept in Lua's registry.
pub struct Pinned(RegistryKey);

impl Pinned {
    pub fn new(lua: &Lua, value: impl IntoLua) -> mlua::Result<Pinned> {
        lua.create_registry_value(value).map(Pinned)
    }

    pub fn function(&self, lua: &Lua) -> Option<Function> {
        lua.registry_value(&self.0).ok()
    }
}

impl Light<'_> {
    pub fn whole(number: impl TryInto<i64>) -> Light<'static> {
        number.try_into().map_or(Light::Nil, Light::Integer)
    }

    /// # Safety
    /// `state` must be live, and have a free slot.
    unsafe fn push(self, state: *mut ffi::lua_State) {
        // SAFETY: the caller's promise. None of these allocates, and any registry index may be read.
        unsafe {
            match self {
                Light::Nil => ffi::lua_pushnil(state),
                Light::Bool(value) => ffi::lua_pushboolean(state, value.into()),
                Light::Integer(value) => ffi::lua_pushinteger(state, value),
                Light::Number(value) => ffi::lua_pushnumber(state, value),
                Light::Pinned(pinned) => {
                    _ = ffi::lua_rawgeti(state, ffi::LUA_REGISTRYINDEX, pinned.0.id().into())
                }
            }
        }
    }
}

impl IntoLua for Light<'_> {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        Ok(match self {
            Light::Nil => Value::Nil,
            Light::Bool(value) => Value::Boolean(value),
            Light::Integer(value) => Value::Integer(value),
            Light::Number(value) => Value::Number(value),
            Light::Pinned(pinned) => lua.registry_value(&pinned.0)?,
        })
    }
}

/// What a quickened function may return.
#[derive(Clone, Copy)]
pub enum Reply {
    Light(Light<'static>),
    /// As a string.
    Color(Color),
}

impl From<Light<'static>> for Reply {
    fn from(light: Light<'static>) -> Reply {
        Reply::Light(light)
    }
}

/// One place on a live stack. It is only ever lent out, for as long as that place holds still.
pub struct Slot {
    state: *mut ffi::lua_State,
    index: c_int,
}

impl Slot {
    /// The value, if it is nil, a boolean or a number.
    pub fn simple(&self) -> Option<Value> {
        let Slot { state, index } = *self;
        // SAFETY: the slot is valid, and each read follows a test of its type.
        unsafe {
            match ffi::lua_type(state, index) {
                ffi::LUA_TNUMBER if ffi::lua_isinteger(state, index) != 0 => {
                    Some(Value::Integer(ffi::lua_tointeger(state, index)))
                }
                ffi::LUA_TNUMBER => Some(Value::Number(ffi::lua_tonumber(state, index))),
                ffi::LUA_TBOOLEAN => Some(Value::Boolean(ffi::lua_toboolean(state, index) != 0)),
                ffi::LUA_TNIL | ffi::LUA_TNONE => Some(Value::Nil),
                _ => None,
            }
        }
    }

    pub fn text(&self) -> Option<&[u8]> {
        // SAFETY: a string needs no conversion, and its bytes stay put while it is in the slot.
        unsafe {
            let mut length = 0;
            let start = (ffi::lua_type(self.state, self.index) == ffi::LUA_TSTRING)
                .then(|| ffi::lua_tolstring(self.state, self.index, &raw mut length))?;
            Some(std::slice::from_raw_parts(start.cast(), length))
        }
    }

    pub fn is_table(&self) -> bool {
        // SAFETY: the slot is valid.
        unsafe { ffi::lua_type(self.state, self.index) == ffi::LUA_TTABLE }
    }
}

/// What a function returned.
pub enum Answer<T> {
    /// The caller made this of it on the spot.
    Read(T),
    Value(Value),
}

/// Calls a function. `read` gets the first look at its result, and must not run Lua.
pub fn call<T, const COUNT: usize>(
    lua: &Lua,
    function: &Pinned,
    arguments: [Light; COUNT],
    read: impl FnOnce(&Slot) -> Option<T>,
) -> mlua::Result<Answer<T>> {
    const { assert!(COUNT <= MAX_ARGUMENTS) };
    // SAFETY: mlua leaves the running thread's stack with Lua's guaranteed twenty free slots, of which this
    // takes two more than the arguments and gives them all back. Nothing can raise an error
    // outside `lua_pcall`.
    lua.exec_raw_lua(|raw| unsafe {
        let state = raw.state();
        ffi::lua_pushcfunction(state, add_traceback);
        Light::Pinned(function).push(state);
        arguments.into_iter().for_each(|argument| argument.push(state));
        let status = ffi::lua_pcall(state, COUNT as c_int, 1, -2 - COUNT as c_int);
        if status == ffi::LUA_OK
            && let Some(result) = read(&Slot { state, index: -1 })
        {
            ffi::lua_pop(state, 2);
            return Ok(Answer::Read(result));
        }
        let value = raw.pop::<Value>();
        ffi::lua_pop(state, 1);
        match (status, value?) {
            (ffi::LUA_OK, value) => Ok(Answer::Value(value)),
            (ffi::LUA_ERRMEM, _) => Err(mlua::Error::MemoryError(String::new())),
            (_, Value::Error(error)) => Err(*error),
            (_, message) => Err(mlua::Error::runtime(
                message.as_string().map(mlua::LuaString::to_string_lossy).unwrap_or_default(),
            )),
        }
    })
}

/// Leaves the errors of mlua's own callbacks alone: they are userdata, and already have a traceback.
unsafe extern "C-unwind" fn add_traceback(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Lua calls a message handler with the error as its one argument, and lets it raise another.
    unsafe {
        if ffi::lua_type(state, 1) != ffi::LUA_TUSERDATA {
            ffi::luaL_traceback(state, state, ffi::luaL_tolstring(state, 1, std::ptr::null_mut()), 0);
        }
    }
    1
}

/// A function that tries `attempt` on its first four arguments, and calls `thorough` if that gives `None`.
/// `attempt` must not run Lua, and must change nothing when it gives up.
pub fn quickened<F, R>(lua: &Lua, thorough: Function, attempt: F) -> mlua::Result<Function>
where
    F: Fn(&[Slot; 4]) -> Option<R> + 'static,
    R: Into<Reply> + Copy,
{
    let attempt = Rc::new(attempt);
    let address = mlua::LightUserData(Rc::as_ptr(&attempt).cast_mut().cast());
    let owner = lua.create_any_userdata(attempt)?;
    // SAFETY: the three arguments become the upvalues that `enter` expects.
    unsafe {
        lua.exec_raw((address, thorough, owner), |state| ffi::lua_pushcclosure(state, enter::<F, R>, 3))
    }
}

unsafe extern "C-unwind" fn enter<F: Fn(&[Slot; 4]) -> Option<R>, R: Into<Reply> + Copy>(
    state: *mut ffi::lua_State,
) -> c_int {
    // SAFETY: the first upvalue points to an `F` that the third keeps alive, and no script can reach either.
    // A C function may look at its first four slots and push one more. Nothing that needs dropping is alive
    // when `lua_pushlstring` or `lua_call` may jump out.
    unsafe {
        let attempt = &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(1)).cast::<F>();
        let slots = [1, 2, 3, 4].map(|index| Slot { state, index });
        // A panic must not unwind through Lua's frames. If `thorough` panics too, mlua carries that across.
        match catch_unwind(AssertUnwindSafe(|| attempt(&slots).map(R::into))).unwrap_or(None) {
            Some(Reply::Light(light)) => light.push(state),
            Some(Reply::Color(color)) => {
                let (text, length) = color.spelling();
                ffi::lua_pushlstring(state, text.as_ptr().cast(), length);
            }
            None => {
                ffi::lua_pushvalue(state, ffi::lua_upvalueindex(2));
                ffi::lua_insert(state, 1);
                ffi::lua_call(state, ffi::lua_gettop(state) - 1, 1);
            }
        }
    }
    1
}
