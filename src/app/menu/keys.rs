//! The page for choosing keys, those of the rules in play included.

use std::rc::Rc;

use super::{Current, Page, Step, frame, is_confirm};
use crate::app::shared::Shared;
use crate::engine::Spec;
use crate::key::Key;
use crate::store::{Binding, Bindings};
use crate::view::{self, Row, Scene, Size, Tone};

pub struct Keys {
    spec: Option<Rc<Spec>>,
    is_listening: bool,
}

impl Keys {
    pub fn new(current: Option<&Current>) -> Keys {
        Keys { spec: current.and_then(|current| current.spec.clone()), is_listening: false }
    }

    fn bindings(&self, shared: &Shared) -> Bindings {
        shared.bindings(self.spec.as_deref())
    }
}

impl Page for Keys {
    fn rows(&self, shared: &Shared) -> usize {
        self.bindings(shared).0.len()
    }

    fn is_listening(&self) -> bool {
        self.is_listening
    }

    fn scene(&self, size: Size, chosen: usize, shared: &Shared) -> Scene {
        let bindings = self.bindings(shared);
        let row = |index: usize| {
            let binding = &bindings.0[index];
            let keys = binding.keys.iter().map(|key| key.name()).collect::<Vec<_>>().join(", ");
            match bindings.conflict(binding) {
                _ if self.is_listening && index == chosen => {
                    Row::new(&binding.label, "press a key…").toned(Tone::Good)
                }
                Some(_) => Row::new(&binding.label, format!("conflict: {keys}")).toned(Tone::Bad),
                None if keys.is_empty() => Row::new(&binding.label, "none"),
                None => Row::new(&binding.label, keys).toned(Tone::Notable),
            }
        };
        let conflict = bindings.conflict(&bindings.0[chosen]);
        let about = conflict
            .map(|(key, other)| format!("{} is also the key for: {}", key.name(), other.label))
            .unwrap_or_default();
        let hints =
            [("↑ ↓", "choose"), ("Enter", "add a key"), ("Bksp", "remove one"), ("Delete", "defaults")];
        view::page(size, &frame("Keys", &about, &hints, shared), bindings.0.len(), chosen, row, None)
    }

    fn key_down(&mut self, key: Key, chosen: usize, shared: &mut Shared) -> Step {
        let mut binding = self.bindings(shared).0.swap_remove(chosen);
        match (std::mem::take(&mut self.is_listening), key.name()) {
            (true, "Escape") => return Step::Stay,
            (true, _) if binding.keys.contains(&key) => return Step::Stay,
            // First, so that it is the one that the hints show.
            (true, _) => binding.keys.insert(0, key),
            (false, "Backspace") => drop(binding.keys.pop()),
            (false, "Delete") => {
                binding = Bindings::new(&Default::default(), &Default::default(), self.spec.as_deref())
                    .0
                    .swap_remove(chosen)
            }
            (false, _) => {
                self.is_listening = is_confirm(key);
                return Step::Stay;
            }
        }
        shared.change_settings(|settings| {
            let chosen = if binding.is_extra() { &mut settings.mod_keys } else { &mut settings.keys };
            let Binding { name, keys, .. } = binding;
            chosen.insert(name, keys);
        });
        Step::Stay
    }
}
