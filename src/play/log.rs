//! What a battle's referee has ruled.
//!
//! The referee, or on a guest's machine the network, calls [`Log::push`]. Each seat's share of the
//! log then goes on that seat's tape, by `Match::deliver`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::game::Game;
use super::tape::{Input, SeatRuling, StyledGarbage, Told};
use crate::script::SeatSet;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ruling {
    Garbage {
        to: usize,
        rows: u32,
    },
    Cancel {
        to: usize,
        rows: u32,
    },
    RoundOver {
        winners: SeatSet,
    },
    NextRound,
    MatchOver {
        winners: SeatSet,
    },
    StyledGarbage {
        to: usize,
        garbage: Arc<StyledGarbage>,
    },
    Message {
        to: usize,
        told: Arc<Told>,
    },
}

impl Ruling {
    /// The bytes of text that it carries, which a referee keeps within limits.
    pub fn size(&self) -> usize {
        match self {
            Self::StyledGarbage { garbage, .. } => {
                garbage.style.rows.iter().map(|row| row.len().max(1)).sum()
            }
            Self::Message { told, .. } => told.message.size(),
            _ => 0,
        }
    }

    /// What this puts on a player's tape.
    pub fn for_seat(&self, seat: usize) -> Option<SeatRuling> {
        match *self {
            Self::StyledGarbage { to, ref garbage } => {
                (to == seat).then(|| SeatRuling::StyledGarbage(garbage.clone()))
            }
            Self::Message { to, ref told } => {
                (to == seat).then(|| SeatRuling::Message(told.clone()))
            }
            Self::Garbage { to, rows } => (to == seat).then_some(SeatRuling::Garbage(rows)),
            Self::Cancel { to, rows } => (to == seat).then_some(SeatRuling::Cancel(rows)),
            Self::RoundOver { winners } => Some(SeatRuling::RoundOver {
                won: winners.contains(seat),
            }),
            Self::NextRound => Some(SeatRuling::NextRound),
            Self::MatchOver { .. } => None,
        }
    }
}

/// The rulings so far, and what follows from them.
#[derive(Clone, Debug, Default)]
pub struct Log {
    pub rulings: Vec<Ruling>,
    /// Each seat's share of the rulings.
    pub by_seat: Vec<Vec<SeatRuling>>,
    /// Rounds won, by seat.
    pub wins: Vec<u32>,
    pub round: u32,
    pub is_between_rounds: bool,
    pub is_over: bool,
    /// Of the match.
    pub winners: SeatSet,
    /// Of the rulings, in bytes.
    pub(super) size: usize,
}

impl Log {
    pub(super) fn new(seats: usize) -> Self {
        Self {
            by_seat: vec![Vec::new(); seats],
            wins: vec![0; seats],
            round: 1,
            ..Self::default()
        }
    }

    /// A log that carries on from what these games have taken, in the middle of a round.
    pub(super) fn resuming(games: &[Game]) -> Self {
        let rounds = games.iter().map(|game| game.state().round);
        Self {
            by_seat: games.iter().map(rulings_on_tape).collect(),
            wins: games.iter().map(|game| game.state().wins).collect(),
            round: rounds.max().unwrap_or(1),
            ..Self::default()
        }
    }

    pub fn push(&mut self, ruling: Ruling) {
        for (seat, share) in self.by_seat.iter_mut().enumerate() {
            share.extend(ruling.for_seat(seat));
        }
        // A ruling from a file or a packet can name a seat that there is not.
        match ruling {
            Ruling::RoundOver { winners } => {
                self.is_between_rounds = true;
                for (seat, wins) in self.wins.iter_mut().enumerate() {
                    *wins += u32::from(winners.contains(seat));
                }
            }
            Ruling::NextRound => {
                self.round += 1;
                self.is_between_rounds = false;
            }
            Ruling::MatchOver { winners } => {
                self.is_over = true;
                self.winners = SeatSet::of(winners.iter().filter(|&seat| seat < self.wins.len()));
            }
            _ => {}
        }
        self.size += size_of::<Ruling>() + ruling.size();
        self.rulings.push(ruling);
    }
}

fn rulings_on_tape(game: &Game) -> Vec<SeatRuling> {
    let mut rulings = Vec::new();
    for entry in &game.tape {
        if let Input::Ruling(ruling) = &entry.input {
            rulings.push(ruling.clone());
        }
    }
    rulings
}
