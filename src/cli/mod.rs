//! The command line: one file for each command.

mod check;
mod duel;
mod game_args;
mod host;
mod join;
mod list;
mod new;
mod paths;
mod play;
mod replay;
mod report;
mod scenario;
mod scores;
mod seat;
mod sim;
mod trial;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

#[cfg(feature = "internals")]
pub use {scenario::Scenario, sim::simulate};

use crate::error::{Error, ErrorKind, Result};
use crate::store::Paths;

const EXAMPLES: &str = "\
Examples:
  moonstack                                     the title screen and menus
  moonstack play forty-lines --rules classic    straight into a game
  moonstack play marathon --set level=9 --theme neon
  moonstack host --players 4 --password sesame  host a match
  moonstack join 192.168.1.20 --name Ann        join it
  moonstack new mode zigzag                     start a mode of your own";

/// A falling-block game for the terminal, with modes, rules and themes written in Lua
#[derive(Parser)]
#[command(name = "moonstack", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Go straight into a game
    Play(play::PlayArgs),
    /// Host a network match
    Host(host::HostArgs),
    /// Join a network match, or watch one
    Join(join::JoinArgs),
    /// Watch a replay, or check it
    Replay(replay::ReplayArgs),
    /// Write a starter mode, rule set or theme, and print its path
    New(new::New),
    /// Find faults in scripts
    Check(check::Check),
    /// Run JSON scenarios without a screen
    Sim(sim::Sim),
    /// Have the built-in bot fight itself, or an outside bot
    Duel(duel::DuelArgs),
    /// Serve the built-in bot over the Tetris Bot Protocol, on standard input and output
    Bot,
    /// List the modes, rule sets and themes
    List(list::List),
    /// Show or clear the records
    Scores(scores::Scores),
    /// Show where files are kept
    Paths,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

impl Command {
    fn run(self) -> Result<()> {
        let paths = Paths::find();
        match self {
            Self::Play(play) => play.run(paths?),
            Self::Host(host) => host.run(paths?),
            Self::Join(join) => join.run(paths?),
            Self::Replay(replay) => replay.run(paths),
            Self::New(new) => new.run(&paths?),
            Self::Check(check) => check.run(&Paths::catalog_of(paths)),
            Self::Sim(sim) => sim.run(&Paths::catalog_of(paths)),
            Self::Duel(duel) => duel.run(Paths::catalog_of(paths)),
            Self::Bot => duel::serve_bot(),
            Self::List(list) => list.run(&Paths::catalog_of(paths)),
            Self::Scores(scores) => scores.run(&paths?),
            Self::Paths => paths::run(&paths?),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "moonstack", &mut script);
                print(String::from_utf8_lossy(&script).trim_end())
            }
        }
    }
}

/// Runs the `moonstack` command on this process's arguments.
pub fn run() -> ExitCode {
    let result = match Cli::parse().command {
        Some(command) => command.run(),
        None => Paths::find().and_then(play::title),
    };
    let Err(error) = result else {
        return ExitCode::SUCCESS;
    };
    complain(&error);
    ExitCode::from(if error.kind() == ErrorKind::Usage {
        2
    } else {
        1
    })
}

/// Writes to standard error, which may have gone with the terminal.
fn log(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

fn complain(error: &Error) {
    log(format_args!("moonstack: {error}"));
    // A trace of one line says no more than the message does.
    error
        .trace()
        .iter()
        .filter(|_| error.trace().len() > 1)
        .for_each(|line| log(format_args!("    {line}")));
}

fn print(line: impl std::fmt::Display) -> Result<()> {
    match writeln!(std::io::stdout(), "{line}") {
        // Whoever was reading has seen enough, as with `| head`.
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => std::process::exit(0),
        result => result.map_err(|error| Error::new(error).within("could not write the output")),
    }
}

fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(serde_json::to_string(value).map_err(Error::new)?)
}
