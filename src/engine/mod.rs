//! The mechanism of a falling-block game: board, pieces, ticks, key repeat and locking.
//!
//! [`Spec`] is what a rule set says once, as data; [`Rules`] is what the engine must ask it during play.
//! [`Game`] is the plain state with the operations on it, and [`Engine`] moves it on a step at a time.

mod action;
mod board;
mod carry;
mod cell;
mod event;
mod format;
mod game;
mod keys;
mod notice;
mod overlay;
mod overrides;
mod piece;
mod plain;
mod presentation;
mod ranking;
mod requests;
mod rules;
mod setting;
mod shape;
mod spec;
mod step;

pub use action::Action;
pub use board::{Board, SKY};
pub use cell::{Cell, Color};
pub use event::{Detail, Event, EventKind};
pub use format::{Format, Quirk};
pub use game::{Game, Outcome, ROW, rows_to_units};
pub use keys::{Handling, Pace, Span};
pub use notice::Notice;
pub use overlay::{Overlay, Overlays};
pub use piece::{Piece, Pose};
pub use plain::Plain;
pub use presentation::{Colors, Figure, Presentation, Sound, Wave};
pub use ranking::{Criterion, Rank};
pub use requests::MAX_REQUESTS;
pub use rules::{Rules, Timing};
pub use setting::{Levels, Setting, Values};
pub use shape::{Orientation, Point, Shape, TURN_STEPS};
pub use spec::{ExtraAction, MAX_PREVIEWS, Spec};
pub use step::{Engine, try_turn};

pub const TICKS_PER_SECOND: u32 = 60;

/// A game ends by itself after 100 hours, which bounds every replay.
pub const MAX_TICKS: u32 = 100 * 3600 * TICKS_PER_SECOND;
