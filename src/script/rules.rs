//! Answering the engine's questions by calling Lua.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Table, Value};
use rand_pcg::Pcg64;

use super::data::{expected, integer, number, small, switch};
use super::plain::{STATE_VALUES, scalar, sorted_keys, to_lua, to_plain};
use super::problem::{Checked, Place, Problem};
use super::shapes::kick_list;
use super::{Fault, Options, Script, Scripts, game_fields, game_methods};
use crate::engine::{Action, Engine, Event, EventKind, Game, Piece, Plain, Point, Rules, Shape, Timing};

pub const MAX_GRAVITY: f64 = 1000.0;
const MAX_DELAY: i32 = 1_000_000;

/// In the order of the variants of [`Timing`].
const TIMINGS: [&str; 4] = ["gravity", "lock_delay", "entry_delay", "clear_delay"];

pub type LuaEngine = Engine<LuaRules>;

/// What the methods of `game` share.
pub struct Context {
    pub game: Rc<RefCell<Game>>,
}

impl Context {
    pub fn shape_named(&self, name: &Value) -> Checked<Rc<Shape>> {
        let name = name.as_string().ok_or_else(|| expected("the name of a shape", name))?.as_bytes();
        let (name, game) = (String::from_utf8_lossy(&name), self.game.borrow());
        game.shape_named(&name)
            .cloned()
            .ok_or_else(|| Problem::unknown("shape", &name, &game.spec.shape_names()))
    }
}

/// What crosses a reload beside the engine's own [`Game`].
#[derive(Clone)]
pub struct Carried {
    state: Vec<(Plain, Plain)>,
    generator: Pcg64,
    /// Keys of `game.state` that held more than plain data, and so start again.
    pub lost_keys: Vec<String>,
}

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

enum Timed {
    Fixed(Option<f64>),
    Asked(Function),
}

pub struct LuaRules {
    script: Script,
    context: Rc<Context>,
    game: Table,
    /// The fields of `game` that live in Lua.
    known: Table,
    /// For each kind of event that has listeners, the function that tells them.
    dispatch: [Option<Function>; EventKind::NAMES.len()],
    timings: Vec<Timed>,
    next_shape: Function,
    score: Option<Function>,
    clear: Option<Function>,
    find_kicks: Option<Function>,
    /// The rule itself, and the function that calls it.
    judge: Option<(Function, Function)>,
}

impl LuaRules {
    pub(super) fn new(
        script: Script,
        game: Rc<RefCell<Game>>,
        options: &Options,
        carried: Option<&Carried>,
    ) -> Checked<LuaRules> {
        let (sandbox, spec, rules) = (&script.sandbox, &script.spec, &script.rules);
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
        let shared = context.clone();
        let read = lua.create_function(move |lua, (_, name): (Value, Value)| {
            game_fields::read(lua, &shared.game.borrow(), &name)
        })?;
        let shared = context.clone();
        let write = lua.create_function(move |_, (name, value): (Value, Value)| {
            Ok(game_fields::write(&shared, &name, &value)?)
        })?;

        sandbox.guard.begin_step();
        let judge = rules.function("judge")?;
        let arguments = (&known, read, write, &script.listeners, spec.action_names(), judge.clone());
        let (game, dispatchers): (Table, Table) =
            sandbox.run_host_lua(include_str!("lua/game.lua"), arguments)?;
        let mut dispatch = [const { None }; EventKind::NAMES.len()];
        for (slot, event) in dispatch.iter_mut().zip(EventKind::NAMES) {
            if !script.listeners.raw_get::<Table>(event)?.is_empty() {
                *slot = dispatchers.raw_get(event)?;
            }
        }
        let timed = |rule: &str| {
            rules.read(rule, |value| match value {
                Value::Function(function) => Ok(Timed::Asked(function.clone())),
                _ => read_timing(rule, value).map(Timed::Fixed),
            })
        };
        let rules = LuaRules {
            timings: TIMINGS.into_iter().map(timed).collect::<Checked<_>>()?,
            next_shape: rules.values.raw_get("next_shape")?,
            score: rules.function("score")?,
            clear: rules.function("clear")?,
            find_kicks: rules.function("find_kicks")?,
            judge: judge.zip(dispatchers.raw_get("judge")?),
            script,
            context,
            game,
            known,
            dispatch,
        };
        rules.restore(carried)?;
        Ok(rules)
    }

    pub fn scripts(&self) -> &Scripts {
        &self.script.scripts
    }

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
        let mut budget = STATE_VALUES;
        for key in sorted_keys(&state, Value::Nil).unwrap_or_default() {
            let Some(name) = scalar(&key) else { continue };
            match state.raw_get(key).map_err(Problem::from).and_then(|value| to_plain(&value, &mut budget)) {
                Ok(value) => carried.state.push((name, value)),
                Err(_) => carried.lost_keys.push(name.to_string()),
            }
        }
        carried
    }

    /// Makes `game.state` the starting values, with what was `carried` over them.
    pub fn take_over(&self, carried: &Carried) -> Result<(), Fault> {
        self.restore(Some(carried)).map_err(|problem| self.explain(problem))
    }

    pub fn has_judge(&self) -> bool {
        self.judge.is_some()
    }

    /// How good a landing is, by `rules.judge`.
    pub fn judge(&self, landing: &Measures) -> Result<f64, Fault> {
        let Some((rule, caller)) = &self.judge else {
            let problem =
                Problem::new("the bot needs rules.judge").hint("add: rules.judge = require \"lib.judge\"");
            return Err(self.explain(problem));
        };
        let Measures {
            height,
            lines,
            eroded,
            row_changes,
            column_changes,
            holes,
            wells,
            hole_depth,
            holed_rows,
            fatal,
        } = *landing;
        let arguments =
            (height, lines, eroded, row_changes, column_changes, holes, wells, hole_depth, holed_rows, fatal);
        let merit: Value = self.call(caller, arguments)?;
        let read =
            number(&merit, f64::NEG_INFINITY..=f64::INFINITY).map_err(|_| expected("a number", &merit));
        read.map_err(|problem| self.explain(problem.returned_by("judge", rule)))
    }

    fn restore(&self, carried: Option<&Carried>) -> Checked<()> {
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

    #[cold]
    fn explain(&self, problem: Problem) -> Fault {
        Fault::explain(problem, &self.script.scripts)
    }

    #[inline]
    fn call<T: FromLuaMulti>(&self, function: &Function, arguments: impl IntoLuaMulti) -> Result<T, Fault> {
        let result = self.script.sandbox.guard.run(|| function.call(arguments));
        result.map_err(|error| self.explain(Problem::from(error).at(Place::of_function(function))))
    }

    /// Calls a rule, and checks what it returns.
    #[inline]
    fn ask<T>(
        &self,
        rule: &str,
        function: &Function,
        arguments: impl IntoLuaMulti,
        read: impl FnOnce(&Value) -> Checked<T>,
    ) -> Result<T, Fault> {
        read(&self.call(function, arguments)?)
            .map_err(|problem| self.explain(problem.returned_by(rule, function)))
    }

    /// An action's place in Lua's list of them.
    fn action_number(&self, action: Action) -> Option<usize> {
        self.script.spec.slot(action).map(|slot| slot + 1)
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

    #[inline]
    fn begin_step(&self) {
        self.script.sandbox.guard.begin_step();
    }

    #[inline]
    fn listens(&self, kind: EventKind) -> bool {
        self.dispatch[kind as usize].is_some()
    }

    fn notify(&self, event: Event) -> Result<bool, Fault> {
        let Some(tell) = &self.dispatch[event.kind() as usize] else { return Ok(true) };
        let refused: bool = match event {
            Event::Start => self.call(tell, ()),
            Event::Tick { held, pressed } => self.call(tell, (held, pressed)),
            Event::Press(action) | Event::Action(action) => self.call(tell, self.action_number(action)),
            Event::Spawn { swapped: flag } | Event::End { won: flag } => self.call(tell, flag),
            Event::Shift { dx } => self.call(tell, dx),
            Event::Turn { from, to, kick } => self.call(tell, (from, to, kick)),
            Event::Fall { rows, by } => {
                self.call(tell, (rows, by.and_then(|action| self.action_number(action))))
            }
            Event::Lock(piece @ Piece { shape, pose, kick }) => self
                .call(tell, (&*shape.name, pose.turns, pose.x, pose.y, piece.top(), piece.bottom(), *kick)),
            Event::Clear { lines } => self.call(tell, lines),
        }?;
        Ok(!refused)
    }

    fn next_shape(&self) -> Result<Rc<Shape>, Fault> {
        self.ask("next_shape", &self.next_shape, &self.game, |shape| match shape {
            Value::Table(_) => self.script.shape_rules.read(&self.script.sandbox, shape, true),
            name => self.context.shape_named(name),
        })
    }

    fn score(&self, lines: u32) -> Result<i64, Fault> {
        let Some(score) = &self.score else { return Ok(0) };
        let points = |points: &Value| switch(points, |points| integer(points, i64::MIN..=i64::MAX));
        Ok(self.ask("score", score, (lines, &self.game), points)?.unwrap_or(0))
    }

    #[inline]
    fn timing(&self, timing: Timing) -> Result<Option<f64>, Fault> {
        let rule = TIMINGS[timing as usize];
        match &self.timings[timing as usize] {
            Timed::Fixed(value) => Ok(*value),
            Timed::Asked(function) => self.ask(rule, function, &self.game, |value| read_timing(rule, value)),
        }
    }

    fn clear(&self) -> Result<Option<u32>, Fault> {
        let Some(clear) = &self.clear else { return Ok(None) };
        let lines =
            self.ask("clear", clear, &self.game, |lines| switch(lines, |lines| small(lines, 0..=1_000_000)))?;
        Ok(Some(lines.unwrap_or(0) as u32))
    }

    #[inline]
    fn find_kicks(&self, target: impl FnOnce() -> Piece, from: usize) -> Result<Option<Vec<Point>>, Fault> {
        let Some(find_kicks) = &self.find_kicks else { return Ok(None) };
        let target = game_fields::piece_table(&self.script.sandbox.lua, &target());
        let target = target.map_err(|error| self.explain(error.into()))?;
        self.ask("find_kicks", find_kicks, (&self.game, target, from), kick_list).map(Some)
    }
}
