//! What is kept on disk: settings, records, replays and saved games.
//!
//! [`Paths`] says where. A [`Home`] holds the settings and scripts of one run, and is the way to
//! the [`Records`] and the [`Memory`]. Replays and saved games are each in a [`ReplayFolder`],
//! and an [`Autosave`] keeps a game in progress there.

mod bindings;
mod config;
mod files;
mod first_start;
mod history;
mod home;
mod last_played;
mod leaderboard;
mod leftovers;
mod memory;
mod own_keys;
mod packs;
mod paths;
mod progress;
mod records;
mod replay_folder;
mod saves;
mod stored;
#[cfg(test)]
mod tests;

pub use bindings::{Bindings, Command, PRESETS};
pub use config::{Config, Handling, LONGEST_DELAY_MS, Player};
pub use files::write_atomically;
pub use first_start::{is_first_start, note_start};
pub use history::{Against, Ending, ExportFormat, GameKind, History, PastGame};
pub use home::Home;
pub use last_played::LastPlayed;
pub use leaderboard::{Leaderboard, Record, Span, today};
pub use leftovers::tidy_leftovers;
pub use memory::Memory;
pub use own_keys::OwnKeys;
pub use packs::{Installed, install_pack, uninstall_pack};
pub use paths::Paths;
pub use progress::Progress;
pub use records::Records;
pub use replay_folder::{ReplayFolder, Shelf};
pub use saves::{Autosave, SaveFile, is_being_played};
pub use stored::Stored;
#[cfg(feature = "internals")]
pub use stored::parse as parse_stored;
