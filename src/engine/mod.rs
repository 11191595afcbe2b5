//! Board, pieces, rotation tables, timing and randomness. No Lua, I/O or clock.
//!
//! Columns and rows count from 0 here, from the left and from the floor. Wherever a script has
//! a say, the engine stops and reports what is [`Due`], so it never calls out.

mod board;
mod controls;
mod events;
mod garbage;
mod gravity;
mod locking;
mod pieces;
mod random;
pub mod reach;
pub mod rotation;
mod rules;
mod shape;
mod state;
mod version;

pub use board::{Board, Cell, EMPTY, GARBAGE, MAX_ROWS, SOLID};
pub use controls::{Action, Stroke};
pub use events::{Event, Stats, TimedEvent};
pub use locking::{Lock, Spin};
pub use pieces::{PieceDef, PieceSet, Pose, Turn};
pub use random::{Random, Stream};
pub use rules::{EarlyKeys, FRAME, FRAMES_A_SECOND, Landing, Rules};
pub use shape::{MAX_PIECE_SIZE, Offset};
pub use state::{Due, Engine, Falling, Phase};
pub use version::EngineVersion;
