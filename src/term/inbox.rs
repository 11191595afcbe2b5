//! Waiting for events on Unix, in one `select` on the main thread. Make an [`Inbox`], hand its
//! [`Waker`] to other threads, call `listen` once, and then `wait` in a loop.
//!
//! crossterm's reader blocks on half an escape sequence and spins after a hang-up, so it would need
//! a thread of its own, and waking a second thread takes as long as all the rest of a key's way to
//! the screen.

use std::io::{self, Read, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use rustix::event::{
    FdSetElement, FdSetIter, Timespec, fd_set_insert, fd_set_num_elements, select,
};
use rustix::io::Errno;
use rustix::stdio::stdin;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH, SIGXFSZ};

use super::TerminalEvent;
use super::decoder::Decoder;

const CAUGHT_SIGNALS: [i32; 7] = [SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGCONT, SIGWINCH, SIGXFSZ];
const BYTES_A_READ: usize = 4096;

/// For other threads to send events with.
#[derive(Clone)]
pub struct Waker {
    events: Sender<TerminalEvent>,
    bell: Arc<UnixStream>,
}

impl Waker {
    pub fn send(&self, event: TerminalEvent) {
        if self.events.send(event).is_ok() {
            // If this fails the socket is full, and so the main thread will wake anyway.
            let _ = (&*self.bell).write(&[0]);
        }
    }
}

struct CaughtSignal {
    number: i32,
    has_come: Arc<AtomicBool>,
}

impl CaughtSignal {
    fn event(&self) -> TerminalEvent {
        match self.number {
            SIGCONT => TerminalEvent::Resumed,
            SIGWINCH => TerminalEvent::Redraw,
            // Caught, this becomes an ordinary failed write.
            SIGXFSZ => TerminalEvent::Wake,
            _ => TerminalEvent::Quit,
        }
    }
}

pub struct Inbox {
    sent: Receiver<TerminalEvent>,
    /// Signals and other threads write a byte here, which ends the wait on `ear`.
    bell: Arc<UnixStream>,
    ear: UnixStream,
    signals: Vec<CaughtSignal>,
    decoder: Decoder,
}

impl Inbox {
    pub fn new() -> io::Result<(Self, Waker)> {
        let (events, sent) = mpsc::channel();
        let (bell, ear) = UnixStream::pair()?;
        bell.set_nonblocking(true)?;
        let bell = Arc::new(bell);
        let inbox = Self {
            sent,
            bell: bell.clone(),
            ear,
            signals: Vec::new(),
            decoder: Decoder::default(),
        };
        Ok((inbox, Waker { events, bell }))
    }

    /// From now on signals are events, also those that were being ignored.
    pub fn listen(&mut self) -> io::Result<()> {
        for number in CAUGHT_SIGNALS {
            let has_come = Arc::new(AtomicBool::new(false));
            signal_hook::flag::register(number, has_come.clone())?;
            signal_hook::low_level::pipe::register(number, self.bell.try_clone()?)?;
            self.signals.push(CaughtSignal { number, has_come });
        }
        Ok(())
    }

    /// Returns when something has happened, or at the deadline.
    pub fn wait(&mut self, deadline: Option<Instant>) -> Vec<TerminalEvent> {
        let deadline = deadline.into_iter().chain(self.decoder.deadline()).min();
        let mut events = Vec::new();
        // An interrupted wait is only a short one.
        let Ok([has_keys, was_rung]) = await_readable([stdin(), self.ear.as_fd()], deadline) else {
            return events;
        };
        if was_rung {
            self.answer_bell(&mut events);
        }
        if has_keys {
            self.read_keys(&mut events);
        } else {
            self.decoder.expire(Instant::now(), &mut events);
        }
        events
    }

    fn answer_bell(&mut self, events: &mut Vec<TerminalEvent>) {
        if self.ear.read(&mut [0; BYTES_A_READ]).is_err() {
            return;
        }
        for signal in &self.signals {
            if signal.has_come.swap(false, Ordering::SeqCst) {
                events.push(signal.event());
            }
        }
        events.extend(self.sent.try_iter());
        events.dedup();
    }

    fn read_keys(&mut self, events: &mut Vec<TerminalEvent>) {
        let mut bytes = [0; BYTES_A_READ];
        match rustix::io::read(stdin(), &mut bytes) {
            Err(Errno::INTR | Errno::AGAIN) => {}
            // A terminal that is not our controlling one goes away without a signal.
            Ok(0) | Err(_) => events.push(TerminalEvent::Quit),
            Ok(count) => self.decoder.feed(&bytes[..count], Instant::now(), events),
        }
    }
}

/// Not with `poll`, which on macOS does not support terminals.
fn await_readable(sources: [BorrowedFd; 2], deadline: Option<Instant>) -> io::Result<[bool; 2]> {
    let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
    let timeout = left.and_then(|left| Timespec::try_from(left).ok());
    let numbers = sources.map(|source| source.as_raw_fd());
    let bound = numbers[0].max(numbers[1]) + 1;
    let mut set = vec![FdSetElement::default(); fd_set_num_elements(numbers.len(), bound)];
    for number in numbers {
        fd_set_insert(&mut set, number);
    }
    // SAFETY: the set holds only descriptors that are borrowed, and so open.
    unsafe { select(bound, Some(&mut set), None, None, timeout.as_ref()) }?;
    Ok(numbers.map(|number| FdSetIter::new(&set).any(|ready| ready == number)))
}
