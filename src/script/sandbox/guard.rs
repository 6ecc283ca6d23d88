//! Stops a script that runs away.
//!
//! Scripts burn fuel, one unit an instruction, from a tank that each key and each tick tops up a little. That catches
//! endless loops and steady overwork alike, at the same point on every machine. For loops of few but heavy
//! instructions, processor time burns it too; time spent suspended or preempted does not.
//!
//! Lua's hook has no argument for context, so the running script's fuel is lent to a thread-local.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_int};
use std::panic::catch_unwind;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use mlua::{Lua, ffi};

use super::vm;
use crate::engine::Format;

pub const TOO_LONG: &str = "the script ran for too long, and was stopped";

const TANK: i64 = 50_000_000;
const FUEL_PER_STEP: i64 = 2_000_000;

/// Several times what an ordinary instruction takes. A full tank is 0.6 seconds.
const NANOSECONDS_PER_FUEL: u128 = 12;

/// Instructions between looks. One instruction can take milliseconds when strings of megabytes are in play, or
/// when memory is so full that it must be collected again and again. Then the hook looks sooner.
const INTERVAL: c_int = 100;
const HEAVY_INTERVAL: c_int = 5;
const HEAVY_KB: c_int = 4 << 10;
const NEARLY_FULL_KB: c_int = 56 << 10;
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
    /// Of the game, when the last step began.
    tick: Cell<u32>,
    format: Format,
}

impl Guard {
    /// Coroutines inherit the hook. mlua's own hook is no use here: it does not fire in `__close`.
    pub fn install(lua: &Lua, format: Format) -> mlua::Result<Guard> {
        look_after(lua, INTERVAL)?;
        let guard = Guard { fuel: Cell::new(TANK), tick: Cell::new(0), format };
        guard.refill();
        Ok(guard)
    }

    /// The ticks that have passed without a step bring their fuel too.
    pub fn begin_step(&self, tick: u32) {
        let steps = tick.saturating_sub(self.tick.replace(tick)).max(1);
        self.fuel.set((self.fuel.get() + i64::from(steps) * FUEL_PER_STEP).min(TANK));
        LOOKS.set(0);
    }

    /// Begins a step with a full tank.
    pub fn refill(&self) {
        self.fuel.set(TANK);
        LOOKS.set(0);
    }

    /// Runs Lua on this tank. Running out is an error even if the script swallowed it.
    pub fn run<T, E: From<mlua::Error>>(&self, call: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        FUEL.set(self.fuel.get());
        vm::FORMAT.set(self.format);
        let result = call();
        self.fuel.set(FUEL.get());
        if self.fuel.get() >= 0 {
            return result;
        }
        match STOPPED_AT.take() {
            Some(message) => Err(mlua::Error::runtime(message).into()),
            None => result.and(Err(mlua::Error::runtime(TOO_LONG).into())),
        }
    }
}

/// Pays for work that Rust or C does for a script.
pub fn charge(fuel: i64) -> mlua::Result<()> {
    if burn(fuel.clamp(0, TANK + 1)) { Ok(()) } else { Err(mlua::Error::runtime(TOO_LONG)) }
}

/// Gives back what the host's own Lua is about to burn where stock Lua would run C. Time still counts.
pub fn refund(fuel: i64) -> mlua::Result<()> {
    charge(0)?;
    FUEL.set(FUEL.get() + fuel.clamp(0, TANK));
    Ok(())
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
    if is_time_to_read_the_clock()
        && let Ok(now) = ThreadTime::try_now()
    {
        if let Some((then, fuel_then)) = LAST_READING.get() {
            let burnt = (now.as_duration().saturating_sub(then.as_duration()).as_nanos()
                / NANOSECONDS_PER_FUEL) as i64;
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
    if looks == FREE_LOOKS {
        LAST_LOOK.set(Some(now));
        LAST_READING.set(None);
    }
    let is_due = LAST_LOOK.get().is_some_and(|last| now - last >= CLOCK_GAP);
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
        // A panic must not unwind through Lua's frames, so it stops the script instead.
        if catch_unwind(|| burn(interval.into())).unwrap_or(false) {
            let kilobytes = ffi::lua_gc(state, ffi::LUA_GCCOUNT);
            let has_long_strings = kilobytes > HEAVY_KB && vm::moonfall_has_long_strings(state) != 0;
            // Only a step's first look relaxes the watch: C may be about to use what it was paid for.
            let was_heavy = interval == HEAVY_INTERVAL && LOOKS.get() > 1;
            let is_heavy = has_long_strings || kilobytes > NEARLY_FULL_KB || was_heavy;
            let wanted = if is_heavy { HEAVY_INTERVAL } else { INTERVAL };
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
            // Without a position the error is still an error.
            let _ = catch_unwind(|| note_stop(position));
            ffi::lua_pop(state, 1);
        }
        ffi::lua_pushlstring(state, TOO_LONG.as_ptr().cast(), TOO_LONG.len());
        ffi::lua_error(state);
    }
}

fn note_stop(position: &CStr) {
    if !position.is_empty() && !NOT_FILES.iter().any(|name| position.to_bytes().starts_with(name)) {
        STOPPED_AT.with_borrow_mut(|first| {
            first.get_or_insert_with(|| format!("{}{TOO_LONG}", position.to_string_lossy()));
        });
    }
}
