//! How fast a difficulty plays. That depends on the rules, so it is found by playing a little.

use super::pilot::{Bot, Brain};
use super::search::Effort;
use crate::engine::FRAMES_A_SECOND;
use crate::play::{Game, Plan};

const PIECES_PLAYED: u32 = 28;
/// However a mode holds the bot up, the trial ends.
const LONGEST_TRIAL: u32 = 240 * FRAMES_A_SECOND;

/// On an empty board with no garbage. `None` if it places no piece.
pub fn pieces_a_second(plan: &Plan, difficulty: u32) -> Option<f64> {
    let mut game = plan.clone().with_seed(0).start().ok()?;
    let mut bot = Bot::opponent(difficulty, Brain::Here(Effort::Width(1)));
    let placed = |game: &Game| game.engine().stats.pieces;
    while game.is_running() && placed(&game) < PIECES_PLAYED && game.frame() < LONGEST_TRIAL {
        bot.act(&mut game);
        game.step();
    }
    let seconds = f64::from(game.steps()) / f64::from(FRAMES_A_SECOND);
    (placed(&game) > 0).then(|| f64::from(placed(&game)) / seconds)
}
