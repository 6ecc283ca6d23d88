//! The Rust side of `vm.h` and `vm.c`: what Lua calls as it runs, and safe ways to what they offer.

use std::cell::Cell;
use std::ffi::{c_int, c_void};

use mlua::{Function, Lua, Table, ffi};

use crate::engine::{Format, Quirk};

/// Stands in for `__mode` in the host's own metatables, once the collector no longer looks for that.
pub const HOST_MODE: &str = "\0the host's own __mode";

thread_local! {
    /// Of the script that is running. Lua gives some of the functions below no state to ask.
    pub static FORMAT: Cell<Format> = const { Cell::new(Format::CURRENT) };
}

unsafe extern "C" {
    pub fn moonfall_has_long_strings(state: *mut ffi::lua_State) -> c_int;
    fn moonfall_rename_mode(state: *const c_void, name: *const c_void);
    fn moonfall_next_older(state: *const c_void, object: *const c_void) -> *const c_void;
    fn moonfall_slide(table: *const c_void, first: i64, last: i64, to: i64) -> c_int;
    fn moonfall_purpose_of_read(state: *const c_void, type_function: *const c_void) -> c_int;
}

// SAFETY, for these three: `vm.h` declares them so, and nothing else has their names.

#[unsafe(no_mangle)]
extern "C" fn moonfall_lengths_follow_layout() -> c_int {
    FORMAT.get().has(Quirk::LengthByLayout).into()
}

#[unsafe(no_mangle)]
extern "C" fn moonfall_power(base: f64, exponent: f64) -> f64 {
    if FORMAT.get().has(Quirk::NativeNumbers) { base.powf(exponent) } else { libm::pow(base, exponent) }
}

/// Processors differ in the sign of the NaN that they make, and C libraries in how they print one with a sign.
#[unsafe(no_mangle)]
extern "C" fn moonfall_shown_number(number: f64) -> f64 {
    if number.is_nan() && !FORMAT.get().has(Quirk::NativeNumbers) { f64::NAN.abs() } else { number }
}

/// Makes `__mode` an ordinary field, so that only the host has weak tables.
pub fn hide_weak_tables(lua: &Lua) -> mlua::Result<()> {
    let name = lua.create_string(HOST_MODE)?;
    lua.set_named_registry_value("mode", &name)?;
    // SAFETY: the state is live, and the name is a short string that the registry keeps as long as it lives.
    unsafe { moonfall_rename_mode(lua.current_thread().to_pointer(), name.to_pointer()) };
    Ok(())
}

/// Shows `visit` the address of each table, closure and coroutine, the newest first, while it returns true.
///
/// # Safety
/// `visit` must not use the Lua state, which could free the next object.
pub unsafe fn walk_objects(lua: &Lua, mut visit: impl FnMut(*const c_void) -> bool) {
    let thread = lua.current_thread();
    let mut object = std::ptr::null();
    loop {
        // SAFETY: `object` is null or on the list, which holds still by the caller's promise.
        object = unsafe { moonfall_next_older(thread.to_pointer(), object) };
        if object.is_null() || !visit(object) {
            return;
        }
    }
}

/// `table.move` within one list. False, with nothing done, if it cannot be done as one copy.
pub fn slide(list: &Table, first: i64, last: i64, to: i64) -> bool {
    // SAFETY: the table is alive, and the function checks the range.
    unsafe { moonfall_slide(list.to_pointer(), first, last, to) != 0 }
}

/// Why a script read a global that is not there.
pub enum Purpose {
    Use,
    Ask,
    /// It indexed the table of globals, where a missing key is nothing special.
    LookUp,
}

/// # Safety
/// It must be called in a function that Lua has called.
pub unsafe fn purpose_of_read(lua: &Lua, type_function: &Function) -> Purpose {
    // SAFETY: inside a call there is a frame before the current one, and the function checks those beyond.
    match unsafe { moonfall_purpose_of_read(lua.current_thread().to_pointer(), type_function.to_pointer()) } {
        0 => Purpose::Use,
        1 => Purpose::Ask,
        _ => Purpose::LookUp,
    }
}
