//! What every screen uses: the time, the settings, the store and the status line.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use super::follower::Follower;
use crate::engine::{Sound, Spec};
use crate::key::Key;
use crate::script::{Console, Fault};
use crate::store::{Bindings, Folders, Games, Settings, SettingsFile, Unfinished};
use crate::text::printable;
use crate::view::{Size, Tone};

const NOTE_TIME: Duration = Duration::from_secs(4);
const WARNING_TIME: Duration = Duration::from_secs(12);

/// A window that is being dragged to a new size is not saved at every step.
const RESIZE_SETTLES: Duration = Duration::from_millis(500);

pub struct Shared {
    pub now: Duration,
    pub settings: Settings,
    pub folders: Folders,
    pub games: Games,
    pub console: Console,
    /// A game from an earlier run that can be continued.
    pub unfinished: Option<Unfinished>,
    pub keys_down: Vec<Key>,
    pub has_focus: bool,
    /// The menu or a replay lies over the game.
    pub is_game_hidden: bool,
    pub sounds: Vec<Sound>,
    note: Option<(String, Tone, Duration)>,
    has_new_note: bool,
    file: SettingsFile,
    settings_on_disk: Settings,
    save_settings_at: Option<Duration>,
}

impl Shared {
    pub fn new(folders: Folders) -> Shared {
        let (file, games) = (SettingsFile::new(folders.settings_file()), Games::new(folders.data.clone()));
        let (settings, mistakes) = file.load();
        let mut shared = Shared {
            now: Duration::ZERO,
            settings_on_disk: settings.clone(),
            settings,
            folders,
            unfinished: Unfinished::all(&games).next(),
            games,
            console: Console::live(),
            keys_down: Vec::new(),
            has_focus: true,
            is_game_hidden: false,
            sounds: Vec::new(),
            note: None,
            has_new_note: false,
            file,
            save_settings_at: None,
        };
        // The first mistake is the one left on the screen.
        mistakes.into_iter().take(20).rev().for_each(|mistake| shared.warn(mistake));
        shared
    }

    pub fn set_time(&mut self, now: Duration) {
        (self.now, self.has_new_note) = (now, false);
        self.note.take_if(|(_, _, until)| *until <= now);
    }

    pub fn next_wake(&self) -> Option<Duration> {
        // A note may have been made after the last picture, while saving.
        let note = self.note.iter().map(|(_, _, until)| if self.has_new_note { self.now } else { *until });
        note.chain(self.save_settings_at).min()
    }

    pub fn status(&self) -> Option<(String, Tone)> {
        self.note.as_ref().map(|(text, tone, _)| (text.clone(), *tone))
    }

    /// Shows a line for a few seconds. A bad one stays longer, and goes to the terminal too.
    pub fn note(&mut self, text: String, tone: Tone) {
        if tone == Tone::Bad {
            let _ = writeln!(std::io::stderr(), "{}", printable(&text));
        }
        self.has_new_note = true;
        self.note = Some((text, tone, self.now + if tone == Tone::Bad { WARNING_TIME } else { NOTE_TIME }));
    }

    pub fn warn(&mut self, text: String) {
        self.note(text, Tone::Bad);
    }

    /// Names a fault's files as the modder knows them, and writes it to the terminal. Any note is older news.
    pub fn report(&mut self, fault: Fault, follower: Option<&Follower>) -> Fault {
        let fault = follower.into_iter().fold(fault, |fault, follower| follower.source().locate(fault));
        self.note = None;
        let _ = writeln!(std::io::stderr(), "{fault}\n");
        fault
    }

    pub fn bindings(&self, spec: Option<&Spec>) -> Bindings {
        Bindings::new(&self.settings.keys, &self.settings.mod_keys, spec)
    }

    pub fn mods_folder(&self) -> PathBuf {
        self.folders.mods()
    }

    pub fn play_sound(&mut self, sound: &Sound) {
        if !self.settings.mute && self.settings.volume > 0 {
            self.sounds.push(Sound {
                volume: sound.volume * f32::from(self.settings.volume) / 100.0,
                ..sound.clone()
            });
        }
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings);
        self.save_settings_at = Some(self.now);
    }

    pub fn remember_window_size(&mut self, size: Size) {
        let within_limits = |length: i32| length.clamp(200, 8192) as u16;
        (self.settings.window_width, self.settings.window_height) =
            (within_limits(size.width), within_limits(size.height));
        self.save_settings_at = Some(self.now + RESIZE_SETTLES);
    }

    pub fn save_settings_if_due(&mut self) {
        if self.save_settings_at.is_some_and(|at| at <= self.now) {
            self.save_settings();
        }
    }

    pub fn save_settings(&mut self) {
        if self.save_settings_at.take().is_some() && self.settings != self.settings_on_disk {
            match self.file.save(&self.settings_on_disk, &self.settings) {
                Ok(()) => self.settings_on_disk = self.settings.clone(),
                Err(cause) => self.warn(format!("Settings are not saved: {cause}")),
            }
        }
    }
}
