//! What the fields and methods of `game` share: the game, and the names by which scripts know its shapes.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use mlua::{Lua, Value};

use crate::engine::{Action, Game, Quirk, Shape};
use crate::script::problem::{Checked, Problem};
use crate::script::rule_set::ShapeRules;
use crate::script::sandbox::charge;
use crate::script::values::expected;

/// Reading a shape costs Rust about as much as this many instructions.
const FUEL_PER_SHAPE: i64 = 200;

pub struct Context {
    pub game: Rc<RefCell<Game>>,
    pub seed: u64,
    shape_rules: Rc<ShapeRules>,
    /// The made shapes whose names the running rule has been given, which it may take out of play and put back.
    lent: RefCell<BTreeMap<String, Rc<Shape>>>,
}

impl Context {
    pub fn new(game: Rc<RefCell<Game>>, seed: u64, shape_rules: Rc<ShapeRules>) -> Context {
        Context { game, seed, shape_rules, lent: RefCell::default() }
    }

    /// Call it before each call to the rules.
    pub fn forget_lent_shapes(&self) {
        let mut lent = self.lent.borrow_mut();
        if !lent.is_empty() {
            lent.clear();
        }
    }

    pub fn lend(&self, name: &str, shape: &Rc<Shape>) {
        if shape.serial.is_some() && !self.game.borrow().spec.format.has(Quirk::MadeShapesByName) {
            self.lent.borrow_mut().insert(name.to_owned(), shape.clone());
        }
    }

    /// Names that [`Context::shape_named`] turns back into these very shapes. Where different shapes in play
    /// share a name, a made one has its number after it, as in `bar#3`.
    pub fn names_for<'a>(&self, shapes: impl IntoIterator<Item = &'a Rc<Shape>>) -> Vec<String> {
        let game = self.game.borrow();
        let mut is_shared = HashMap::new();
        let name_for = |shape: &'a Rc<Shape>| {
            let name = match shape.serial {
                Some(serial)
                    if *is_shared.entry(&shape.name).or_insert_with(|| has_namesake(&game, shape)) =>
                {
                    format!("{}#{serial}", shape.name)
                }
                _ => shape.name.clone(),
            };
            self.lend(&name, shape);
            name
        };
        shapes.into_iter().map(name_for).collect()
    }

    /// By its name, or a new one by its description. That calls the rules, so it must run under the guard.
    pub fn shape(&self, lua: &Lua, shape: &Value) -> Checked<Rc<Shape>> {
        if !shape.is_table() {
            return self.shape_named(shape);
        }
        let serial = self.game.borrow().shapes_made.wrapping_add(1);
        self.game.borrow_mut().shapes_made = serial;
        charge(FUEL_PER_SHAPE)?;
        self.shape_rules.read(lua, shape, Some(serial))
    }

    pub fn shape_named(&self, name: &Value) -> Checked<Rc<Shape>> {
        let name = name.as_string().ok_or_else(|| expected("the name of a shape", name))?.to_string_lossy();
        let game = self.game.borrow();
        let lent = self.lent.borrow();
        let found = lent.get(&name).or_else(|| game.shape_named(&name)).or_else(|| numbered(&game, &name));
        found.cloned().ok_or_else(|| Problem::unknown("shape", &name, &game.spec.shape_names()))
    }

    pub fn action_named(&self, name: &str) -> Checked<Action> {
        let action = Action::named(name);
        let spec = &self.game.borrow().spec;
        match spec.slot(action) {
            Some(_) => Ok(action),
            None => Err(Problem::unknown("action", name, &spec.action_names())),
        }
    }
}

fn has_namesake(game: &Game, shape: &Shape) -> bool {
    let mut all = game.shapes_in_play().chain(game.spec.shape(&shape.name));
    !game.spec.format.has(Quirk::MadeShapesByName)
        && all.any(|other| other.name == shape.name && !other.is_like(shape))
}

fn numbered<'a>(game: &'a Game, name: &str) -> Option<&'a Rc<Shape>> {
    let (name, serial) = name.rsplit_once('#')?;
    let serial = serial.parse().ok()?;
    game.shapes_in_play().find(|shape| shape.serial == Some(serial) && shape.name == name)
}
