//! Running a rule set's files, and joining the result to a game.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::{Function, Table, Value};

use super::api::RULES;
use super::files::{Files, Footprint, is_builtin};
use super::plain::{STATE_VALUES, to_plain};
use super::problem::Checked;
use super::sandbox::Sandbox;
use super::shapes::ShapeRules;
use super::spec::{self, RuleValues};
use super::{Carried, Console, Fault, LuaEngine, LuaRules, Scripts, Source, modules};
use crate::engine::{EventKind, Game, Plain, Spec};

/// The player's choices for `rules.options`, as typed.
pub type Options = BTreeMap<String, String>;

/// A rule set that has loaded into a Lua state of its own, and has not been played.
pub struct Script {
    pub(super) sandbox: Sandbox,
    pub(super) rules: RuleValues,
    pub(super) listeners: Table,
    pub(super) shape_rules: ShapeRules,
    pub(super) spec: Rc<Spec>,
    pub(super) starting_state: Plain,
    pub(super) scripts: Scripts,
}

/// The outcome of loading from the disk.
pub struct Loaded {
    pub script: Result<Script, Fault>,
    pub footprint: Footprint,
}

impl Script {
    pub fn from_source(source: &Source, seed: u64, console: &Console) -> Loaded {
        let scripts = Scripts { entry: source.entry().to_owned(), files: BTreeMap::new() };
        let files = Rc::new(RefCell::new(Files {
            scripts,
            source: Some(source.clone()),
            footprint: Footprint::default(),
        }));
        let script = Script::load(&files, seed, console).map_err(|fault| source.locate(fault));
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

    /// Gives these rules a game, with what it `carried` from earlier ones. No step is taken.
    pub fn attach(
        self,
        game: Game,
        options: &Options,
        carried: Option<&Carried>,
    ) -> Result<LuaEngine, Fault> {
        let (game, scripts) = (Rc::new(RefCell::new(game)), self.scripts.clone());
        let rules = LuaRules::new(self, game.clone(), options, carried);
        Ok(LuaEngine::new(game, rules.map_err(|problem| Fault::explain(problem, &scripts))?))
    }

    fn load(files: &Rc<RefCell<Files>>, seed: u64, console: &Console) -> Result<Script, Fault> {
        Script::run_files(files, seed, console)
            .map_err(|problem| Fault::explain(problem, &files.borrow().scripts))
    }

    fn run_files(files: &Rc<RefCell<Files>>, seed: u64, console: &Console) -> Checked<Script> {
        let sandbox = Sandbox::new(seed, console)?;
        modules::install(&sandbox, files)?;
        sandbox.host.set("check_rule", sandbox.lua.create_function(spec::check_rule)?)?;
        let rule_names: Vec<&str> = RULES.iter().map(|(name, _)| *name).collect();
        let (new_rules, finish): (Function, Function) =
            sandbox.run_host_lua(include_str!("lua/rules.lua"), (rule_names, EventKind::NAMES))?;
        let run_entry: Function = sandbox.run_host_lua(include_str!("lua/require.lua"), new_rules)?;

        let entry = files.borrow().scripts.entry.clone();
        let (values, listeners, places) = sandbox
            .guard
            .run(|| finish.call(run_entry.call::<Value>((&*entry, modules::folder_of(&entry)))?))?;
        let rules = RuleValues { values, places, is_mod: !is_builtin(&entry) };
        let (spec, shape_rules) = spec::read(&sandbox, &rules)?;
        let starting_state = rules.read("state", |state| to_plain(state, &mut { STATE_VALUES }))?;
        let scripts = files.borrow().scripts.clone();
        Ok(Script { sandbox, rules, listeners, shape_rules, spec: Rc::new(spec), starting_state, scripts })
    }
}
