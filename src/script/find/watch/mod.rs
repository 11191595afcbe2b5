//! Noticing that scripts or settings have been saved.
//!
//! Start a [`Watcher`] on what a catalog has. It calls back from a thread of its own once a save is
//! over; the caller then rescans, and says anew what to `watch`. The system is asked about folders,
//! never files, because a watch on a file dies when an editor saves by renaming.

mod places;
#[cfg(all(test, unix))]
mod tests;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use self::places::Places;
pub use self::places::Watched;
use crate::error::{Error, Result};

/// A save is several events: this much quiet ends it.
const QUIET_AFTER_SAVE: Duration = Duration::from_millis(25);
const LONGEST_SAVE: Duration = Duration::from_millis(120);

enum WatchNews {
    /// Without paths, some events were lost.
    Touched(Vec<PathBuf>),
    Trouble(notify::Error),
    Watch(Vec<Watched>),
    Stop,
}

pub struct Watcher {
    to_thread: Sender<WatchNews>,
}

impl Watcher {
    /// `changed` gets an error if something cannot be watched.
    pub fn start(watched: Vec<Watched>, changed: impl Fn(Result<()>) + Send + 'static) -> Self {
        let (to_thread, news) = mpsc::channel();
        let from_system = to_thread.clone();
        std::thread::spawn(move || match start_system(from_system) {
            Ok(system) => Watches::new(system, watched, &changed).serve(&news),
            Err(error) => changed(Err(Error::new(format!("live reload is off: {error}")))),
        });
        Self { to_thread }
    }

    pub fn watch(&self, watched: Vec<Watched>) {
        // A thread that has ended has said why.
        let _ = self.to_thread.send(WatchNews::Watch(watched));
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.to_thread.send(WatchNews::Stop);
    }
}

fn start_system(news: Sender<WatchNews>) -> notify::Result<RecommendedWatcher> {
    let forward = move |event: notify::Result<notify::Event>| {
        let touched = |event: notify::Event| WatchNews::Touched(event.paths);
        let _ = news.send(event.map_or_else(WatchNews::Trouble, touched));
    };
    // Other kinds include opening a file, which reloading itself does.
    let config = Config::default().with_event_kinds(EventKindMask::CORE);
    RecommendedWatcher::new(forward, config)
}

/// A save that is not over yet.
struct SaveInProgress {
    since: Instant,
    touched: Vec<PathBuf>,
}

struct Watches<'a> {
    system: RecommendedWatcher,
    watched: Vec<Watched>,
    places: Places,
    /// What the system has been asked to watch, and whether with its subfolders.
    active: BTreeMap<PathBuf, bool>,
    changed: &'a dyn Fn(Result<()>),
    has_told_of_trouble: bool,
}

impl<'a> Watches<'a> {
    fn new(
        system: RecommendedWatcher,
        watched: Vec<Watched>,
        changed: &'a dyn Fn(Result<()>),
    ) -> Self {
        Self {
            system,
            watched,
            places: Places::default(),
            active: BTreeMap::new(),
            changed,
            has_told_of_trouble: false,
        }
    }

    fn serve(mut self, news: &Receiver<WatchNews>) {
        // Something may have been saved before the watches were in place, so this starts as if it
        // was.
        let mut touched = Vec::new();
        loop {
            self.renew(&touched);
            (self.changed)(Ok(()));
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
                Some(WatchNews::Watch(watched)) => {
                    self.watched = watched;
                    self.renew(&[]);
                }
                Some(WatchNews::Trouble(trouble)) => {
                    self.tell_of(&trouble);
                    return Some(Vec::new());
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
        paths.is_empty() || paths.iter().any(|path| self.places.are_touched_by(path))
    }

    /// Brings the system's watches in line with the folders that there are now.
    fn renew(&mut self, touched: &[PathBuf]) {
        self.places = Places::of(&self.watched);
        let wanted = self.places.folders();
        // A folder that was deleted and made again has lost its watch.
        let is_stale = |path: &PathBuf| touched.iter().any(|other| path.starts_with(other));
        if wanted == self.active && !wanted.keys().any(is_stale) {
            return;
        }
        // Two watches can share a folder, and ending one would end the other too.
        for path in self.active.keys() {
            let _ = self.system.unwatch(path);
        }
        for (path, &is_deep) in &wanted {
            let mode = if is_deep {
                RecursiveMode::Recursive
            } else {
                RecursiveMode::NonRecursive
            };
            // One that has just gone will be heard of from the folder above it.
            if let Err(trouble) = self.system.watch(path, mode)
                && path.exists()
            {
                self.tell_of(&trouble);
            }
        }
        self.active = wanted;
    }

    /// Only once, since it is apt to come again with every folder and every save.
    fn tell_of(&mut self, trouble: &notify::Error) {
        if !std::mem::replace(&mut self.has_told_of_trouble, true) {
            let error = Error::new(trouble).within("live reload will miss some files");
            (self.changed)(Err(error));
        }
    }
}
