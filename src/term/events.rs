//! Keys, resizes and signals, as one stream.

use std::sync::atomic::Ordering;
use std::sync::mpsc::Sender;

use crossterm::event::{self as ct, KeyEventKind, KeyEventState, KeyModifiers};

use super::terminal::REPORTS_RELEASES;
use crate::engine::Stroke;
use crate::error::Result;
use crate::store::{Key, KeyCode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keystroke {
    pub key: Key,
    /// Where releases are not reported, a held key sends presses.
    pub stroke: Stroke,
    /// What the key types.
    pub text: Option<char>,
}

#[derive(Debug)]
pub enum Event {
    Key(Keystroke),
    /// The size has changed, or the screen may hold something else.
    Redraw,
    FocusLost,
    Suspend,
    Resumed,
    Quit,
    FilesChanged(Result<()>),
    /// Another thread has something for a screen.
    Wake,
}

/// Turns signals, and the loss of the terminal, into events.
pub fn catch_signals(events: &Sender<Event>) {
    #[cfg(unix)]
    unix::listen(events.clone());
    #[cfg(not(unix))]
    let _ = events;
}

/// crossterm blocks on half an escape sequence and spins after a hang-up,
/// so keys are read on a thread of their own, and the end is seen on another.
pub fn read_keys(events: &Sender<Event>) {
    let events = events.clone();
    std::thread::spawn(move || {
        while let Ok(event) = ct::read() {
            if translate(event).is_some_and(|event| events.send(event).is_err()) {
                return;
            }
        }
        let _ = events.send(Event::Quit);
    });
}

fn translate(event: ct::Event) -> Option<Event> {
    match event {
        ct::Event::Key(key) => translate_key(key),
        ct::Event::Resize(..) => Some(Event::Redraw),
        ct::Event::FocusLost => Some(Event::FocusLost),
        _ => None,
    }
}

fn translate_key(event: ct::KeyEvent) -> Option<Event> {
    let stroke = match event.kind {
        KeyEventKind::Press => Stroke::Press,
        KeyEventKind::Repeat => Stroke::Repeat,
        KeyEventKind::Release => Stroke::Release,
    };
    if stroke != Stroke::Press {
        REPORTS_RELEASES.store(true, Ordering::Relaxed);
    }
    let code = key_code(event.code)?;
    // Ctrl with Alt is how Windows reports AltGr.
    let has_ctrl = event.modifiers.contains(KeyModifiers::CONTROL) && !event.modifiers.contains(KeyModifiers::ALT);
    match code {
        KeyCode::Char(letter) if has_ctrl && stroke != Stroke::Release => match letter {
            'c' => Some(Event::Quit),
            'z' => Some(Event::Suspend),
            'l' => Some(Event::Redraw),
            'h' => translate_key(ct::KeyCode::Backspace.into()),
            'j' => translate_key(ct::KeyCode::Enter.into()),
            _ => None,
        },
        _ => {
            let shift = event.modifiers.contains(KeyModifiers::SHIFT) || event.code == ct::KeyCode::BackTab;
            let has_caps = event.state.contains(KeyEventState::CAPS_LOCK);
            let text = event.code.as_char().map(|c| if has_caps { c.to_uppercase().next().unwrap_or(c) } else { c });
            Some(Event::Key(Keystroke { key: Key::new(code, shift), stroke, text }))
        }
    }
}

fn key_code(code: ct::KeyCode) -> Option<KeyCode> {
    Some(match code {
        ct::KeyCode::Char(c) if !c.is_control() => KeyCode::typing(c),
        ct::KeyCode::F(number @ 1..=24) => KeyCode::Function(number),
        ct::KeyCode::Left => KeyCode::Left,
        ct::KeyCode::Right => KeyCode::Right,
        ct::KeyCode::Up => KeyCode::Up,
        ct::KeyCode::Down => KeyCode::Down,
        ct::KeyCode::Enter => KeyCode::Enter,
        ct::KeyCode::Esc => KeyCode::Esc,
        ct::KeyCode::Tab | ct::KeyCode::BackTab => KeyCode::Tab,
        ct::KeyCode::Backspace => KeyCode::Backspace,
        ct::KeyCode::Delete => KeyCode::Delete,
        ct::KeyCode::Insert => KeyCode::Insert,
        ct::KeyCode::Home => KeyCode::Home,
        ct::KeyCode::End => KeyCode::End,
        ct::KeyCode::PageUp => KeyCode::PageUp,
        ct::KeyCode::PageDown => KeyCode::PageDown,
        _ => return None,
    })
}

#[cfg(unix)]
mod unix {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;

    use super::{Event, Sender};

    pub fn listen(events: Sender<Event>) {
        if let Ok(mut signals) = Signals::new([SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGCONT, SIGXFSZ]) {
            let events = events.clone();
            std::thread::spawn(move || {
                // Caught, SIGXFSZ becomes an ordinary failed write.
                for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
                    let _ = events.send(if signal == SIGCONT { Event::Resumed } else { Event::Quit });
                }
            });
        }
        // A terminal that is not our controlling one goes away without a signal.
        std::thread::spawn(move || {
            let stdin = std::io::stdin();
            while poll(&mut [PollFd::new(&stdin, PollFlags::empty())], None) == Err(rustix::io::Errno::INTR) {}
            let _ = events.send(Event::Quit);
        });
    }
}
