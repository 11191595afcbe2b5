//! The command line: one file for each command.
//!
//! `main` calls [`run`], which parses the arguments, runs the command, and turns an error into a
//! line on standard error and an exit status. A new command is a variant of `CliCommand` and a
//! file.

mod check;
mod duel;
mod duel_tally;
mod game_args;
mod history;
mod host;
mod install;
mod join;
mod json;
mod lineup_args;
mod list;
mod new;
mod output;
mod pack;
mod paths;
mod play;
mod replay;
mod report;
mod scenario;
mod scores;
mod seat;
mod serve;
mod sim;
mod sim_input;
mod test;
mod trial;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

#[cfg(feature = "internals")]
pub use {scenario::Scenario, sim::simulate};

use self::output::{complain, log, print, print_json};
use crate::error::{Error, ErrorKind, Result};
use crate::script::THREAD_STACK_SIZE;
use crate::store::Paths;

/// The exit status for a wrong request, which is also clap's.
const USAGE_STATUS: u8 = 2;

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
    command: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Go straight into a game
    Play(play::PlayArgs),
    /// Host a network match
    Host(host::HostArgs),
    /// Join a network match, or watch one
    Join(join::JoinArgs),
    /// Run a server on which anybody can open a room
    Serve(serve::ServeArgs),
    /// Watch a replay, or check it
    Replay(replay::ReplayArgs),
    /// Write a starter mode, rule set, theme or pack, and print its path
    New(new::New),
    /// Find faults in scripts
    Check(check::Check),
    /// Run the Lua tests of a mode, a pack or a folder
    Test(test::Test),
    /// Make one file of a pack's folder
    Pack(pack::PackArgs),
    /// Check a pack, and install or update it
    Install {
        /// A zip, or a folder with a pack.toml
        pack: PathBuf,
    },
    /// Remove a pack, but not its records
    Uninstall { name: String },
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
    /// List the games that you have played, or export them
    History(history::HistoryArgs),
    /// Show where files are kept
    Paths,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Write the manual pages into a folder
    Man { folder: PathBuf },
}

impl CliCommand {
    fn run(self) -> Result<()> {
        let paths = Paths::find();
        match self {
            Self::Play(play) => play.run(paths?),
            Self::Host(host) => host.run(paths?),
            Self::Join(join) => join.run(paths?),
            Self::Serve(serve) => serve.run(paths),
            Self::Replay(replay) => replay.run(paths),
            Self::New(new) => new.run(&paths?),
            Self::Check(check) => check.run(&Paths::catalog_of(paths)),
            Self::Test(test) => test.run(&Paths::catalog_of(paths)),
            Self::Pack(pack) => pack.run(),
            Self::Install { pack } => install::install(&pack, &paths?),
            Self::Uninstall { name } => install::uninstall(&name, &paths?),
            Self::Sim(sim) => sim.run(&Paths::catalog_of(paths)),
            Self::Duel(duel) => duel.run(Paths::catalog_of(paths)),
            Self::Bot => duel::serve_bot(),
            Self::List(list) => list.run(&Paths::catalog_of(paths)),
            Self::Scores(scores) => scores.run(&paths?),
            Self::History(history) => history.run(&paths?),
            Self::Paths => paths::run(&paths?),
            Self::Completions { shell } => print_completions(shell),
            Self::Man { folder } => write_manual(&folder),
        }
    }
}

fn print_completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "moonstack", &mut script);
    print(String::from_utf8_lossy(&script).trim_end())
}

fn write_manual(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(Cli::command(), folder))
        .map_err(|error| Error::new(error).within(folder.display()))
}

/// Runs the `moonstack` command on this process's arguments.
pub fn run() -> ExitCode {
    let roomy = || {
        std::thread::Builder::new()
            .stack_size(THREAD_STACK_SIZE)
            .spawn(run_here)
    };
    match cfg!(windows).then(roomy) {
        Some(Ok(thread)) => thread.join().unwrap_or(ExitCode::FAILURE),
        _ => run_here(),
    }
}

fn run_here() -> ExitCode {
    let result = match Cli::parse().command {
        Some(command) => command.run(),
        None => Paths::find().and_then(play::title),
    };
    let Err(error) = result else {
        return ExitCode::SUCCESS;
    };
    complain(&error);
    match error.kind() {
        ErrorKind::Usage => ExitCode::from(USAGE_STATUS),
        _ => ExitCode::FAILURE,
    }
}
