//! Plain data as bytes, for replays and for saved progress. The order of the variants is stored.

use serde::{Deserialize, Serialize};

use crate::engine::Plain;

/// More than the largest `game.saved` needs.
pub const MAX_PACKED_BYTES: usize = 4 << 20;

/// They come one after another, so that reading them needs no more stack than we allow.
#[derive(Serialize, Deserialize)]
enum Token<'a> {
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(&'a [u8]),
    /// This many keys follow, each with its value after it.
    Table(usize),
}

pub fn pack(plain: &Plain) -> Vec<u8> {
    pack_onto(Vec::new(), plain)
}

/// `None` unless the bytes are exactly one table.
pub fn unpack(mut bytes: &[u8]) -> Option<Plain> {
    if bytes.len() > MAX_PACKED_BYTES {
        return None;
    }
    let plain = take(&mut bytes, Plain::MAX_DEPTH)?;
    (bytes.is_empty() && matches!(plain, Plain::Table(_))).then_some(plain)
}

fn pack_onto(bytes: Vec<u8>, plain: &Plain) -> Vec<u8> {
    let token = match plain {
        Plain::Bool(value) => Token::Bool(*value),
        Plain::Integer(value) => Token::Integer(*value),
        Plain::Float(value) => Token::Float(*value),
        Plain::Text(text) => Token::Text(text),
        Plain::Table(entries) => Token::Table(entries.len()),
    };
    let bytes = postcard::to_extend(&token, bytes).expect("a vector takes any token");
    plain.entries().iter().fold(bytes, |bytes, (key, value)| pack_onto(pack_onto(bytes, key), value))
}

fn take(bytes: &mut &[u8], levels: usize) -> Option<Plain> {
    let token;
    (token, *bytes) = postcard::take_from_bytes(bytes).ok()?;
    Some(match token {
        Token::Bool(value) => Plain::Bool(value),
        Token::Integer(value) => Plain::Integer(value),
        Token::Float(value) => Plain::Float(value),
        Token::Text(text) => Plain::Text(text.to_vec()),
        Token::Table(length) => {
            let below = levels.checked_sub(1)?;
            let mut entries = Vec::new();
            for _ in 0..length {
                let key = take(bytes, 0).filter(|key| !key.as_number().is_some_and(f64::is_nan))?;
                entries.push((key, take(bytes, below)?));
            }
            entries.is_sorted_by(|a, b| a.0.order(&b.0).is_lt()).then(|| Plain::Table(entries.into()))?
        }
    })
}
