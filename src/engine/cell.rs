//! What one filled square looks like and carries.

use std::fmt;

use super::Plain;

/// `0xRRGGBBAA`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub u32);

impl Color {
    pub const fn opaque(rgb: u32) -> Color {
        Color(rgb << 8 | 0xff)
    }

    /// Reads `#rgb`, `#rrggbb` or `#rrggbbaa`.
    pub fn parse(text: &[u8]) -> Option<Color> {
        let digits = text.strip_prefix(b"#")?;
        let read = |base: u32, spread: u32| {
            digits
                .iter()
                .try_fold(0, |sum, digit| Some(sum * base + char::from(*digit).to_digit(16)? * spread))
        };
        match digits.len() {
            3 => read(256, 0x11).map(Color::opaque),
            6 => read(16, 1).map(Color::opaque),
            8 => read(16, 1).map(Color),
            _ => None,
        }
    }

    /// `#rrggbbaa`, and how much of it to use: an opaque colour needs no `aa`.
    pub fn spelling(self) -> ([u8; 9], usize) {
        let letter = |place: usize| match place {
            0 => b'#',
            _ => b"0123456789abcdef"[(self.0 >> (32 - 4 * place) & 15) as usize],
        };
        (std::array::from_fn(letter), if self.alpha() == 0xff { 7 } else { 9 })
    }

    pub fn rgb(self) -> u32 {
        self.0 >> 8
    }

    pub fn alpha(self) -> u8 {
        self.0 as u8
    }

    /// The same colour, with `share` (0 to 1) of its opacity.
    pub fn faded(self, share: f32) -> Color {
        Color(self.0 & !0xff | u32::from((f32::from(self.alpha()) * share) as u8))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (text, length) = self.spelling();
        f.write_str(&String::from_utf8_lossy(&text[..length]))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub color: Color,
    /// A character drawn on the cell.
    pub mark: Option<char>,
    /// Free for the rules' own use.
    pub data: Option<Plain>,
}

impl From<Color> for Cell {
    fn from(color: Color) -> Cell {
        Cell { color, mark: None, data: None }
    }
}
