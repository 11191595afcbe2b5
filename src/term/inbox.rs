//! Waiting for events on Unix, in one `poll` on the main thread.
//!
//! crossterm's reader blocks on half an escape sequence and spins after a hang-up, so it would need a
//! thread of its own, and waking a second thread takes as long as all the rest of a key's way to the screen.

use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH, SIGXFSZ};

use super::decoder::Decoder;
use super::events::TerminalEvent;

type Meaning = fn() -> TerminalEvent;

const SIGNALS: [(i32, Meaning); 7] = [
    (SIGTERM, || TerminalEvent::Quit),
    (SIGINT, || TerminalEvent::Quit),
    (SIGHUP, || TerminalEvent::Quit),
    (SIGQUIT, || TerminalEvent::Quit),
    (SIGCONT, || TerminalEvent::Resumed),
    (SIGWINCH, || TerminalEvent::Redraw),
    // Caught, this becomes an ordinary failed write.
    (SIGXFSZ, || TerminalEvent::Wake),
];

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

pub struct Inbox {
    sent: Receiver<TerminalEvent>,
    bell: Arc<UnixStream>,
    ear: UnixStream,
    signals: Vec<(Arc<AtomicBool>, Meaning)>,
    decoder: Decoder,
}

impl Inbox {
    pub fn new() -> io::Result<(Self, Waker)> {
        let ((events, sent), (bell, ear)) = (mpsc::channel(), UnixStream::pair()?);
        bell.set_nonblocking(true)?;
        let bell = Arc::new(bell);
        Ok((
            Self {
                sent,
                bell: bell.clone(),
                ear,
                signals: Vec::new(),
                decoder: Decoder::default(),
            },
            Waker { events, bell },
        ))
    }

    /// From now on signals are events, also those that were being ignored.
    pub fn listen(&mut self) -> io::Result<()> {
        for (signal, meaning) in SIGNALS {
            let flag = Arc::new(AtomicBool::new(false));
            signal_hook::flag::register(signal, flag.clone())?;
            signal_hook::low_level::pipe::register(signal, self.bell.try_clone()?)?;
            self.signals.push((flag, meaning));
        }
        Ok(())
    }

    /// Returns when something has happened, or at the deadline.
    pub fn wait(&mut self, deadline: Option<Instant>) -> Vec<TerminalEvent> {
        let timeout = deadline.and_then(|deadline| {
            Timespec::try_from(deadline.saturating_duration_since(Instant::now())).ok()
        });
        let stdin = rustix::stdio::stdin();
        let mut watched = [
            PollFd::new(&stdin, PollFlags::IN),
            PollFd::new(&self.ear, PollFlags::IN),
        ];
        // An interrupted wait is only a short one.
        let _ = poll(&mut watched, timeout.as_ref());
        let ([has_keys, was_rung], mut bytes, mut events) = (
            watched.map(|fd| !fd.revents().is_empty()),
            [0; 1024],
            Vec::new(),
        );
        if was_rung && self.ear.read(&mut bytes).is_ok() {
            events.extend(
                self.signals
                    .iter()
                    .filter(|(flag, _)| flag.swap(false, Ordering::SeqCst))
                    .map(|(_, meaning)| meaning()),
            );
            events.extend(self.sent.try_iter());
            events.dedup();
        }
        match has_keys.then(|| rustix::io::read(stdin, &mut bytes)) {
            None | Some(Err(Errno::INTR | Errno::AGAIN)) => {}
            // A terminal that is not our controlling one goes away without a signal.
            Some(Ok(0) | Err(_)) => events.push(TerminalEvent::Quit),
            Some(Ok(count)) => self.decoder.feed(&bytes[..count], &mut events),
        }
        events
    }
}
