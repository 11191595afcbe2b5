//! A match that is all on this machine, with somebody in each seat.
//!
//! Give the people's games their keys and call `step`, once for each frame. When a round is over,
//! `next_round` opens the next.

use crate::bot::{Bot, Crew, give_advice};
use crate::error::Error;
use crate::play::{Input, Match};

pub enum Occupant {
    /// Somebody whose keys come from outside: a keyboard, or a scenario.
    Person,
    Bot(Box<Bot>),
}

impl From<Bot> for Occupant {
    fn from(bot: Bot) -> Self {
        Self::Bot(Box::new(bot))
    }
}

pub struct LocalMatch {
    pub played: Match,
    people: Vec<usize>,
    crew: Crew,
    advice_fault: Option<Error>,
}

impl LocalMatch {
    /// `occupant` is asked about each seat in turn.
    pub fn new(played: Match, mut occupant: impl FnMut(usize) -> Occupant) -> Self {
        let mut people = Vec::new();
        let mut crew = Crew::default();
        for seat in 0..played.games.len() {
            match occupant(seat) {
                Occupant::Person => people.push(seat),
                Occupant::Bot(bot) => crew.seat(seat, *bot),
            }
        }
        Self {
            played,
            people,
            crew,
            advice_fault: None,
        }
    }

    /// The same people and bots go on in another match of as many seats.
    pub fn replace_match(&mut self, played: Match) {
        self.played = played;
        self.crew.reset();
    }

    /// The seats that have a person in them.
    pub fn people(&self) -> impl Iterator<Item = usize> {
        self.people.iter().copied()
    }

    /// Lets the bots press their keys, and runs one frame.
    pub fn step(&mut self) {
        if self.played.fault().is_none() {
            for &seat in &self.people {
                let given = give_advice(&mut self.played.games[seat]);
                self.advice_fault = given.err().or(self.advice_fault.take());
            }
            self.crew.act(&mut self.played);
            self.played.step();
        }
    }

    /// Opens the next round of a battle, if one is due.
    pub fn next_round(&mut self) {
        self.played.next_round();
        self.played.rule_at_once();
    }

    /// Bots do not play on by themselves, so this ends the match once no person is left in it.
    pub fn give_up(&mut self, seat: usize) {
        self.played.games[seat].apply(Input::GiveUp);
        // The referee decides once the others have passed this frame.
        self.step();
        if self
            .people()
            .all(|seat| self.played.games[seat].has_given_up())
        {
            self.played.call_off();
        }
    }

    /// All the people in one frame, so that none of them wins by the others' leaving.
    pub fn give_up_together(&mut self) {
        if let Some((&last, others)) = self.people.split_last() {
            for &seat in others {
                self.played.games[seat].apply(Input::GiveUp);
            }
            self.give_up(last);
        }
    }

    /// Fails if a script has, a mode's hint for the bot included.
    pub fn check(&mut self) -> Result<(), Error> {
        self.played.check()?;
        self.take_forfeit().map_or(Ok(()), Err)
    }

    /// Why a bot has forfeited or has had no advice, if that has happened since the last call.
    pub fn take_forfeit(&mut self) -> Option<Error> {
        self.crew.take_fault().or(self.advice_fault.take())
    }
}
