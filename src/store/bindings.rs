//! Which keys do what.

use std::collections::BTreeMap;

use crate::engine::{Action, Spec};
use crate::key::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Play(Action),
    Pause,
    Restart,
    Rewind,
    Bot,
    Reload,
    Sheet,
    Shadow,
    Grid,
    Mute,
    Continue,
}

/// Each command's name in the settings file, its label and its keys.
///
/// Each has a key that is no letter, because a Russian layout reports none of those. Y joins Z because a
/// German layout swaps them.
const STANDARD: [(Command, &str, &str, &[&str]); 18] = [
    (Command::Play(Action::Left), "left", "Move left", &["Left"]),
    (Command::Play(Action::Right), "right", "Move right", &["Right"]),
    (Command::Play(Action::Down), "down", "Move down", &["Down"]),
    (Command::Play(Action::Drop), "drop", "Drop", &["Space"]),
    (Command::Play(Action::Rotate), "rotate", "Turn", &["Up", "X"]),
    (Command::Play(Action::RotateBack), "rotate_back", "Turn back", &["Z", "Y", "LeftCtrl"]),
    (Command::Play(Action::RotateTwice), "rotate_twice", "Half turn", &["A", "RightCtrl"]),
    (Command::Play(Action::Hold), "hold", "Hold", &["C", "LeftShift"]),
    (Command::Pause, "pause", "Pause", &["P", "Enter"]),
    (Command::Restart, "restart", "New game", &["R", "F2"]),
    (Command::Rewind, "rewind", "Take back a piece", &["Backspace"]),
    (Command::Bot, "bot", "Let the bot play", &["B", "F6"]),
    (Command::Reload, "reload", "Reload the scripts", &["F5"]),
    (Command::Sheet, "shapes", "Shape sheet", &["Tab"]),
    (Command::Shadow, "shadow", "Shadow on or off", &["S", "F3"]),
    (Command::Grid, "grid", "Grid on or off", &["G", "F4"]),
    (Command::Mute, "mute", "Sound on or off", &["M", "F8"]),
    (Command::Continue, "continue", "Continue the last game", &["F7"]),
];

#[derive(Clone, Debug)]
pub struct Binding {
    pub command: Command,
    /// In `[keys]`, or for a rule set's own action in `[mod_keys]`.
    pub name: String,
    pub label: String,
    pub keys: Vec<Key>,
}

impl Binding {
    pub fn is_extra(&self) -> bool {
        matches!(self.command, Command::Play(Action::Extra(_)))
    }
}

/// The keys in force under one rule set: its own actions, then the standard ones.
#[derive(Clone, Debug)]
pub struct Bindings(pub Vec<Binding>);

/// The keys that the player has changed, by name.
pub type Chosen = BTreeMap<String, Vec<Key>>;

impl Bindings {
    pub fn standard_names() -> [&'static str; STANDARD.len()] {
        STANDARD.map(|(_, name, ..)| name)
    }

    pub fn new(keys: &Chosen, mod_keys: &Chosen, spec: Option<&Spec>) -> Bindings {
        let extras = spec.iter().flat_map(|spec| &spec.extra_actions).map(|extra| Binding {
            command: Command::Play(extra.action),
            name: extra.name.clone(),
            label: extra.name.replace('_', " "),
            keys: mod_keys.get(&extra.name).unwrap_or(&extra.default_keys).clone(),
        });
        let standard = STANDARD.iter().map(|&(command, name, label, defaults)| Binding {
            command,
            name: name.to_owned(),
            label: label.to_owned(),
            keys: keys
                .get(name)
                .cloned()
                .unwrap_or_else(|| defaults.iter().copied().filter_map(Key::named).collect()),
        });
        Bindings(extras.chain(standard).collect())
    }

    /// Where two commands share a key, the first that `is_usable` has it.
    pub fn command(&self, key: Key, is_usable: impl Fn(Command) -> bool) -> Option<Command> {
        self.0
            .iter()
            .find(|binding| binding.keys.contains(&key) && is_usable(binding.command))
            .map(|binding| binding.command)
    }

    pub fn keys(&self, command: Command) -> &[Key] {
        self.0.iter().find(|binding| binding.command == command).map_or(&[], |binding| &binding.keys)
    }

    /// A key that this binding shares, and with which other.
    pub fn conflict(&self, binding: &Binding) -> Option<(Key, &Binding)> {
        let mut others = self.0.iter().filter(|other| other.command != binding.command);
        others.find_map(|other| Some((*other.keys.iter().find(|key| binding.keys.contains(key))?, other)))
    }
}
