//! Running one case to its end: [`run_case`] passes each of its requests to a command.

use super::bench::Bench;
use super::commands::COMMANDS;
use super::find::Suite;
use super::picture;
use crate::error::{Error, ErrorKind, Result};
use crate::script::{CaseRun, Progress, Reply, Request, TestFile};
use crate::text;

/// The seat in whose Lua state the test lives.
const OWN_SEAT: usize = 0;

#[derive(Default)]
pub struct Verdict {
    pub printed: Vec<String>,
    pub failure: Option<Failure>,
}

pub struct Failure {
    pub error: Error,
    /// How the values differ, and how the boards stood.
    pub details: Vec<String>,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let details = Vec::new();
        Self { error, details }
    }
}

pub fn run_case(suite: &Suite, file: &TestFile, index: usize) -> Verdict {
    let case = &file.cases[index];
    let mut bench = match Bench::set_up(suite, file, case) {
        Ok(bench) => bench,
        Err(error) => {
            return Verdict {
                failure: Some(error.into()),
                ..Verdict::default()
            };
        }
    };
    let result = (0..case.parts).try_for_each(|part| run_part(&mut bench, file, (index, part)));
    // Only for what was printed last. A script's error has already been raised in the test.
    let _ = bench.follow();
    let mut failure = result.err();
    if let Some(failure) = &mut failure {
        failure.details.extend(picture::boards(&bench.played));
    }
    let printed = bench.printed;
    Verdict { printed, failure }
}

fn run_part(
    bench: &mut Bench,
    file: &TestFile,
    (case, part): (usize, usize),
) -> Result<(), Failure> {
    if part > 0 {
        let bundle = bench.game(OWN_SEAT).bundle().clone();
        bench.played.reload(&bundle)?;
    }
    let seats = bench.played.games.len();
    let game = bench.game(OWN_SEAT);
    let run = game.begin_case(file, (case, part), &text::names(COMMANDS), seats)?;
    serve(bench, &run).map_err(|error| Failure {
        details: run.details(&error),
        error,
    })
}

fn serve(bench: &mut Bench, run: &CaseRun) -> Result<()> {
    let mut reply = Ok(Reply::NOTHING);
    while let Progress::Asks(request) = bench.played.games[OWN_SEAT].resume_case(run, reply)? {
        reply = carry_out(bench, &request);
    }
    Ok(())
}

fn carry_out(bench: &mut Bench, request: &Request) -> Result<Reply> {
    let (name, command) = COMMANDS[request.command];
    bench.follow()?;
    let reply = command(bench, request.seat, request).map_err(|error| match error.kind() {
        ErrorKind::Usage => error.within(format!("t:{name}")),
        _ => error,
    })?;
    bench.follow()?;
    Ok(reply)
}
