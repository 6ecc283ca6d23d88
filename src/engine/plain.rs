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

impl From<&str> for Plain {
    fn from(text: &str) -> Plain {
        Plain::Text(text.into())
    }
}

/// An empty table.
impl Default for Plain {
    fn default() -> Plain {
        Plain::Table(Rc::new([]))
    }
}

impl Plain {
    pub const MAX_DEPTH: usize = 32;

    /// None, unless this is a table.
    pub fn entries(&self) -> &[(Plain, Plain)] {
        if let Plain::Table(entries) = self { entries } else { &[] }
    }

    pub fn get(&self, key: &Plain) -> Option<&Plain> {
        let entries = self.entries();
        let at = entries.binary_search_by(|(other, _)| other.order(key)).ok()?;
        Some(&entries[at].1)
    }

    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Plain::Integer(whole) => Some(whole as f64),
            Plain::Float(float) => Some(float),
            _ => None,
        }
    }

    /// The order of keys: booleans, numbers, then strings, each ascending. No key is NaN, so it is total.
    pub fn order(&self, other: &Plain) -> Ordering {
        let numbers = self.as_number().zip(other.as_number());
        let by_size = numbers.map_or(Ordering::Equal, |(a, b)| a.total_cmp(&b));
        by_size.then_with(|| self.partial_cmp(other).unwrap_or(Ordering::Equal))
    }

    /// Whether two tables give different values to a key that they both have.
    pub fn disagrees_with(&self, other: &Plain) -> bool {
        self.entries().iter().any(|(key, value)| other.get(key).is_some_and(|theirs| theirs != value))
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
