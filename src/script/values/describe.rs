//! A value in the words of a complaint.

use mlua::Value;

use crate::script::problem::Problem;
use crate::text::shorten;

pub fn describe(value: &Value) -> String {
    match value {
        Value::Nil => "nil".to_owned(),
        Value::Boolean(value) => value.to_string(),
        Value::Integer(value) => value.to_string(),
        Value::Number(value) => format!("{value:?}"),
        Value::String(text) => format!("\"{}\"", shorten(&text.to_string_lossy(), 40)),
        other => format!("a {}", other.type_name()),
    }
}

#[cold]
pub fn expected(what: impl std::fmt::Display, value: &Value) -> Problem {
    Problem::new(format!("should be {what}, but is {}", describe(value)))
}
