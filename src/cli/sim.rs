//! `moonstack sim`: reads each `Scenario` of its input in turn, plays it as a local match as fast
//! as it can, and prints its `Report` on a line.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Deserializer, Value};

use super::report::{REPORTED_SEAT, Report};
use super::scenario::Scenario;
use super::{log, print_json};
use crate::bot::{Bot, Crew};
use crate::error::{Error, Result};
use crate::play::{Match, Replay};
use crate::script::Catalog;
use crate::session::{LocalMatch, Occupant};
use crate::store::write_atomically;
use crate::text;

const LARGEST_INPUT_MIB: usize = 512;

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
        let text = text::decode(&read_input(&self.file)?);
        if text.trim().is_empty() {
            return Err(Error::usage(
                r#"there is no scenario in the input; the shortest is {"mode": "marathon"}"#,
            ));
        }
        let scenarios = Deserializer::from_str(&text).into_iter();
        for (json, number) in scenarios.zip(1..) {
            self.run_one(json, catalog)
                .map_err(|error| error.within(format_args!("scenario {number}")))?;
        }
        Ok(())
    }

    fn run_one(&self, json: serde_json::Result<Value>, catalog: &Catalog) -> Result<()> {
        let json = json.map_err(|error| Error::usage(error).within("not valid JSON"))?;
        let Simulated { played, report } = simulate(&Scenario::read(&json, catalog)?)?;
        if let Some(path) = &self.record {
            let is_practice = true;
            write_atomically(path, &Replay::of(&played, is_practice).to_bytes()?)?;
        }
        print_json(&report.finish(&played))
    }
}

fn read_input(path: &Path) -> Result<Vec<u8>> {
    let in_file = |error: io::Error| Error::new(error).within(path.display());
    let source: Box<dyn Read> = if path == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(in_file)?)
    };
    let limit = LARGEST_INPUT_MIB << 20;
    let mut bytes = Vec::new();
    let mut source = source.take(limit as u64);
    source.read_to_end(&mut bytes).map_err(in_file)?;
    if bytes.len() == limit {
        return Err(Error::new(format!(
            "the input is larger than {LARGEST_INPUT_MIB} MiB"
        )));
    }
    Ok(bytes)
}

pub struct Simulated {
    played: Match,
    report: Report,
}

pub fn simulate(scenario: &Scenario) -> Result<Simulated> {
    let mut local = seat_everybody(scenario)?;
    let mut report = Report::start(&local.played);
    let mut presses = scenario.inputs.iter().peekable();
    for frame in 0..scenario.frames {
        if local.played.is_over() {
            break;
        }
        local.next_round();
        while let Some(press) = presses.next_if(|press| press.frame <= frame) {
            local.played.games[REPORTED_SEAT].press(press.action);
        }
        local.step();
        for line in local.played.games[REPORTED_SEAT].take_printed() {
            log(line);
        }
        local.played.check()?;
        report.follow(&local.played);
    }
    Ok(Simulated {
        played: local.played,
        report,
    })
}

/// The scenario says who has the first seat. Any others go to the bots that the options ask for.
fn seat_everybody(scenario: &Scenario) -> Result<LocalMatch> {
    let played = scenario.plan.fill_seats()?;
    let difficulty = Crew::difficulty(&played.games[REPORTED_SEAT]);
    Ok(LocalMatch::new(played, |seat| {
        if seat != REPORTED_SEAT {
            return Bot::new(difficulty).into();
        }
        match &scenario.bot {
            Some(bot) => bot.start().into(),
            None => Occupant::Person,
        }
    }))
}
