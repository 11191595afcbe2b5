//! What themes and scenes both draw with.
//!
//! A script draws by calling methods of `screen`. That only lists marks on a `sheet`, in `paint`s
//! that a theme has yet to turn into colours. The interface takes the marks and shows them.

mod marks;
pub mod paint;
pub mod part;
pub mod picture;
pub mod screen;
pub mod sheet;
