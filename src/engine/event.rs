//! What the engine tells the rules. To add an event, add a line to the list at the end.

use super::Action;

pub const MAX_DETAILS: usize = 2;

/// One of the things that an event says.
#[derive(Clone, Copy, Debug)]
pub enum Detail {
    Number(i64),
    Flag(bool),
    Action(Action),
    /// In the place of an action: the piece moved by itself.
    Gravity,
}

impl From<i32> for Detail {
    fn from(number: i32) -> Detail {
        Detail::Number(number.into())
    }
}

impl From<u32> for Detail {
    fn from(number: u32) -> Detail {
        Detail::Number(number.into())
    }
}

impl From<bool> for Detail {
    fn from(flag: bool) -> Detail {
        Detail::Flag(flag)
    }
}

impl From<Action> for Detail {
    fn from(action: Action) -> Detail {
        Detail::Action(action)
    }
}

impl From<Option<Action>> for Detail {
    fn from(cause: Option<Action>) -> Detail {
        cause.map_or(Detail::Gravity, Detail::Action)
    }
}

macro_rules! events {
    ($($(#[$about:meta])* $name:literal => $variant:ident $({ $($field:ident: $type:ty),* })?,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub enum Event {
            $($(#[$about])* $variant $({ $($field: $type),* })?,)*
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum EventKind {
            $($variant,)*
        }

        impl EventKind {
            /// As scripts know them, in the order of the variants.
            pub const NAMES: &[&str] = &[$($name),*];

            /// The names of each event's details, in the same order.
            pub const DETAILS: &[&[&str]] = &[$(&[$($(stringify!($field)),*)?]),*];
        }

        impl Event {
            pub fn kind(self) -> EventKind {
                match self {
                    $(Event::$variant { .. } => EventKind::$variant,)*
                }
            }

            pub fn details(self) -> [Option<Detail>; MAX_DETAILS] {
                match self {
                    $(Event::$variant { $($($field),*)? } => padded([$($($field.into()),*)?]),)*
                }
            }
        }
    };
}

fn padded<const COUNT: usize>(details: [Detail; COUNT]) -> [Option<Detail>; MAX_DETAILS] {
    const { assert!(COUNT <= MAX_DETAILS) };
    std::array::from_fn(|index| details.get(index).copied())
}

events! {
    "start" => Start,
    /// Masks of keys; one that was tapped since the last tick counts as held.
    "tick" => Tick { held: u32, pressed: u32 },
    "press" => Press { name: Action },
    "action" => Action { name: Action },
    "spawn" => Spawn { swapped: bool },
    "shift" => Shift { dx: i32 },
    "turn" => Turn { from: u32, to: u32 },
    /// `by` is `None` for gravity.
    "fall" => Fall { rows: i32, by: Option<Action> },
    "lock" => Lock,
    "clear" => Clear { lines: u32 },
    "top_out" => TopOut,
    "end" => End { won: bool },
}
