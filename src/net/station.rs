//! A host or guest at a real socket, with the host's journal on disk.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::link::Link;
use super::node::{Node, Outbox, Wish};
use crate::error::Result;
use crate::play::Game;

/// No guest waits for as long as this.
const STALE_AFTER: Duration = Duration::from_secs(90);
const MAX_JOURNAL: usize = 256 << 20;

pub struct Station {
    pub node: Box<dyn Node>,
    pub link: Link,
    journal: Option<(PathBuf, Option<File>)>,
}

impl Station {
    pub fn new(node: impl Node + 'static, link: Link, journal: Option<PathBuf>) -> Self {
        Self {
            node: Box::new(node),
            link,
            journal: journal.map(|path| (path, None)),
        }
    }

    /// The journal of a match that was cut short a moment ago, if this host could go on with it.
    pub fn interrupted_match(&mut self, is_strict: bool) -> Option<Vec<u8>> {
        let (path, _) = self.journal.as_ref()?;
        let is_stale = fs::metadata(path)
            .and_then(|file| file.modified())
            .ok()?
            .elapsed()
            .is_ok_and(|age| age > STALE_AFTER);
        let journal = crate::text::read_limited(path, MAX_JOURNAL)
            .ok()
            .filter(|_| !is_stale)?;
        self.node
            .as_host()?
            .can_resume(&journal, is_strict)
            .then_some(journal)
    }

    pub fn resume(&mut self, journal: &[u8], now: Instant) -> Result<()> {
        self.node
            .as_host()
            .map_or(Ok(()), |host| host.resume(journal, now))
    }

    /// Takes in what has arrived, does what is due, and sends what follows.
    pub fn poll(&mut self, now: Instant, steer: &mut dyn FnMut(&mut Game)) {
        self.link
            .receive(now)
            .iter()
            .for_each(|packet| self.node.receive(packet.addr(), packet.payload(), now));
        self.node.tick(now, steer);
        let outbox = self.node.take_outbox();
        if let Some((path, file)) = &mut self.journal
            && let Err(error) = write_journal(path, file, &outbox)
        {
            self.node.room_mut().tell(&format!(
                "Could not write {}, so this match will not survive a restart: {error}",
                path.display()
            ));
            // Half a journal would bring back a match that the guests have left behind.
            let _ = fs::remove_file(path);
            *file = None;
        }
        if !outbox.datagrams.is_empty() {
            self.link.send(outbox.datagrams, now);
        }
    }

    /// Says goodbye, and stays until that is heard or `patience` has passed.
    pub fn leave(&mut self, patience: Duration) {
        let start = Instant::now();
        self.node.wish(Wish::Leave, start);
        self.poll(start, &mut |_| {});
        while !self.node.is_heard(Instant::now()) && start.elapsed() < patience {
            self.link.wait(self.node.wake_at());
            self.poll(Instant::now(), &mut |_| {});
        }
    }
}

/// It is not synced: that would cost more than a frame, and guests resend whatever a power cut loses.
fn write_journal(path: &Path, file: &mut Option<File>, outbox: &Outbox) -> io::Result<()> {
    if outbox.restarts_journal && outbox.journal.is_empty() {
        return file.take().map_or(Ok(()), |_| fs::remove_file(path));
    }
    if outbox.restarts_journal {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        let mut fresh = tempfile::NamedTempFile::new_in(folder)?;
        fresh.write_all(&outbox.journal)?;
        *file = Some(fresh.persist(path)?);
        return Ok(());
    }
    file.as_mut()
        .filter(|_| !outbox.journal.is_empty())
        .map_or(Ok(()), |file| file.write_all(&outbox.journal))
}
