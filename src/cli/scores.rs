//! `moonstack scores`: prints the leaderboards as tables or as JSON, or clears them after asking.

use clap::Args;
use serde_json::{Value, json};

use super::{complain, log, print, print_json};
use crate::error::{Error, Result};
use crate::script::{Column, Kind, tidy_id};
use crate::store::{Leaderboard, Paths, Record, Records, Span, Stored, today};
use crate::text;

const LONGEST_TABLE_LINE: usize = 200;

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
        let mut boards = records.named_by(&paths.catalog()).boards;
        for warning in &warnings {
            complain(warning);
        }
        let mode = self
            .mode
            .as_ref()
            .map(|mode| meant_by(mode, &boards, paths));
        let is_chosen = |board: &Leaderboard| mode.as_ref().is_none_or(|mode| board.mode == *mode);
        boards.retain(is_chosen);
        let day = today();
        if self.json {
            let boards = boards.iter().map(|board| board_as_json(board, &day, paths));
            return print_json(&json!({ "boards": boards.collect::<Vec<_>>() }));
        }
        if boards.is_empty() {
            return print("No records yet.");
        }
        if self.clear {
            confirm_clearing(boards.len())?;
            Records::clear(paths, is_chosen, &mut warnings)?;
            return print("Cleared.");
        }
        for board in &boards {
            print_board(board, &day)?;
        }
        Ok(())
    }
}

/// The id that a mode's records go by. One that has records counts even if its script is gone.
fn meant_by(typed: &str, boards: &[Leaderboard], paths: &Paths) -> String {
    let id = tidy_id(typed);
    if boards.iter().any(|board| board.mode == id) {
        return id;
    }
    // It fails nothing, since programs may count on an empty answer.
    let known = paths.catalog().known_id(Kind::Mode, &id);
    known.inspect_err(complain).unwrap_or(id)
}

fn confirm_clearing(boards: usize) -> Result<()> {
    log(format_args!(
        "Delete {boards} leaderboard(s) and their replays? This cannot be undone. [y/N]"
    ));
    let mut answer = String::new();
    let has_answered = std::io::stdin().read_line(&mut answer).is_ok();
    if has_answered && matches!(answer.trim().to_lowercase().as_str(), "y" | "yes") {
        Ok(())
    } else {
        Err(Error::new("nothing was deleted"))
    }
}

fn board_as_json(board: &Leaderboard, day: &str, paths: &Paths) -> Value {
    let list = |span| -> Vec<Value> {
        let records = board.top(span).into_iter();
        records
            .map(|record| record_as_json(record, paths))
            .collect()
    };
    json!({
        "mode": board.mode,
        "rules": board.rules,
        "options": board.options,
        "all_time": list(Span::AllTime),
        "today": list(Span::Day(day)),
    })
}

fn record_as_json(record: &Record, paths: &Paths) -> Value {
    let mut figures = record.figures.clone();
    for exact_time in Column::parse("time_ms").iter() {
        figures.extend(
            record
                .figure(exact_time)
                .map(|time| (exact_time.name.clone(), time)),
        );
    }
    json!({
        "initials": record.initials,
        "date": record.date,
        "figures": figures,
        "replay": record.replay_path(paths).display().to_string(),
    })
}

fn print_board(board: &Leaderboard, day: &str) -> Result<()> {
    let mut lines = vec![board.title.clone()];
    lines.extend(table("All time", board, Span::AllTime));
    lines.extend(table("Today", board, Span::Day(day)));
    for line in lines {
        print(text::printable(&line, LONGEST_TABLE_LINE))?;
    }
    print("")
}

/// A heading and a line for each record, or nothing if there is no record.
fn table(name: &str, board: &Leaderboard, span: Span) -> Vec<String> {
    let records = board.top(span);
    if records.is_empty() {
        return Vec::new();
    }
    let columns = board.columns();
    let mut heading = format!("  {name:8}");
    for column in &columns {
        heading += &format!(" {:>10}", column.label());
    }
    let mut lines = vec![heading];
    for (record, place) in records.into_iter().zip(1..) {
        let mut line = format!("  {place:>3}  {:3}", record.initials);
        for column in &columns {
            let value = record.figure(column).map(|value| column.format(value));
            line += &format!(" {:>10}", value.as_deref().unwrap_or("-"));
        }
        lines.push(format!("{line}  {}", record.date));
    }
    lines
}
