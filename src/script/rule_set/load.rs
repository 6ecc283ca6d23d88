//! Running a rule set's files.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::{Function, Table, Value};

use super::names::RULES;
use super::shapes::ShapeRules;
use super::table::{RuleValues, check_rule};
use super::{globals, require, spec};
use crate::engine::{EventKind, Format, Plain, Spec};
use crate::script::Fault;
use crate::script::files::{Files, Footprint, Scripts, Source, folder_of, is_builtin};
use crate::script::problem::Checked;
use crate::script::sandbox::{Console, Sandbox};
use crate::script::values::{Copier, STATE_VALUES};

/// The player's choices for `rules.options`, as typed.
pub type Options = BTreeMap<String, String>;

/// A rule set that has loaded into a Lua state of its own, and has not been played.
pub struct Script {
    pub(in crate::script) sandbox: Sandbox,
    pub(in crate::script) rules: RuleValues,
    pub(in crate::script) listeners: Table,
    pub(in crate::script) shape_rules: ShapeRules,
    spec: Rc<Spec>,
    starting_state: Plain,
    scripts: Scripts,
}

/// The outcome of loading from the disk.
pub struct Loaded {
    pub script: Result<Script, Fault>,
    pub footprint: Footprint,
}

impl Script {
    pub fn from_source(source: &Source, seed: u64, console: &Console) -> Loaded {
        let scripts =
            Scripts { entry: source.entry().to_owned(), files: BTreeMap::new(), format: Format::CURRENT };
        let files = Rc::new(RefCell::new(Files {
            scripts,
            source: Some(source.clone()),
            footprint: Footprint::default(),
        }));
        let script = Script::load(&files, seed, console).map_err(|fault| fault.within(source));
        Loaded { script, footprint: std::mem::take(&mut files.borrow_mut().footprint) }
    }

    /// Loads texts that were read earlier. It does not touch the disk.
    pub fn from_texts(scripts: &Scripts, seed: u64, console: &Console) -> Result<Script, Fault> {
        let files = Files { scripts: scripts.clone(), source: None, footprint: Footprint::default() };
        Script::load(&Rc::new(RefCell::new(files)), seed, console)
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

    fn load(files: &Rc<RefCell<Files>>, seed: u64, console: &Console) -> Result<Script, Fault> {
        Script::run_files(files, seed, console)
            .map_err(|problem| Fault::explain(problem, &files.borrow().scripts))
    }

    fn run_files(files: &Rc<RefCell<Files>>, seed: u64, console: &Console) -> Checked<Script> {
        let sandbox = Sandbox::new(seed, files.borrow().scripts.format, console)?;
        globals::install(&sandbox, files, console)?;
        require::install(&sandbox, files)?;
        sandbox.host.set("check_rule", sandbox.lua.create_function(check_rule)?)?;
        let rule_names: Vec<&str> = RULES.iter().map(|(name, _)| *name).collect();
        let (new_rules, finish): (Function, Function) =
            sandbox.run_host_lua(include_str!("rules.lua"), (rule_names, EventKind::NAMES))?;
        let run_entry: Function = sandbox.run_host_lua(include_str!("require.lua"), new_rules)?;

        let entry = files.borrow().scripts.entry.clone();
        let (values, listeners, places) =
            sandbox.guard.run(|| finish.call(run_entry.call::<Value>((&*entry, folder_of(&entry)))?))?;
        let rules = RuleValues { values, places, is_mod: !is_builtin(&entry) };
        let (spec, shape_rules) = spec::read(&sandbox, &rules)?;
        let starting_state = rules.read("state", |state| Copier::new(STATE_VALUES).copy(state))?;
        let scripts = files.borrow().scripts.clone();
        Ok(Script { sandbox, rules, listeners, shape_rules, spec: Rc::new(spec), starting_state, scripts })
    }
}
