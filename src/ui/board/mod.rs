//! Drawing a game: its well, the panels beside it, and the effects over it.

mod effects;
mod layout;
mod panels;
mod well;

pub use effects::Effects;
pub use layout::{Layout, Table};
pub use well::BoardView;
