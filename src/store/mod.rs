//! What is kept on disk: settings, records, replays and saved games.

mod bindings;
mod config;
mod files;
mod home;
mod memory;
mod paths;
mod records;
mod replay_folder;
#[cfg(test)]
mod tests;

pub use bindings::{Bindings, Command, PRESETS};
pub use config::Config;
#[cfg(feature = "internals")]
pub use files::parse as parse_stored;
pub use files::{Stored, write_atomically};
pub use home::Home;
pub use memory::Memory;
pub use paths::Paths;
pub use records::{Leaderboard, Record, Records, Span, today};
pub use replay_folder::ReplayFolder;
