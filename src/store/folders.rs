//! The platform's usual places.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

#[derive(Clone, Debug)]
pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    /// `None` for a user with no home folder.
    pub fn of_user() -> Option<Folders> {
        let base = etcetera::base_strategy::choose_native_strategy().ok()?;
        Some(Folders { config: base.config_dir().join("moonfall"), data: base.data_dir().join("moonfall") })
    }

    /// Everything under one folder.
    pub fn under(root: &Path) -> Folders {
        Folders { config: root.join("config"), data: root.join("data") }
    }

    pub fn mods(&self) -> PathBuf {
        self.data.join("mods")
    }

    pub fn settings_file(&self) -> PathBuf {
        self.config.join("settings.toml")
    }
}
