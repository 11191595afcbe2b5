//! Watches the games of a battle, asks the mode what follows, and writes that to the log.
//!
//! `Match::observe` calls [`Referee::observe`] whenever games have moved on. They need not be in
//! step with each other: an ending is judged only once every other game has passed its frame.

use std::mem;

use super::game::Game;
use super::log::{Log, Ruling};
use crate::error::Result;
use crate::script::{Decision, Outcome, RefereeScript, Setup, Standing};

/// Rows that a game has sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    pub rows: u32,
    /// How many rulings the sender had taken.
    pub rulings_seen: usize,
}

/// Garbage on its way to a seat, which an attack of that seat's may cross.
#[derive(Clone, Copy)]
struct InFlight {
    /// Its place among that seat's rulings.
    ruling: usize,
    rows: u32,
}

/// A game's ending. The order is that in which they are judged.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ending {
    frame: u32,
    seat: usize,
}

pub struct Referee {
    script: RefereeScript,
    /// By seat: the last round in which its ending was judged.
    judged: Vec<u32>,
    /// By seat.
    in_flight: Vec<Vec<InFlight>>,
}

impl Referee {
    pub fn new(setup: &Setup, seats: usize) -> Result<Self> {
        Ok(Self {
            script: RefereeScript::load(setup)?,
            judged: vec![0; seats],
            in_flight: vec![Vec::new(); seats],
        })
    }

    pub fn reload(&mut self, setup: &Setup) -> Result<()> {
        self.script = RefereeScript::load(setup)?;
        Ok(())
    }

    /// Deals with whatever has happened in the games since the last look.
    pub fn observe(&mut self, games: &mut [Game], log: &mut Log) -> Result<()> {
        for seat in 0..games.len() {
            for attack in mem::take(&mut games[seat].attacks) {
                if !log.is_between_rounds && games[seat].state().round == log.round {
                    self.route(games, log, seat, attack)?;
                }
            }
        }
        while !log.is_between_rounds
            && let Some(ending) = self.next_ending(games, log.round)
        {
            self.judge(games, log, ending)?;
        }
        Ok(())
    }

    fn route(&mut self, games: &[Game], log: &mut Log, seat: usize, attack: Attack) -> Result<()> {
        let unseen = |garbage: &InFlight| garbage.ruling >= attack.rulings_seen && garbage.rows > 0;
        self.in_flight[seat].retain(unseen);
        let mut rows = attack.rows;
        if games[seat].engine().rules.garbage_cancels {
            rows -= self.cancel_crossing(log, seat, rows);
        }
        if rows > 0 {
            let decisions = self
                .script
                .route(&standing(games, log, u32::MAX), seat, rows)?;
            self.enact_all(log, decisions);
        }
        Ok(())
    }

    /// An attack cancels the garbage that it crossed on the wire, as it would have if that had come
    /// sooner. Returns the rows that this used up.
    fn cancel_crossing(&mut self, log: &mut Log, seat: usize, rows: u32) -> u32 {
        let mut cancelled = 0;
        for garbage in &mut self.in_flight[seat] {
            let crossed = garbage.rows.min(rows - cancelled);
            garbage.rows -= crossed;
            cancelled += crossed;
        }
        if cancelled > 0 {
            log.push(Ruling::Cancel {
                to: seat,
                rows: cancelled,
            });
        }
        cancelled
    }

    /// The earliest ending not yet judged, once every live game has passed its frame.
    fn next_ending(&self, games: &[Game], round: u32) -> Option<Ending> {
        let ending_of = |seat: usize| {
            Some(Ending {
                frame: last_frame(&games[seat], round)?,
                seat,
            })
        };
        let unjudged = (0..games.len()).filter(|&seat| self.judged[seat] < round);
        let first = unjudged.filter_map(ending_of).min()?;
        let has_passed = |game: &Game| {
            last_frame(game, round).is_some() || game.progress(round) > Some(first.frame)
        };
        games.iter().all(has_passed).then_some(first)
    }

    fn judge(&mut self, games: &[Game], log: &mut Log, ending: Ending) -> Result<()> {
        let Ending { frame, seat } = ending;
        let has_played = games[seat].state().round == log.round;
        let outcome = if has_played {
            games[seat].outcome()
        } else {
            Outcome::Lost
        };
        let decisions = self
            .script
            .judge(&standing(games, log, frame), seat, outcome)?;
        self.judged[seat] = log.round;
        self.enact_all(log, decisions);
        // A mode that decides nothing must not leave everybody waiting.
        if self.judged.iter().all(|&round| round == log.round) {
            end_round(log, None);
        }
        if log.is_between_rounds && games.iter().all(Game::has_given_up) {
            finish(log, None);
        }
        Ok(())
    }

    fn enact_all(&mut self, log: &mut Log, decisions: Vec<Decision>) {
        for decision in decisions {
            match decision {
                Decision::Send { to, rows } => self.send(log, to, rows),
                Decision::EndRound(winner) => end_round(log, winner),
                Decision::Finish(winner) => finish(log, winner),
            }
        }
    }

    fn send(&mut self, log: &mut Log, to: usize, rows: u32) {
        if rows > 0 && !log.is_between_rounds {
            let ruling = log.by_seat[to].len();
            self.in_flight[to].push(InFlight { ruling, rows });
            log.push(Ruling::Garbage { to, rows });
        }
    }
}

fn end_round(log: &mut Log, winner: Option<usize>) {
    if !log.is_between_rounds {
        log.push(Ruling::RoundOver { winner });
    }
}

fn finish(log: &mut Log, winner: Option<usize>) {
    end_round(log, winner);
    if !log.is_over {
        log.push(Ruling::MatchOver { winner });
    }
}

/// The frame of this round in which a game ended. One that was given up earlier ends at once.
fn last_frame(game: &Game, round: u32) -> Option<u32> {
    let reached = game.progress(round);
    if game.has_given_up() {
        return reached.or(Some(0));
    }
    reached.filter(|_| game.state().is_over())
}

/// How things stood at the end of a frame of this round.
fn standing(games: &[Game], log: &Log, frame: u32) -> Standing {
    let is_alive = |game: &Game| last_frame(game, log.round).is_none_or(|last| last > frame);
    Standing {
        round: log.round,
        wins: log.wins.clone(),
        alive: games.iter().map(is_alive).collect(),
        present: games.iter().map(|game| !game.has_given_up()).collect(),
    }
}
