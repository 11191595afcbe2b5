//! The bots of a match. The room calls [`crew_for`] when one begins or is resumed.

use super::company::Person;
use crate::bot::{Bot, Brain, Crew, Effort};

#[derive(Clone, Copy)]
pub enum BotThinking {
    /// On threads of their own, while real time passes.
    InBackground,
    /// On the room's own thread, whose time is counted, and never for long.
    Briefly,
    /// Briefly and on the spot, which comes out the same in every run.
    #[cfg(any(test, feature = "internals"))]
    AtOnce,
}

pub fn crew_for(seats: &[Person], difficulty: u32, thinking: BotThinking) -> Crew {
    let bot_seats = (0..seats.len()).filter(|&seat| seats[seat].is_bot());
    Crew::new(bot_seats, |_| {
        let brain = match thinking {
            BotThinking::InBackground => Brain::ahead(difficulty),
            BotThinking::Briefly => Brain::Here(Effort::Width(2 + difficulty as usize / 3)),
            #[cfg(any(test, feature = "internals"))]
            BotThinking::AtOnce => Brain::Here(Effort::Width(1)),
        };
        Bot::opponent(difficulty, brain)
    })
}
