//! Replays as version 1.0 stored them. **These types are frozen.**
//!
//! Its files hold them in postcard, which goes by position, and programs hold them in formats that
//! go by name, so no field or variant may be added, moved or renamed. `read` turns them into
//! today's types, and `write` goes the other way as far as it can.

mod read;
mod write;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::damaged;
use crate::error::Result;

pub fn decode(body: &[u8]) -> Result<super::Replay> {
    let stored: Replay = postcard::from_bytes(body).map_err(|_| damaged())?;
    Ok(stored.into())
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Replay {
    pub setup: Setup,
    seats: Vec<Seat>,
    log: Vec<Ruling>,
    checksum: Checksum,
    is_practice: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Setup {
    pub bundle: Bundle,
    mode: String,
    rules: String,
    seed: u64,
    options: Choices,
    pieces: String,
    board: Option<Vec<String>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Bundle(pub BTreeMap<String, Source>);

#[derive(Clone, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    pub text: String,
}

type Choices = BTreeMap<String, Choice>;

#[derive(Clone, Serialize, Deserialize)]
enum Choice {
    Number(i64),
    Flag(bool),
    Word(String),
}

#[derive(Clone, Serialize, Deserialize)]
struct Seat {
    name: String,
    options: Choices,
    /// Each input, after the frames since the one before it.
    tape: Vec<(u32, Input)>,
    frames: u32,
}

#[derive(Clone, Serialize, Deserialize)]
enum Input {
    Key(Action, Stroke),
    GiveUp,
    Word(Word),
    Reload(Bundle),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Action {
    Left,
    Right,
    Down,
    Drop,
    Cw,
    Ccw,
    Flip,
    Hold,
    SlideLeft,
    SlideRight,
    Special1,
    Special2,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Stroke {
    Press,
    Repeat,
    Release,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Word {
    Garbage(u32),
    Cancel(u32),
    RoundOver { won: bool },
    NextRound,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Ruling {
    Garbage { to: usize, rows: u32 },
    Cancel { to: usize, rows: u32 },
    RoundOver { winner: Option<usize> },
    NextRound,
    MatchOver { winner: Option<usize> },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Checksum([u8; 8]);
