//! A game as a [`Scene`], and a scene as pixels. Nothing here knows the clock or runs a script.

mod canvas;
mod effects;
mod font;
mod frame;
mod page;
mod panel;
mod play;
mod scene;
mod sheet;
mod sprite;
mod theme;
mod typeset;
mod well;

pub use canvas::Canvas;
pub use effects::Effect;
pub use frame::{Frame, Hint};
pub use page::{Detail, Row, page, text_page};
pub use play::{Card, Play, Style, play};
pub use scene::{Rect, Scene, Size};
pub use sheet::{sheet_page, whole_sheet};
pub use theme::Tone;
