//! Noticing that scripts or settings have been saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::kind::is_script;
use crate::error::{Error, Result};

/// A save is several events: this much quiet ends it.
const SETTLE: Duration = Duration::from_millis(25);
const LONGEST_SETTLE: Duration = Duration::from_millis(120);

/// A folder, and whether its subfolders count too.
pub type WatchedFolder = (PathBuf, bool);
type Folders = Vec<WatchedFolder>;

enum Message {
    Touched(Vec<PathBuf>),
    Watch(Folders),
    Stop,
}

/// Folders are watched, not files, because a watch on a file dies when an editor saves by renaming.
pub struct Watcher(Sender<Message>);

impl Watcher {
    /// `changed` is called from another thread, with an error if watching is not possible.
    pub fn start(folders: Folders, changed: impl Fn(Result<()>) + Send + 'static) -> Self {
        let (sender, messages) = mpsc::channel();
        let events = sender.clone();
        std::thread::spawn(move || {
            let forward = move |event: notify::Result<notify::Event>| {
                let _ = events.send(Message::Touched(
                    event.map(|event| event.paths).unwrap_or_default(),
                ));
            };
            // Other kinds include opening a file, which reloading itself does.
            match RecommendedWatcher::new(
                forward,
                Config::default().with_event_kinds(EventKindMask::CORE),
            ) {
                Ok(watcher) => Watches {
                    watcher,
                    folders,
                    active: BTreeMap::new(),
                }
                .serve(&messages, &changed),
                Err(error) => changed(Err(Error::new(format!("live reload is off: {error}")))),
            }
        });
        Self(sender)
    }

    pub fn watch(&self, folders: Folders) {
        let _ = self.0.send(Message::Watch(folders));
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.0.send(Message::Stop);
    }
}

struct Watches {
    watcher: RecommendedWatcher,
    folders: Folders,
    active: BTreeMap<PathBuf, bool>,
}

impl Watches {
    fn serve(mut self, messages: &Receiver<Message>, changed: &impl Fn(Result<()>)) {
        self.renew(&[]);
        // Something may have been saved before the watches were in place.
        changed(Ok(()));
        // The first event of a save, and every path since.
        let mut pending: Option<(Instant, Vec<PathBuf>)> = None;
        loop {
            let message = match &pending {
                Some((since, _)) if since.elapsed() > LONGEST_SETTLE => None,
                Some(_) => messages.recv_timeout(SETTLE).ok(),
                None => Some(messages.recv().unwrap_or(Message::Stop)),
            };
            match message {
                Some(Message::Stop) => return,
                Some(Message::Watch(folders)) => {
                    self.folders = folders;
                    self.renew(&[]);
                }
                // An event without paths means that some were lost.
                Some(Message::Touched(paths))
                    if paths.is_empty() || paths.iter().any(|path| self.matters(path)) =>
                {
                    pending
                        .get_or_insert_with(|| (Instant::now(), Vec::new()))
                        .1
                        .extend(paths);
                }
                Some(Message::Touched(_)) => {}
                None => {
                    self.renew(&pending.take().map(|(_, paths)| paths).unwrap_or_default());
                    changed(Ok(()));
                }
            }
        }
    }

    fn matters(&self, path: &Path) -> bool {
        let is_file_of_ours = is_script(path) || path.ends_with("config.toml");
        self.folders.iter().any(|(folder, is_deep)| {
            let is_inside = if *is_deep {
                path.starts_with(folder)
            } else {
                path.parent() == Some(folder)
            };
            let may_be_folder = *is_deep && path.extension().is_none() && !path.is_file();
            folder.starts_with(path) || is_inside && (is_file_of_ours || may_be_folder)
        })
    }

    /// Watches each folder, and the nearest one above it that exists, to see it come and go.
    fn renew(&mut self, touched: &[PathBuf]) {
        let mut wanted = BTreeMap::new();
        for (folder, is_deep) in &self.folders {
            let existing = folder.ancestors().filter(|path| path.is_dir());
            for path in existing.take(if folder.is_dir() { 2 } else { 1 }) {
                *wanted.entry(path.to_owned()).or_default() |= *is_deep && path == folder;
            }
        }
        // A folder that was deleted and made again has lost its watch.
        let is_stale = |path: &PathBuf, is_deep: &mut bool| {
            wanted.get(path) != Some(is_deep) || touched.iter().any(|other| path.starts_with(other))
        };
        for (path, _) in self.active.extract_if(.., is_stale) {
            let _ = self.watcher.unwatch(&path);
        }
        for (path, is_deep) in wanted {
            let mode = if is_deep {
                RecursiveMode::Recursive
            } else {
                RecursiveMode::NonRecursive
            };
            if !self.active.contains_key(&path) && self.watcher.watch(&path, mode).is_ok() {
                self.active.insert(path, is_deep);
            }
        }
    }
}
