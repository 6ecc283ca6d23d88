//! Running a rule set's files.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::{Function, Table, Value};

use super::names::RULES;
use super::shapes::ShapeRules;
use super::table::{RuleValues, check_rule};
use super::{globals, lacks, require, spec};
use crate::engine::{EventKind, Format, Plain, Spec};
use crate::script::Fault;
use crate::script::files::{Files, Footprint, Layer, Scripts, Source, is_builtin};
use crate::script::problem::Checked;
use crate::script::sandbox::{Console, Sandbox};
use crate::script::values::{Copier, STATE_VALUES};

/// The player's choices for `rules.options`, as typed.
pub type Options = BTreeMap<String, String>;

/// A rule set that has loaded into a Lua state of its own, and has not been played.
pub struct Script {
    pub(in crate::script) sandbox: Sandbox,
    pub(in crate::script) rules: RuleValues,
    pub(in crate::script) shape_rules: Rc<ShapeRules>,
    spec: Rc<Spec>,
    starting_state: Plain,
    scripts: Scripts,
    pub(in crate::script) layers: Vec<Layer>,
}

/// The outcome of loading from the disk.
pub struct Loaded {
    pub script: Result<Script, Fault>,
    pub footprint: Footprint,
}

impl Script {
    pub fn from_source(source: &Source, seed: u64, console: &Console) -> Loaded {
        let scripts = Scripts {
            entry: source.entry().to_owned(),
            on_top: source.keys_on_top(),
            files: BTreeMap::new(),
            format: Format::CURRENT,
        };
        let files = Rc::new(RefCell::new(Files::new(scripts, Some(source.clone()))));
        let script = Script::load(&files, seed, console).map_err(|fault| fault.within(source));
        Loaded { script, footprint: std::mem::take(&mut files.borrow_mut().footprint) }
    }

    /// Loads texts that were read earlier. It does not touch the disk.
    pub fn from_texts(scripts: &Scripts, seed: u64, console: &Console) -> Result<Script, Fault> {
        Script::load(&Rc::new(RefCell::new(Files::new(scripts.clone(), None))), seed, console)
    }

    pub fn spec(&self) -> &Rc<Spec> {
        &self.spec
    }

    pub fn scripts(&self) -> &Scripts {
        &self.scripts
    }

    pub fn starting_state(&self) -> &Plain {
        &self.starting_state
    }

    pub fn has_rule(&self, function: &str) -> bool {
        matches!(self.rules.function(function), Ok(Some(_)))
    }

    /// A sentence for each of the usual rules that these have never set.
    pub fn lacks(&self) -> Vec<String> {
        lacks::lacks(&self.rules, &self.spec)
    }

    fn load(files: &Rc<RefCell<Files>>, seed: u64, console: &Console) -> Result<Script, Fault> {
        Script::run_files(files, seed, console).map_err(|problem| {
            let files = files.borrow();
            Fault::explain(problem, &files.scripts, &files.layers)
        })
    }

    fn run_files(files: &Rc<RefCell<Files>>, seed: u64, console: &Console) -> Checked<Script> {
        let sandbox = Sandbox::new(seed, files.borrow().scripts.format, console)?;
        globals::install(&sandbox, files, console)?;
        require::install(&sandbox, files)?;
        sandbox.host.set("check_rule", sandbox.lua.create_function(check_rule)?)?;
        let rule_names: Vec<&str> = RULES.iter().map(|(name, _)| *name).collect();
        let (new_rules, adopt, finish, contents, merged): (Function, Function, Function, Table, Table) =
            sandbox.run_host_lua(include_str!("rules.lua"), (rule_names, EventKind::NAMES))?;
        let run_files: Function =
            sandbox.run_host_lua(include_str!("require.lua"), (new_rules, adopt, contents, merged))?;

        let entry = files.borrow().scripts.entry.clone();
        let on_top = files.borrow().scripts.on_top.clone();
        let is_mod = !is_builtin(&entry) || !on_top.iter().all(|key| is_builtin(key));
        let (values, listeners, places) =
            sandbox.guard.run(|| finish.call(run_files.call::<Value>((&*entry, on_top))?))?;
        let rules = RuleValues { values, places, listeners, is_mod };
        let (mut spec, shape_rules) = spec::read(&sandbox, &rules)?;
        lacks::expect_a_game(&rules, &spec)?;
        let starting_state = rules.read("state", |state| Copier::new(STATE_VALUES).copy(state))?;
        let files = files.borrow();
        spec.presentation.remarks.clone_from(&files.clashes);
        Ok(Script {
            sandbox,
            rules,
            shape_rules: Rc::new(shape_rules),
            spec: Rc::new(spec),
            starting_state,
            scripts: files.scripts.clone(),
            layers: files.layers.clone(),
        })
    }
}
