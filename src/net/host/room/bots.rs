//! The bots of a match. The room calls [`crew_for`] when one begins or is resumed.

use super::seats::Seats;
use crate::bot::{Bot, Brain, Crew};
use crate::net::host::journal::SeatHolder;

#[derive(Clone, Copy)]
pub enum BotThinking {
    /// On threads of their own, while real time passes.
    InBackground,
    /// Briefly and on the spot, which comes out the same in every run.
    #[cfg(any(test, feature = "internals"))]
    AtOnce,
}

pub fn crew_for(seats: &Seats, thinking: BotThinking) -> Crew {
    let difficulty_of = |seat: usize| match seats.taken()[seat].holder() {
        SeatHolder::Bot { difficulty } => Some(difficulty),
        _ => None,
    };
    let bot_seats = (0..seats.taken().len()).filter(|&seat| difficulty_of(seat).is_some());
    Crew::new(bot_seats, |seat| {
        let difficulty = difficulty_of(seat).unwrap_or_default();
        let brain = match thinking {
            BotThinking::InBackground => Brain::ahead(difficulty),
            #[cfg(any(test, feature = "internals"))]
            BotThinking::AtOnce => Brain::Here(crate::bot::Effort::Width(1)),
        };
        Bot::with_brain(Some(difficulty), brain)
    })
}
