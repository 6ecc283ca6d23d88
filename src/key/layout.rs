//! What is printed on the keys of the player's keyboard.

use super::Key;

/// The default is the US layout.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    /// Those that differ from the US ones.
    caps: Vec<(Key, char)>,
}

impl Layout {
    /// From what each key types.
    pub fn new(typed: impl IntoIterator<Item = (Key, char)>) -> Layout {
        let caps = typed.into_iter().map(|(key, letter)| (key, capital(letter)));
        Layout { caps: caps.filter(|(key, cap)| key.us_cap() != Some(*cap)).collect() }
    }

    /// `None` for a key that types nothing.
    pub fn cap(&self, key: Key) -> Option<char> {
        self.own_cap(key).or(key.us_cap())
    }

    pub fn key_with_cap(&self, cap: char) -> Option<Key> {
        Key::ALL.iter().copied().find(|key| self.cap(*key) == Some(cap))
    }

    /// For a list of keys.
    pub fn name(&self, key: Key) -> String {
        self.own_cap(key).map_or_else(|| key.name().to_owned(), String::from)
    }

    /// The short form that fits a hint.
    pub fn hint(&self, key: Key) -> String {
        let short = match key {
            Key::Left => "←",
            Key::Right => "→",
            Key::Up => "↑",
            Key::Down => "↓",
            Key::Escape => "Esc",
            Key::Backspace => "Bksp",
            _ => return self.cap(key).map_or_else(|| key.name().to_owned(), String::from),
        };
        short.to_owned()
    }

    fn own_cap(&self, key: Key) -> Option<char> {
        self.caps.iter().find(|(known, _)| *known == key).map(|(_, cap)| *cap)
    }
}

/// A letter such as ß, whose capital is two letters, stays as it is.
fn capital(letter: char) -> char {
    letter.to_uppercase().to_string().parse().unwrap_or(letter)
}
