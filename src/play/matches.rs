//! Several games and a referee. A solo game is a match of one.

use std::sync::Arc;

use super::checksum::Checksum;
use super::game::Game;
use super::referee::{Log, Referee, Ruling};
use super::tape::Input;
use crate::error::{Error, Result};
use crate::script::{Bundle, Outcome, Setup};

pub struct Match {
    pub games: Vec<Game>,
    pub names: Vec<String>,
    pub log: Log,
    /// Absent in a solo game, and wherever the log comes from elsewhere.
    referee: Option<Referee>,
    fault: Option<Error>,
}

impl Match {
    /// Games whose rulings come from elsewhere. There is at least one seat.
    pub fn following(seats: Vec<(String, Setup)>) -> Result<Self> {
        let (names, setups): (Vec<_>, Vec<_>) = seats.into_iter().unzip();
        let games = setups
            .into_iter()
            .map(Game::new)
            .collect::<Result<Vec<_>>>()?;
        Ok(Self {
            log: Log::new(games.len()),
            games,
            names,
            referee: None,
            fault: None,
        })
    }

    /// With a referee, if the mode is a battle. The first seat's options are the match's.
    pub fn new(seats: Vec<(String, Setup)>) -> Result<Self> {
        let mut this = Self::following(seats)?;
        if this.games[0].runtime.pairing.mode.is_battle() {
            this.referee = Some(Referee::new(&this.games[0].setup, this.games.len())?);
        }
        Ok(this)
    }

    /// The same set-up in as many seats as the mode needs.
    pub fn filled(setup: &Setup, players: usize) -> Result<Self> {
        let name = |seat| match (seat, players) {
            (0, _) => "You".into(),
            (_, 2) => "Bot".into(),
            _ => format!("Bot {seat}"),
        };
        Self::new(
            (0..players)
                .map(|seat| (name(seat), setup.clone()))
                .collect(),
        )
    }

    /// Carries on from wherever a playback has reached.
    pub fn take_over(mut played: Self) -> Result<Self> {
        played.log = Log::resuming(&played.games);
        if !played.is_solo() {
            played.referee = Some(Referee::new(&played.games[0].setup, played.games.len())?);
        }
        Ok(played)
    }

    pub fn is_solo(&self) -> bool {
        self.games.len() == 1
    }

    pub fn is_over(&self) -> bool {
        if self.is_solo() {
            self.games[0].view().is_over()
        } else {
            self.log.verdict.is_some()
        }
    }

    /// How the whole match stands for one seat.
    pub fn outcome_for(&self, seat: usize) -> Outcome {
        match self.log.verdict {
            _ if self.is_solo() => self.games[0].outcome(),
            None => Outcome::Playing,
            Some(winner) if winner == Some(seat) => Outcome::Won,
            Some(_) => Outcome::Lost,
        }
    }

    pub fn fault(&self) -> Option<&Error> {
        self.fault
            .as_ref()
            .or_else(|| self.games.iter().find_map(Game::fault))
    }

    pub fn checksum(&self) -> Checksum {
        match &self.games[..] {
            [only] => only.checksum(),
            games => Checksum::of(&games.iter().map(Game::checksum).collect::<Vec<_>>()),
        }
    }

    /// Lets the referee look at the games.
    pub fn observe(&mut self) {
        if let (Some(referee), None) = (&mut self.referee, &self.fault) {
            self.fault = referee.observe(&mut self.games, &mut self.log).err();
        } else {
            self.games.iter_mut().for_each(|game| game.attacks.clear());
        }
    }

    /// Puts on a seat's tape the words that it has not taken yet.
    pub fn deliver(&mut self, seat: usize) {
        let game = &mut self.games[seat];
        for &word in self.log.by_seat[seat]
            .get(game.rulings_taken..)
            .unwrap_or_default()
        {
            game.apply(Input::Ruling(word));
        }
    }

    /// For a match that is all on this machine: rulings take effect at once.
    pub fn settle(&mut self) {
        if !self.is_solo() {
            self.observe();
            (0..self.games.len()).for_each(|seat| self.deliver(seat));
        }
    }

    /// Runs a frame of a match that is all on this machine.
    pub fn step(&mut self) {
        if self.fault().is_none() {
            self.games.iter_mut().for_each(Game::step);
            self.settle();
        }
    }

    /// Ends a battle that has not been decided, with no winner.
    pub fn call_off(&mut self) {
        if !self.is_over() {
            self.log.push(Ruling::MatchOver { winner: None });
        }
    }

    /// Opens the next round, if one is due.
    pub fn next_round(&mut self) {
        if self.log.is_between_rounds && !self.is_over() {
            self.log.push(Ruling::NextRound);
        }
    }

    pub fn reload(&mut self, bundle: &Arc<Bundle>) -> Result<()> {
        if let Some(referee) = &mut self.referee {
            referee.reload(&Setup {
                bundle: bundle.clone(),
                ..self.games[0].setup.clone()
            })?;
        }
        self.games
            .iter_mut()
            .try_for_each(|game| game.reload(bundle.clone()))?;
        self.fault = None;
        Ok(())
    }
}
