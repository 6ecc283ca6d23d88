//! `game.state`: reading it from outside, and carrying it over a reload.

use mlua::{Table, Value};
use rand_pcg::Pcg64;

use super::plain::{STATE_VALUES, scalar, to_lua, to_plain};
use super::problem::{Checked, Problem};
use super::{Fault, LuaRules};
use crate::engine::Plain;

/// What crosses a reload beside the engine's own game.
#[derive(Clone)]
pub struct Carried {
    state: Vec<(Plain, Plain)>,
    generator: Pcg64,
    /// Keys of `game.state` that held more than plain data, and so start again.
    pub lost_keys: Vec<String>,
}

impl LuaRules {
    pub fn starting_state(&self) -> &Plain {
        &self.script.starting_state
    }

    /// # Errors
    /// If `game.state` holds more than plain data.
    pub fn state(&self) -> Result<Plain, Fault> {
        let state = self.known.raw_get("state").map_err(Problem::from);
        let plain = state.and_then(|state| to_plain(&state, &mut { STATE_VALUES }));
        plain.map_err(|problem| self.explain(problem.within("game.state")))
    }

    /// One number, string or boolean of `game.state`. No script code runs.
    pub fn state_value(&self, key: &str) -> Option<Plain> {
        scalar(&self.known.raw_get::<Table>("state").ok()?.raw_get(key).ok()?)
    }

    /// Takes what it can: a reload must work whatever the old rules have put in `game.state`.
    pub fn carried(&self) -> Carried {
        let generator = self.script.sandbox.generator.borrow().clone();
        let mut carried = Carried { state: Vec::new(), generator, lost_keys: Vec::new() };
        let Ok(state) = self.known.raw_get::<Table>("state") else { return carried };
        let mut entries: Vec<(Plain, Value)> = state
            .pairs()
            .take(STATE_VALUES)
            .flatten()
            .filter_map(|(key, value)| Some((scalar(&key)?, value)))
            .collect();
        entries.sort_by(|(a, _), (b, _)| a.order(b));
        let mut budget = STATE_VALUES;
        for (key, value) in entries {
            // One that is too large leaves half the room for those after it, which still bounds the work.
            let mut left = budget;
            match to_plain(&value, &mut left) {
                Ok(value) => {
                    budget = left;
                    carried.state.push((key, value));
                }
                Err(_) => {
                    budget -= (budget - left) / 2;
                    carried.lost_keys.push(key.to_string());
                }
            }
        }
        carried
    }

    /// For looking ahead: takes on another game's state, and begins one long step.
    pub fn imagine(&self, carried: &Carried) -> Result<(), Fault> {
        self.script.sandbox.guard.refill();
        self.restore(Some(carried)).map_err(|problem| self.explain(problem))
    }

    /// Makes `game.state` the starting values, with what was `carried` over them.
    pub(super) fn restore(&self, carried: Option<&Carried>) -> Checked<()> {
        let sandbox = &self.script.sandbox;
        let state = to_lua(&sandbox.lua, &self.script.starting_state)?;
        if let Some((carried, state)) = carried.zip(state.as_table()) {
            for (key, value) in &carried.state {
                state.raw_set(to_lua(&sandbox.lua, key)?, to_lua(&sandbox.lua, value)?)?;
            }
            sandbox.generator.replace(carried.generator.clone());
        }
        Ok(self.known.raw_set("state", state)?)
    }
}
