//! The messages of the Tetris Bot Protocol, with its randomizer extension.

use serde::{Deserialize, Serialize};

use super::search::{Placement, Position};
use crate::engine::rotation::SRS;
use crate::engine::{Offset, Rules, Spin};

const WIDTH: usize = 10;
const ROWS: usize = 40;
const ORIENTATIONS: [&str; 4] = ["north", "east", "south", "west"];

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    Rules {
        #[serde(default)]
        randomizer: Option<String>,
    },
    Start(Start),
    Stop,
    Suggest,
    Play {
        r#move: Move,
    },
    NewPiece {
        piece: char,
    },
    Quit,

    Info {
        #[serde(default)]
        name: String,
        #[serde(default)]
        version: String,
        #[serde(default)]
        author: String,
        #[serde(default)]
        features: Vec<String>,
    },
    Ready,
    Error {
        #[serde(default)]
        reason: String,
    },
    Suggestion {
        moves: Vec<Move>,
    },

    #[serde(other)]
    Unknown,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Start {
    hold: Option<char>,
    queue: Vec<char>,
    #[serde(default)]
    combo: u32,
    #[serde(default)]
    back_to_back: bool,
    /// The bottom row first.
    board: Vec<Vec<Option<char>>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    randomizer: Option<serde_json::Value>,
}

impl Start {
    pub fn new(position: &Position, randomizer: serde_json::Value) -> Self {
        let row = |y| {
            (0..WIDTH)
                .map(|x| {
                    position
                        .rows
                        .get(y)
                        .is_some_and(|row| row >> x & 1 == 1)
                        .then_some('G')
                })
                .collect()
        };
        Self {
            hold: position.held.map(char::from),
            queue: position.queue.iter().copied().map(char::from).collect(),
            combo: position.combo,
            back_to_back: position.streak,
            board: (0..ROWS).map(row).collect(),
            randomizer: Some(randomizer),
        }
    }

    pub fn position(&self) -> Position {
        let bits = |row: &Vec<Option<char>>| {
            row.iter()
                .zip(0..WIDTH)
                .map(|(cell, x)| u32::from(cell.is_some()) << x)
                .sum()
        };
        let mut rows: Vec<u32> = self.board.iter().take(ROWS).map(bits).collect();
        rows.truncate(rows.iter().rposition(|&row| row != 0).map_or(0, |y| y + 1));
        let queue = self
            .queue
            .iter()
            .take(32)
            .map(|&piece| piece as u8)
            .collect();
        Position {
            rows,
            queue,
            held: self.hold.map(|piece| piece as u8),
            combo: self.combo,
            streak: self.back_to_back,
            waiting: 0,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Move {
    location: Location,
    #[serde(default)]
    spin: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Location {
    r#type: char,
    orientation: String,
    x: i16,
    y: i16,
}

/// The protocol turns every piece about a block of its own, even I and O.
fn cells(letter: u8, facing: usize, (x, y): Offset) -> Option<Vec<Offset>> {
    let north = SRS.standard_pieces().get(letter)?.shapes[0];
    let mut cells: Vec<_> = north
        .cells()
        .map(|cell| (0..facing).fold(cell, |(x, y), _| (y, -x)))
        .map(|(dx, dy)| (x + dx, y + dy))
        .collect();
    cells.sort_unstable();
    Some(cells)
}

impl Move {
    pub fn placement(&self) -> Option<Placement> {
        let Location {
            r#type,
            orientation,
            x,
            y,
        } = &self.location;
        let (letter, facing) = (
            u8::try_from(*r#type).ok()?,
            ORIENTATIONS.iter().position(|name| name == orientation)?,
        );
        let spin = [Spin::Mini, Spin::Full]
            .into_iter()
            .find(|spin| spin.name() == self.spin)
            .unwrap_or_default();
        Some(Placement {
            letter,
            cells: cells(letter, facing, ((*x).into(), (*y).into()))?,
            spin,
        })
    }

    pub fn of(placement: &Placement) -> Option<Self> {
        let mut tries =
            (0..4).flat_map(|facing| placement.cells.iter().map(move |&centre| (facing, centre)));
        let (facing, (x, y)) = tries.find(|&(facing, centre)| {
            cells(placement.letter, facing, centre).as_ref() == Some(&placement.cells)
        })?;
        let location = Location {
            r#type: placement.letter.into(),
            orientation: ORIENTATIONS[facing].into(),
            x: x as i16,
            y: y as i16,
        };
        Some(Self {
            location,
            spin: placement.spin.name().into(),
        })
    }
}

/// Whether these are the rules that the protocol takes for granted.
pub fn suits(rules: &Rules) -> bool {
    let is_standard = *rules.pieces == SRS.standard_pieces();
    is_standard
        && (rules.width, rules.height) == (WIDTH, 20)
        && rules.hold
        && rules.turns
        && rules.previews > 0
}
