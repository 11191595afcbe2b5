//! The terminal: setting it up, its keys, and a canvas that writes only what changed.

mod canvas;
#[cfg(not(unix))]
mod console;
mod depth;
mod events;
#[cfg(unix)]
mod inbox;
#[cfg(unix)]
mod keys;
mod output;
mod terminal;

pub use canvas::{Canvas, Cell, Rect, Style};
#[cfg(not(unix))]
pub use console::{Inbox, Waker};
pub use depth::{Depth, locale_is_utf8};
pub use events::{Event, Keystroke};
#[cfg(unix)]
pub use inbox::{Inbox, Waker};
pub use output::Output;
pub use terminal::Terminal;
