//! The parts that screens are made of.
//!
//! A screen's `draw` usually calls `Painter::page` for a title and a row of [`Hint`]s, fills the
//! body with a list or with [`Field`]s, and puts a [`Dialog`] over it last. Its `key` hands what it
//! does not need to a [`Selection`], or to [`type_into`].

mod dialog;
mod fields;
mod figures;
mod hint;
mod page;
mod progress;
mod selection;
mod sketch;

pub use dialog::{Caption, Dialog, Reply};
pub use fields::{FORM_WIDTH, Field, TextField, cycled, paste_into, sideways, type_into};
pub use figures::{Figures, PLACINGS, who_wins};
pub use hint::{BACK, EXIT, Hint};
pub use page::{NEXT_PLAYER, title_for};
pub use progress::Progress;
pub use selection::Selection;
pub use sketch::Sketch;
