//! A fingerprint of a game's whole state. Replays store it, so what goes in must not change.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::game::Game;
use crate::engine::{Phase, Stream};
use crate::script::Owner;

/// A fingerprint of the state of a game. It is shown as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum(pub(super) [u8; 8]);

impl Checksum {
    pub(crate) fn of(value: &impl Serialize) -> Self {
        let hash = blake3::hash(&postcard::to_stdvec(value).unwrap_or_default());
        Self(std::array::from_fn(|index| hash.as_bytes()[index]))
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", u64::from_be_bytes(self.0))
    }
}

impl Game {
    /// A fingerprint of the board, pieces, totals, timers, generators and the scripts' `state`.
    pub fn checksum(&self) -> Checksum {
        let view = self.view();
        let engine = &view.engine;
        let rows: Vec<String> = (0..engine.board.stack_height())
            .map(|y| engine.board.row_text(y))
            .collect();
        let phase: Vec<i64> = match &engine.phase {
            Phase::Spawning => vec![0],
            Phase::Falling(piece) => {
                let (pose, timers) = (
                    piece.pose,
                    [piece.fall, piece.rested.into(), piece.resets.into()],
                );
                [
                    1,
                    piece.letter.into(),
                    pose.x.into(),
                    pose.y.into(),
                    pose.facing as i64,
                ]
                .into_iter()
                .chain(timers)
                .collect()
            }
            Phase::Clearing { steps_left, .. } => vec![2, (*steps_left).into()],
            Phase::Rising {
                rows_left,
                steps_left,
            } => vec![3, (*rows_left).into(), (*steps_left).into()],
        };
        let totals = (
            engine.frame,
            engine.score,
            engine.lines,
            engine.level,
            engine.combo,
            engine.streak,
        );
        let coming = (
            &engine.queue,
            engine.held,
            engine.wait,
            engine.waiting.attacks().collect::<Vec<_>>(),
        );
        let draws = [Stream::Pieces, Stream::Garbage, Stream::Script]
            .map(|stream| engine.peek_random(stream));
        let round = (view.outcome as u8, view.round, view.wins, &view.timers);
        let states = [Owner::RuleSet, Owner::Mode].map(|owner| self.runtime.state(owner));
        Checksum::of(&(rows, phase, totals, coming, draws, round, states))
    }
}
