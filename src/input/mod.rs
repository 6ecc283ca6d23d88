//! What a player can ask for, with whatever device: a [`Command`] in a game, and an [`Intent`] in a menu.

mod bindings;
mod command;
mod intent;

pub use bindings::{Binding, Bindings, Chosen, ChosenKey, ChosenKeys, Takeover};
pub use command::Command;
pub use intent::Intent;

use crate::key::{Key, Layout};

/// What the window and the devices report. A device other than the keyboard sends commands and intents.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// Sent again and again while the system repeats the key.
    KeyDown(Key),
    KeyUp(Key),
    Layout(Layout),
    Press(Command),
    Release(Command),
    Intent(Intent),
    /// No release will come for what is held when the focus goes.
    Focus(bool),
    Closed,
}
