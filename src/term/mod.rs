//! The terminal: setting it up, its keys, and a canvas that writes only what changed.

mod canvas;
mod color;
#[cfg(not(unix))]
mod console;
#[cfg(unix)]
mod decoder;
mod depth;
mod events;
#[cfg(unix)]
mod inbox;
mod key;
mod output;
mod terminal;

pub use canvas::{Canvas, CanvasCell, Rect, Style};
pub use color::Color;
#[cfg(not(unix))]
pub use console::{Inbox, Waker};
pub use depth::{ColorChoice, Depth, locale_is_utf8};
pub use events::{Keystroke, TerminalEvent};
#[cfg(unix)]
pub use inbox::{Inbox, Waker};
pub use key::{Key, KeyCode};
pub use output::Output;
pub use terminal::Terminal;
