//! A table in 64 bits, for the journal's checksums. Part of the replay format.
//!
//! The entries' hashes are added up, so their order does not matter and nothing need be sorted or copied.

use std::ffi::c_int;

use mlua::{Lua, Table, ffi};

use crate::script::values::STATE_VALUES;

const MAX_DEPTH: c_int = 32;

/// Tables that are too large or too deep, or that contain themselves, all give 0.
pub fn digest(lua: &Lua, table: &Table) -> u64 {
    let mut budget = STATE_VALUES;
    // SAFETY: the walk takes two slots for each level, which are checked for, and the stack is put back as it
    // was. Nothing here allocates in Lua or raises an error.
    let digest = lua.exec_raw_lua(|raw| unsafe {
        let state = raw.state();
        let top = ffi::lua_gettop(state);
        if ffi::lua_checkstack(state, 2 * MAX_DEPTH + 4) == 0 {
            return None;
        }
        raw.push(table).ok()?;
        let digest = of_value(state, top + 1, MAX_DEPTH, &mut budget);
        ffi::lua_settop(state, top);
        digest
    });
    digest.unwrap_or(0)
}

/// # Safety
/// `index` must be a place on the stack, counted from its bottom, with two free slots for each of `levels`.
unsafe fn of_value(
    state: *mut ffi::lua_State,
    index: c_int,
    levels: c_int,
    budget: &mut usize,
) -> Option<u64> {
    *budget = budget.checked_sub(1)?;
    // SAFETY: the caller's promise, and each read follows a test of its type.
    unsafe {
        let kind = ffi::lua_type(state, index);
        let contents = match kind {
            ffi::LUA_TBOOLEAN => ffi::lua_toboolean(state, index) as u64,
            ffi::LUA_TNUMBER if ffi::lua_isinteger(state, index) != 0 => {
                ffi::lua_tointeger(state, index) as u64
            }
            ffi::LUA_TNUMBER => match ffi::lua_tonumber(state, index) {
                float if float.is_nan() => u64::MAX,
                float => float.to_bits(),
            },
            ffi::LUA_TSTRING => {
                let mut length = 0;
                let start = ffi::lua_tolstring(state, index, &raw mut length);
                *budget = budget.checked_sub(length / 64)?;
                std::slice::from_raw_parts(start.cast::<u8>(), length).iter().fold(0, with_byte)
            }
            ffi::LUA_TTABLE if levels == 0 => return None,
            ffi::LUA_TTABLE => {
                let mut sum = 0_u64;
                ffi::lua_pushnil(state);
                while ffi::lua_next(state, index) != 0 {
                    let top = ffi::lua_gettop(state);
                    // An entry counts as one value, as it does against the limit on `game.state`.
                    *budget += 1;
                    let key = of_value(state, top - 1, levels - 1, budget)?;
                    let value = of_value(state, top, levels - 1, budget)?;
                    sum = sum.wrapping_add(mixed(key, value));
                    ffi::lua_pop(state, 1);
                }
                sum
            }
            _ => 0,
        };
        Some(mixed(kind as u64, contents))
    }
}

fn with_byte(hash: u64, byte: &u8) -> u64 {
    hash.wrapping_mul(257).wrapping_add(u64::from(*byte) + 1)
}

fn mixed(first: u64, second: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let product = (first.wrapping_mul(GOLDEN_RATIO).rotate_left(29) ^ second).wrapping_mul(GOLDEN_RATIO);
    product ^ product >> 32
}
