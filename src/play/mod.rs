//! Games, their tapes, matches and replays.

mod checksum;
mod flow;
mod game;
mod matches;
mod metronome;
mod placement;
mod plan;
pub use placement::Placement;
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
pub use metronome::{FRAME_TIME, Metronome};
pub use plan::{DEFAULT_RULES, Plan, fresh_seed};
pub use playback::Playback;
pub use referee::Ruling;
pub use replay::Replay;
#[cfg(feature = "internals")]
pub use replay::seal;
pub use tape::{Entry, Input, MAX_FRAMES, SeatRuling};
