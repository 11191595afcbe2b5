//! Keys, resizes, signals and word from other threads, as the one stream that an `Inbox` gives.

use super::{Key, KeyCode};
use crate::engine::Stroke;
use crate::error::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keystroke {
    pub key: Key,
    /// Where releases are not reported, a held key sends presses.
    pub stroke: Stroke,
    /// What the key types.
    pub text: Option<char>,
}

#[derive(Debug, PartialEq)]
pub enum TerminalEvent {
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

impl TerminalEvent {
    /// What a key means with Ctrl held, if anything. Of the characters, only a few letters do.
    pub(super) fn with_ctrl(keystroke: Keystroke) -> Option<Self> {
        if keystroke.stroke == Stroke::Release {
            return Some(Self::Key(keystroke));
        }
        match keystroke.key.code {
            KeyCode::Char('c') => Some(Self::Quit),
            KeyCode::Char('z') => Some(Self::Suspend),
            KeyCode::Char('l') => Some(Self::Redraw),
            KeyCode::Char(_) => None,
            _ => Some(Self::Key(keystroke)),
        }
    }
}
