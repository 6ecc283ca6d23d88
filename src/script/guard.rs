//! Stops a script that runs away.
//!
//! Scripts burn fuel, one unit an instruction, from a tank that each step tops up a little. That catches
//! endless loops and steady overwork alike, at the same point on every machine. A limit on processor time
//! backs it up for loops of few but heavy instructions; time spent suspended or preempted does not count.
//!
//! Lua's hook has no argument for context, so the running script's fuel is lent to a thread-local.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_int};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use mlua::{Lua, ffi};

pub const TOO_LONG: &str = "the script ran for too long, and was stopped";

const TANK: i64 = 50_000_000;
const FUEL_PER_STEP: i64 = 2_000_000;
const TIME_PER_STEP: Duration = Duration::from_millis(600);

/// Instructions between looks. With megabytes in play one instruction can take milliseconds, so look sooner.
const INTERVAL: c_int = 100;
const HEAVY_INTERVAL: c_int = 5;
const HEAVY_KB: c_int = 4096;

/// The processor's clock costs a system call, so it is read only when the wall clock has moved this far.
const CLOCK_GAP: Duration = Duration::from_millis(4);

/// Most steps are over within this many looks, and so never read a clock at all.
const FREE_LOOKS: u32 = 4;

/// How positions start in chunks that a modder cannot open.
const NOT_FILES: [&[u8]; 2] = [b"host:", b"(load):"];

thread_local! {
    static FUEL: Cell<i64> = const { Cell::new(TANK) };
    static LOOKS: Cell<u32> = const { Cell::new(0) };
    static LAST_LOOK: Cell<Option<Instant>> = const { Cell::new(None) };
    static BUSY_SINCE: Cell<Option<ThreadTime>> = const { Cell::new(None) };
    /// The error, with the position at which the hook first found the tank empty.
    static STOPPED_AT: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub struct Guard {
    fuel: Cell<i64>,
}

impl Guard {
    /// Coroutines inherit the hook. mlua's own hook is no use here: it does not fire in `__close`.
    pub fn install(lua: &Lua) -> mlua::Result<Guard> {
        // SAFETY: the closure only sets a hook on the live state that it is given, and leaves its stack alone.
        unsafe {
            lua.exec_raw::<()>((), |state| ffi::lua_sethook(state, Some(hook), ffi::LUA_MASKCOUNT, INTERVAL))?
        };
        let guard = Guard { fuel: Cell::new(TANK) };
        guard.begin_step();
        Ok(guard)
    }

    #[inline]
    pub fn begin_step(&self) {
        self.fuel.set((self.fuel.get() + FUEL_PER_STEP).min(TANK));
        LOOKS.set(0);
    }

    /// Runs Lua on this tank. Running out is an error even if the script swallowed it.
    #[inline]
    pub fn run<T>(&self, call: impl FnOnce() -> mlua::Result<T>) -> mlua::Result<T> {
        FUEL.set(self.fuel.get());
        let result = call();
        self.fuel.set(FUEL.get());
        if self.fuel.get() >= 0 {
            return result;
        }
        match STOPPED_AT.take() {
            Some(message) => Err(mlua::Error::runtime(message)),
            None => result.and(Err(mlua::Error::runtime(TOO_LONG))),
        }
    }
}

/// Pays for work that Rust or C does for a script.
pub fn charge(fuel: i64) -> mlua::Result<()> {
    if burn(fuel.clamp(0, TANK + 1)) { Ok(()) } else { Err(mlua::Error::runtime(TOO_LONG)) }
}

/// False once the script must stop.
fn burn(fuel: i64) -> bool {
    FUEL.set(if is_out_of_time() { -1 } else { (FUEL.get() - fuel).max(-1) });
    FUEL.get() >= 0
}

fn is_out_of_time() -> bool {
    let looks = LOOKS.replace(LOOKS.get().saturating_add(1));
    if looks < FREE_LOOKS {
        return false;
    }
    let now = Instant::now();
    let Some(last) = LAST_LOOK.get().filter(|_| looks > FREE_LOOKS) else {
        LAST_LOOK.set(Some(now));
        BUSY_SINCE.set(None);
        return false;
    };
    if now - last < CLOCK_GAP {
        return false;
    }
    LAST_LOOK.set(Some(now));
    let since = BUSY_SINCE.get().unwrap_or_else(ThreadTime::now);
    BUSY_SINCE.set(Some(since));
    since.elapsed() > TIME_PER_STEP
}

unsafe extern "C-unwind" fn hook(state: *mut ffi::lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: Lua calls a count hook with a live state that has spare stack slots, and lets it raise an
    // error. Each call that can raise one is made while no Rust value that needs dropping is alive.
    unsafe {
        let interval = ffi::lua_gethookcount(state);
        if burn(interval.into()) {
            let wanted =
                if ffi::lua_gc(state, ffi::LUA_GCCOUNT) > HEAVY_KB { HEAVY_INTERVAL } else { INTERVAL };
            if wanted != interval {
                ffi::lua_sethook(state, Some(hook), ffi::LUA_MASKCOUNT, wanted);
            }
            return;
        }
        // From here on every instruction fails, so a `pcall` gains the script nothing.
        ffi::lua_sethook(state, Some(hook), ffi::LUA_MASKCOUNT, 1);
        for level in 0..16 {
            ffi::luaL_where(state, level);
            let position = CStr::from_ptr(ffi::lua_tostring(state, -1));
            if !position.is_empty() && !NOT_FILES.iter().any(|name| position.to_bytes().starts_with(name)) {
                STOPPED_AT.with_borrow_mut(|first| {
                    first.get_or_insert_with(|| format!("{}{TOO_LONG}", position.to_string_lossy()));
                });
            }
            ffi::lua_pop(state, 1);
        }
        ffi::lua_pushlstring(state, TOO_LONG.as_ptr().cast(), TOO_LONG.len());
        ffi::lua_error(state);
    }
}
