//! The colours of the window around a game. The game's own come from its rules.

use crate::engine::Color;

pub const BACKGROUND: Color = Color::opaque(0x0c0c0e);
pub const SURFACE: Color = Color::opaque(0x17171a);
pub const SELECTED: Color = Color::opaque(0x2b2b31);
pub const EDGE: Color = Color::opaque(0x34343a);
pub const GRID: Color = Color(0xffff_ff16);
pub const VEIL: Color = Color(0x0c0c_0ee8);
pub const ERROR_SURFACE: Color = Color::opaque(0x2a1114);
pub const ACCENT: Color = Color::opaque(0xff4b4b);
pub const WHITE: Color = Color::opaque(0xffffff);

/// What a text means, which decides its colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Faint,
    Good,
    Notable,
    Bad,
}

impl Tone {
    pub fn color(self) -> Color {
        Color::opaque(match self {
            Tone::Plain => 0xececf0,
            Tone::Faint => 0x94949e,
            Tone::Good => 0x7fdca4,
            Tone::Notable => 0xffcf70,
            Tone::Bad => 0xff8585,
        })
    }
}
