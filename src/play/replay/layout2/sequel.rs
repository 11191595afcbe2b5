//! A sequel in layout 2: one JSON object, which grows by the same rules as a whole replay's.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::changes::ReloadedSize;
use super::tape::{ScriptsSoFar, StoredTape};
use super::{StoredRuling, is_default, unreadable};
use crate::error::{Error, Result};
use crate::play::Checksum;
use crate::play::replay::sequel::{SeatSequel, Sequel};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredSequel {
    seats: Vec<StoredSeatSequel>,
    #[serde(default, skip_serializing_if = "is_default")]
    log: Vec<StoredRuling>,
    checksum: [u8; 8],
    #[serde(default, skip_serializing_if = "is_default")]
    practice: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredSeatSequel {
    frames: u32,
    /// Its first gap counts from the start of the game.
    tape: StoredTape,
}

pub fn encode_sequel(sequel: &Sequel) -> Result<Vec<u8>> {
    let mut seats = Vec::new();
    for seat in &sequel.seats {
        seats.push(StoredSeatSequel {
            frames: seat.frames,
            tape: StoredTape::of(&seat.tape, no_scripts(&mut ReloadedSize::full()))?,
        });
    }
    let stored = StoredSequel {
        seats,
        log: sequel.log.iter().map(StoredRuling::of).collect(),
        checksum: sequel.checksum.0,
        practice: sequel.is_practice,
    };
    serde_json::to_vec(&stored).map_err(Error::new)
}

pub fn decode_sequel(contents: &[u8]) -> Result<Sequel> {
    let stored: StoredSequel = serde_json::from_slice(contents).map_err(unreadable)?;
    let mut seats = Vec::new();
    for seat in stored.seats {
        seats.push(SeatSequel {
            frames: seat.frames,
            tape: seat.tape.read(no_scripts(&mut ReloadedSize::full()))?,
        });
    }
    Ok(Sequel {
        seats,
        log: stored.log.into_iter().map(StoredRuling::read).collect(),
        checksum: Checksum(stored.checksum),
        is_practice: stored.practice,
    })
}

/// A sequel holds no reload.
fn no_scripts(size: &mut ReloadedSize) -> ScriptsSoFar<'_> {
    ScriptsSoFar {
        bundle: Arc::default(),
        size,
    }
}
