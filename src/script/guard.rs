//! Stops a script that runs away.
//!
//! Scripts burn fuel, one unit an instruction, from a tank that each step tops up a little. That catches
//! endless loops and steady overwork alike, at the same point on every machine. For loops of few but heavy
//! instructions, processor time burns it too; time spent suspended or preempted does not.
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

/// Several times what an ordinary instruction takes. A full tank is 0.6 seconds.
const NANOSECONDS_PER_FUEL: u128 = 12;

/// Instructions between looks. With megabytes in play one instruction can take milliseconds, so look sooner.
const INTERVAL: c_int = 100;
const HEAVY_INTERVAL: c_int = 5;
const HEAVY_KB: c_int = 4096;
const HEAVY_FUEL: i64 = 250_000;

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
    /// The processor's clock and the fuel, when the clock was last read in this step.
    static LAST_READING: Cell<Option<(ThreadTime, i64)>> = const { Cell::new(None) };
    /// The error, with the position at which the hook first found the tank empty.
    static STOPPED_AT: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub struct Guard {
    fuel: Cell<i64>,
}

impl Guard {
    /// Coroutines inherit the hook. mlua's own hook is no use here: it does not fire in `__close`.
    pub fn install(lua: &Lua) -> mlua::Result<Guard> {
        look_after(lua, INTERVAL)?;
        let guard = Guard { fuel: Cell::new(TANK) };
        guard.begin_step();
        Ok(guard)
    }

    #[inline]
    pub fn begin_step(&self) {
        self.fuel.set((self.fuel.get() + FUEL_PER_STEP).min(TANK));
        LOOKS.set(0);
    }

    /// Begins a step with a full tank.
    pub fn refill(&self) {
        self.fuel.set(TANK);
        self.begin_step();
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

/// Pays in advance for work in C. What is that costly may leave megabytes behind, so the hook looks at once.
pub fn charge_for_c(lua: &Lua, fuel: i64) -> mlua::Result<()> {
    charge(fuel)?;
    if fuel > HEAVY_FUEL { look_after(lua, HEAVY_INTERVAL) } else { Ok(()) }
}

fn look_after(lua: &Lua, instructions: c_int) -> mlua::Result<()> {
    // SAFETY: the closure only sets a hook on the live state that it is given, and leaves its stack alone.
    unsafe { lua.exec_raw((), |state| ffi::lua_sethook(state, Some(hook), ffi::LUA_MASKCOUNT, instructions)) }
}

/// False once the script must stop.
fn burn(fuel: i64) -> bool {
    FUEL.set((FUEL.get() - fuel).max(-1));
    if is_time_to_read_the_clock() {
        let now = ThreadTime::now();
        if let Some((then, fuel_then)) = LAST_READING.get() {
            let burnt = (now.duration_since(then).as_nanos() / NANOSECONDS_PER_FUEL) as i64;
            FUEL.set(FUEL.get().min(fuel_then - burnt).max(-1));
        }
        LAST_READING.set(Some((now, FUEL.get())));
    }
    FUEL.get() >= 0
}

fn is_time_to_read_the_clock() -> bool {
    let looks = LOOKS.replace(LOOKS.get().saturating_add(1));
    if looks < FREE_LOOKS {
        return false;
    }
    let now = Instant::now();
    let Some(last) = LAST_LOOK.get().filter(|_| looks > FREE_LOOKS) else {
        LAST_LOOK.set(Some(now));
        LAST_READING.set(None);
        return false;
    };
    let is_due = now - last >= CLOCK_GAP;
    if is_due {
        LAST_LOOK.set(Some(now));
    }
    is_due
}

unsafe extern "C-unwind" fn hook(state: *mut ffi::lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: Lua calls a count hook with a live state that has spare stack slots, and lets it raise an
    // error. Each call that can raise one is made while no Rust value that needs dropping is alive.
    unsafe {
        let interval = ffi::lua_gethookcount(state);
        if burn(interval.into()) {
            // Only a step's first look relaxes the watch: C may be about to use what it was paid for.
            let is_heavy = ffi::lua_gc(state, ffi::LUA_GCCOUNT) > HEAVY_KB;
            let wanted = if is_heavy || (interval == HEAVY_INTERVAL && LOOKS.get() > 1) {
                HEAVY_INTERVAL
            } else {
                INTERVAL
            };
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
