//! Events where there is no Unix terminal: crossterm reads them, on a thread of its own.
//!
//! This is called just as `inbox` is on Unix: `new`, then `listen` once, then `wait` in a loop.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use crossterm::event::{self as console, KeyEvent, KeyEventKind, KeyModifiers};

use super::{Key, KeyCode, Keystroke, TerminalEvent};
use crate::engine::Stroke;

/// So that a flood of events cannot hold up drawing.
const MOST_EVENTS_AT_ONCE: usize = 65;

/// For other threads to send events with.
#[derive(Clone)]
pub struct Waker {
    events: Sender<TerminalEvent>,
}

impl Waker {
    pub fn send(&self, event: TerminalEvent) {
        let _ = self.events.send(event);
    }
}

pub struct Inbox {
    sent: Receiver<TerminalEvent>,
    /// For the thread that reads the console.
    waker: Waker,
}

impl Inbox {
    pub fn new() -> io::Result<(Self, Waker)> {
        let (events, sent) = mpsc::channel();
        let waker = Waker { events };
        let inbox = Self {
            sent,
            waker: waker.clone(),
        };
        Ok((inbox, waker))
    }

    /// From now on the console is read.
    pub fn listen(&mut self) -> io::Result<()> {
        let waker = self.waker.clone();
        std::thread::spawn(move || {
            while let Ok(event) = console::read() {
                if let Some(event) = translate(event) {
                    waker.send(event);
                }
            }
            waker.send(TerminalEvent::Quit);
        });
        Ok(())
    }

    /// Returns when something has happened, or at the deadline.
    pub fn wait(&mut self, deadline: Option<Instant>) -> Vec<TerminalEvent> {
        let first = match deadline {
            Some(deadline) => {
                let left = deadline.saturating_duration_since(Instant::now());
                self.sent.recv_timeout(left).ok()
            }
            None => self.sent.recv().ok(),
        };
        let mut events = Vec::from_iter(first);
        events.extend(self.sent.try_iter().take(MOST_EVENTS_AT_ONCE - 1));
        events
    }
}

fn translate(event: console::Event) -> Option<TerminalEvent> {
    match event {
        console::Event::Key(key) => translate_key(key),
        console::Event::Resize(..) => Some(TerminalEvent::Redraw),
        console::Event::FocusLost => Some(TerminalEvent::FocusLost),
        _ => None,
    }
}

fn translate_key(key: KeyEvent) -> Option<TerminalEvent> {
    let text = key.code.as_char();
    let code = match text {
        Some(character) => KeyCode::typing(character),
        // crossterm's names for keys are among the spellings that settings may use.
        None => Key::parse(&key.code.to_string()).ok()?.code,
    };
    let stroke = match key.kind {
        KeyEventKind::Press | KeyEventKind::Repeat => Stroke::Press,
        KeyEventKind::Release => Stroke::Release,
    };
    let is_held = |modifier| key.modifiers.contains(modifier);
    let keystroke = Keystroke {
        key: Key::new(code, is_held(KeyModifiers::SHIFT)),
        stroke,
        text,
    };
    // Ctrl with Alt is how Windows reports AltGr.
    if is_held(KeyModifiers::CONTROL) && !is_held(KeyModifiers::ALT) {
        TerminalEvent::with_ctrl(keystroke)
    } else {
        Some(TerminalEvent::Key(keystroke))
    }
}
