//! The messages of the Tetris Bot Protocol, with its randomizer extension.
//!
//! Each is a line of JSON. `outside` speaks the game's side and `serve` the bot's; both turn their
//! positions and targets into the protocol's here.

use std::io::{self, BufRead, Read, Write};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::position::{Position, Target};
use crate::engine::rotation::SRS;
use crate::engine::{FACINGS, GARBAGE, Offset, Rules, Spin};
use crate::play::Game;

/// In bytes.
pub const LONGEST_TBP_LINE: usize = 1 << 20;
/// The most pieces that are taken from a game.
pub const LONGEST_TBP_QUEUE: usize = 1 << 16;
const TBP_WIDTH: usize = 10;
const TBP_HEIGHT: usize = 20;
/// With the buffer.
const TBP_ROWS: usize = 40;
const TBP_ORIENTATIONS: [&str; FACINGS] = ["north", "east", "south", "west"];

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum TbpMessage {
    // From the game.
    Rules {
        #[serde(default)]
        randomizer: Option<String>,
    },
    Start(TbpPosition),
    Stop,
    Suggest,
    Play {
        r#move: TbpMove,
    },
    NewPiece {
        piece: char,
    },
    Quit,

    // From the bot.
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
        moves: Vec<TbpMove>,
    },

    #[serde(other)]
    Unknown,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct TbpPosition {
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

impl TbpMessage {
    /// An empty line is a message of no known type.
    pub fn parse(line: &[u8]) -> serde_json::Result<Self> {
        if line.trim_ascii().is_empty() {
            return Ok(Self::Unknown);
        }
        serde_json::from_slice(line)
    }

    pub fn write_to(&self, output: &mut impl Write) -> io::Result<()> {
        output.write_all(format!("{}\n", json!(self)).as_bytes())?;
        output.flush()
    }

    /// What a bot is told of this game before it starts.
    pub fn rules_of(game: &Game) -> Self {
        let randomizer = randomizer_of(game)["type"].as_str().map(String::from);
        Self::Rules { randomizer }
    }
}

/// A line, or as much of it as [`LONGEST_TBP_LINE`] allows. `None` at the end of the input.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    input
        .take(LONGEST_TBP_LINE as u64)
        .read_until(b'\n', &mut line)?;
    Ok((!line.is_empty()).then_some(line))
}

/// What is left in the bag, which a player can count too. Sorted, so that the order stays hidden.
fn randomizer_of(game: &Game) -> serde_json::Value {
    if !game.deals_from_bag() {
        return json!({ "type": "unknown" });
    }
    let engine = game.engine();
    let unseen = engine.queue.iter().skip(engine.rules.previews);
    let mut bag: Vec<char> = unseen.map(|piece| piece.letter.into()).collect();
    bag.sort_unstable();
    if bag.is_empty() {
        bag = engine.rules.pieces.letters().chars().collect();
    }
    json!({ "type": "seven_bag", "bag_state": bag })
}

impl TbpPosition {
    pub fn new(position: &Position, game: &Game) -> Self {
        let mut board = vec![vec![None; TBP_WIDTH]; TBP_ROWS];
        for (cells, row) in board.iter_mut().zip(&position.rows) {
            for (x, cell) in cells.iter_mut().enumerate() {
                *cell = (row & (1 << x) != 0).then_some(GARBAGE.into());
            }
        }
        Self {
            hold: position.held.map(char::from),
            queue: position.queue.iter().copied().map(char::from).collect(),
            combo: position.combo,
            back_to_back: position.streak,
            board,
            randomizer: Some(randomizer_of(game)),
        }
    }

    pub fn position(&self) -> Position {
        let bits_of = |row: &Vec<Option<char>>| {
            let cells = row.iter().zip(0..TBP_WIDTH);
            cells.map(|(cell, x)| u32::from(cell.is_some()) << x).sum()
        };
        let mut rows: Vec<u32> = self.board.iter().take(TBP_ROWS).map(bits_of).collect();
        while rows.last() == Some(&0) {
            rows.pop();
        }
        let queue = self.queue.iter().take(LONGEST_TBP_QUEUE);
        Position {
            rows,
            queue: queue.map(|&piece| piece as u8).collect(),
            held: self.hold.map(|piece| piece as u8),
            combo: self.combo,
            streak: self.back_to_back,
            ..Position::default()
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TbpMove {
    location: TbpLocation,
    #[serde(default)]
    spin: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct TbpLocation {
    r#type: char,
    orientation: String,
    x: i16,
    y: i16,
}

impl TbpLocation {
    /// The protocol turns every piece about a block of its own, even I and O.
    fn cells(&self) -> Option<Vec<Offset>> {
        let letter = u8::try_from(self.r#type).ok()?;
        let facing = TBP_ORIENTATIONS
            .iter()
            .position(|&name| name == self.orientation)?;
        let north = SRS.standard_pieces().get(letter)?.shapes[0];
        let on_board = |cell: Offset| {
            let (x, y) = (0..facing).fold(cell, |(x, y), _| (y, -x));
            (i32::from(self.x) + x, i32::from(self.y) + y)
        };
        let mut cells: Vec<Offset> = north.cells().map(on_board).collect();
        cells.sort_unstable();
        Some(cells)
    }
}

impl TbpMove {
    /// `None` if there is no such piece or orientation.
    pub fn target(&self) -> Option<Target> {
        let mut spins = [Spin::Mini, Spin::Full].into_iter();
        Some(Target {
            letter: u8::try_from(self.location.r#type).ok()?,
            cells: self.location.cells()?,
            spin: spins
                .find(|spin| spin.name() == self.spin)
                .unwrap_or_default(),
        })
    }

    /// In the first orientation that has the target's cells.
    pub fn of(target: &Target) -> Option<Self> {
        for orientation in TBP_ORIENTATIONS {
            for &(x, y) in &target.cells {
                let location = TbpLocation {
                    r#type: target.letter.into(),
                    orientation: orientation.into(),
                    x: x as i16,
                    y: y as i16,
                };
                if location.cells()? == target.cells {
                    let spin = target.spin.name().into();
                    return Some(Self { location, spin });
                }
            }
        }
        None
    }
}

/// Whether these are the rules that the protocol takes for granted.
pub fn suits(rules: &Rules) -> bool {
    *rules.pieces == SRS.standard_pieces()
        && rules.width == TBP_WIDTH
        && rules.height == TBP_HEIGHT
        && rules.hold
        && rules.turns
        && rules.previews > 0
}
