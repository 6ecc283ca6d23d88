//! A picture as a list of things to draw, in order.

use super::sprite::Block;
use super::typeset::{Type, columns, fit};
use crate::engine::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub const DEFAULT: Size = Size { width: 640, height: 720 };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Rect {
        Rect { x, y, width: width.max(0), height: height.max(0) }
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    pub fn within(self, other: Rect) -> Rect {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        Rect::new(x, y, self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y)
    }

    pub fn inset(self, margin: i32) -> Rect {
        Rect::new(self.x + margin, self.y + margin, self.width - 2 * margin, self.height - 2 * margin)
    }

    /// A rectangle of that size with the same middle.
    pub fn centered(self, width: i32, height: i32) -> Rect {
        Rect::new(self.x + (self.width - width) / 2, self.y + (self.height - height) / 2, width, height)
    }

    /// Cuts a strip off, and returns it.
    pub fn take_top(&mut self, height: i32) -> Rect {
        let strip = Rect { height: height.clamp(0, self.height), ..*self };
        self.y = strip.bottom();
        self.height -= strip.height;
        strip
    }

    pub fn take_bottom(&mut self, height: i32) -> Rect {
        let height = height.clamp(0, self.height);
        self.height -= height;
        Rect { y: self.bottom(), height, ..*self }
    }

    pub fn take_left(&mut self, width: i32) -> Rect {
        let strip = Rect { width: width.clamp(0, self.width), ..*self };
        self.x = strip.right();
        self.width -= strip.width;
        strip
    }
}

impl From<Size> for Rect {
    fn from(size: Size) -> Rect {
        Rect::new(0, 0, size.width, size.height)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Paint {
    Fill,
    Block(Block),
    Text(String, Type),
    /// One character in the middle of the rectangle, as large as the type or as fits.
    Mark(char, Type),
}

/// Nothing is painted outside `rect`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Item {
    pub rect: Rect,
    pub color: Color,
    pub paint: Paint,
}

#[derive(Clone, Copy)]
pub(super) enum Align {
    Left,
    Center,
    Right,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub size: Size,
    /// In a list, the label of the chosen row.
    pub chosen: Option<String>,
    pub(super) items: Vec<Item>,
}

impl Scene {
    pub(super) fn new(size: Size) -> Scene {
        let mut scene = Scene { size, chosen: None, items: Vec::with_capacity(256) };
        scene.fill(size.into(), super::theme::BACKGROUND);
        scene
    }

    /// Every line of text, in the order drawn.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.items
            .iter()
            .filter_map(|item| if let Paint::Text(text, _) = &item.paint { Some(&**text) } else { None })
    }

    pub(super) fn fill(&mut self, rect: Rect, color: Color) {
        self.add(rect, color, Paint::Fill);
    }

    /// A filled rectangle with a line around it.
    pub(super) fn boxed(&mut self, rect: Rect, color: Color) {
        self.fill(rect.inset(-1), super::theme::EDGE);
        self.fill(rect, color);
    }

    /// Filled from the left by `share`, from 0 to 1.
    pub(super) fn bar(&mut self, rect: Rect, share: f32) {
        self.fill(rect, super::theme::SELECTED);
        self.fill(
            Rect { width: (rect.width as f32 * share.clamp(0.0, 1.0)) as i32, ..rect },
            super::theme::ACCENT,
        );
    }

    pub(super) fn mark(&mut self, rect: Rect, mark: char, style: Type, color: Color) {
        self.add(rect, color, Paint::Mark(mark, style));
    }

    pub(super) fn block(&mut self, rect: Rect, color: Color, block: Block) {
        self.add(rect, color, Paint::Block(block));
    }

    /// One line, cut to the width of `room` and centred in its height. Returns the width that it took.
    pub(super) fn text(&mut self, room: Rect, align: Align, text: &str, style: Type, color: Color) -> i32 {
        let text = fit(text, style.columns_in(room.width));
        let width = columns(&text) as i32 * style.advance();
        let spare = room.width - width;
        let x = room.x + [0, spare / 2, spare][align as usize];
        let y = room.y + (room.height - style.line_height()) / 2;
        // One pixel over, for bold glyphs that fill their column.
        self.add(Rect::new(x, y, width + 1, style.line_height()), color, Paint::Text(text, style));
        width
    }

    fn add(&mut self, rect: Rect, color: Color, paint: Paint) {
        if !rect.is_empty() && color.alpha() > 0 {
            self.items.push(Item { rect, color, paint });
        }
    }
}
