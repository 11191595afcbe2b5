//! Games, their tapes, matches and replays.

mod checksum;
mod flow;
mod game;
mod matches;
mod plan;
mod playback;
mod referee;
mod replay;
mod tape;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

pub use checksum::Checksum;
pub use game::Game;
pub use matches::Match;
pub use plan::{DEFAULT_RULES, Plan, Setup, fresh_seed};
pub use playback::Playback;
pub use referee::Ruling;
pub use replay::Replay;
pub use tape::{Entry, Input, MAX_FRAMES, Word};
