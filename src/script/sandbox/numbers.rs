//! The functions of `math` in whose last digit C libraries differ.

use mlua::{Lua, Table};

use crate::engine::{Format, Quirk};

type Unary = (&'static str, fn(f64) -> f64);

const FUNCTIONS: [Unary; 6] = [
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("exp", libm::exp),
];

/// Lua keeps these, `pow` and `atan2` for scripts that were written for its earlier versions.
const OLDER_FUNCTIONS: [Unary; 4] =
    [("cosh", libm::cosh), ("sinh", libm::sinh), ("tanh", libm::tanh), ("log10", libm::log10)];

pub fn install(lua: &Lua, math: &Table, format: Format) -> mlua::Result<()> {
    let add =
        |(name, function): Unary| math.set(name, lua.create_function(move |_, x: f64| Ok(function(x)))?);
    FUNCTIONS.into_iter().try_for_each(add)?;
    let atan = lua.create_function(|_, (y, x): (f64, Option<f64>)| Ok(libm::atan2(y, x.unwrap_or(1.0))))?;
    math.set("atan", &atan)?;
    math.set("log", lua.create_function(|_, (x, base)| Ok(logarithm(x, base)))?)?;
    if !format.has(Quirk::NativeNumbers) {
        OLDER_FUNCTIONS.into_iter().try_for_each(add)?;
        math.set("atan2", atan)?;
        math.set("pow", lua.create_function(|_, (base, exponent)| Ok(libm::pow(base, exponent)))?)?;
    }
    Ok(())
}

fn logarithm(x: f64, base: Option<f64>) -> f64 {
    match base {
        None => libm::log(x),
        Some(2.0) => libm::log2(x),
        Some(10.0) => libm::log10(x),
        Some(base) => libm::log(x) / libm::log(base),
    }
}
