//! Data that belongs to the rules but needs no interpreter, so it can cross a reload.

use std::cmp::Ordering;
use std::fmt;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub enum Plain {
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(Vec<u8>),
    /// Sorted by key. A table that stood in two places is the same `Rc` in both.
    Table(Rc<[(Plain, Plain)]>),
}

impl Plain {
    /// The order of keys: booleans, numbers, then strings, each ascending. No key is NaN, so it is total.
    pub fn order(&self, other: &Plain) -> Ordering {
        let number = |plain: &Plain| match *plain {
            Plain::Integer(whole) => Some(whole as f64),
            Plain::Float(float) => Some(float),
            _ => None,
        };
        let by_size = number(self).zip(number(other)).map_or(Ordering::Equal, |(a, b)| a.total_cmp(&b));
        by_size.then_with(|| self.partial_cmp(other).unwrap_or(Ordering::Equal))
    }

    /// Whether two tables give different values to a key that they both have.
    pub fn disagrees_with(&self, other: &Plain) -> bool {
        let (Plain::Table(ours), Plain::Table(theirs)) = (self, other) else { return false };
        ours.iter().any(|(key, value)| {
            let at = theirs.partition_point(|(other_key, _)| other_key.order(key).is_lt());
            theirs.get(at).is_some_and(|(other_key, other_value)| other_key == key && other_value != value)
        })
    }

    /// The values, if this is a table whose keys are 1, 2, 3 and so on.
    pub fn as_list(&self) -> Option<impl Iterator<Item = &Plain>> {
        let Plain::Table(entries) = self else { return None };
        let counts_up = entries.iter().zip(1..).all(|((key, _), index)| *key == Plain::Integer(index));
        (counts_up && !entries.is_empty()).then(|| entries.iter().map(|(_, value)| value))
    }
}

/// For people: a whole float has no `.0`.
impl fmt::Display for Plain {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Plain::Bool(value) => value.fmt(f),
            Plain::Integer(value) => value.fmt(f),
            Plain::Float(value) => value.fmt(f),
            Plain::Text(bytes) => String::from_utf8_lossy(bytes).fmt(f),
            Plain::Table(_) => f.write_str("{…}"),
        }
    }
}
