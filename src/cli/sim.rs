//! `moonstack sim`: reads each `Scenario` of its input in turn, plays it as a local match as fast
//! as it can, and prints its `Report` on a line.

use std::collections::VecDeque;
use std::path::PathBuf;

use clap::Args;
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::report::{REPORTED_SEAT, Report};
use super::scenario::{Scenario, ScenarioAct, ScenarioInput};
use super::sim_input::{self, not_json, require_memory};
use super::{log, print_json};
use crate::bot::{Bot, Brain, Crew};
use crate::error::{Error, Result};
use crate::play::{Game, Input, Match, Replay};
use crate::script::Catalog;
use crate::session::{LocalMatch, Occupant};
use crate::store::write_atomically;

/// In bytes: a tape's entry with its room to grow, and what writing it as a replay adds.
const MEMORY_FOR_AN_INPUT: usize = 48;
const MEMORY_TO_RECORD_AN_INPUT: usize = 64;
/// Each press makes events, which wait until the report has taken them.
const PRESSES_BETWEEN_LOOKS: usize = 1024;
/// In a row. One may lead to the same question for ever.
const MOST_FIRST_CHOICES: usize = 16;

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
        let text = sim_input::read(&self.file)?;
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

    fn run_one(&self, json: serde_json::Result<&RawValue>, catalog: &Catalog) -> Result<()> {
        let scenario = Scenario::read(json.map_err(not_json)?, catalog)?;
        let to_record = usize::from(self.record.is_some()) * MEMORY_TO_RECORD_AN_INPUT;
        require_memory(scenario.inputs.len() * (MEMORY_FOR_AN_INPUT + to_record))?;
        let Simulated { played, report } = simulate(&scenario)?;
        if let Some(path) = &self.record {
            let is_practice = true;
            write_atomically(path, &Replay::of(&played, is_practice).to_bytes()?)?;
        }
        print_json(&report.finish(&played))
    }
}

pub struct Simulated {
    played: Match,
    report: Report,
}

pub fn simulate(scenario: &Scenario) -> Result<Simulated> {
    let mut local = seat_everybody(scenario)?;
    let mut report = Report::start(&local.played);
    let mut inputs = scenario.inputs.iter().zip(1..).peekable();
    let mut garbage = scenario.garbage.iter().peekable();
    let mut answers = Answers::of(scenario);
    for frame in 0..scenario.frames {
        if local.played.is_over() {
            break;
        }
        local.next_round();
        while let Some(attack) = garbage.next_if(|attack| attack.frame <= frame) {
            local.played.games[REPORTED_SEAT].apply(Input::Attack(attack.rows));
        }
        answers.give(&mut local.played.games[REPORTED_SEAT], frame)?;
        while let Some((input, count)) = inputs.next_if(|(input, _)| input.frame <= frame) {
            if let ScenarioAct::Key(action, stroke) = input.act {
                let game = &mut local.played.games[REPORTED_SEAT];
                game.apply(Input::Key(action, stroke));
                answers.give(game, frame)?;
            }
            if count % PRESSES_BETWEEN_LOOKS == 0 {
                report.follow(&local.played);
            }
        }
        local.step();
        for line in local.played.games[REPORTED_SEAT].take_printed() {
            log(line);
        }
        local.check()?;
        report.follow(&local.played);
    }
    Ok(Simulated {
        played: local.played,
        report,
    })
}

struct Answers {
    /// Those of the scenario that no question has taken yet, each with its frame.
    listed: VecDeque<(u32, u8)>,
    /// A bot has the seat, and answers whatever these do not.
    has_bot: bool,
}

impl Answers {
    fn of(scenario: &Scenario) -> Self {
        let answer = |input: &ScenarioInput| match input.act {
            ScenarioAct::Answer(number) => Some((input.frame, number)),
            ScenarioAct::Key(..) => None,
        };
        Self {
            listed: scenario.inputs.iter().filter_map(answer).collect(),
            has_bot: scenario.bot.is_some(),
        }
    }

    /// Answers whatever the game is asking, with a first choice if nobody else will.
    fn give(&mut self, game: &mut Game, frame: u32) -> Result<()> {
        let mut first_choices = 0..MOST_FIRST_CHOICES;
        while let Some((question, choices)) = game.question() {
            let number = match self.listed.pop_front_if(|(from, _)| *from <= frame) {
                Some((_, number)) => usize::from(number),
                None if !self.has_bot && first_choices.next().is_some() => 1,
                None => break,
            };
            if number > choices.len() {
                let count = choices.len();
                return Err(Error::usage(format!(
                    "inputs: '{question}', in frame {frame}, has {count} choices and not {number}"
                )));
            }
            game.answer(number - 1);
        }
        Ok(())
    }
}

/// The scenario says who has the first seat. Any others go to the bots that the options ask for.
fn seat_everybody(scenario: &Scenario) -> Result<LocalMatch> {
    let played = scenario.plan.fill_seats()?;
    if scenario.bot.is_some() {
        Bot::check_mode(&scenario.plan.pairing.mode)?;
    }
    let difficulty = Crew::difficulty(&played.games[REPORTED_SEAT]);
    Ok(LocalMatch::new(played, |seat| {
        if seat != REPORTED_SEAT {
            return Bot::opponent(difficulty, Brain::usual()).into();
        }
        match &scenario.bot {
            Some(bot) => bot.start().into(),
            None => Occupant::Person,
        }
    }))
}
