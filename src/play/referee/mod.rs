//! Watches the games of a battle, asks the mode what follows, and writes that to the log.
//!
//! `Match::observe` calls [`Referee::observe`] whenever games have moved on. They need not be in
//! step with each other: an ending is judged only once every other game has passed its frame.
//!
//! Like a game, the referee is a function of its scripts and its inputs. Its Lua state is never
//! saved: a reload asks the new scripts every question again, and an [`Onlooker`] does so from
//! tapes.

mod onlooker;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::Arc;

pub use onlooker::Onlooker;

use super::game::Game;
use super::log::{Log, Ruling};
use super::tape::{StyledGarbage, Told};
use crate::engine::{GarbageStyle, Plain};
use crate::error::Result;
use crate::script::options::Choices;
use crate::script::{Decision, Outcome, Question, RefereeScript, SeatSet, Setup, Standing, Topic};

/// What a game has for the referee.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sent {
    Attack(Attack),
    Message(Plain),
}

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
    seat_options: Vec<Choices>,
    /// The referee's tape.
    answered: Vec<Question>,
    /// With their seats. One stays here if the script fails on it, until that is mended.
    unrouted: VecDeque<(usize, Sent)>,
    /// By seat: the last round in which its ending was judged.
    judged: Vec<u32>,
    /// By seat.
    in_flight: Vec<Vec<InFlight>>,
}

impl Referee {
    /// The first game's scripts and options are the match's.
    pub fn new(games: &[Game]) -> Result<Self> {
        let seats = games.len();
        let seat_options = Vec::from_iter(games.iter().map(|game| game.setup().options.clone()));
        Ok(Self {
            script: RefereeScript::load(games[0].setup(), &seat_options)?,
            seat_options,
            answered: Vec::new(),
            unrouted: VecDeque::new(),
            judged: vec![0; seats],
            in_flight: vec![Vec::new(); seats],
        })
    }

    /// The referee of other scripts, brought to where this one is. What has been ruled stands.
    pub fn successor(&self, setup: &Setup) -> Result<RefereeScript> {
        let script = RefereeScript::load(setup, &self.seat_options)?;
        for question in &self.answered {
            script.ask(question)?;
        }
        Ok(script)
    }

    pub fn memory_used(&self) -> usize {
        self.script.memory_used() + self.answered.len() * size_of::<Question>()
    }

    pub fn hand_over(&mut self, successor: RefereeScript) {
        self.script = successor;
    }

    fn ask(&mut self, question: Question) -> Result<Vec<Decision>> {
        let decisions = self.script.ask(&question)?;
        self.answered.push(question);
        Ok(decisions)
    }

    /// For a log that starts afresh in this round.
    fn forget_round(&mut self, round: u32) {
        for judged in &mut self.judged {
            *judged = round.saturating_sub(1);
        }
        for garbage in &mut self.in_flight {
            garbage.clear();
        }
    }

    /// Deals with whatever has happened in the games since the last look.
    pub fn observe(&mut self, games: &mut [Game], log: &mut Log) -> Result<()> {
        for (seat, game) in games.iter_mut().enumerate() {
            self.unrouted
                .extend(game.outbox.drain(..).map(|sent| (seat, sent)));
        }
        while let Some((seat, mut sent)) = self.unrouted.pop_front() {
            let is_of_this_round = !log.is_between_rounds && games[seat].state().round == log.round;
            if is_of_this_round && let Err(error) = self.route(games, log, seat, &mut sent) {
                self.unrouted.push_front((seat, sent));
                return Err(error);
            }
        }
        while !log.is_between_rounds
            && let Some(ending) = self.next_ending(games, log.round)
        {
            self.judge(games, log, ending)?;
        }
        Ok(())
    }

    fn route(&mut self, games: &[Game], log: &mut Log, seat: usize, sent: &mut Sent) -> Result<()> {
        let about = match sent {
            Sent::Message(message) => Topic::Message(message.clone()),
            Sent::Attack(attack) => {
                let unseen =
                    |garbage: &InFlight| garbage.ruling >= attack.rulings_seen && garbage.rows > 0;
                self.in_flight[seat].retain(unseen);
                if games[seat].engine().rules.garbage_cancels {
                    attack.rows -= self.cancel_crossing(log, seat, attack.rows);
                }
                if attack.rows == 0 {
                    return Ok(());
                }
                Topic::Attack { rows: attack.rows }
            }
        };
        let standing = standing(games, log, u32::MAX);
        let decisions = self.ask(Question {
            standing,
            seat,
            about,
        })?;
        self.enact_all(log, seat, decisions);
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
        let decisions = self.ask(Question {
            standing: standing(games, log, frame),
            seat,
            about: Topic::Ending(outcome),
        })?;
        self.judged[seat] = log.round;
        self.enact_all(log, seat, decisions);
        // A mode that decides nothing must not leave everybody waiting.
        if self.judged.iter().all(|&round| round == log.round) {
            end_round(log, SeatSet::NOBODY);
        }
        if log.is_between_rounds && games.iter().all(Game::has_given_up) {
            finish(log, SeatSet::NOBODY);
        }
        Ok(())
    }

    /// `from` is the seat that the question was about.
    fn enact_all(&mut self, log: &mut Log, from: usize, decisions: Vec<Decision>) {
        for decision in decisions {
            match decision {
                Decision::EndRound(winners) => end_round(log, winners),
                Decision::Finish(winners) => finish(log, winners),
                _ if log.is_between_rounds => {}
                Decision::Send { to, rows, style } => self.send(log, to, rows, style),
                Decision::Tell { to, message } => {
                    let told = Arc::new(Told { from, message });
                    log.push(Ruling::Message { to, told });
                }
            }
        }
    }

    fn send(&mut self, log: &mut Log, to: usize, rows: u32, style: GarbageStyle) {
        if rows == 0 {
            return;
        }
        let ruling = log.by_seat[to].len();
        self.in_flight[to].push(InFlight { ruling, rows });
        log.push(if style == GarbageStyle::default() {
            Ruling::Garbage { to, rows }
        } else {
            let garbage = Arc::new(StyledGarbage { rows, style });
            Ruling::StyledGarbage { to, garbage }
        });
    }
}

fn end_round(log: &mut Log, winners: SeatSet) {
    if !log.is_between_rounds {
        log.push(Ruling::RoundOver { winners });
    }
}

fn finish(log: &mut Log, winners: SeatSet) {
    end_round(log, winners);
    if !log.is_over {
        log.push(Ruling::MatchOver { winners });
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
    let stack_height = |game: &Game| game.engine().board.stack_height();
    Standing {
        round: log.round,
        wins: log.wins.clone(),
        alive: games.iter().map(is_alive).collect(),
        present: games.iter().map(|game| !game.has_given_up()).collect(),
        stack_heights: games.iter().map(stack_height).collect(),
    }
}
