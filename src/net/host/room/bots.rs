//! The bots of a match. The room calls [`crew_for`] when one begins or is resumed.

use super::company::Person;
use crate::bot::{Bot, Brain, Crew};

#[derive(Clone, Copy)]
pub enum BotThinking {
    /// On threads of their own, while real time passes.
    InBackground,
    /// Briefly and on the spot, which comes out the same in every run.
    #[cfg(any(test, feature = "internals"))]
    AtOnce,
}

pub fn crew_for(seats: &[Person], difficulty: u32, thinking: BotThinking) -> Crew {
    let bot_seats = (0..seats.len()).filter(|&seat| seats[seat].is_bot());
    Crew::new(bot_seats, |_| {
        let brain = match thinking {
            BotThinking::InBackground => Brain::ahead(difficulty),
            #[cfg(any(test, feature = "internals"))]
            BotThinking::AtOnce => Brain::Here(crate::bot::Effort::Width(1)),
        };
        Bot::with_brain(Some(difficulty), brain)
    })
}
