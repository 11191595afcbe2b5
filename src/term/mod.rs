//! The terminal: setting it up, its keys, and a canvas that writes only what changed.

mod canvas;
mod depth;
mod events;
mod output;
mod terminal;

pub use canvas::{Canvas, Cell, Rect, Style};
pub use depth::{Depth, locale_is_utf8};
pub use events::{Event, Keystroke, catch_signals, read_keys};
pub use output::Output;
pub use terminal::Terminal;
