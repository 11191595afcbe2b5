//! Finding scripts, without running any.
//!
//! A [`Catalog`] knows which scripts there are, built in or on disk. A [`Bundle`] is the fixed set
//! that one game, theme or scene takes from it, and its [`Provenance`] says whose they were. A
//! [`Watcher`] says when to look again.

mod built_in;
mod bundle;
mod catalog;
mod kind;
mod listing;
mod provenance;
mod references;
#[cfg(test)]
mod tests;
mod watch;

pub use built_in::{BUILT_IN_MARK, is_of_first_release};
pub use bundle::{Bundle, Source};
pub use catalog::Catalog;
pub use kind::{Kind, is_script, library_key, tidy_id};
pub use provenance::Provenance;
pub use watch::{Watched, Watcher};
