//! What is held down, on any device.

use crate::input::{Bindings, Command, Event};
use crate::key::Key;

#[derive(Default)]
pub struct Controls {
    keys: Vec<Key>,
    /// From devices that send commands themselves.
    commands: Vec<Command>,
}

impl Controls {
    pub fn record(&mut self, event: &Event) {
        match *event {
            Event::KeyDown(key) if !self.is_down(key) => self.keys.push(key),
            Event::KeyUp(key) => self.keys.retain(|down| *down != key),
            Event::Press(command) => self.commands.push(command),
            Event::Release(command) => self.commands.retain(|down| *down != command),
            Event::Focus(false) => *self = Controls::default(),
            _ => {}
        }
    }

    pub fn is_down(&self, key: Key) -> bool {
        self.keys.contains(&key)
    }

    pub fn has_shift(&self) -> bool {
        self.is_down(Key::LeftShift) || self.is_down(Key::RightShift)
    }

    /// `bindings` is asked for only if a key is down.
    pub fn held(&self, bindings: impl FnOnce() -> Bindings) -> Vec<Command> {
        let mut held = self.commands.clone();
        if !self.keys.is_empty() {
            let bindings = bindings();
            held.extend(self.keys.iter().filter_map(|key| bindings.command(*key)));
        }
        held
    }
}
