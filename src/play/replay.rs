//! The replay file: `MOONSTACK`, a version, a hash of the rest, and a compressed [`Replay`].

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::checksum::Checksum;
use super::game::Game;
use super::matches::Match;
use super::plan::Setup;
use super::playback::Playback;
use super::referee::Ruling;
use super::tape::{Entry, MAX_FRAMES};
use crate::error::{Error, Result};
use crate::script::MAX_PLAYERS;
use crate::script::options::Choices;
use crate::text;

const MAGIC: &[u8] = b"MOONSTACK";
/// The layout of the file.
const FORMAT: u8 = 1;
/// The behaviour of the engine and the Lua API. A change that would make any tape play differently
/// raises this, and keeps the old behaviour for tapes that name the old number.
pub const ENGINE: u8 = 1;
const MAX_FILE_SIZE: usize = 8 << 20;
const MAX_UNPACKED_SIZE: usize = 24 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seat {
    pub name: String,
    pub options: Choices,
    #[serde(with = "gaps")]
    pub tape: Vec<Entry>,
    /// The steps that the game had taken, counting one in which it ended.
    pub frames: u32,
}

/// A stored game or match: its scripts, options, seed and tapes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub(crate) setup: Setup,
    pub(crate) seats: Vec<Seat>,
    pub(crate) log: Vec<Ruling>,
    pub(crate) checksum: Checksum,
    /// The game cannot set a record.
    pub(crate) is_practice: bool,
}

impl Replay {
    pub(crate) fn of(played: &Match, is_practice: bool) -> Self {
        let seat = |(game, name): (&Game, &String)| Seat {
            name: name.clone(),
            options: game.setup.options.clone(),
            tape: game.tape.clone(),
            frames: game.steps(),
        };
        Self {
            setup: played.games[0].setup.clone(),
            seats: played.games.iter().zip(&played.names).map(seat).collect(),
            log: played.log.rulings.clone(),
            checksum: played.checksum(),
            is_practice,
        }
    }

    /// Reads a replay file.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged or too large, or was made by a newer version.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let bytes = text::read_limited(path.as_ref(), MAX_FILE_SIZE).map_err(Error::new);
        bytes
            .and_then(|bytes| Self::from_bytes(&bytes))
            .map_err(|error| error.within(path.as_ref().display()))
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
        Ok(Playback::verified(self.clone())?.played.games)
    }

    /// Each seat's name and set-up.
    pub(crate) fn setups(&self) -> Vec<(String, Setup)> {
        self.seats
            .iter()
            .map(|seat| {
                (
                    seat.name.clone(),
                    Setup {
                        options: seat.options.clone(),
                        ..self.setup.clone()
                    },
                )
            })
            .collect()
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        seal(&postcard::to_stdvec(self).unwrap_or_default())
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let damaged = || Error::damaged("this replay is cut short or damaged");
        let rest = bytes
            .strip_prefix(MAGIC)
            .ok_or_else(|| Error::damaged("this is not a Moonstack replay"))?;
        let (&[format, engine], rest) = rest.split_first_chunk().ok_or_else(damaged)?;
        if Self::is_newer(bytes) {
            return Err(Error::newer(
                "this replay was made by a newer version of Moonstack; update to watch it",
            ));
        }
        let (hash, packed) = rest.split_first_chunk::<8>().ok_or_else(damaged)?;
        if format == 0 || engine == 0 || blake3::hash(packed).as_bytes()[..8] != *hash {
            return Err(damaged());
        }
        let body = miniz_oxide::inflate::decompress_to_vec_with_limit(packed, MAX_UNPACKED_SIZE)
            .map_err(|_| Error::damaged("this replay is damaged or too large"))?;
        let mut replay: Self = postcard::from_bytes(&body).map_err(|_| damaged())?;
        replay.setup.bundle.check_size()?;
        replay
            .seats
            .iter_mut()
            .for_each(|seat| seat.name = text::printable(&seat.name, 16));
        if replay.is_sound() {
            Ok(replay)
        } else {
            Err(damaged())
        }
    }

    pub(crate) fn is_newer(bytes: &[u8]) -> bool {
        matches!(bytes.strip_prefix(MAGIC), Some(&[format, engine, ..]) if format > FORMAT || engine > ENGINE)
    }

    fn is_sound(&self) -> bool {
        let ends_in_time = |seat: &Seat| {
            seat.frames <= MAX_FRAMES
                && seat
                    .tape
                    .last()
                    .is_none_or(|last| last.frame <= seat.frames)
        };
        (1..=MAX_PLAYERS).contains(&self.seats.len()) && self.seats.iter().all(ends_in_time)
    }
}

pub fn seal(body: &[u8]) -> Vec<u8> {
    let packed = miniz_oxide::deflate::compress_to_vec(body, 6);
    [
        MAGIC,
        &[FORMAT, ENGINE],
        &blake3::hash(&packed).as_bytes()[..8],
        &packed,
    ]
    .concat()
}

/// Stores the gap before each entry instead of its frame, which is smaller and cannot run backwards.
pub mod gaps {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::play::tape::{Entry, Input};

    pub fn serialize<S: Serializer>(tape: &[Entry], serializer: S) -> Result<S::Ok, S::Error> {
        let before = std::iter::once(0).chain(tape.iter().map(|entry| entry.frame));
        let gaps: Vec<_> = tape
            .iter()
            .zip(before)
            .map(|(entry, before)| (entry.frame - before, &entry.input))
            .collect();
        gaps.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Entry>, D::Error> {
        let mut frame = 0u32;
        let entry = |(gap, input): (u32, Input)| {
            frame = frame.saturating_add(gap);
            Entry { frame, input }
        };
        Ok(Vec::deserialize(deserializer)?
            .into_iter()
            .map(entry)
            .collect())
    }
}
