//! Answering the engine's questions by calling Lua.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use mlua::{Function, Table, Value};

use super::context::Context;
use super::fields::{self, MAX_GRAVITY};
use super::{Carried, methods, tables};
use crate::engine::{Detail, Engine, Event, EventKind, Game, Piece, Point, Rules, Shape, Timing};
use crate::script::problem::{Checked, Place, Problem};
use crate::script::rule_set::kick_list;
use crate::script::sandbox::quick::{self, Answer, Light, Pinned, Slot};
use crate::script::values::{Builder, Sharing, expected, integer, number, small, switch};
use crate::script::{Fault, Options, Script, Scripts};

const MAX_DELAY: i32 = 1_000_000;

/// How often in a row `rules.resolve` may ask for no wait.
const MAX_RESOLVE_REPEATS: u32 = 10_000;

/// In the order of the variants of [`Timing`].
const TIMINGS: [&str; 5] = ["gravity", "lock_delay", "entry_delay", "clear_delay", "lock_resets"];

pub type LuaEngine = Engine<LuaRules>;

/// A value of a record that the judge is given.
#[derive(Clone, Copy)]
pub enum Measure {
    Count(u32),
    Amount(f64),
    Flag(bool),
}

/// A rule that is a function.
struct Rule {
    name: &'static str,
    function: Pinned,
}

enum Timed {
    Fixed(Option<f64>),
    Asked(Rule),
}

pub struct LuaRules {
    pub(super) script: Script,
    /// The fields of `game` that live in Lua.
    pub(super) known: Table,
    context: Rc<Context>,
    game: Pinned,
    /// For each kind of event that has listeners, the function that tells them.
    dispatch: [Option<Pinned>; EventKind::NAMES.len()],
    timings: Vec<Timed>,
    next_shape: Option<Rule>,
    resolve: Option<Rule>,
    score: Option<Rule>,
    clear: Option<Rule>,
    find_kicks: Option<Rule>,
    /// In the order of their slots.
    action_names: Vec<Pinned>,
    gravity_name: Pinned,
    with_record: Function,
    /// Made when it is first asked.
    judge: OnceCell<Rule>,
}

impl Script {
    /// Gives these rules a game, with what it `carried` from earlier ones. No step is taken.
    pub fn attach(self, game: Game, options: &Options, carried: &Carried) -> Result<LuaEngine, Fault> {
        let game = Rc::new(RefCell::new(game));
        let scripts = self.scripts().clone();
        let layers = self.layers.clone();
        let rules = LuaRules::new(self, game.clone(), options).and_then(|rules| {
            rules.restore(carried)?;
            Ok(rules)
        });
        Ok(LuaEngine::new(game, rules.map_err(|problem| Fault::explain(problem, &scripts, &layers))?))
    }

    fn rule(&self, name: &'static str) -> Checked<Option<Rule>> {
        let Some(function) = self.rules.function(name)? else { return Ok(None) };
        Ok(Some(Rule { name, function: Pinned::new(&self.sandbox.lua, function)? }))
    }

    fn timed(&self, name: &'static str) -> Checked<Timed> {
        match self.rule(name)? {
            Some(rule) => Ok(Timed::Asked(rule)),
            None => self.rules.read(name, |value| read_timing(name, value)).map(Timed::Fixed),
        }
    }

    /// The fields of `game` that never change.
    fn fixed_fields(&self, options: &Options) -> mlua::Result<Table> {
        let lua = &self.sandbox.lua;
        let spec = self.spec();
        let chosen = lua.create_table()?;
        for (name, setting) in &spec.presentation.options {
            let value = setting.chosen(options.get(name));
            chosen.raw_set(&**name, Builder::new(lua, Sharing::Split).build(&value)?)?;
        }
        let fields = lua.create_table()?;
        fields.raw_set("width", spec.empty_board.width())?;
        fields.raw_set("height", spec.empty_board.height())?;
        fields.raw_set("shapes", spec.shape_names())?;
        fields.raw_set("options", chosen)?;
        Ok(fields)
    }
}

impl LuaRules {
    fn new(script: Script, game: Rc<RefCell<Game>>, options: &Options) -> Checked<LuaRules> {
        let sandbox = &script.sandbox;
        let lua = &sandbox.lua;
        let context = Rc::new(Context::new(game, sandbox.seed, script.shape_rules.clone()));
        let known = script.fixed_fields(options)?;
        methods::install(lua, &known, &context)?;

        sandbox.guard.begin_step(0);
        let ignores_details = lua.create_function(|_, listener: Function| {
            let listener = listener.info();
            Ok(listener.num_params < 2 && !listener.is_vararg)
        })?;
        let read = fields::reader(lua, &context)?;
        let write = fields::writer(lua, &context, known.clone())?;
        let actions = script.spec().action_names();
        let arguments = (&known, read, write, &script.rules.listeners, ignores_details, actions.clone());
        let (game, dispatcher, with_record): (Table, Function, Function) =
            sandbox.run_host_lua(include_str!("game.lua"), arguments)?;
        // Lua keeps the first pins in an array, where they are found soonest.
        let game = Pinned::new(lua, game)?;
        let mut dispatch = [const { None }; EventKind::NAMES.len()];
        for (index, slot) in dispatch.iter_mut().enumerate() {
            let event = (EventKind::NAMES[index], EventKind::DETAILS[index]);
            if let Some(function) = sandbox.guard.run(|| dispatcher.call::<Option<Function>>(event))? {
                *slot = Some(Pinned::new(lua, function)?);
            }
        }

        Ok(LuaRules {
            timings: TIMINGS.into_iter().map(|name| script.timed(name)).collect::<Checked<_>>()?,
            next_shape: script.rule("next_shape")?,
            resolve: script.rule("resolve")?,
            score: script.rule("score")?,
            clear: script.rule("clear")?,
            find_kicks: script.rule("find_kicks")?,
            action_names: actions.iter().map(|name| Pinned::new(lua, *name)).collect::<Result<_, _>>()?,
            gravity_name: Pinned::new(lua, "gravity")?,
            game,
            with_record,
            judge: OnceCell::new(),
            script,
            context,
            known,
            dispatch,
        })
    }

    pub fn scripts(&self) -> &Scripts {
        self.script.scripts()
    }

    pub fn has_judge(&self) -> bool {
        self.script.has_rule("judge")
    }

    /// What `rules.judge` makes of a record, whose names must be the same in every call.
    pub fn judge<const COUNT: usize>(&self, record: [(&'static str, Measure); COUNT]) -> Result<f64, Fault> {
        let judge = match self.judge.get() {
            Some(judge) => judge,
            None => {
                let made = self.make_judge(&record.map(|(name, _)| name));
                let made = made.map_err(|problem| self.explain(problem))?;
                self.judge.get_or_init(|| made)
            }
        };
        let arguments = record.map(|(_, measure)| match measure {
            Measure::Count(count) => Light::whole(count),
            Measure::Amount(amount) => Light::Number(amount),
            Measure::Flag(flag) => Light::Bool(flag),
        });
        self.ask(judge, arguments, |merit| {
            number(merit, f64::NEG_INFINITY..=f64::INFINITY).map_err(|_| expected("a number", merit))
        })
    }

    fn make_judge(&self, names: &[&str]) -> Checked<Rule> {
        let sandbox = &self.script.sandbox;
        let missing =
            || Problem::new("the bot needs rules.judge").hint("add: rules.judge = require \"lib.judge\"");
        let judge = self.script.rules.function("judge")?.ok_or_else(missing)?;
        let function: Function = sandbox.guard.run(|| self.with_record.call((judge, names)))?;
        Ok(Rule { name: "judge", function: Pinned::new(&sandbox.lua, function)? })
    }

    #[cold]
    pub(super) fn explain(&self, problem: Problem) -> Fault {
        Fault::explain(problem, self.scripts(), &self.script.layers)
    }

    fn game(&self) -> Light<'_> {
        Light::Pinned(&self.game)
    }

    fn call<T, const COUNT: usize>(
        &self,
        function: &Pinned,
        arguments: [Light; COUNT],
        read: impl FnOnce(&Slot) -> Option<T>,
    ) -> Result<Answer<T>, Fault> {
        let sandbox = &self.script.sandbox;
        self.context.forget_lent_shapes();
        sandbox.guard.run(|| quick::call(&sandbox.lua, function, arguments, read)).map_err(|error| {
            let place = function.function(&sandbox.lua).as_ref().and_then(Place::of_function);
            self.explain(Problem::from(error).at(place))
        })
    }

    /// Calls a rule, and checks what it returns.
    fn ask<T, const COUNT: usize>(
        &self,
        rule: &Rule,
        arguments: [Light; COUNT],
        read: impl Fn(&Value) -> Checked<T>,
    ) -> Result<T, Fault> {
        match self.call(&rule.function, arguments, |result| read(&result.simple()?).ok())? {
            Answer::Read(result) => Ok(result),
            Answer::Value(value) => read(&value).map_err(|problem| self.blame(rule, problem)),
        }
    }

    fn ask_timing(&self, rule: &Rule) -> Result<Option<f64>, Fault> {
        self.ask(rule, [self.game()], |value| read_timing(rule.name, value))
    }

    #[cold]
    fn blame(&self, rule: &Rule, problem: Problem) -> Fault {
        match self.script.rules.function(rule.name) {
            Ok(Some(function)) => self.explain(problem.returned_by(rule.name, &function)),
            _ => self.explain(problem),
        }
    }

    fn light(&self, detail: Option<Detail>) -> Light<'_> {
        match detail {
            None => Light::Nil,
            Some(Detail::Number(number)) => Light::Integer(number),
            Some(Detail::Flag(flag)) => Light::Bool(flag),
            Some(Detail::Gravity) => Light::Pinned(&self.gravity_name),
            Some(Detail::Action(action)) => match self.script.spec().slot(action) {
                Some(slot) => Light::Pinned(&self.action_names[slot]),
                None => Light::Nil,
            },
        }
    }
}

fn read_timing(rule: &str, value: &Value) -> Checked<Option<f64>> {
    switch(value, |value| match rule {
        "gravity" => number(value, 0.0..=MAX_GRAVITY),
        _ => small(value, 0..=MAX_DELAY).map(f64::from),
    })
}

impl Rules for LuaRules {
    type Error = Fault;

    fn begin_step(&self, tick: u32) {
        self.script.sandbox.guard.begin_step(tick);
    }

    fn listens(&self, kind: EventKind) -> bool {
        self.dispatch[kind as usize].is_some()
    }

    fn notify(&self, event: Event) -> Result<bool, Fault> {
        let Some(dispatcher) = &self.dispatch[event.kind() as usize] else { return Ok(true) };
        let [first, second] = event.details().map(|detail| self.light(detail));
        let is_refusal = |result: &Slot| Some(matches!(result.simple(), Some(Value::Boolean(false))));
        let answer = self.call(dispatcher, [self.game(), first, second], is_refusal)?;
        Ok(!matches!(answer, Answer::Read(true)))
    }

    fn next_shape(&self) -> Result<Option<Rc<Shape>>, Fault> {
        let Some(next_shape) = &self.next_shape else { return Ok(None) };
        let sandbox = &self.script.sandbox;
        let listed = |name: &Slot| self.script.spec().shape(name.text()?).cloned();
        match self.call(&next_shape.function, [self.game()], listed)? {
            Answer::Read(shape) => Ok(Some(shape)),
            Answer::Value(shape) => {
                let read = || switch(&shape, |shape| self.context.shape(&sandbox.lua, shape));
                sandbox.guard.run(read).map_err(|problem| self.blame(next_shape, problem))
            }
        }
    }

    fn resolve(&self, repeats: u32) -> Result<Option<u32>, Fault> {
        let Some(resolve) = &self.resolve else { return Ok(None) };
        if repeats == MAX_RESOLVE_REPEATS {
            let problem = Problem::new(format!("has been 0 for {MAX_RESOLVE_REPEATS} times in a row"));
            return Err(self.blame(resolve, problem.hint("return nothing once the board is at rest")));
        }
        self.ask(resolve, [self.game()], |ticks| {
            switch(ticks, |ticks| Ok(small(ticks, 0..=MAX_DELAY)? as u32))
        })
    }

    fn score(&self, lines: u32) -> Result<i64, Fault> {
        let Some(score) = &self.score else { return Ok(0) };
        let points = |points: &Value| switch(points, |points| integer(points, i64::MIN..=i64::MAX));
        Ok(self.ask(score, [Light::whole(lines), self.game()], points)?.unwrap_or(0))
    }

    #[inline]
    fn timing(&self, timing: Timing) -> Result<Option<f64>, Fault> {
        match &self.timings[timing as usize] {
            Timed::Fixed(value) => Ok(*value),
            Timed::Asked(rule) => self.ask_timing(rule),
        }
    }

    fn clear(&self) -> Result<Option<u32>, Fault> {
        let Some(clear) = &self.clear else { return Ok(None) };
        let lines =
            self.ask(clear, [self.game()], |lines| switch(lines, |lines| small(lines, 0..=1_000_000)))?;
        Ok(Some(lines.unwrap_or(0) as u32))
    }

    fn find_kicks(&self, target: impl FnOnce() -> Piece, from: usize) -> Result<Option<Vec<Point>>, Fault> {
        let Some(find_kicks) = &self.find_kicks else { return Ok(None) };
        let lua = &self.script.sandbox.lua;
        let target = tables::piece(lua, &target(), self.script.sandbox.format)
            .and_then(|table| Pinned::new(lua, table));
        let target = target.map_err(|error| self.explain(error.into()))?;
        self.ask(find_kicks, [self.game(), Light::Pinned(&target), Light::whole(from)], kick_list).map(Some)
    }
}
