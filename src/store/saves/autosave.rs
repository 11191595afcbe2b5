//! Saving a game while it is played, without ever waiting for the disk.
//!
//! Call [`Autosave::store`] every few seconds. It copies what is new in the match, and a thread
//! appends that to the file. At the end, `stop` waits for the thread and gives the file back.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use super::file::SaveFile;
use crate::error::{Error, Result};
use crate::play::{Bookmark, Match, Replay, Sequel};
use crate::store::Paths;

pub struct Autosave {
    paths: Paths,
    /// The writer has it, while there is one.
    file: Option<SaveFile>,
    writer: Option<Writer>,
}

impl Autosave {
    /// `file` is that of a game which is being continued.
    pub fn new(file: Option<SaveFile>, paths: &Paths) -> Self {
        Self {
            paths: paths.clone(),
            file,
            writer: None,
        }
    }

    pub fn has_all_of(&self, played: &Match, is_practice: bool) -> bool {
        let has_all = |writer: &Writer| writer.has_been_sent == Bookmark::of(played, is_practice);
        self.writer.as_ref().is_some_and(has_all)
    }

    pub fn store(&mut self, played: &Match, is_practice: bool) -> Result<()> {
        let bookmark = Bookmark::of(played, is_practice);
        let whole = || Replay::of(played, is_practice);
        let Some(writer) = &mut self.writer else {
            let file = self.file.take();
            let file = file.unwrap_or_else(|| SaveFile::new(&self.paths));
            self.writer = Some(Writer::start(file, whole(), bookmark)?);
            return Ok(());
        };
        let order = match Sequel::since(&writer.has_been_sent, played, is_practice) {
            Some(sequel) => Order::Append(sequel),
            None => Order::Replace(whole().into()),
        };
        writer.has_been_sent = bookmark;
        writer.orders.send(order).map_err(Error::new)
    }

    /// Why an earlier `store` has not reached the disk. Trouble that lasts is told once.
    pub fn take_failure(&self) -> Option<Error> {
        self.writer.as_ref()?.failures.try_recv().ok()
    }

    /// A later `store` starts again.
    pub fn stop(&mut self) -> &mut SaveFile {
        if let Some(Writer { orders, thread, .. }) = self.writer.take() {
            drop(orders);
            self.file = thread.join().ok();
        }
        self.file.get_or_insert_with(|| SaveFile::new(&self.paths))
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        self.stop();
    }
}

enum Order {
    Replace(Box<Replay>),
    Append(Sequel),
}

struct Writer {
    has_been_sent: Bookmark,
    orders: Sender<Order>,
    failures: Receiver<Error>,
    thread: JoinHandle<SaveFile>,
}

impl Writer {
    fn start(file: SaveFile, replay: Replay, bookmark: Bookmark) -> Result<Self> {
        let (orders, to_do) = mpsc::channel();
        let (report, failures) = mpsc::channel();
        let copy = StoredCopy { file, replay };
        let thread = thread::Builder::new().spawn(move || copy.serve(&to_do, &report));
        Ok(Self {
            has_been_sent: bookmark,
            orders,
            failures,
            thread: thread.map_err(Error::new)?,
        })
    }
}

/// The thread's own copy of the game, from which it can write the file anew at any time.
struct StoredCopy {
    file: SaveFile,
    replay: Replay,
}

impl StoredCopy {
    fn serve(mut self, orders: &Receiver<Order>, failures: &Sender<Error>) -> SaveFile {
        let mut result = self.file.replace(&self.replay);
        let mut was_failing = false;
        loop {
            let is_failing = result.is_err();
            if let Err(failure) = result
                && !was_failing
            {
                // Nobody listens once the game is being closed, which writes it again.
                let _ = failures.send(failure);
            }
            was_failing = is_failing;
            let Ok(order) = orders.recv() else {
                return self.file;
            };
            result = self.carry_out(order);
        }
    }

    fn carry_out(&mut self, order: Order) -> Result<()> {
        match order {
            Order::Replace(replay) => self.replay = *replay,
            Order::Append(sequel) => {
                let bytes = sequel.to_bytes();
                self.replay.extend(sequel)?;
                if bytes.is_ok_and(|bytes| self.file.append(&bytes)) {
                    return Ok(());
                }
            }
        }
        self.file.replace(&self.replay)
    }
}
