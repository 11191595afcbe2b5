//! Games, their tapes, matches and replays. Nothing here draws, or knows where files are kept.
//!
//! A [`Plan`] picks what to play. A [`Game`] takes [`Input`]s and steps, and writes the inputs on
//! its tape; a [`View`] shows how it stands, and an [`EventReader`] what has happened. A [`Match`]
//! is games side by side with a referee. A [`Replay`] stores one, and a [`Playback`] plays it
//! again.

mod cases;
mod checksum;
mod events;
mod flow;
mod game;
mod hints;
mod log;
mod matches;
mod metronome;
mod placement;
mod placings;
mod plan;
mod playback;
mod position;
mod ration;
mod referee;
mod reload;
mod replay;
mod scripts;
mod stopwatch;
mod tape;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod timeline;
mod view;

pub use checksum::Checksum;
pub use events::EventReader;
pub use game::Game;
pub use hints::Candidate;
pub use log::Ruling;
pub use matches::{Entrant, Match};
pub use metronome::{FRAME_TIME, Metronome};
pub use placement::Placement;
pub use placings::Placing;
pub use plan::{DEFAULT_RULES, Plan, fresh_seed};
pub use playback::Playback;
pub use position::GamePosition;
pub use ration::Ration;
#[cfg(feature = "internals")]
pub use replay::seal;
pub use replay::{Bookmark, MAX_SEQUELS_SIZE, Replay, Sequel};
pub use stopwatch::LONGEST_KEY_DELAY;
pub use tape::{Click, Entry, Input, MAX_FRAMES, SeatRuling, StyledGarbage, Told};
pub use timeline::Timeline;
pub use view::{MatchView, View};
