//! A fingerprint of a game, for telling whether two runs of it agree.
//!
//! Replays store it and `sim` prints it, so **what goes in, and in which order, is frozen**. State
//! that is added goes after the rest, and only in a game that uses it, so that other games keep
//! their checksums. docs/compatibility.md lists what it leaves out.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::game::Game;
use crate::engine::{Dealt, Engine, OwnBlocks, Phase, Plain, Stream, WaitingAttack};
use crate::script::{Data, Owner, Prompt};

/// A fingerprint of the state of a game. It is shown as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum(pub(super) [u8; 8]);

impl Checksum {
    pub(super) fn of(value: &impl Serialize) -> Self {
        // That depends on the types alone, so any test would show it. No game can bring it about.
        let bytes = postcard::to_stdvec(value).expect("postcard can write all that is hashed");
        let hash = blake3::hash(&bytes);
        Self(std::array::from_fn(|index| hash.as_bytes()[index]))
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", u64::from_be_bytes(self.0))
    }
}

/// What is hashed.
#[derive(Serialize)]
struct Hashed<'a> {
    rows: Vec<String>,
    phase: Vec<i64>,
    frame: u32,
    score: i64,
    lines: i64,
    level: i64,
    combo: u32,
    streak: bool,
    queue: Vec<u8>,
    held: Option<u8>,
    wait: u32,
    waiting: Vec<u32>,
    next_draws: [u64; 3],
    outcome: u8,
    round: u32,
    wins: u32,
    /// Each one's name, and the frame in which it runs out.
    timers: Vec<(&'a str, u32)>,
    rule_set_state: Data,
    mode_state: Data,
    #[serde(skip_serializing_if = "Wider::is_unused")]
    wider: Wider<'a>,
}

/// What no game of version 1.0 has.
#[derive(Default, PartialEq, Serialize)]
struct Wider<'a> {
    block_data: Vec<(usize, &'a Plain)>,
    /// Of the falling piece, the held one and the queue, by their place in that order.
    own_blocks: Vec<(usize, &'a OwnBlocks)>,
    styled_garbage: Vec<&'a WaitingAttack>,
    /// The frame of the next step, and the chain so far.
    resolution: Option<(u32, u32)>,
    prompt: Option<&'a Prompt>,
    saved: Option<Data>,
}

impl<'a> Wider<'a> {
    fn of(engine: &'a Engine, prompt: Option<&'a Prompt>, saved: Option<Data>) -> Self {
        let waiting = engine.held.iter().chain(&engine.queue);
        let blocks = [&engine.falling_blocks]
            .into_iter()
            .chain(waiting.map(|piece: &Dealt| &piece.blocks));
        let is_styled =
            |attack: &&WaitingAttack| attack.ready_at > 0 || !attack.own_rows.is_empty();
        Self {
            block_data: engine.board.all_data().collect(),
            own_blocks: blocks
                .enumerate()
                .filter(|(_, own)| own.is_some())
                .collect(),
            styled_garbage: engine.waiting.attacks().filter(is_styled).collect(),
            resolution: engine.resolution.as_ref().map(|it| (it.due, engine.chain)),
            prompt,
            saved,
        }
    }

    fn is_unused(&self) -> bool {
        *self == Self::default()
    }
}

impl Game {
    /// A fingerprint of the board, pieces, totals, timers, generators and the scripts' `state`.
    pub fn checksum(&self) -> Checksum {
        let state = self.state();
        let engine = &state.engine;
        let stack = 0..engine.board.stack_height();
        let streams = [Stream::Pieces, Stream::Garbage, Stream::Script];
        Checksum::of(&Hashed {
            rows: stack.map(|y| engine.board.row_text(y)).collect(),
            phase: phase_as_numbers(engine),
            frame: engine.frame,
            score: engine.score,
            lines: engine.lines,
            level: engine.level,
            combo: engine.combo,
            streak: engine.streak,
            queue: engine.queue.iter().map(|piece| piece.letter).collect(),
            held: engine.held_letter(),
            wait: engine.wait,
            waiting: engine.waiting.attacks().map(|attack| attack.rows).collect(),
            next_draws: streams.map(|stream| engine.peek_random(stream)),
            outcome: state.outcome as u8,
            round: state.round,
            wins: state.wins,
            timers: state
                .timers
                .iter()
                .map(|timer| (&*timer.name, timer.due))
                .collect(),
            rule_set_state: self.runtime.state(Owner::RuleSet),
            mode_state: self.runtime.state(Owner::Mode),
            wider: Wider::of(engine, state.prompt.as_ref(), self.runtime.saved_data()),
        })
    }
}

/// The first number says which phase it is.
fn phase_as_numbers(engine: &Engine) -> Vec<i64> {
    match engine.phase {
        Phase::Spawning => vec![0],
        Phase::Falling(piece) => vec![
            1,
            piece.letter.into(),
            piece.pose.x.into(),
            piece.pose.y.into(),
            piece.pose.facing as i64,
            piece.fall,
            piece.rested.into(),
            piece.resets.into(),
        ],
        Phase::Clearing { steps_left, .. } => vec![2, steps_left.into()],
        Phase::Rising {
            rows_left,
            steps_left,
        } => vec![3, rows_left.into(), steps_left.into()],
    }
}
