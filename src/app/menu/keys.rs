//! The page for choosing keys, those of the rules in play included.

use std::rc::Rc;

use super::{Current, Desk, Look, Page, Step};
use crate::engine::Spec;
use crate::input::{Binding, Bindings, Intent};
use crate::key::Key;
use crate::view::{self, Row, Scene, Tone};

const HINTS: [(&str, &str); 4] =
    [("↑ ↓", "choose"), ("Enter", "add a key"), ("Bksp", "remove one"), ("Delete", "defaults")];

pub struct Keys {
    spec: Option<Rc<Spec>>,
    rows: usize,
    is_listening: bool,
}

impl Keys {
    pub fn new(current: Option<&Current>, desk: &Desk) -> Keys {
        let spec = current.and_then(|current| current.spec.clone());
        Keys { rows: desk.preferences.bindings(spec.as_deref()).all.len(), spec, is_listening: false }
    }

    /// Changes one command's keys, and takes the new ones from whatever had them.
    fn change(&self, chosen: usize, desk: &mut Desk, change: impl FnOnce(&Binding) -> Vec<Key>) {
        let bindings = desk.preferences.bindings(self.spec.as_deref());
        let binding = &bindings.all[chosen];
        let keys = change(binding);
        desk.preferences.change(|settings| settings.keys.set(binding, &keys));
        for other in bindings.all.iter().filter(|other| other.command != binding.command) {
            let (taken, left): (Vec<Key>, Vec<Key>) = other.keys.iter().partition(|key| keys.contains(key));
            let Some(key) = taken.first() else { continue };
            // A rule set's own action wins in that rule set anyway, and other games keep the key.
            if other.is_extra() || !binding.is_extra() {
                desk.preferences.change(|settings| settings.keys.set(other, &left));
            }
            let note = format!("{} was taken from: {}", bindings.layout.name(*key), other.label);
            desk.notes.note(note, Tone::Notable);
        }
    }
}

impl Page for Keys {
    fn rows(&self) -> usize {
        self.rows
    }

    fn scene(&self, look: &Look) -> Scene {
        let bindings = look.preferences.bindings(self.spec.as_deref());
        let row = |index: usize| {
            let binding = &bindings.all[index];
            match working_keys(&bindings, binding) {
                _ if self.is_listening && index == look.chosen => {
                    Row::new(&binding.label, "press a key…").toned(Tone::Good)
                }
                keys if keys.is_empty() => Row::new(&binding.label, "none").toned(Tone::Bad),
                keys => Row::new(&binding.label, keys.join(", ")).toned(Tone::Notable),
            }
        };
        let command = bindings.all[look.chosen].command;
        let about = match bindings.takeovers().find(|takeover| takeover.loser.command == command) {
            Some(lost) => format!("{} is taken by: {}", bindings.layout.name(lost.key), lost.winner.label),
            None => String::new(),
        };
        view::page(look.size, &look.frame("Keys", &about, &HINTS), self.rows, look.chosen, row, None)
    }

    fn obey(&mut self, intent: Intent, chosen: usize, desk: &mut Desk) -> Step {
        match intent {
            Intent::Remove => {
                self.change(chosen, desk, |binding| {
                    binding.keys[..binding.keys.len().saturating_sub(1)].to_vec()
                });
            }
            Intent::Reset => self.change(chosen, desk, |binding| binding.default_keys.clone()),
            _ => self.is_listening = intent.confirms(),
        }
        Step::Stay
    }

    fn is_listening(&self) -> bool {
        self.is_listening
    }

    fn hear(&mut self, key: Key, chosen: usize, desk: &mut Desk) {
        self.is_listening = false;
        if key != Key::Escape {
            // First, so that it is the one that the hints show.
            self.change(chosen, desk, |binding| {
                [key].into_iter().chain(binding.keys.iter().copied().filter(|other| *other != key)).collect()
            });
        }
    }
}

fn working_keys(bindings: &Bindings, binding: &Binding) -> Vec<String> {
    let lost = bindings.takeovers().filter(|takeover| takeover.loser.command == binding.command);
    let lost = Vec::from_iter(lost.map(|takeover| takeover.key));
    binding.keys.iter().filter(|key| !lost.contains(key)).map(|key| bindings.layout.name(*key)).collect()
}
