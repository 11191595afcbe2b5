//! `moonstack history`: prints the games that have been played, as a table, as CSV or as JSON.

use clap::Args;
use jiff::tz::TimeZone;

use super::{complain, print};
use crate::error::Result;
use crate::script::{Kind, tidy_id};
use crate::store::{Against, ExportFormat, History, PastGame, Paths};
use crate::text;

#[derive(Args, Debug)]
pub struct HistoryArgs {
    /// Only this mode's games
    mode: Option<String>,
    /// Prints CSV for a spreadsheet instead
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Prints one JSON object instead
    #[arg(long)]
    json: bool,
}

impl HistoryArgs {
    pub fn run(self, paths: &Paths) -> Result<()> {
        let history = History::read(paths)?;
        history.omissions().iter().for_each(complain);
        let mut games = history.games;
        if let Some(typed) = &self.mode {
            let mode = meant_by(typed, &games, paths)?;
            games.retain(|game| game.kind.mode == mode);
        }
        let zone = TimeZone::system();
        let text = match (self.csv, self.json) {
            (true, _) => ExportFormat::Csv.text_of(&games, &zone)?,
            (_, true) => ExportFormat::Json.text_of(&games, &zone)?,
            _ if games.is_empty() => "No games yet.".into(),
            _ => table(&games, &zone),
        };
        print(text.strip_suffix('\n').unwrap_or(&text))
    }
}

/// A mode that has been played counts even if its script is gone.
fn meant_by(typed: &str, games: &[PastGame], paths: &Paths) -> Result<String> {
    let id = tidy_id(typed);
    if games.iter().any(|game| game.kind.mode == id) {
        return Ok(id);
    }
    paths.catalog().known_id(Kind::Mode, typed)
}

fn table(games: &[PastGame], zone: &TimeZone) -> String {
    let headings = "Date,Outcome,Time,Score,Lines,PPS,APM,KPP,Faults,Game".split(',');
    let mut table = table_line(headings.map(String::from));
    table.extend(games.iter().map(|game| table_line(cells(game, zone))));
    table
}

fn cells(PastGame { kind, totals }: &PastGame, zone: &TimeZone) -> [String; 10] {
    let shown =
        |value: Option<f64>, places| value.map_or("-".into(), |it| format!("{it:.places$}"));
    let remark = match totals.against {
        Against::Keyboard => format!(" ({}, one of two)", totals.initials),
        _ if totals.practice => " (practice)".into(),
        _ => String::new(),
    };
    [
        totals.date("%Y-%m-%d %H:%M", zone),
        totals.outcome.label().into(),
        text::exact_time(totals.ms.try_into().unwrap_or(0)),
        text::grouped(totals.score),
        text::grouped(totals.lines),
        shown(totals.pieces_a_second(), 2),
        shown(totals.attack_a_minute(), 1),
        shown(totals.keys_a_piece(), 2),
        shown(totals.faults.map(f64::from), 0),
        format!("{}{remark}", kind.title),
    ]
}

fn table_line(cells: impl IntoIterator<Item = String>) -> String {
    let laid_out = |(index, cell): (usize, String)| match index {
        0 => format!("{cell:17}"),
        1 => format!("{cell:8}"),
        2 | 3 => format!("{cell:>10}"),
        9 => format!(" {cell}\n"),
        _ => format!("{cell:>6}"),
    };
    Vec::from_iter(cells.into_iter().enumerate().map(laid_out)).join(" ")
}
