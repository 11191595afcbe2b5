//! Events where there is no Unix terminal: crossterm reads them, on a thread of its own.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use crossterm::event::{self as ct, KeyEventKind, KeyModifiers};

use super::events::TerminalEvent;
use super::{Key, KeyCode};
use crate::engine::Stroke;

#[derive(Clone)]
pub struct Waker(Sender<TerminalEvent>);

impl Waker {
    pub fn send(&self, event: TerminalEvent) {
        let _ = self.0.send(event);
    }
}

pub struct Inbox(Receiver<TerminalEvent>, Waker);

impl Inbox {
    pub fn new() -> io::Result<(Self, Waker)> {
        let (sender, receiver) = mpsc::channel();
        Ok((Self(receiver, Waker(sender.clone())), Waker(sender)))
    }

    pub fn listen(&mut self) -> io::Result<()> {
        let waker = self.1.clone();
        std::thread::spawn(move || {
            std::iter::from_fn(|| ct::read().ok())
                .filter_map(translate)
                .chain([TerminalEvent::Quit])
                .for_each(|event| waker.send(event));
        });
        Ok(())
    }

    pub fn wait(&mut self, deadline: Option<Instant>) -> Vec<TerminalEvent> {
        let first = match deadline {
            Some(deadline) => self
                .0
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
                .ok(),
            None => self.0.recv().ok(),
        };
        first
            .into_iter()
            .chain(self.0.try_iter().take(64))
            .collect()
    }
}

fn translate(event: ct::Event) -> Option<TerminalEvent> {
    let key = match event {
        ct::Event::Key(key) => key,
        ct::Event::Resize(..) => return Some(TerminalEvent::Redraw),
        ct::Event::FocusLost => return Some(TerminalEvent::FocusLost),
        _ => return None,
    };
    let stroke = if key.kind == KeyEventKind::Release {
        Stroke::Release
    } else {
        Stroke::Press
    };
    // crossterm's names for keys are among the spellings that settings may use.
    let code = key
        .code
        .as_char()
        .map(KeyCode::typing)
        .or_else(|| Some(Key::parse(&key.code.to_string()).ok()?.code))?;
    // Ctrl with Alt is how Windows reports AltGr.
    let has_ctrl =
        key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
    TerminalEvent::of_key(
        Key::new(code, key.modifiers.contains(KeyModifiers::SHIFT)),
        stroke,
        key.code.as_char(),
        has_ctrl,
    )
}
