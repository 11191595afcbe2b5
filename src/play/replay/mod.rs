//! Stored games.
//!
//! [`Replay`] is the form in memory, and is free to change. What is stored has types of its own:
//! `layout1` is what version 1.0 wrote, `layout2` is what is written now, and `envelope` is the
//! file around either. A game in progress appends a `sequel` to its file now and then. `serde_form`
//! is what programs get when they serialise a [`Replay`] themselves. docs/compatibility.md walks
//! through adding a field or an input.

mod envelope;
mod layout1;
mod layout2;
mod sequel;
mod serde_form;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use envelope::MAX_SEQUELS_SIZE;
#[cfg(feature = "internals")]
pub use envelope::seal;
use envelope::{Layout, MAX_FILE_SIZE};
pub use sequel::{Bookmark, Sequel};

use super::checksum::Checksum;
use super::game::Game;
use super::log::Ruling;
use super::matches::{Entrant, Match};
use super::playback::Playback;
use super::tape::{Entry, Input, MAX_FRAMES};
use crate::error::{Error, ErrorKind, Result};
use crate::script::options::Choices;
use crate::script::{MAX_PLAYERS, Setup};
use crate::text;

const THIS_RELEASE: &str = env!("CARGO_PKG_VERSION");
const LONGEST_NAME: usize = 16;

/// One player's part of a replay.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RecordedSeat {
    pub name: String,
    pub options: Choices,
    pub tape: Vec<Entry>,
    /// The steps that the game had taken, counting one in which it ended.
    pub frames: u32,
}

/// A stored game or match: its scripts, options, seed and tapes.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub(crate) setup: Setup,
    pub(crate) seats: Vec<RecordedSeat>,
    pub(crate) log: Vec<Ruling>,
    /// Absent if a script failed: the replay then stops before that frame, and nobody knows how the
    /// game stood there without playing it again.
    pub(crate) checksum: Option<Checksum>,
    /// The game cannot set a record.
    pub(crate) is_practice: bool,
    /// The version of Moonstack that stored it.
    pub(crate) release: String,
}

impl Replay {
    /// A game whose script has failed is recorded up to the start of that frame.
    pub(crate) fn of(played: &Match, is_practice: bool) -> Self {
        let seats = played.games.iter().zip(&played.names);
        Self {
            setup: played.games[0].setup.clone(),
            seats: seats.map(RecordedSeat::of).collect(),
            log: played.log.rulings.clone(),
            checksum: (!played.has_failed_game()).then(|| played.checksum()),
            is_practice,
            release: THIS_RELEASE.into(),
        }
    }

    /// Reads a replay file.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged or too large, or was made by a newer version.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let in_file = |error: Error| error.within(path.display());
        let bytes = text::read_limited(path, MAX_FILE_SIZE)
            .map_err(Error::new)
            .map_err(in_file)?;
        Self::from_bytes(&bytes).map_err(in_file)
    }

    /// The id of the mode that was played.
    pub fn mode(&self) -> &str {
        &self.setup.mode
    }

    /// The id of the rule set that it was played under.
    pub fn rules(&self) -> &str {
        &self.setup.rules
    }

    /// Plays the tapes to their end, and returns each seat's game.
    ///
    /// # Errors
    /// If a script fails, or the games do not come out as they did when they were stored.
    pub fn play(&self) -> Result<Vec<Game>> {
        self.check()?;
        Ok(Playback::verified(self.clone())?.played.games)
    }

    pub(crate) fn entrants(&self) -> Vec<Entrant> {
        let entrant = |seat: &RecordedSeat| Entrant {
            name: seat.name.clone(),
            setup: Setup {
                options: seat.options.clone(),
                ..self.setup.clone()
            },
        };
        self.seats.iter().map(entrant).collect()
    }

    /// The contents of a file. What could not be read again is an error.
    pub(crate) fn to_bytes(&self) -> Result<Vec<u8>> {
        envelope::seal(
            Layout::Second as u8,
            self.setup.engine.number(),
            &layout2::encode(self)?,
        )
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let opened = envelope::open(bytes)?;
        let mut replay = match opened.layout {
            Layout::First => layout1::decode(&opened.body)?,
            Layout::Second => layout2::decode(&opened.body)?,
        };
        for sequel in opened.sequels {
            replay.extend(layout2::decode_sequel(sequel)?)?;
        }
        if replay.setup.engine != opened.engine {
            return Err(damaged());
        }
        replay.check().map_err(|error| replay.explain(error))?;
        for seat in &mut replay.seats {
            seat.name = text::printable(&seat.name, LONGEST_NAME);
        }
        Ok(replay)
    }

    /// Says why this does not play. A later release's scripts can use what this one lacks, and that
    /// is no damage.
    pub(super) fn explain(&self, error: Error) -> Error {
        match error.kind() {
            ErrorKind::Slow => error,
            _ if self.is_from_later_release() => newer(),
            // The request that was wrong is the file's.
            ErrorKind::Usage => Error::damaged(error),
            _ => error,
        }
    }

    pub(crate) fn is_from_later_release(&self) -> bool {
        release_order(&self.release) > release_order(THIS_RELEASE)
    }

    fn check(&self) -> Result<()> {
        self.setup.bundle.check_size()?;
        for entry in self.seats.iter().flat_map(|seat| &seat.tape) {
            if let Input::Reload(bundle) = &entry.input {
                bundle.check_size()?;
            }
        }
        let has_seats = (1..=MAX_PLAYERS).contains(&self.seats.len());
        if has_seats && self.seats.iter().all(RecordedSeat::ends_in_time) {
            Ok(())
        } else {
            Err(damaged())
        }
    }
}

impl RecordedSeat {
    fn of((game, name): (&Game, &String)) -> Self {
        let mut seat = Self {
            name: name.clone(),
            options: game.setup.options.clone(),
            tape: game.tape.clone(),
            frames: game.steps(),
        };
        if game.fault().is_some() {
            seat.frames = game.frame();
            seat.tape.retain(|entry| entry.frame < seat.frames);
        }
        seat
    }

    fn ends_in_time(&self) -> bool {
        let last_input = self.tape.last().map_or(0, |entry| entry.frame);
        last_input <= self.frames && self.frames <= MAX_FRAMES
    }
}

/// "1.10.2" as numbers, so that it comes after "1.9.0".
fn release_order(release: &str) -> Vec<u32> {
    release
        .split(['.', '-', '+'])
        .map_while(|part| part.parse().ok())
        .collect()
}

/// The frames from each entry to the one before it. Gaps are smaller than frames, and cannot run
/// backwards.
fn gaps_of<'a>(tape: impl IntoIterator<Item = &'a Entry>) -> Vec<u32> {
    let mut gaps = Vec::new();
    let mut before = 0;
    for entry in tape {
        gaps.push(entry.frame - before);
        before = entry.frame;
    }
    gaps
}

fn damaged() -> Error {
    Error::damaged("this replay is cut short or damaged")
}

fn too_large() -> Error {
    Error::new("this game is too large to store")
}

fn newer() -> Error {
    Error::newer("this replay was made by a newer version of Moonstack; update to watch it")
}
