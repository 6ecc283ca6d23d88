//! `game.state` and `game.saved`: reading them from outside, and carrying them over a reload.

use mlua::{Table, Value};
use rand::Rng;
use rand_pcg::Pcg64;

use super::LuaRules;
use super::digest::digest;
use crate::engine::{Plain, Quirk};
use crate::script::Fault;
use crate::script::problem::{Checked, Problem};
use crate::script::values::{Builder, Copier, Entries, STATE_VALUES, Sharing, scalar};

/// How many values `game.saved` may hold, counted as in `game.state`.
const SAVED_VALUES: usize = 20_000;

/// What crosses a reload beside the engine's own game.
#[derive(Clone)]
pub struct Carried {
    state: Vec<(Plain, Plain)>,
    /// `None` if it held more than plain data.
    saved: Option<Plain>,
    /// `None` at the start of a game.
    generator: Option<Pcg64>,
    /// What held more than plain data, and so starts again, as in `game.state.key`.
    pub lost_keys: Vec<String>,
}

impl Carried {
    /// What a new game begins with.
    pub fn at_start(saved: Plain) -> Carried {
        Carried { state: Vec::new(), saved: Some(saved), generator: None, lost_keys: Vec::new() }
    }

    /// Progress that could not be carried goes back to what the game began with.
    pub fn or_saved(self, saved: &Plain) -> Carried {
        Carried { saved: self.saved.or_else(|| Some(saved.clone())), ..self }
    }
}

impl LuaRules {
    pub fn starting_state(&self) -> &Plain {
        self.script.starting_state()
    }

    /// # Errors
    /// If `game.state` holds more than plain data.
    pub fn state(&self) -> Result<Plain, Fault> {
        self.copy_of("state", STATE_VALUES)
    }

    /// # Errors
    /// If `game.saved` holds more than plain data, or too much.
    pub fn saved(&self) -> Result<Plain, Fault> {
        self.copy_of("saved", SAVED_VALUES)
    }

    fn copy_of(&self, field: &str, budget: usize) -> Result<Plain, Fault> {
        let table = self.known.raw_get(field).map_err(Problem::from);
        let plain = table.and_then(|table| Copier::new(budget).copy(&table));
        plain.map_err(|problem| self.explain(problem.within(format_args!("game.{field}"))))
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
        let generator = Some(self.script.sandbox.generator.borrow().clone());
        let mut carried =
            Carried { state: Vec::new(), saved: self.saved().ok(), generator, lost_keys: Vec::new() };
        if carried.saved.is_none() {
            carried.lost_keys.push("game.saved".to_owned());
        }
        let Some(Ok(entries)) = self.state_table().as_ref().map(Entries::of) else {
            carried.lost_keys.push("game.state".to_owned());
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
                    carried.lost_keys.push(format!("game.state.{}", entry.name));
                }
            }
        }
        carried
    }

    /// For looking ahead: takes on another game's state, and begins one long step.
    pub fn imagine(&self, carried: &Carried) -> Result<(), Fault> {
        self.script.sandbox.guard.refill();
        self.imagine_again(carried)
    }

    /// The same, within that step.
    pub fn imagine_again(&self, carried: &Carried) -> Result<(), Fault> {
        self.restore(carried).map_err(|problem| self.explain(problem))
    }

    /// Makes `game.state` the starting values, with what was `carried` over them.
    pub(super) fn restore(&self, carried: &Carried) -> Checked<()> {
        let sandbox = &self.script.sandbox;
        let sharing =
            if sandbox.format.has(Quirk::SharedTablesSplit) { Sharing::Split } else { Sharing::Kept };
        let mut builder = Builder::new(&sandbox.lua, sharing);
        let state = builder.build(self.starting_state())?;
        if let Value::Table(state) = &state {
            builder.fill(state, &carried.state)?;
        }
        if let Some(generator) = &carried.generator {
            sandbox.generator.replace(generator.clone());
        }
        self.known.raw_set("saved", builder.build(&carried.saved.clone().unwrap_or_default())?)?;
        Ok(self.known.raw_set("state", state)?)
    }

    fn state_table(&self) -> Option<Table> {
        self.known.raw_get("state").ok()
    }
}
