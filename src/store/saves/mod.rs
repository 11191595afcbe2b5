//! Games in progress, on disk.
//!
//! Each has a [`SaveFile`], which only one copy of the program can `claim` at a time. While the
//! game is played, an [`Autosave`] holds that file and adds to it from another thread.

mod autosave;
mod claim;
mod file;
#[cfg(test)]
mod tests;

pub use autosave::Autosave;
pub use claim::{is_being_played, tidy_claims};
pub use file::SaveFile;
