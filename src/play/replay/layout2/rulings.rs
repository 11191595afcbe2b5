//! The referee's log in layout 2, and the parts of rulings that tapes have too.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::is_default;
use crate::engine::{GarbageStyle, Plain};
use crate::play::{Ruling, StyledGarbage, Told};
use crate::script::SeatSet;

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum StoredRuling {
    Garbage { to: usize, rows: u32 },
    Cancel { to: usize, rows: u32 },
    RoundOver { winners: Vec<usize> },
    NextRound,
    MatchOver { winners: Vec<usize> },
    StyledGarbage { to: usize, garbage: StoredGarbage },
    Message { to: usize, told: StoredTold },
}

impl StoredRuling {
    pub fn of(ruling: &Ruling) -> Self {
        match *ruling {
            Ruling::Garbage { to, rows } => Self::Garbage { to, rows },
            Ruling::Cancel { to, rows } => Self::Cancel { to, rows },
            Ruling::RoundOver { winners } => Self::RoundOver {
                winners: winners.iter().collect(),
            },
            Ruling::NextRound => Self::NextRound,
            Ruling::MatchOver { winners } => Self::MatchOver {
                winners: winners.iter().collect(),
            },
            Ruling::StyledGarbage { to, ref garbage } => Self::StyledGarbage {
                to,
                garbage: StoredGarbage::of(garbage),
            },
            Ruling::Message { to, ref told } => Self::Message {
                to,
                told: StoredTold::of(told),
            },
        }
    }

    pub fn read(self) -> Ruling {
        match self {
            Self::Garbage { to, rows } => Ruling::Garbage { to, rows },
            Self::Cancel { to, rows } => Ruling::Cancel { to, rows },
            Self::RoundOver { winners } => Ruling::RoundOver {
                winners: SeatSet::of(winners),
            },
            Self::NextRound => Ruling::NextRound,
            Self::MatchOver { winners } => Ruling::MatchOver {
                winners: SeatSet::of(winners),
            },
            Self::StyledGarbage { to, garbage } => Ruling::StyledGarbage {
                to,
                garbage: garbage.read(),
            },
            Self::Message { to, told } => Ruling::Message {
                to,
                told: told.read(),
            },
        }
    }
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredGarbage {
    rows: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    delay: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    own_rows: Vec<String>,
}

impl StoredGarbage {
    pub fn of(garbage: &StyledGarbage) -> Self {
        Self {
            rows: garbage.rows,
            delay: garbage.style.delay,
            own_rows: garbage.style.rows.clone(),
        }
    }

    pub fn read(self) -> Arc<StyledGarbage> {
        let style = GarbageStyle {
            delay: self.delay,
            rows: self.own_rows,
        };
        Arc::new(StyledGarbage {
            rows: self.rows,
            style,
        })
    }
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredTold {
    from: usize,
    message: Value,
}

impl StoredTold {
    pub fn of(told: &Told) -> Self {
        Self {
            from: told.from,
            message: told.message.to_json(),
        }
    }

    pub fn read(self) -> Arc<Told> {
        Arc::new(Told {
            from: self.from,
            message: Plain::of(&self.message),
        })
    }
}
