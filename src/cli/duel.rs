//! `moonstack duel` and `moonstack bot`.
//!
//! The first plays games through `bot::duel` and reports how the built-in bot did. The second hands
//! its standard input and output to `bot::serve`.

use std::time::Duration;

use clap::Args;

use super::duel_tally::DuelTally;
use super::game_args::{DEFAULT_BATTLE, GameArgs};
use crate::bot::Bot;
use crate::bot::duel::Duel;
use crate::bot::serve::serve;
use crate::error::Result;
use crate::play::{DEFAULT_RULES, Plan};
use crate::script::Catalog;

#[derive(Args, Debug)]
pub struct DuelArgs {
    #[command(flatten)]
    game: GameArgs,
    /// The battle mode
    #[arg(long, default_value = DEFAULT_BATTLE)]
    mode: String,
    /// How many games of one round to play
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Each side's time to think about a piece
    #[arg(long, value_name = "MS", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u64).range(0..=60_000))]
    think: u64,
    /// The rival's time, if that is to differ
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(0..=60_000))]
    rival_think: Option<u64>,
    /// Starts a bot that speaks the Tetris Bot Protocol; otherwise the built-in bot plays itself
    #[arg(long, value_name = "COMMAND")]
    against: Option<String>,
    /// Prints the result as JSON
    #[arg(long)]
    json: bool,
}

impl DuelArgs {
    pub fn run(self, mut catalog: Catalog) -> Result<()> {
        let rules = self.game.rules.as_deref();
        let plan = Plan::as_typed(&mut catalog, &self.mode, rules, DEFAULT_RULES)?;
        let plan = self.game.apply_options(plan)?;
        Bot::check_mode(&plan.pairing.mode)?;
        let mut duel = Duel::new(plan, Duration::from_millis(self.think), self.against)?;
        duel.rivals_think_time = Duration::from_millis(self.rival_think.unwrap_or(self.think));
        let first_seed = self.game.seed.unwrap_or(0);
        let mut tally = DuelTally::default();
        tally.show_progress(self.games);
        for game in 0..self.games {
            let result = duel.play(first_seed.wrapping_add(game.into()))?;
            if let Some(why) = &result.forfeit {
                super::log(format_args!("\rgame {}: {why}", game + 1));
            }
            tally.add(&result);
            tally.show_progress(self.games);
        }
        if self.json {
            super::print_json(&tally)
        } else {
            super::print(format_args!("{}", tally.summary()))
        }
    }
}

pub fn serve_bot() -> Result<()> {
    let game = Plan::new(&Catalog::built_in(), DEFAULT_BATTLE, DEFAULT_RULES)?.start()?;
    serve(&game, std::io::stdin().lock(), std::io::stdout().lock())
}
