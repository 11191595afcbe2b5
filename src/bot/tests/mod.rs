//! The bot: its two searches against each other, its play, and the protocol for outside bots.

mod goals;
mod levels;
mod playing;
mod protocol;
mod searches;

use super::*;
use crate::play::Game;
use crate::play::testing::*;

/// Looks ahead only a little, which is quick.
fn quick(difficulty: u32) -> Bot {
    Bot::with_brain(Some(difficulty), Brain::Here(Effort::Width(8)))
}

fn run(game: &mut Game, bot: &mut Bot, frames: u32) {
    while game.is_running() && game.frame() < frames {
        bot.act(game);
        game.steps_on(1);
    }
}
