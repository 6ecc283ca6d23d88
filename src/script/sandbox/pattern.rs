//! Lua's patterns, with every step counted. The library's own matcher runs where no hook can stop it.

use mlua::{IntoLuaMulti, Lua, LuaString, MultiValue, Value};

use super::guard;

const MAX_CAPTURES: usize = 32;
const MAX_DEPTH: u32 = 200;
const STEPS_PER_CHARGE: usize = 4096;

enum Stop {
    Malformed(&'static str),
    Guard(mlua::Error),
}

type Matched = Result<Option<usize>, Stop>;

#[derive(Clone, Copy, PartialEq)]
enum Capture {
    Open(usize),
    Closed(usize, usize),
    Position(usize),
}

struct Matcher<'a> {
    text: &'a [u8],
    pattern: &'a [u8],
    captures: Vec<Capture>,
    depth: u32,
    steps: usize,
}

/// The first match at or after byte `from` (counted from 1): its first and last byte, then its captures.
/// Nothing if there is none, and `false` with a message for a malformed pattern.
pub fn scan(
    lua: &Lua,
    (text, pattern, from, anchored): (LuaString, LuaString, usize, bool),
) -> mlua::Result<MultiValue> {
    let text = text.as_bytes();
    let pattern = pattern.as_bytes();
    let mut matcher = Matcher { text: &text, pattern: &pattern, captures: Vec::new(), depth: 0, steps: 0 };
    for start in (from.saturating_sub(1)..=text.len()).take(if anchored { 1 } else { usize::MAX }) {
        let end = match matcher.rest(start, 0) {
            Ok(Some(end)) => end,
            Ok(None) => continue,
            Err(Stop::Malformed(message)) => return (false, message).into_lua_multi(lua),
            Err(Stop::Guard(error)) => return Err(error),
        };
        let mut found = (start + 1, end).into_lua_multi(lua)?;
        for capture in matcher.captures {
            found.push_back(match capture {
                Capture::Closed(first, last) => Value::String(lua.create_string(&text[first..last])?),
                Capture::Position(at) => Value::Integer(at as i64 + 1),
                Capture::Open(_) => return (false, "unfinished capture").into_lua_multi(lua),
            });
        }
        return Ok(found);
    }
    Ok(MultiValue::new())
}

/// Where `needle` first stands at or after byte `from`, in time that grows with their lengths alone.
pub fn find_plain(
    _: &Lua,
    (text, needle, from): (LuaString, LuaString, usize),
) -> mlua::Result<Option<usize>> {
    let text = text.as_bytes();
    let rest = text.get(from.saturating_sub(1)..);
    let found = rest.and_then(|rest| memchr::memmem::find(rest, &needle.as_bytes()));
    guard::charge((found.unwrap_or(text.len()) / 64) as i64)?;
    Ok(found.map(|offset| from + offset))
}

impl Matcher<'_> {
    fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.steps += steps;
        if self.steps >= STEPS_PER_CHARGE {
            guard::charge(std::mem::take(&mut self.steps) as i64).map_err(Stop::Guard)?;
        }
        Ok(())
    }

    /// Matches the pattern from `item` on against the text from `at` on, and gives the end of the match.
    fn rest(&mut self, at: usize, item: usize) -> Matched {
        if self.depth == MAX_DEPTH {
            return Err(Stop::Malformed("pattern too complex"));
        }
        self.depth += 1;
        let end = self.sequence(at, item);
        self.depth -= 1;
        end
    }

    fn sequence(&mut self, mut at: usize, mut item: usize) -> Matched {
        loop {
            self.spend(1)?;
            let step = match self.pattern[item..] {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok((at == self.text.len()).then_some(at)),
                [b'(', b')', ..] => return self.open(Capture::Position(at), at, item + 2),
                [b'(', ..] => return self.open(Capture::Open(at), at, item + 1),
                [b')', ..] => return self.close(at, item + 1),
                [b'%', b'b', opener, closer, ..] => {
                    self.balanced(at, opener, closer)?.map(|end| (end, item + 4))
                }
                [b'%', b'b', ..] => {
                    return Err(Stop::Malformed("malformed pattern (missing arguments to '%b')"));
                }
                [b'%', b'f', b'[', ..] => self.frontier(at, item + 2)?.map(|next| (at, next)),
                [b'%', b'f', ..] => return Err(Stop::Malformed("missing '[' after '%f' in pattern")),
                [b'%', digit @ b'0'..=b'9', ..] => self.again(at, digit)?.map(|end| (end, item + 2)),
                _ => {
                    let next = self.class_end(item)?;
                    let class = item..next;
                    match self.pattern.get(next) {
                        Some(b'*' | b'-' | b'?') if !self.accepts(at, &class)? => Some((at, next + 1)),
                        Some(b'*') => return self.repeat(at, &class, 0, usize::MAX),
                        Some(b'+') => return self.repeat(at, &class, 1, usize::MAX),
                        Some(b'?') => return self.repeat(at, &class, 0, 1),
                        Some(b'-') => return self.repeat_lazily(at, &class),
                        _ => self.accepts(at, &class)?.then_some((at + 1, next)),
                    }
                }
            };
            let Some(next) = step else { return Ok(None) };
            (at, item) = next;
        }
    }

    fn repeat(&mut self, at: usize, class: &std::ops::Range<usize>, least: usize, most: usize) -> Matched {
        let mut run = 0;
        while run < most && self.accepts(at + run, class)? {
            run += 1;
        }
        for length in (least..=run).rev() {
            if let Some(end) = self.rest(at + length, class.end + 1)? {
                return Ok(Some(end));
            }
        }
        Ok(None)
    }

    fn repeat_lazily(&mut self, mut at: usize, class: &std::ops::Range<usize>) -> Matched {
        loop {
            let end = self.rest(at, class.end + 1)?;
            if end.is_some() || !self.accepts(at, class)? {
                return Ok(end);
            }
            at += 1;
        }
    }

    fn open(&mut self, capture: Capture, at: usize, item: usize) -> Matched {
        if self.captures.len() == MAX_CAPTURES {
            return Err(Stop::Malformed("too many captures"));
        }
        self.captures.push(capture);
        let end = self.rest(at, item)?;
        if end.is_none() {
            self.captures.pop();
        }
        Ok(end)
    }

    fn close(&mut self, at: usize, item: usize) -> Matched {
        let innermost = self.captures.iter().enumerate().rev().find_map(|(index, capture)| match capture {
            Capture::Open(start) => Some((index, *start)),
            _ => None,
        });
        let (index, start) = innermost.ok_or(Stop::Malformed("invalid pattern capture"))?;
        self.captures[index] = Capture::Closed(start, at);
        let end = self.rest(at, item)?;
        if end.is_none() {
            self.captures[index] = Capture::Open(start);
        }
        Ok(end)
    }

    /// `%1`: what an earlier capture took, once more.
    fn again(&mut self, at: usize, digit: u8) -> Matched {
        match self.captures.get(usize::from(digit.wrapping_sub(b'1'))).copied() {
            Some(Capture::Closed(first, last)) => {
                self.spend((last - first) / 16)?;
                Ok(self.text[at..].starts_with(&self.text[first..last]).then_some(at + last - first))
            }
            Some(Capture::Position(_)) => Ok(None),
            _ => Err(Stop::Malformed("invalid capture index in pattern")),
        }
    }

    fn balanced(&mut self, at: usize, opener: u8, closer: u8) -> Matched {
        if self.text.get(at) != Some(&opener) {
            return Ok(None);
        }
        let mut depth = 1;
        let length = self.text[at + 1..].iter().position(|byte| {
            depth += if *byte == closer { -1 } else { i32::from(*byte == opener) };
            depth == 0
        });
        self.spend(length.unwrap_or(self.text.len() - at))?;
        Ok(length.map(|length| at + length + 2))
    }

    /// `%f[set]`. Gives the next item, since it takes no text.
    fn frontier(&mut self, at: usize, item: usize) -> Matched {
        let next = self.class_end(item)?;
        let inside = |at: Option<usize>| {
            in_class(at.and_then(|at| self.text.get(at)).copied().unwrap_or(0), &self.pattern[item..next])
        };
        Ok((!inside(at.checked_sub(1)) && inside(Some(at))).then_some(next))
    }

    fn accepts(&mut self, at: usize, class: &std::ops::Range<usize>) -> Result<bool, Stop> {
        self.spend(class.len())?;
        Ok(self.text.get(at).is_some_and(|byte| in_class(*byte, &self.pattern[class.clone()])))
    }

    /// Where the single-character class that starts at `item` ends.
    fn class_end(&mut self, item: usize) -> Result<usize, Stop> {
        match self.pattern[item..] {
            [b'%'] => Err(Stop::Malformed("malformed pattern (ends with '%')")),
            [b'%', ..] => Ok(item + 2),
            [b'[', ..] => {
                let first = item + 1 + usize::from(self.pattern.get(item + 1) == Some(&b'^'));
                let mut at = first;
                loop {
                    self.spend(1)?;
                    match self.pattern.get(at).ok_or(Stop::Malformed("malformed pattern (missing ']')"))? {
                        b']' if at > first => return Ok(at + 1),
                        b'%' => at += 2,
                        _ => at += 1,
                    }
                }
            }
            _ => Ok(item + 1),
        }
    }
}

fn in_class(byte: u8, class: &[u8]) -> bool {
    match class {
        [b'.'] => true,
        [b'%', name] => in_named_class(byte, *name),
        [b'[', b'^', set @ .., b']'] => !in_set(byte, set),
        [b'[', set @ .., b']'] => in_set(byte, set),
        literal => literal == [byte],
    }
}

fn in_set(byte: u8, mut set: &[u8]) -> bool {
    loop {
        let (is_member, rest) = match set {
            [] => return false,
            [b'%', name, rest @ ..] => (in_named_class(byte, *name), rest),
            [low, b'-', high, rest @ ..] => ((*low..=*high).contains(&byte), rest),
            [literal, rest @ ..] => (*literal == byte, rest),
        };
        if is_member {
            return true;
        }
        set = rest;
    }
}

fn in_named_class(byte: u8, name: u8) -> bool {
    let is_member = match name.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => matches!(byte, b' ' | b'\t'..=b'\r'),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return byte == name,
    };
    is_member != name.is_ascii_uppercase()
}
