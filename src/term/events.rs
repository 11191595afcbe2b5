//! Keys, resizes, signals and word from other threads, as one stream.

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
    /// What a key means, if anything. With Ctrl, only a few letters do.
    pub(super) fn of_key(
        key: Key,
        stroke: Stroke,
        text: Option<char>,
        has_ctrl: bool,
    ) -> Option<Self> {
        match key.code {
            KeyCode::Char(letter) if has_ctrl && stroke != Stroke::Release => match letter {
                'c' => Some(Self::Quit),
                'z' => Some(Self::Suspend),
                'l' => Some(Self::Redraw),
                _ => None,
            },
            _ => Some(Self::Key(Keystroke { key, stroke, text })),
        }
    }
}
