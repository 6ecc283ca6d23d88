//! Noticing that a file was saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use notify::{Config, ErrorKind, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

#[derive(Default)]
struct Shared {
    paths: Mutex<Vec<PathBuf>>,
    has_news: AtomicBool,
}

/// Watches folders, never their subfolders: a watch on a file would die when an editor saves by renaming.
pub struct Watcher {
    watcher: RecommendedWatcher,
    folders: BTreeSet<PathBuf>,
    shared: Arc<Shared>,
    is_outdated: bool,
}

impl Watcher {
    /// `wake` is called on another thread when there is news.
    pub fn new(wake: impl Fn() + Send + 'static) -> notify::Result<Watcher> {
        let shared = Arc::new(Shared::default());
        let theirs = shared.clone();
        let on_event = move |event: notify::Result<Event>| {
            let wanted = theirs.paths.lock().unwrap_or_else(PoisonError::into_inner);
            let concerns = |changed: &PathBuf| {
                wanted.iter().any(|path| path.starts_with(changed) || changed.parent() == Some(path))
            };
            let matters = event.is_ok_and(|event| event.need_rescan() || event.paths.iter().any(concerns));
            if matters && !theirs.has_news.swap(true, Ordering::AcqRel) {
                wake();
            }
        };
        // Without the mask, reading a file would count as a change to it.
        let watcher =
            RecommendedWatcher::new(on_event, Config::default().with_event_kinds(EventKindMask::CORE))?;
        Ok(Watcher { watcher, folders: BTreeSet::new(), shared, is_outdated: false })
    }

    /// Whether anything has changed since the last call.
    pub fn take_news(&self) -> bool {
        self.shared.has_news.swap(false, Ordering::AcqRel)
    }

    /// Watches these files or folders, which need not exist yet. After news, `renew` takes up folders that
    /// have been made or replaced. Returns whether it may have missed a change meanwhile. Then the next call
    /// looks for folders again, because one may have been made before its parent was watched.
    pub fn watch(&mut self, paths: Vec<PathBuf>, renew: bool) -> notify::Result<bool> {
        let mut wanted = self.shared.paths.lock().unwrap_or_else(PoisonError::into_inner);
        // A path that is new, or in a folder that was replaced, has gone unwatched for a moment.
        let has_gap = renew || *wanted != paths;
        if !std::mem::take(&mut self.is_outdated) && !has_gap {
            return Ok(false);
        }
        let nearest_folder =
            |path: &PathBuf| path.ancestors().find(|folder| folder.is_dir()).map(Path::to_owned);
        let folders: BTreeSet<PathBuf> = paths.iter().filter_map(nearest_folder).collect();
        *wanted = paths;
        // The watcher's thread takes this lock, and the calls below wait for that thread.
        drop(wanted);
        let old = std::mem::take(&mut self.folders);
        for folder in old.difference(&folders) {
            // A folder that is gone has taken its watch with it.
            let _ = self.watcher.unwatch(folder);
        }
        for folder in folders {
            // Watching a folder again drops its unread news if it was replaced, so it always needs another look.
            if has_gap || !old.contains(&folder) {
                self.is_outdated = true;
                match self.watcher.watch(&folder, RecursiveMode::NonRecursive) {
                    Ok(()) => {}
                    // It was there a moment ago. The next call finds what is there now.
                    Err(error) if is_gone(&error) => continue,
                    Err(error) => {
                        self.is_outdated = false;
                        return Err(error);
                    }
                }
            }
            self.folders.insert(folder);
        }
        Ok(self.is_outdated)
    }
}

fn is_gone(error: &notify::Error) -> bool {
    match &error.kind {
        ErrorKind::PathNotFound | ErrorKind::WatchNotFound => true,
        ErrorKind::Io(error) => error.kind() == std::io::ErrorKind::NotFound,
        _ => false,
    }
}
