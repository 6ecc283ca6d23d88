//! What a saved script does to the live game.

use super::Play;
use crate::app::follower::Load;
use crate::app::shared::Shared;
use crate::journal::{Reloaded, Session};
use crate::view::Tone;

impl Play {
    pub fn files_changed(&mut self, shared: &mut Shared) {
        let seed = self.seed();
        if let Some(load) = self
            .follower
            .as_mut()
            .and_then(|follower| follower.files_changed(seed, shared.now, &shared.console))
        {
            self.take_load(load, shared);
        }
    }

    /// Loads now, whether or not a save was noticed.
    pub(super) fn catch_up_with_files(&mut self, shared: &mut Shared) {
        let seed = self.seed();
        if let Some(load) = self.follower.as_mut().map(|follower| follower.load(seed, &shared.console)) {
            self.take_load(load, shared);
        }
    }

    pub(super) fn take_load(&mut self, load: Load, shared: &mut Shared) {
        let outcome =
            load.and_then(|script| self.session.as_mut().map(|session| session.reload(script)).transpose());
        let reloaded = match outcome {
            Ok(reloaded) => reloaded,
            Err(fault) => {
                self.broken_save = Some(shared.report(fault, self.follower()));
                return;
            }
        };
        self.broken_save = None;
        let is_new_game = matches!(reloaded, None | Some(Reloaded::DoesNotFit));
        let sheet = self.sheet.clone();
        if is_new_game {
            self.start_from_files(shared);
        } else if self.failed_step.is_some() {
            self.resume(shared);
        }
        // Nobody is at the keys while the editor has the focus, or the menu or the sheet is up.
        let is_unattended =
            shared.is_game_hidden || sheet.is_some() || (!shared.has_focus && self.pilot.is_none());
        if is_unattended {
            self.pause();
        }
        self.sheet = sheet;
        if let Some(note) =
            reloaded.and_then(|reloaded| self.describe(reloaded)).filter(|_| self.broken_save.is_none())
        {
            shared.note(note, Tone::Good);
        }
        self.after_step(Ok(()), shared);
    }

    fn describe(&mut self, reloaded: Reloaded) -> Option<String> {
        let (files, new_starting_values, lost_keys) = match reloaded {
            Reloaded::Unchanged => return None,
            Reloaded::DoesNotFit => {
                return Some("The stack does not fit the new board, so this is a new game.".to_owned());
            }
            Reloaded::Applied { files, new_starting_values, lost_keys } => {
                (files, new_starting_values, lost_keys)
            }
        };
        self.reloads += 1;
        let names: Vec<&str> =
            files.iter().map(|key| key.rsplit_once(">/").map_or(&**key, |(_, path)| path)).collect();
        let mut note = format!("Reload {}: {}.", self.reloads, crate::text::shorten(&names.join(", "), 60));
        if new_starting_values {
            note += " A new game will apply the new starting values.";
        }
        if !lost_keys.is_empty() {
            note += &format!(" Not plain data, so reset: game.state.{}.", lost_keys.join(", "));
        }
        Some(note)
    }

    fn seed(&self) -> u64 {
        self.session
            .as_ref()
            .map(Session::journal)
            .map_or(self.launch.seed.unwrap_or(0), |journal| journal.setup.seed)
    }
}
