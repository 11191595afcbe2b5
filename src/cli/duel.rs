//! `moonstack duel` and `moonstack bot`

use std::io::{IsTerminal, Write};
use std::time::Duration;

use clap::Args;
use serde::Serialize;

use super::game_args::{self, DEFAULT_BATTLE, GameArgs};
use crate::bot::duel::{Bout, Duel};
use crate::bot::serve::serve;
use crate::error::Result;
use crate::play::{DEFAULT_RULES, Plan};
use crate::script::Catalog;

const BAR: usize = 30;

#[derive(Args, Debug)]
pub struct DuelArgs {
    #[command(flatten)]
    game: GameArgs,
    /// The battle mode
    #[arg(long, default_value = DEFAULT_BATTLE)]
    mode: String,
    /// How many games of one round to play
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Each side's time to think about a piece
    #[arg(long, value_name = "MS", default_value_t = 10, value_parser = clap::value_parser!(u64).range(0..=60_000))]
    think: u64,
    /// Starts a bot that speaks the Tetris Bot Protocol; otherwise the built-in bot plays itself
    #[arg(long, value_name = "COMMAND")]
    against: Option<String>,
    /// Prints the result as JSON
    #[arg(long)]
    json: bool,
}

/// Counted for the built-in bot; the pairs are its own figure and its opponent's.
#[derive(Default, Serialize)]
struct Tally {
    games: u32,
    wins: u32,
    losses: u32,
    draws: u32,
    forfeits: u32,
    pieces: [u32; 2],
    attack: [u32; 2],
}

impl Tally {
    fn add(&mut self, bout: &Bout) {
        self.games += 1;
        *[&mut self.wins, &mut self.losses, &mut self.draws][bout.winner.unwrap_or(2)] += 1;
        self.forfeits += u32::from(bout.forfeit.is_some());
        for side in 0..2 {
            self.pieces[side] += bout.pieces[side];
            self.attack[side] += bout.attack[side];
        }
    }

    fn score(&self) -> String {
        format!(
            "{} won, {} lost, {} drawn",
            self.wins, self.losses, self.draws
        )
    }

    fn show_progress(&self, games: u32) {
        let (done, end) = (
            self.games as usize * BAR / games as usize,
            if self.games == games { "\n" } else { "" },
        );
        if std::io::stderr().is_terminal() {
            let _ = write!(
                std::io::stderr(),
                "\r[{:BAR$}] {}/{games}  {}{end}",
                "#".repeat(done),
                self.games,
                self.score()
            );
        }
    }
}

impl DuelArgs {
    pub fn run(self, mut catalog: Catalog) -> Result<()> {
        let plan = self.game.apply_options(game_args::plan(
            &mut catalog,
            &self.mode,
            self.game.rules.as_deref(),
            DEFAULT_RULES,
        )?)?;
        let (mut duel, mut tally) = (
            Duel::new(plan, Duration::from_millis(self.think), self.against)?,
            Tally::default(),
        );
        tally.show_progress(self.games);
        for game in 0..self.games {
            let bout = duel.play(self.game.seed.unwrap_or(0).wrapping_add(game.into()))?;
            bout.forfeit
                .iter()
                .for_each(|why| super::log(format_args!("\rgame {}: {why}", game + 1)));
            tally.add(&bout);
            tally.show_progress(self.games);
        }
        if self.json {
            return super::print_json(&tally);
        }
        let [own, other] =
            [0, 1].map(|side| f64::from(tally.attack[side]) / f64::from(tally.pieces[side].max(1)));
        super::print(format_args!(
            "The built-in bot: {}. Attack a piece: {own:.2} against {other:.2}.",
            tally.score()
        ))
    }
}

pub fn serve_bot() -> Result<()> {
    let game = Plan::new(&Catalog::built_in(), DEFAULT_BATTLE, DEFAULT_RULES)?.start()?;
    serve(&game, std::io::stdin().lock(), std::io::stdout().lock())
}
