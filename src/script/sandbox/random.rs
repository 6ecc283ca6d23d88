//! `math.random`, on the game's seeded generator.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{Lua, Table, Value};
use rand::Rng;
use rand_pcg::Pcg64;

use super::quick::{Light, quickened};
use crate::script::problem::{Checked, Problem};
use crate::script::values::integer;

pub type Generator = Rc<RefCell<Pcg64>>;

/// Replays depend on every bit of this file, so it uses only PCG's specified seeding and raw output:
/// rand's own seeding and range helpers may change between its releases.
pub fn seeded(seed: u64) -> Pcg64 {
    Pcg64::new(seed.into(), 0x6d6f_6f6e_6661_6c6c)
}

/// The generator of that name, which has nothing in common with the game's own.
pub fn named(seed: u64, name: &str) -> Pcg64 {
    let hash = u128::from(crc32fast::hash(name.as_bytes())) + 1;
    Pcg64::new(hash << 64 | u128::from(seed), hash)
}

pub fn install(lua: &Lua, math: &Table, generator: &Generator) -> mlua::Result<()> {
    let shared = generator.clone();
    let random = lua.create_function(move |_, (first, second): (Value, Value)| {
        Ok(draw(&mut shared.borrow_mut(), &first, &second)?)
    })?;
    let shared = generator.clone();
    let random = quickened(lua, random, move |[first, second, ..]| {
        draw(&mut shared.borrow_mut(), &first.simple()?, &second.simple()?).ok()
    })?;
    let shared = generator.clone();
    let randomseed = lua.create_function(move |_, seed: Option<f64>| {
        if let Some(seed) = seed {
            *shared.borrow_mut() = seeded(seed as i64 as u64);
        }
        Ok(())
    })?;
    math.set("random", random)?;
    math.set("randomseed", randomseed)
}

pub fn draw(generator: &mut Pcg64, first: &Value, second: &Value) -> Checked<Light<'static>> {
    let mut bits = || generator.next_u64();
    let bound = |value| {
        integer(value, i64::MIN..=i64::MAX).map_err(|problem| problem.within("a bound of math.random"))
    };
    let (low, high) = match (first, second) {
        (Value::Nil, Value::Nil) => return Ok(Light::Number((bits() >> 11) as f64 / (1_u64 << 53) as f64)),
        (Value::Integer(0), Value::Nil) => (i64::MIN, i64::MAX),
        (high, Value::Nil) => (1, bound(high)?),
        (low, high) => (bound(low)?, bound(high)?),
    };
    if low > high {
        return Err(Problem::new(format!("math.random has nothing to choose from between {low} and {high}")));
    }
    let choices = u128::from(high.abs_diff(low)) + 1;
    Ok(Light::Integer(low.wrapping_add(((u128::from(bits()) * choices) >> 64) as i64)))
}
