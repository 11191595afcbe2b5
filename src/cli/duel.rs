//! `moonstack duel` and `moonstack bot`.
//!
//! The first plays games through `bot::duel` and reports how the built-in bot did. The second hands
//! its standard input and output to `bot::serve`.

use std::io::{IsTerminal, Write};
use std::time::Duration;

use clap::Args;
use serde::Serialize;

use super::game_args::{DEFAULT_BATTLE, GameArgs};
use crate::bot::Bot;
use crate::bot::duel::{Duel, DuelResult, Duellist};
use crate::bot::serve::serve;
use crate::error::Result;
use crate::play::{DEFAULT_RULES, Plan};
use crate::script::Catalog;

const PROGRESS_BAR_WIDTH: usize = 30;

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
    /// Starts a bot that speaks the Tetris Bot Protocol; otherwise the built-in bot plays itself
    #[arg(long, value_name = "COMMAND")]
    against: Option<String>,
    /// Prints the result as JSON
    #[arg(long)]
    json: bool,
}

/// Counted for the built-in bot.
#[derive(Default, Serialize)]
struct DuelTally {
    games: u32,
    wins: u32,
    losses: u32,
    draws: u32,
    forfeits: u32,
    pieces: BothSides,
    attack: BothSides,
}

/// In JSON it is a pair.
#[derive(Clone, Copy, Default, Serialize)]
#[serde(into = "[u32; 2]")]
struct BothSides {
    own: u32,
    rival: u32,
}

impl From<BothSides> for [u32; 2] {
    fn from(sides: BothSides) -> Self {
        [sides.own, sides.rival]
    }
}

impl DuelTally {
    fn add(&mut self, result: &DuelResult) {
        self.games += 1;
        match result.winner {
            Some(Duellist::Own) => self.wins += 1,
            Some(Duellist::Rival) => self.losses += 1,
            None => self.draws += 1,
        }
        self.forfeits += u32::from(result.forfeit.is_some());
        self.pieces.own += result.own.pieces;
        self.pieces.rival += result.rival.pieces;
        self.attack.own += result.own.attack;
        self.attack.rival += result.rival.attack;
    }

    fn score(&self) -> String {
        format!(
            "{} won, {} lost, {} drawn",
            self.wins, self.losses, self.draws
        )
    }

    fn summary(&self) -> String {
        let rate = |attack: u32, pieces: u32| f64::from(attack) / f64::from(pieces.max(1));
        let own = rate(self.attack.own, self.pieces.own);
        let rival = rate(self.attack.rival, self.pieces.rival);
        let score = self.score();
        format!("The built-in bot: {score}. Attack a piece: {own:.2} against {rival:.2}.")
    }

    fn show_progress(&self, all_games: u32) {
        let mut stderr = std::io::stderr();
        if !stderr.is_terminal() {
            return;
        }
        let played = self.games;
        let bar = "#".repeat(played as usize * PROGRESS_BAR_WIDTH / all_games as usize);
        let score = self.score();
        let end = if played == all_games { "\n" } else { "" };
        let _ = write!(
            stderr,
            "\r[{bar:PROGRESS_BAR_WIDTH$}] {played}/{all_games}  {score}{end}"
        );
    }
}

impl DuelArgs {
    pub fn run(self, mut catalog: Catalog) -> Result<()> {
        let rules = self.game.rules.as_deref();
        let plan = Plan::as_typed(&mut catalog, &self.mode, rules, DEFAULT_RULES)?;
        let plan = self.game.apply_options(plan)?;
        Bot::check_mode(&plan.pairing.mode)?;
        let mut duel = Duel::new(plan, Duration::from_millis(self.think), self.against)?;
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
