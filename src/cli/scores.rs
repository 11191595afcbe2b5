//! `moonstack scores`

use clap::Args;
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::script::tidy_id;
use crate::store::{Leaderboard, Paths, Record, Records, Span, Stored, today};
use crate::text;

#[derive(Args, Debug)]
pub struct Scores {
    /// Only this mode's records
    mode: Option<String>,
    /// Prints one JSON object instead
    #[arg(long, conflicts_with = "clear")]
    json: bool,
    /// Deletes the records and their replays, after asking
    #[arg(long)]
    clear: bool,
}

impl Scores {
    pub fn run(self, paths: &Paths) -> Result<()> {
        let mut warnings = Vec::new();
        let records = Records::load(&paths.data, &mut warnings)?;
        warnings.iter().for_each(super::complain);
        let is_chosen = |board: &Leaderboard| {
            self.mode
                .as_ref()
                .is_none_or(|mode| board.mode == tidy_id(mode))
        };
        let (boards, day): (Vec<&Leaderboard>, _) = (
            records
                .boards
                .iter()
                .filter(|board| is_chosen(board))
                .collect(),
            today(),
        );
        if self.json {
            return super::print_json(
                &json!({ "boards": boards.iter().map(|board| as_json(board, &day, paths)).collect::<Vec<_>>() }),
            );
        }
        if boards.is_empty() {
            return super::print("No records yet.");
        }
        if self.clear {
            confirm(boards.len())?;
            return Records::clear(paths, is_chosen, &mut warnings)
                .and_then(|()| super::print("Cleared."));
        }
        boards.iter().try_for_each(|board| print_board(board, &day))
    }
}

fn confirm(boards: usize) -> Result<()> {
    super::log(format_args!(
        "Delete {boards} leaderboard(s) and their replays? This cannot be undone. [y/N]"
    ));
    let mut answer = String::new();
    match std::io::stdin()
        .read_line(&mut answer)
        .map(|_| answer.trim().to_lowercase())
        .as_deref()
    {
        Ok("y" | "yes") => Ok(()),
        _ => Err(Error::new("nothing was deleted")),
    }
}

fn as_json(board: &Leaderboard, day: &str, paths: &Paths) -> Value {
    let entry = |record: &Record| {
        let replay = record.replay_path(paths).display().to_string();
        json!({ "initials": record.initials, "date": record.date, "figures": record.figures, "replay": replay })
    };
    let list = |span| board.top(span).into_iter().map(entry).collect::<Vec<_>>();
    json!({ "mode": board.mode, "rules": board.rules, "all_time": list(Span::AllTime), "today": list(Span::Day(day)) })
}

fn print_board(board: &Leaderboard, day: &str) -> Result<()> {
    let (columns, print) = (board.columns(), |line: String| {
        super::print(text::printable(&line, 200))
    });
    print(board.title.clone())?;
    for (name, span) in [("All time", Span::AllTime), ("Today", Span::Day(day))]
        .into_iter()
        .filter(|&(_, span)| !board.top(span).is_empty())
    {
        print(columns.iter().fold(format!("  {name:8}"), |line, column| {
            format!("{line} {:>10}", column.label())
        }))?;
        for (record, place) in board.top(span).into_iter().zip(1..) {
            let values = columns.iter().map(|column| {
                record
                    .figure(column)
                    .map_or("-".into(), |value| column.format(value))
            });
            let line = values.fold(
                format!("  {place:>3}  {:3}", record.initials),
                |line, value| format!("{line} {value:>10}"),
            );
            print(format!("{line}  {}", record.date))?;
        }
    }
    super::print("")
}
