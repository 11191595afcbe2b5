//! Several games and a referee. A solo game is a match of one.
//!
//! On one machine, [`Match::step`] does everything. Across a network the games move on at their own
//! pace, so the host calls `observe` when any has, and each machine `deliver` for its own seats.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::checksum::Checksum;
use super::game::Game;
use super::log::{Log, Ruling};
use super::referee::{Onlooker, Referee};
use super::tape::Input;
use crate::error::{Error, Result};
use crate::script::{Bundle, Outcome, Seat, SeatSet, Setup, options};

/// Somebody who is about to take a seat.
#[derive(Clone, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    pub setup: Setup,
}

pub struct Match {
    /// By seat. There is at least one.
    pub games: Vec<Game>,
    pub names: Vec<String>,
    pub log: Log,
    /// Absent in a solo game, and wherever the log comes from elsewhere.
    referee: Option<Referee>,
    /// The error of the referee's script.
    fault: Option<Error>,
}

impl Match {
    /// With a referee, if the mode is a battle. The first seat's options are the match's.
    pub fn new(entrants: Vec<Entrant>) -> Result<Self> {
        Self::following(entrants)?.refereed()
    }

    /// Games whose rulings come from elsewhere.
    pub fn following(entrants: Vec<Entrant>) -> Result<Self> {
        let mut games = Vec::new();
        let mut names = Vec::new();
        let of = entrants.len();
        for (index, Entrant { name, setup }) in entrants.into_iter().enumerate() {
            games.push(Game::seated(setup, Seat { index, of })?);
            names.push(name);
        }
        Ok(Self::of(games, names))
    }

    /// One player among bots, who have the same set-up but for the player's handicaps and team.
    pub fn filled(setup: &Setup, seats: usize) -> Result<Self> {
        let seat = |index| Seat { index, of: seats };
        let mut games = vec![Game::seated(setup.clone(), seat(0))?];
        let mut names = vec!["You".to_owned()];
        for index in 1..seats {
            let mut setup = setup.clone();
            options::reset_personal(&games[0].mode().options, &mut setup.options);
            games.push(Game::seated(setup, seat(index))?);
            names.push(match seats {
                2 => "Bot".into(),
                _ => format!("Bot {index}"),
            });
        }
        Self::of(games, names).refereed()
    }

    fn of(games: Vec<Game>, names: Vec<String>) -> Self {
        Self {
            log: Log::new(games.len()),
            games,
            names,
            referee: None,
            fault: None,
        }
    }

    fn refereed(mut self) -> Result<Self> {
        if self.games[0].mode().is_battle() {
            self.referee = Some(Referee::new(&self.games)?);
        }
        Ok(self)
    }

    /// From now on the rulings are made here, by a referee that has watched so far.
    pub(super) fn hand_to(&mut self, onlooker: Onlooker) {
        let (referee, log) = onlooker.finish(&self.games);
        self.referee = Some(referee);
        self.log = log;
        self.rule_at_once();
    }

    pub fn is_solo(&self) -> bool {
        self.games.len() == 1
    }

    pub fn is_over(&self) -> bool {
        match &self.games[..] {
            [only] => only.state().is_over(),
            _ => self.log.is_over,
        }
    }

    /// How the whole match stands for one seat.
    pub fn outcome_for(&self, seat: usize) -> Outcome {
        if self.is_solo() {
            self.games[0].outcome()
        } else if !self.log.is_over {
            Outcome::Playing
        } else if self.log.winners.contains(seat) {
            Outcome::Won
        } else {
            Outcome::Lost
        }
    }

    /// The names of those who have won a battle, as in "Ann & Bob".
    pub fn winning_names(&self) -> Option<String> {
        let names = Vec::from_iter(self.log.winners.iter().map(|seat| &*self.names[seat]));
        (!names.is_empty()).then(|| names.join(" & "))
    }

    /// The error of a script that has stopped the referee or any game.
    pub fn fault(&self) -> Option<&Error> {
        self.fault
            .as_ref()
            .or_else(|| self.games.iter().find_map(Game::fault))
    }

    /// As opposed to the referee, whose failure leaves the games whole.
    pub fn has_failed_game(&self) -> bool {
        self.games.iter().any(|game| game.fault().is_some())
    }

    /// [`Self::fault`], for `?`.
    pub fn check(&self) -> Result<()> {
        match self.fault() {
            Some(fault) => Err(fault.clone()),
            None => Ok(()),
        }
    }

    /// Roughly, in bytes: that of its scripts, its tapes and its log.
    pub fn memory_used(&self) -> usize {
        let of_game = |game: &Game| game.runtime.memory_used() + size_of_val(&game.tape[..]);
        self.games.iter().map(of_game).sum::<usize>()
            + self.referee.as_ref().map_or(0, Referee::memory_used)
            + self.log.size
    }

    pub fn checksum(&self) -> Checksum {
        match &self.games[..] {
            [only] => only.checksum(),
            games => Checksum::of(&games.iter().map(Game::checksum).collect::<Vec<_>>()),
        }
    }

    /// Lets the referee look at the games.
    pub fn observe(&mut self) {
        match &mut self.referee {
            Some(referee) if self.fault.is_none() => {
                self.fault = referee.observe(&mut self.games, &mut self.log).err();
            }
            _ => {
                for game in &mut self.games {
                    game.outbox.clear();
                }
            }
        }
    }

    /// Puts on a seat's tape the rulings that it has not taken yet.
    pub fn deliver(&mut self, seat: usize) {
        let game = &mut self.games[seat];
        let new = self.log.by_seat[seat].get(game.rulings_taken()..);
        for ruling in new.unwrap_or_default() {
            game.apply(Input::Ruling(ruling.clone()));
        }
    }

    /// For a match that is all on this machine, where rulings take effect at once.
    pub fn rule_at_once(&mut self) {
        if self.is_solo() {
            return;
        }
        self.observe();
        for seat in 0..self.games.len() {
            self.deliver(seat);
        }
    }

    /// Runs a frame of a match that is all on this machine.
    pub fn step(&mut self) {
        if self.fault().is_some() {
            return;
        }
        for game in &mut self.games {
            game.step();
        }
        self.rule_at_once();
    }

    /// Ends a battle that has not been decided, with no winner.
    pub fn call_off(&mut self) {
        if !self.is_over() {
            let winners = SeatSet::NOBODY;
            self.log.push(Ruling::MatchOver { winners });
        }
    }

    /// Like [`Self::call_off`], but the games are told too, since they may be on other machines.
    pub fn break_off(&mut self) {
        if !self.log.is_between_rounds {
            let winners = SeatSet::NOBODY;
            self.log.push(Ruling::RoundOver { winners });
        }
        self.call_off();
    }

    /// Whether a seat has no more to do in this round.
    pub fn is_out(&self, seat: usize) -> bool {
        let game = &self.games[seat];
        game.has_given_up() || game.progress(self.log.round).is_some() && !game.is_running()
    }

    /// Opens the next round, if one is due.
    pub fn next_round(&mut self) {
        if self.log.is_between_rounds && !self.is_over() {
            self.log.push(Ruling::NextRound);
        }
    }

    /// If the scripts do not load, nothing changes.
    pub fn reload(&mut self, bundle: &Arc<Bundle>) -> Result<()> {
        let setup = self.games[0].setup.with_bundle(bundle);
        let successor = self
            .referee
            .as_ref()
            .map(|referee| referee.successor(&setup))
            .transpose()?;
        let reloads = self.games.iter().map(|game| game.prepare_reload(bundle));
        let reloads = reloads.collect::<Result<Vec<_>>>()?;
        for (game, reload) in self.games.iter_mut().zip(reloads) {
            game.finish_reload(reload);
        }
        if let Some((referee, successor)) = self.referee.as_mut().zip(successor) {
            referee.hand_over(successor);
        }
        self.fault = None;
        Ok(())
    }
}
