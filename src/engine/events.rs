//! What has happened in a game, for effects, themes and reports.
//!
//! The engine and `play` add an [`Event`] with `Engine::report`, which costs nothing while nobody
//! listens. No rule depends on one.

use super::locking::Lock;
use super::pieces::Turn;
use super::shape::Offset;

#[derive(Clone, Debug, PartialEq)]
pub struct TimedEvent {
    pub frame: u32,
    pub event: Event,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A piece has appeared, also out of the hold box.
    Spawned {
        letter: u8,
    },
    /// A key moved the piece by so many columns, to the right if above 0.
    Shifted {
        columns: i32,
    },
    /// A key turned the piece; `kicked` if it did not fit in place.
    Turned {
        turn: Turn,
        kicked: bool,
    },
    /// This piece went into the hold box.
    Held {
        letter: u8,
    },
    /// A soft drop took the piece down a row.
    Lowered,
    /// A hard drop took the piece down by `rows`, to `cells`.
    Dropped {
        letter: u8,
        cells: Vec<Offset>,
        rows: i32,
    },
    /// The piece has become part of the stack.
    Locked(Lock),
    /// Its rows have gone, and it has been scored.
    Settled(Lock),
    /// These rows were taken out, lowest first.
    Cleared(Vec<usize>),
    /// A script took these blocks out, as the `chain`th clear since the board was at rest.
    Popped {
        cells: Vec<Offset>,
        chain: u32,
    },
    /// A row came in from below.
    Rose {
        row: String,
    },
    /// An attack joined the waiting garbage.
    Threatened {
        rows: u32,
    },
    /// A script made an attack of its own, before any cancelling.
    Earned {
        rows: u32,
    },
    /// What was left of an attack after cancelling went to the referee.
    Attacked {
        rows: u32,
    },
    LevelUp(i64),
    Said(String),
    /// A script has asked for the sound of this name, as the `count`th of a run.
    Sound {
        name: String,
        count: u32,
    },
    /// A question was answered with the choice that has this label.
    Answered(String),
    /// The game, or its round, is over.
    Ended {
        won: bool,
    },
    NewRound,
}
