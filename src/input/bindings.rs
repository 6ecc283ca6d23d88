//! Which keys do what.

use std::collections::BTreeMap;

use super::command::{Command, STANDARD};
use crate::engine::{Action, Spec};
use crate::key::{Key, Layout};

/// A key as the settings file has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ChosenKey {
    /// The key that has this one's US character on its cap or, if none has, this one.
    Named(Key),
    /// This one, whatever its cap says.
    At(Key),
}

impl ChosenKey {
    pub fn pressed(key: Key) -> ChosenKey {
        if key.us_cap().is_some() { ChosenKey::At(key) } else { ChosenKey::Named(key) }
    }

    pub fn parse(text: &str) -> Option<ChosenKey> {
        match text.strip_prefix('@') {
            Some(name) => Key::named(name).map(ChosenKey::At),
            None => Key::named(text).map(ChosenKey::Named),
        }
    }

    pub fn spelling(self) -> String {
        match self {
            ChosenKey::Named(key) => key.name().to_owned(),
            ChosenKey::At(key) => format!("@{}", key.name()),
        }
    }

    fn under(self, layout: &Layout) -> Key {
        match self {
            ChosenKey::Named(key) => key.us_cap().and_then(|cap| layout.key_with_cap(cap)).unwrap_or(key),
            ChosenKey::At(key) => key,
        }
    }
}

/// By the name of the command.
pub type Chosen = BTreeMap<String, Vec<ChosenKey>>;

/// The keys that the player has changed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChosenKeys {
    pub standard: Chosen,
    /// For the rule sets' own actions.
    pub extra: Chosen,
}

impl ChosenKeys {
    pub fn set(&mut self, binding: &Binding, keys: &[Key]) {
        let chosen = if binding.is_extra() { &mut self.extra } else { &mut self.standard };
        chosen.insert(binding.name.clone(), keys.iter().copied().map(ChosenKey::pressed).collect());
    }
}

#[derive(Clone, Debug)]
pub struct Binding {
    pub command: Command,
    /// In the settings file.
    pub name: String,
    pub label: String,
    pub keys: Vec<Key>,
    pub default_keys: Vec<Key>,
    is_chosen: bool,
    /// The rules in play allow it.
    is_usable: bool,
}

impl Binding {
    pub fn is_extra(&self) -> bool {
        matches!(self.command, Command::Play(Action::Extra(_)))
    }
}

/// A key that two commands have, of which only one gets it.
pub struct Takeover<'a> {
    pub key: Key,
    pub winner: &'a Binding,
    pub loser: &'a Binding,
}

/// The keys in force under one rule set: its own actions, then the standard ones.
#[derive(Clone, Debug)]
pub struct Bindings {
    pub all: Vec<Binding>,
    pub layout: Layout,
}

impl Bindings {
    pub fn standard_names() -> [&'static str; STANDARD.len()] {
        STANDARD.map(|(_, name, ..)| name)
    }

    pub fn new(chosen: &ChosenKeys, layout: &Layout, spec: Option<&Spec>) -> Bindings {
        let binding = |chosen: &Chosen, command, name: &str, label, default_keys: &[Key]| {
            let keys = chosen.get(name).map(|keys| keys.iter().map(|key| key.under(layout)).collect());
            Binding {
                command,
                name: name.to_owned(),
                label,
                is_chosen: keys.is_some(),
                keys: keys.unwrap_or_else(|| default_keys.to_vec()),
                default_keys: default_keys.to_vec(),
                is_usable: match (command, spec) {
                    (Command::Play(action), Some(spec)) => spec.allows(action),
                    _ => true,
                },
            }
        };
        let extras = spec.iter().flat_map(|spec| &spec.extra_actions).map(|extra| {
            let label = extra.name.replace('_', " ");
            binding(&chosen.extra, Command::Play(extra.action), &extra.name, label, &extra.default_keys)
        });
        let standard = STANDARD.iter().map(|&(command, name, label, keys)| {
            binding(&chosen.standard, command, name, label.to_owned(), keys)
        });
        Bindings { all: extras.chain(standard).collect(), layout: layout.clone() }
    }

    pub fn defaults(spec: Option<&Spec>) -> Bindings {
        Bindings::new(&ChosenKeys::default(), &Layout::default(), spec)
    }

    pub fn command(&self, key: Key) -> Option<Command> {
        self.owner(key).map(|binding| binding.command)
    }

    /// The first key that really gives this command, as its cap shows it.
    pub fn hint(&self, command: Command) -> Option<String> {
        let binding = self.all.iter().find(|binding| binding.command == command)?;
        let key = binding.keys.iter().find(|key| self.command(**key) == Some(command))?;
        Some(self.layout.hint(*key))
    }

    pub fn takeovers(&self) -> impl Iterator<Item = Takeover<'_>> {
        let usable = self.all.iter().filter(|binding| binding.is_usable);
        usable.flat_map(move |loser| {
            loser.keys.iter().filter_map(move |&key| {
                let winner = self.owner(key).filter(|winner| winner.command != loser.command)?;
                Some(Takeover { key, winner, loser })
            })
        })
    }

    /// For each key of the rule set's own that is lost to a standard command, a sentence.
    pub fn remarks(&self) -> Vec<String> {
        let remark = |Takeover { key, winner, loser }| {
            let key = self.layout.name(key);
            let now = self
                .hint(loser.command)
                .map_or("has no key left".to_owned(), |other| format!("is on {other}"));
            format!("{key} is now \"{}\", so \"{}\" {now}.", winner.label, loser.label)
        };
        self.takeovers().filter(|takeover| takeover.winner.is_extra()).map(remark).collect()
    }

    /// A rule set's own action comes first, and then a key that the player chose.
    fn owner(&self, key: Key) -> Option<&Binding> {
        let rivals = self.all.iter().filter(|binding| binding.is_usable && binding.keys.contains(&key));
        rivals.min_by_key(|binding| (!binding.is_extra(), !binding.is_chosen))
    }
}
