//! `game.state`: reading it from outside, and carrying it over a reload.

use mlua::{Table, Value};
use rand::Rng;
use rand_pcg::Pcg64;

use super::LuaRules;
use super::digest::digest;
use crate::engine::{Plain, Quirk};
use crate::script::Fault;
use crate::script::problem::{Checked, Problem};
use crate::script::values::{Builder, Copier, Entries, STATE_VALUES, Sharing, scalar};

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
        self.script.starting_state()
    }

    /// # Errors
    /// If `game.state` holds more than plain data.
    pub fn state(&self) -> Result<Plain, Fault> {
        let state = self.known.raw_get("state").map_err(Problem::from);
        let plain = state.and_then(|state| Copier::new(STATE_VALUES).copy(&state));
        plain.map_err(|problem| self.explain(problem.within("game.state")))
    }

    /// One number, string or boolean of `game.state`. No script code runs.
    pub fn state_value(&self, key: &str) -> Option<Plain> {
        scalar(&self.state_table()?.raw_get(key).ok()?)
    }

    /// Numbers that stand for `game.state` and for the generator.
    pub fn digests(&self) -> [u64; 2] {
        let sandbox = &self.script.sandbox;
        let state = self.state_table().map_or(0, |state| digest(&sandbox.lua, &state));
        [state, sandbox.generator.borrow().clone().next_u64()]
    }

    /// Takes what it can: a reload must work whatever the old rules have put in `game.state`.
    pub fn carried(&self) -> Carried {
        let generator = self.script.sandbox.generator.borrow().clone();
        let mut carried = Carried { state: Vec::new(), generator, lost_keys: Vec::new() };
        let Some(Ok(entries)) = self.state_table().as_ref().map(Entries::of) else {
            carried.lost_keys.push("*".to_owned());
            return carried;
        };
        let mut copier = Copier::new(STATE_VALUES);
        for entry in entries.plain {
            let before = copier.budget;
            match copier.copy(&entry.value) {
                Ok(value) => carried.state.push((entry.name, value)),
                Err(_) => {
                    // One that is too large leaves half the room for those after it, which still bounds the work.
                    copier.budget = before - (before - copier.budget) / 2;
                    carried.lost_keys.push(entry.name.to_string());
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
        let sharing =
            if sandbox.format.has(Quirk::SharedTablesSplit) { Sharing::Split } else { Sharing::Kept };
        let mut builder = Builder::new(&sandbox.lua, sharing);
        let state = builder.build(self.starting_state())?;
        if let (Some(carried), Value::Table(state)) = (carried, &state) {
            builder.fill(state, &carried.state)?;
            sandbox.generator.replace(carried.generator.clone());
        }
        Ok(self.known.raw_set("state", state)?)
    }

    fn state_table(&self) -> Option<Table> {
        self.known.raw_get("state").ok()
    }
}
