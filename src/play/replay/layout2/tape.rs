//! A tape in layout 2. Each different input is spelled out once, and the tape counts through those.
//!
//! A new kind of input is a variant of [`StoredInput`], and an arm in its `of` and `read`.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::StoredScripts;
use crate::engine::{Action, Stroke};
use crate::error::Result;
use crate::play::replay::{damaged, gaps_of, newer};
use crate::play::{Entry, Input, SeatRuling};
use crate::text;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredTape {
    inputs: Vec<StoredInput>,
    /// For each entry, its place in `inputs`.
    order: Vec<u32>,
    /// For each entry, the frames since the one before it.
    gaps: Vec<u32>,
}

impl StoredTape {
    pub fn of(tape: &[Entry]) -> Self {
        let mut places = HashMap::new();
        let mut inputs = Vec::new();
        let mut order = Vec::with_capacity(tape.len());
        for entry in tape {
            let place = places.entry(&entry.input).or_insert_with(|| {
                inputs.push(StoredInput::of(&entry.input));
                inputs.len() as u32 - 1
            });
            order.push(*place);
        }
        Self {
            inputs,
            order,
            gaps: gaps_of(tape),
        }
    }

    pub fn read(self) -> Result<Vec<Entry>> {
        let inputs: Vec<Input> = self
            .inputs
            .into_iter()
            .map(StoredInput::read)
            .collect::<Result<_>>()?;
        if self.order.len() != self.gaps.len() {
            return Err(damaged());
        }
        let mut tape = Vec::with_capacity(self.order.len());
        let mut frame = 0u32;
        for (place, gap) in self.order.into_iter().zip(self.gaps) {
            frame = frame.saturating_add(gap);
            let input = inputs.get(place as usize).ok_or_else(damaged)?.clone();
            tape.push(Entry { frame, input });
        }
        Ok(tape)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum StoredInput {
    /// By the names that scripts know them by.
    Key {
        action: String,
        stroke: String,
    },
    GiveUp,
    Garbage {
        rows: u32,
    },
    Cancel {
        rows: u32,
    },
    RoundOver {
        won: bool,
    },
    NextRound,
    Reload {
        scripts: StoredScripts,
    },
}

impl StoredInput {
    fn of(input: &Input) -> Self {
        match *input {
            Input::Key(action, stroke) => Self::Key {
                action: action.name().into(),
                stroke: stroke.name().into(),
            },
            Input::GiveUp => Self::GiveUp,
            Input::Ruling(SeatRuling::Garbage(rows)) => Self::Garbage { rows },
            Input::Ruling(SeatRuling::Cancel(rows)) => Self::Cancel { rows },
            Input::Ruling(SeatRuling::RoundOver { won }) => Self::RoundOver { won },
            Input::Ruling(SeatRuling::NextRound) => Self::NextRound,
            Input::Reload(ref bundle) => Self::Reload {
                scripts: StoredScripts::of(bundle),
            },
        }
    }

    fn read(self) -> Result<Input> {
        Ok(match self {
            Self::Key { action, stroke } => Input::Key(
                text::choose("action", &action, &Action::NAMED).map_err(|_| newer())?,
                text::choose("stroke", &stroke, &Stroke::NAMED).map_err(|_| newer())?,
            ),
            Self::GiveUp => Input::GiveUp,
            Self::Garbage { rows } => Input::Ruling(SeatRuling::Garbage(rows)),
            Self::Cancel { rows } => Input::Ruling(SeatRuling::Cancel(rows)),
            Self::RoundOver { won } => Input::Ruling(SeatRuling::RoundOver { won }),
            Self::NextRound => Input::Ruling(SeatRuling::NextRound),
            Self::Reload { scripts } => Input::Reload(scripts.read()),
        })
    }
}
