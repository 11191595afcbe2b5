//! Noticing that scripts or settings have been saved.
//!
//! Start a [`Watcher`] on a catalog's folders. It calls back from a thread of its own once a save
//! is over; the caller then rescans, and gives it the folders anew with `watch`. Folders are
//! watched, not files, because a watch on a file dies when an editor saves by renaming.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::kind::is_script;
use crate::error::{Error, Result};

/// A save is several events: this much quiet ends it.
const QUIET_AFTER_SAVE: Duration = Duration::from_millis(25);
const LONGEST_SAVE: Duration = Duration::from_millis(120);

pub struct WatchedFolder {
    pub path: PathBuf,
    pub with_subfolders: bool,
}

impl WatchedFolder {
    /// Whether a change there can change the scripts or settings in this folder.
    fn is_touched_by(&self, change: &Path) -> bool {
        if self.path.starts_with(change) {
            return true;
        }
        let is_file_of_ours = is_script(change) || change.ends_with("config.toml");
        if !self.with_subfolders {
            return is_file_of_ours && change.parent() == Some(&self.path);
        }
        let may_be_folder = change.extension().is_none() && !change.is_file();
        change.starts_with(&self.path) && (is_file_of_ours || may_be_folder)
    }
}

enum WatchNews {
    /// Without paths, some events were lost.
    Touched(Vec<PathBuf>),
    Watch(Vec<WatchedFolder>),
    Stop,
}

pub struct Watcher {
    to_thread: Sender<WatchNews>,
}

impl Watcher {
    /// `changed` gets an error if watching is not possible.
    pub fn start(
        folders: Vec<WatchedFolder>,
        changed: impl Fn(Result<()>) + Send + 'static,
    ) -> Self {
        let (to_thread, news) = mpsc::channel();
        let from_system = to_thread.clone();
        std::thread::spawn(move || match Watches::new(folders, from_system) {
            Ok(watches) => watches.serve(&news, || changed(Ok(()))),
            Err(error) => changed(Err(Error::new(format!("live reload is off: {error}")))),
        });
        Self { to_thread }
    }

    pub fn watch(&self, folders: Vec<WatchedFolder>) {
        // A thread that has ended has said why.
        let _ = self.to_thread.send(WatchNews::Watch(folders));
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.to_thread.send(WatchNews::Stop);
    }
}

/// A save that is not over yet.
struct SaveInProgress {
    since: Instant,
    touched: Vec<PathBuf>,
}

struct Watches {
    system: RecommendedWatcher,
    folders: Vec<WatchedFolder>,
    /// What the system is watching, and whether with its subfolders.
    active: BTreeMap<PathBuf, bool>,
}

impl Watches {
    fn new(folders: Vec<WatchedFolder>, news: Sender<WatchNews>) -> notify::Result<Self> {
        let forward = move |event: notify::Result<notify::Event>| {
            let paths = event.map(|event| event.paths).unwrap_or_default();
            let _ = news.send(WatchNews::Touched(paths));
        };
        // Other kinds include opening a file, which reloading itself does.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        Ok(Self {
            system: RecommendedWatcher::new(forward, config)?,
            folders,
            active: BTreeMap::new(),
        })
    }

    fn serve(mut self, news: &Receiver<WatchNews>, changed: impl Fn()) {
        // Something may have been saved before the watches were in place, so this starts as if it
        // was.
        let mut touched = Vec::new();
        loop {
            self.renew(&touched);
            changed();
            match self.await_save(news) {
                Some(paths) => touched = paths,
                None => return,
            }
        }
    }

    /// The paths that the next save touches. `None` when it is time to stop.
    fn await_save(&mut self, news: &Receiver<WatchNews>) -> Option<Vec<PathBuf>> {
        let mut save: Option<SaveInProgress> = None;
        loop {
            let next = match &save {
                None => Some(news.recv().ok()?),
                Some(save) if save.since.elapsed() > LONGEST_SAVE => None,
                Some(_) => news.recv_timeout(QUIET_AFTER_SAVE).ok(),
            };
            match next {
                None => return save.map(|save| save.touched),
                Some(WatchNews::Stop) => return None,
                Some(WatchNews::Watch(folders)) => {
                    self.folders = folders;
                    self.renew(&[]);
                }
                Some(WatchNews::Touched(paths)) if self.any_matter(&paths) => {
                    let begin = || SaveInProgress {
                        since: Instant::now(),
                        touched: Vec::new(),
                    };
                    save.get_or_insert_with(begin).touched.extend(paths);
                }
                Some(WatchNews::Touched(_)) => {}
            }
        }
    }

    fn any_matter(&self, paths: &[PathBuf]) -> bool {
        let matters = |path: &PathBuf| self.folders.iter().any(|folder| folder.is_touched_by(path));
        paths.is_empty() || paths.iter().any(matters)
    }

    /// Brings the system's watches in line with the folders that there are now.
    fn renew(&mut self, touched: &[PathBuf]) {
        let wanted = self.wanted();
        // A folder that was deleted and made again has lost its watch.
        let is_stale = |path: &PathBuf, is_deep: &mut bool| {
            wanted.get(path) != Some(is_deep) || touched.iter().any(|other| path.starts_with(other))
        };
        for (path, _) in self.active.extract_if(.., is_stale) {
            let _ = self.system.unwatch(&path);
        }
        for (path, is_deep) in wanted {
            let mode = if is_deep {
                RecursiveMode::Recursive
            } else {
                RecursiveMode::NonRecursive
            };
            if !self.active.contains_key(&path) && self.system.watch(&path, mode).is_ok() {
                self.active.insert(path, is_deep);
            }
        }
    }

    /// Each folder, and the nearest one above it that exists, to see it come and go.
    fn wanted(&self) -> BTreeMap<PathBuf, bool> {
        let mut wanted = BTreeMap::new();
        for folder in &self.folders {
            if folder.path.is_dir() {
                *wanted.entry(folder.path.clone()).or_default() |= folder.with_subfolders;
            }
            if let Some(above) = folder.path.ancestors().skip(1).find(|path| path.is_dir()) {
                wanted.entry(above.to_owned()).or_default();
            }
        }
        wanted
    }
}
