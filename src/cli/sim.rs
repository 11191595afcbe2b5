//! `moonstack sim`

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::report::Report;
use super::scenario::{BotSeat, Scenario};
use crate::bot::{Bot, Brain, Crew, Effort};
use crate::error::{Error, Result};
use crate::play::{Match, Replay};
use crate::script::Catalog;
use crate::store::write_atomically;
use crate::text;

const MAX_INPUT: usize = 512 << 20;

#[derive(Args, Debug)]
pub struct Sim {
    /// A file of JSON scenarios, or - for standard input
    file: PathBuf,
    /// Also writes the game as a replay; with several scenarios, the last one
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl Sim {
    pub fn run(self, catalog: &Catalog) -> Result<()> {
        let text = text::decode(&read(&self.file)?);
        if text.trim().is_empty() {
            return Err(Error::usage(
                r#"there is no scenario in the input; the shortest is {"mode": "marathon"}"#,
            ));
        }
        for (json, number) in serde_json::Deserializer::from_str(&text)
            .into_iter()
            .zip(1..)
        {
            let in_scenario = |error: Error| error.within(format_args!("scenario {number}"));
            let json = json
                .map_err(|error| in_scenario(Error::usage(format!("not valid JSON: {error}"))))?;
            self.run_one(&json, catalog).map_err(in_scenario)?;
        }
        Ok(())
    }

    fn run_one(&self, json: &serde_json::Value, catalog: &Catalog) -> Result<()> {
        let (played, report) = simulate(&Scenario::read(json, catalog)?)?;
        if let Some(path) = &self.record {
            write_atomically(path, &Replay::of(&played, true).to_bytes()?)?;
        }
        super::print_json(&report.finish(&played))
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let source: std::io::Result<Box<dyn Read>> = if path == "-" {
        Ok(Box::new(std::io::stdin()))
    } else {
        std::fs::File::open(path).map(|file| Box::new(file) as _)
    };
    let mut bytes = Vec::new();
    match source.and_then(|source| source.take(MAX_INPUT as u64).read_to_end(&mut bytes)) {
        Ok(MAX_INPUT) => Err(Error::new(format!(
            "the input is larger than {} MiB",
            MAX_INPUT >> 20
        ))),
        Ok(_) => Ok(bytes),
        Err(error) => Err(Error::new(error).within(path.display())),
    }
}

pub fn simulate(scenario: &Scenario) -> Result<(Match, Report)> {
    let mut played = Match::filled(
        &scenario.plan.setup,
        scenario.plan.pairing.mode.players.fewest,
    )?;
    let mut crew = crew(scenario, &played);
    let (mut report, mut inputs) = (Report::default(), scenario.inputs.iter().peekable());
    report.follow(&played);
    for frame in 0..scenario.frames {
        if played.is_over() {
            break;
        }
        played.next_round();
        played.rule_at_once();
        while let Some(&(_, action)) = inputs.next_if(|input| input.0 <= frame) {
            played.games[0].press(action);
        }
        crew.act(&mut played);
        played.step();
        played.games[0]
            .take_printed()
            .into_iter()
            .for_each(super::log);
        played.check()?;
        report.follow(&played);
    }
    Ok((played, report))
}

/// The first seat's bot, if there is one, and those of the other seats.
fn crew(scenario: &Scenario, played: &Match) -> Crew {
    Crew::new(
        usize::from(scenario.bot.is_none())..played.games.len(),
        |seat| match scenario.bot {
            Some(BotSeat {
                difficulty,
                think_ms: Some(time),
            }) if seat == 0 => Bot::with_brain(
                Some(difficulty),
                Brain::Here(Effort::Time(Duration::from_millis(time))),
            ),
            Some(BotSeat { difficulty, .. }) if seat == 0 => Bot::new(difficulty),
            _ => Bot::new(Crew::difficulty(&played.games[0])),
        },
    )
}
