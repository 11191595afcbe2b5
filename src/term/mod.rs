//! The terminal: setting it up, its keys, and a canvas that writes only what changed.
//!
//! `ui` opens the [`Terminal`] and has the [`Inbox`] listen. Then it goes round: wait on the inbox
//! for [`TerminalEvent`]s, draw on a [`Canvas`], and write the bytes that [`Output`] makes of it.

mod canvas;
mod cell;
mod color;
#[cfg(unix)]
mod decoder;
mod depth;
mod events;
#[cfg(unix)]
mod inbox;
mod key;
mod keyboards;
mod output;
mod palette;
mod rect;
mod stderr;
mod stop;
mod terminal;
#[cfg(any(windows, test))]
mod windows;

pub use canvas::Canvas;
pub use cell::{CanvasCell, Style};
pub use color::Color;
#[cfg(all(unix, feature = "internals"))]
pub use decoder::Decoder;
pub use depth::{ColorChoice, Depth, locale_is_utf8};
pub use events::{Keystroke, Mouse, TerminalEvent};
#[cfg(unix)]
pub use inbox::{Inbox, Waker};
pub use key::{Key, KeyCode};
pub use output::Output;
pub use rect::Rect;
pub use stderr::silence_stderr;
pub use stop::StopSignal;
pub use terminal::Terminal;
#[cfg(windows)]
pub use windows::{Inbox, Waker};
