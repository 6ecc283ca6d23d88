//! The player's settings and keyboard, and when the settings are written.

use std::path::PathBuf;
use std::time::Duration;

use super::notes::Notes;
use crate::engine::{Sound, Spec};
use crate::input::Bindings;
use crate::key::Layout;
use crate::store::{Settings, SettingsFile};
use crate::view::Size;

/// A window that is being dragged to a new size is not saved at every step.
const RESIZE_SETTLES: Duration = Duration::from_millis(500);

pub struct Preferences {
    settings: Settings,
    pub layout: Layout,
    file: SettingsFile,
    on_disk: Settings,
    save_at: Option<Duration>,
}

impl Preferences {
    pub fn load(path: PathBuf, notes: &mut Notes) -> Preferences {
        let file = SettingsFile::new(path);
        let (settings, mistakes) = file.load();
        // The first mistake is the one left on the screen.
        for mistake in mistakes.into_iter().take(20).rev() {
            notes.warn(mistake);
        }
        Preferences { on_disk: settings.clone(), settings, layout: Layout::default(), file, save_at: None }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn bindings(&self, spec: Option<&Spec>) -> Bindings {
        Bindings::new(&self.settings.keys, &self.layout, spec)
    }

    /// `None` if it is not to be heard.
    pub fn at_volume(&self, sound: Sound) -> Option<Sound> {
        let volume = sound.volume * f32::from(self.settings.volume) / 100.0;
        (!self.settings.mute && self.settings.volume > 0).then_some(Sound { volume, ..sound })
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings);
        self.save_at = Some(Duration::ZERO);
    }

    pub fn window_size(&self) -> Size {
        Size { width: self.settings.window_width.into(), height: self.settings.window_height.into() }
    }

    pub fn remember_window_size(&mut self, size: Size, now: Duration) {
        let within_limits = |length: i32| length.clamp(200, 8192) as u16;
        self.settings.window_width = within_limits(size.width);
        self.settings.window_height = within_limits(size.height);
        self.save_at = Some(now + RESIZE_SETTLES);
    }

    pub fn next_wake(&self) -> Option<Duration> {
        self.save_at
    }

    pub fn save_if_due(&mut self, now: Duration, notes: &mut Notes) {
        if self.save_at.take_if(|at| *at <= now).is_some() && self.settings != self.on_disk {
            match self.file.save(&self.on_disk, &self.settings) {
                Ok(()) => self.on_disk = self.settings.clone(),
                Err(cause) => notes.warn(format!("Settings are not saved: {cause}")),
            }
        }
    }
}
