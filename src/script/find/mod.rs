//! Finding scripts, without running any.
//!
//! A [`Catalog`] knows which scripts there are, built in or on disk. A [`Bundle`] is the fixed set
//! that one game, theme or scene takes from it. A [`Watcher`] says when to look again.

mod bundle;
mod catalog;
mod watch;

pub use bundle::{Bundle, library_key};
pub use catalog::{Catalog, Kind, Source, is_built_in, is_script, tidy_id};
pub use watch::Watcher;
