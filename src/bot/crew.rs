//! The bots of a match.
//!
//! Whoever runs a match seats its bots in a [`Crew`], and calls `act` before each step.

use super::pilot::{Bot, DEFAULT_DIFFICULTY, MAX_DIFFICULTY};
use crate::error::Error;
use crate::play::{Game, Match};
use crate::script::options::Choice;

struct SeatedBot {
    seat: usize,
    bot: Bot,
}

#[derive(Default)]
pub struct Crew {
    members: Vec<SeatedBot>,
}

impl Crew {
    /// The difficulty that a battle's options ask for.
    pub fn difficulty(game: &Game) -> u32 {
        let view = game.view();
        match view.options().get("difficulty").and_then(Choice::number) {
            Some(difficulty) => difficulty.clamp(0, MAX_DIFFICULTY.into()) as u32,
            None => DEFAULT_DIFFICULTY,
        }
    }

    pub fn new(seats: impl IntoIterator<Item = usize>, mut bot: impl FnMut(usize) -> Bot) -> Self {
        let mut crew = Self::default();
        for seat in seats {
            crew.seat(seat, bot(seat));
        }
        crew
    }

    /// Each seat opens differently, since all get the same pieces.
    pub fn seat(&mut self, seat: usize, mut bot: Bot) {
        bot.second_choices = seat as u32;
        self.members.push(SeatedBot { seat, bot });
    }

    pub fn act(&mut self, played: &mut Match) {
        for SeatedBot { seat, bot } in &mut self.members {
            bot.act(&mut played.games[*seat]);
        }
    }

    /// Has every bot forget its plans.
    pub fn reset(&mut self) {
        for member in &mut self.members {
            member.bot.reset();
        }
    }

    /// Why an outside bot has forfeited. Each reason is given once.
    pub fn take_fault(&mut self) -> Option<Error> {
        self.members
            .iter_mut()
            .find_map(|member| member.bot.fault.take())
    }
}
