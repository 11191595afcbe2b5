//! Watches the games of a battle, asks the mode what follows, and writes that to the log.

use serde::{Deserialize, Serialize};

use super::game::Game;
use super::tape::{Entry, Input, SeatRuling};
use crate::error::Result;
use crate::script::{Attack, Decision, Outcome, RefereeScript, Setup, Standing};

/// An entry of the referee's log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ruling {
    Garbage { to: usize, rows: u32 },
    Cancel { to: usize, rows: u32 },
    RoundOver { winner: Option<usize> },
    NextRound,
    MatchOver { winner: Option<usize> },
}

impl Ruling {
    /// What this puts on a player's tape.
    pub fn for_seat(self, seat: usize) -> Option<SeatRuling> {
        match self {
            Self::Garbage { to, rows } => (to == seat).then_some(SeatRuling::Garbage(rows)),
            Self::Cancel { to, rows } => (to == seat).then_some(SeatRuling::Cancel(rows)),
            Self::RoundOver { winner } => Some(SeatRuling::RoundOver {
                won: winner == Some(seat),
            }),
            Self::NextRound => Some(SeatRuling::NextRound),
            Self::MatchOver { .. } => None,
        }
    }
}

/// The rulings so far, and each seat's share of them.
#[derive(Clone, Debug, Default)]
pub struct Log {
    pub rulings: Vec<Ruling>,
    pub by_seat: Vec<Vec<SeatRuling>>,
    pub wins: Vec<u32>,
    pub round: u32,
    pub is_between_rounds: bool,
    /// Once the match is over: its winner, if it has one.
    pub verdict: Option<Option<usize>>,
}

impl Log {
    pub fn new(seats: usize) -> Self {
        Self {
            by_seat: vec![Vec::new(); seats],
            wins: vec![0; seats],
            round: 1,
            ..Self::default()
        }
    }

    /// A log that carries on from what these games have taken, in the middle of a round.
    pub fn resuming(games: &[Game]) -> Self {
        let word = |entry: &Entry| {
            if let Input::Ruling(word) = entry.input {
                Some(word)
            } else {
                None
            }
        };
        Self {
            by_seat: games
                .iter()
                .map(|game| game.tape.iter().filter_map(word).collect())
                .collect(),
            wins: games.iter().map(|game| game.view().wins).collect(),
            round: games
                .iter()
                .map(|game| game.view().round)
                .max()
                .unwrap_or(1),
            ..Self::default()
        }
    }

    pub fn push(&mut self, ruling: Ruling) {
        self.rulings.push(ruling);
        self.by_seat
            .iter_mut()
            .enumerate()
            .for_each(|(seat, words)| words.extend(ruling.for_seat(seat)));
        match ruling {
            Ruling::RoundOver { winner } => {
                self.is_between_rounds = true;
                winner
                    .and_then(|seat| self.wins.get_mut(seat))
                    .into_iter()
                    .for_each(|wins| *wins += 1);
            }
            Ruling::NextRound => (self.round, self.is_between_rounds) = (self.round + 1, false),
            Ruling::MatchOver { winner } => {
                self.verdict = Some(winner.filter(|&seat| seat < self.wins.len()))
            }
            Ruling::Garbage { .. } | Ruling::Cancel { .. } => {}
        }
    }
}

pub struct Referee {
    script: RefereeScript,
    /// The last round in which each seat's ending was judged.
    judged: Vec<u32>,
    /// For each seat, garbage that it may not have seen: the number of the word, and its rows.
    in_flight: Vec<Vec<(usize, u32)>>,
}

impl Referee {
    pub fn new(setup: &Setup, seats: usize) -> Result<Self> {
        let script = RefereeScript::load(setup)?;
        Ok(Self {
            script,
            judged: vec![0; seats],
            in_flight: vec![Vec::new(); seats],
        })
    }

    pub fn reload(&mut self, setup: &Setup) -> Result<()> {
        self.script = Self::new(setup, 0)?.script;
        Ok(())
    }

    /// Deals with whatever has happened in the games since the last look.
    pub fn observe(&mut self, games: &mut [Game], log: &mut Log) -> Result<()> {
        for seat in 0..games.len() {
            for attack in std::mem::take(&mut games[seat].attacks) {
                if !log.is_between_rounds && games[seat].view().round == log.round {
                    self.route(games, log, seat, attack)?;
                }
            }
        }
        while !log.is_between_rounds
            && let Some((frame, seat)) = self.next_ending(games, log)
        {
            self.judge(games, log, seat, frame)?;
        }
        Ok(())
    }

    fn route(
        &mut self,
        games: &[Game],
        log: &mut Log,
        seat: usize,
        Attack { mut rows, seen }: Attack,
    ) -> Result<()> {
        self.in_flight[seat].retain(|&(number, left)| number >= seen && left > 0);
        if games[seat].view().engine.rules.garbage_cancels {
            let before = rows;
            for (_, left) in &mut self.in_flight[seat] {
                let crossed = rows.min(*left);
                (rows, *left) = (rows - crossed, *left - crossed);
            }
            if rows < before {
                log.push(Ruling::Cancel {
                    to: seat,
                    rows: before - rows,
                });
            }
        }
        if rows > 0 {
            let decisions = self
                .script
                .route(&standing(games, log, u32::MAX), seat, rows)?;
            self.enact(log, decisions);
        }
        Ok(())
    }

    /// The earliest ending not yet judged, once every live game has passed its frame.
    fn next_ending(&self, games: &[Game], log: &Log) -> Option<(u32, usize)> {
        let unjudged = games
            .iter()
            .enumerate()
            .filter(|&(seat, _)| self.judged[seat] < log.round);
        let first = unjudged
            .filter_map(|(seat, game)| Some((ending(game, log.round)?, seat)))
            .min()?;
        let has_passed = |game: &Game| {
            ending(game, log.round).is_some() || game.progress(log.round) > Some(first.0)
        };
        games.iter().all(has_passed).then_some(first)
    }

    fn judge(&mut self, games: &[Game], log: &mut Log, seat: usize, frame: u32) -> Result<()> {
        let outcome = if games[seat].view().round == log.round {
            games[seat].outcome()
        } else {
            Outcome::Lost
        };
        let decisions = self
            .script
            .judge(&standing(games, log, frame), seat, outcome)?;
        self.judged[seat] = log.round;
        self.enact(log, decisions);
        // A mode that decides nothing must not leave everybody waiting.
        if self.judged.iter().all(|&round| round == log.round) {
            self.enact(log, vec![Decision::EndRound(None)]);
        }
        if log.is_between_rounds && games.iter().all(|game| game.gave_up) {
            self.enact(log, vec![Decision::Finish(None)]);
        }
        Ok(())
    }

    fn enact(&mut self, log: &mut Log, decisions: Vec<Decision>) {
        for decision in decisions {
            match decision {
                Decision::Send { to, rows } if rows > 0 && !log.is_between_rounds => {
                    self.in_flight[to].push((log.by_seat[to].len(), rows));
                    log.push(Ruling::Garbage { to, rows });
                }
                Decision::EndRound(winner) | Decision::Finish(winner) if !log.is_between_rounds => {
                    log.push(Ruling::RoundOver { winner });
                }
                _ => {}
            }
            if let (Decision::Finish(winner), None) = (decision, log.verdict) {
                log.push(Ruling::MatchOver { winner });
            }
        }
    }
}

/// The frame of this round in which a game ended. One that was given up earlier ends at once.
fn ending(game: &Game, round: u32) -> Option<u32> {
    let reached = game.progress(round);
    if game.gave_up {
        reached.or(Some(0))
    } else {
        reached.filter(|_| game.view().is_over())
    }
}

/// How things stood at the end of a frame of this round.
fn standing(games: &[Game], log: &Log, frame: u32) -> Standing {
    Standing {
        round: log.round,
        wins: log.wins.clone(),
        alive: games
            .iter()
            .map(|game| ending(game, log.round).is_none_or(|end| end > frame))
            .collect(),
        present: games.iter().map(|game| !game.gave_up).collect(),
    }
}
