//! Answering the engine's questions by calling Lua.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{Function, Table, Value};

use super::data::{expected, integer, number, small, switch};
use super::game_fields::{self, MAX_GRAVITY};
use super::game_methods::{self, Context};
use super::plain::to_lua;
use super::problem::{Checked, Place, Problem};
use super::quick::{self, Answer, Light, Pinned, Slot};
use super::shapes::kick_list;
use super::{Carried, Fault, Options, Script, Scripts};
use crate::engine::{Action, Engine, Event, EventKind, Game, Piece, Point, Rules, Shape, Timing};

const MAX_DELAY: i32 = 1_000_000;

/// In the order of the variants of [`Timing`].
const TIMINGS: [&str; 4] = ["gravity", "lock_delay", "entry_delay", "clear_delay"];

pub type LuaEngine = Engine<LuaRules>;

/// What the bot has measured of a landing, for `rules.judge`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Measures {
    pub height: f64,
    pub lines: u32,
    pub eroded: u32,
    pub row_changes: u32,
    pub column_changes: u32,
    pub holes: u32,
    pub wells: u32,
    pub hole_depth: u32,
    pub holed_rows: u32,
    pub fatal: bool,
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
    next_shape: Rule,
    score: Option<Rule>,
    clear: Option<Rule>,
    find_kicks: Option<Rule>,
    judge: Option<Rule>,
}

impl LuaRules {
    pub(super) fn new(
        script: Script,
        game: Rc<RefCell<Game>>,
        options: &Options,
        carried: Option<&Carried>,
    ) -> Checked<LuaRules> {
        let (sandbox, spec, values) = (&script.sandbox, &script.spec, &script.rules);
        let (lua, context) = (&sandbox.lua, Rc::new(Context { game }));
        let known = lua.create_table_from([
            ("width", spec.empty_board.width()),
            ("height", spec.empty_board.height()),
        ])?;
        known.raw_set("shapes", spec.shape_names())?;
        let chosen = lua.create_table()?;
        for (name, setting) in &spec.presentation.options {
            chosen.raw_set(&**name, to_lua(lua, &setting.value(setting.chosen(options.get(name))))?)?;
        }
        known.raw_set("options", chosen)?;
        game_methods::install(lua, &known, &context)?;

        sandbox.guard.begin_step();
        let (read, write) = game_fields::accessors(lua, &known, &context)?;
        let ignores_details = lua.create_function(|_, listener: Function| {
            let listener = listener.info();
            Ok(listener.num_params < 2 && !listener.is_vararg)
        })?;
        let arguments = (
            &known,
            read,
            write,
            &script.listeners,
            ignores_details,
            spec.action_names(),
            values.function("judge")?,
        );
        let (game, dispatchers): (Table, Table) =
            sandbox.run_host_lua(include_str!("lua/game.lua"), arguments)?;
        let pin =
            |function: Option<Function>| function.map(|function| Pinned::new(lua, function)).transpose();
        let rule_from = |name, function| Checked::Ok(pin(function)?.map(|function| Rule { name, function }));
        let rule = |name| rule_from(name, values.function(name)?);
        let mut dispatch = [const { None }; EventKind::NAMES.len()];
        for (slot, event) in dispatch.iter_mut().zip(EventKind::NAMES) {
            *slot = pin(dispatchers.raw_get(event)?)?;
        }
        let timed = |name| match rule(name)? {
            Some(rule) => Ok(Timed::Asked(rule)),
            None => values.read(name, |value| read_timing(name, value)).map(Timed::Fixed),
        };
        let no_dealer =
            || Problem::new("rules.next_shape is missing").hint("lib.deal has several to choose from");
        let rules = LuaRules {
            timings: TIMINGS.into_iter().map(timed).collect::<Checked<_>>()?,
            next_shape: rule("next_shape")?.ok_or_else(no_dealer)?,
            score: rule("score")?,
            clear: rule("clear")?,
            find_kicks: rule("find_kicks")?,
            judge: rule_from("judge", dispatchers.raw_get("judge")?)?,
            game: Pinned::new(lua, game)?,
            script,
            context,
            known,
            dispatch,
        };
        rules.restore(carried)?;
        Ok(rules)
    }

    pub fn scripts(&self) -> &Scripts {
        &self.script.scripts
    }

    pub fn has_judge(&self) -> bool {
        self.judge.is_some()
    }

    /// How good a landing is, by `rules.judge`.
    pub fn judge(&self, landing: &Measures) -> Result<f64, Fault> {
        let Some(judge) = &self.judge else {
            let problem =
                Problem::new("the bot needs rules.judge").hint("add: rules.judge = require \"lib.judge\"");
            return Err(self.explain(problem));
        };
        let arguments = [
            Light::Number(landing.height),
            Light::whole(landing.lines),
            Light::whole(landing.eroded),
            Light::whole(landing.row_changes),
            Light::whole(landing.column_changes),
            Light::whole(landing.holes),
            Light::whole(landing.wells),
            Light::whole(landing.hole_depth),
            Light::whole(landing.holed_rows),
            Light::Bool(landing.fatal),
        ];
        self.ask(judge, arguments, |merit| {
            number(merit, f64::NEG_INFINITY..=f64::INFINITY).map_err(|_| expected("a number", merit))
        })
    }

    #[cold]
    pub(super) fn explain(&self, problem: Problem) -> Fault {
        Fault::explain(problem, &self.script.scripts)
    }

    #[inline]
    fn game(&self) -> Light<'_> {
        Light::Pinned(&self.game)
    }

    #[inline]
    fn call<T, const COUNT: usize>(
        &self,
        function: &Pinned,
        arguments: [Light; COUNT],
        read: impl FnOnce(&Slot) -> Option<T>,
    ) -> Result<Answer<T>, Fault> {
        let sandbox = &self.script.sandbox;
        sandbox.guard.run(|| quick::call(&sandbox.lua, function, arguments, read)).map_err(|error| {
            let place = function.function(&sandbox.lua).as_ref().and_then(Place::of_function);
            self.explain(Problem::from(error).at(place))
        })
    }

    /// Calls a rule, and checks what it returns.
    #[inline]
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

    /// False if the event is refused.
    #[inline]
    fn tell<const COUNT: usize>(
        &self,
        dispatcher: &Pinned,
        arguments: [Light; COUNT],
    ) -> Result<bool, Fault> {
        let is_refusal = |result: &Slot| Some(matches!(result.simple(), Some(Value::Boolean(false))));
        Ok(!matches!(self.call(dispatcher, arguments, is_refusal)?, Answer::Read(true)))
    }

    /// An action's place in Lua's list of them.
    fn action_number(&self, action: Action) -> Light<'static> {
        self.script.spec.slot(action).map_or(Light::Nil, |slot| Light::whole(slot + 1))
    }
}

#[inline]
fn read_timing(rule: &str, value: &Value) -> Checked<Option<f64>> {
    switch(value, |value| match rule {
        "gravity" => number(value, 0.0..=MAX_GRAVITY),
        _ => small(value, 0..=MAX_DELAY).map(f64::from),
    })
}

impl Rules for LuaRules {
    type Error = Fault;

    #[inline]
    fn begin_step(&self) {
        self.script.sandbox.guard.begin_step();
    }

    #[inline]
    fn listens(&self, kind: EventKind) -> bool {
        self.dispatch[kind as usize].is_some()
    }

    #[inline]
    fn notify(&self, event: Event) -> Result<bool, Fault> {
        let (Some(to), game) = (&self.dispatch[event.kind() as usize], self.game()) else { return Ok(true) };
        match event {
            Event::Start | Event::Lock => self.tell(to, [game]),
            Event::Tick { held, pressed } => self.tell(to, [game, Light::whole(held), Light::whole(pressed)]),
            Event::Press(action) | Event::Action(action) => self.tell(to, [game, self.action_number(action)]),
            Event::Spawn { swapped: flag } | Event::End { won: flag } => {
                self.tell(to, [game, Light::Bool(flag)])
            }
            Event::Shift { dx } => self.tell(to, [game, Light::whole(dx)]),
            Event::Turn { from, to: now } => self.tell(to, [game, Light::whole(from), Light::whole(now)]),
            Event::Fall { rows, by } => {
                self.tell(to, [game, Light::whole(rows), by.map_or(Light::Nil, |by| self.action_number(by))])
            }
            Event::Clear { lines } => self.tell(to, [game, Light::whole(lines)]),
        }
    }

    fn next_shape(&self) -> Result<Rc<Shape>, Fault> {
        let listed = |name: &Slot| self.script.spec.shape(name.text()?).cloned();
        let shape = match self.call(&self.next_shape.function, [self.game()], listed)? {
            Answer::Read(shape) => Ok(shape),
            Answer::Value(shape @ Value::Table(_)) => {
                self.script.shape_rules.read(&self.script.sandbox, &shape, true)
            }
            Answer::Value(name) => self.context.shape_named(&name),
        };
        shape.map_err(|problem| self.blame(&self.next_shape, problem))
    }

    #[inline]
    fn score(&self, lines: u32) -> Result<i64, Fault> {
        let Some(score) = &self.score else { return Ok(0) };
        let points = |points: &Value| switch(points, |points| integer(points, i64::MIN..=i64::MAX));
        Ok(self.ask(score, [Light::whole(lines), self.game()], points)?.unwrap_or(0))
    }

    #[inline(always)]
    fn timing(&self, timing: Timing) -> Result<Option<f64>, Fault> {
        match &self.timings[timing as usize] {
            Timed::Fixed(value) => Ok(*value),
            Timed::Asked(rule) => self.ask_timing(rule),
        }
    }

    #[inline]
    fn clear(&self) -> Result<Option<u32>, Fault> {
        let Some(clear) = &self.clear else { return Ok(None) };
        let lines =
            self.ask(clear, [self.game()], |lines| switch(lines, |lines| small(lines, 0..=1_000_000)))?;
        Ok(Some(lines.unwrap_or(0) as u32))
    }

    #[inline]
    fn find_kicks(&self, target: impl FnOnce() -> Piece, from: usize) -> Result<Option<Vec<Point>>, Fault> {
        let (Some(find_kicks), lua) = (&self.find_kicks, &self.script.sandbox.lua) else { return Ok(None) };
        let target = game_fields::piece_table(lua, &target()).and_then(|table| Pinned::new(lua, table));
        let target = target.map_err(|error| self.explain(error.into()))?;
        self.ask(find_kicks, [self.game(), Light::Pinned(&target), Light::whole(from)], kick_list).map(Some)
    }
}
