//! A game as a [`Scene`], and a scene as pixels. Nothing here knows the clock or runs a script.

mod board;
mod canvas;
mod card;
mod effects;
mod font;
mod frame;
mod page;
mod panel;
mod scene;
mod sheet;
mod sprite;
mod theme;
mod typeset;
mod well;

pub use board::{Board, boards};
pub use canvas::Canvas;
pub use card::{Card, card_page};
pub use effects::Effect;
pub use frame::{Frame, Hint, Status};
pub use page::{Detail, Row, page, text_page};
pub use scene::{Rect, Scene, Size};
pub use sheet::{sheet_page, whole_sheet};
pub use theme::Tone;
pub use well::Style;
