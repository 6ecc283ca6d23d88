//! Settings, scores, progress and replays on disk.
//!
//! Every game is a file of its own, and a score is just a replay in the scores folder. No two copies of the
//! program ever write to the same one, so none can lose another's.

mod atomic;
mod folders;
mod games;
mod log;
mod names;
mod progress;
mod review;
mod scores;
mod settings;
mod settings_file;

pub use atomic::write_atomically;
pub use folders::Folders;
pub use games::{Archived, BOT_GAMES_KEPT, Games, RECENT_KEPT, Shelf, Stored};
pub use log::{Log, Unfinished};
pub use progress::{Owner, Progress, Update};
pub use review::{Review, Verdicts};
pub use scores::{Placing, RANKED, Score};
pub use settings::{Field, NUMBERS, Number, SWITCHES, Settings};
pub use settings_file::SettingsFile;
