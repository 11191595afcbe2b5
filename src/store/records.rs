//! The ten best of all time and of today, for each mode and rule set.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::files::{Stored, write_atomically};
use super::paths::Paths;
use crate::error::{Error, Result};
use crate::play::{Game, Replay};
use crate::script::{Column, Ranking, Setup};

const PLACES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span<'a> {
    AllTime,
    /// A local date, as [`today`] writes it.
    Day(&'a str),
}

pub fn today() -> String {
    jiff::ZonedDateTime::now().date().to_string()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Names the record and its replay. Later records have greater ids.
    pub id: u64,
    pub initials: String,
    pub date: String,
    /// By the names that rankings use.
    pub figures: BTreeMap<String, i64>,
}

impl Record {
    pub fn of(game: &Game, ranking: &Ranking, initials: &str) -> Self {
        // The standard figures are kept too, in case the mode comes to rank by them.
        let standard = ["score", "lines", "level", "time"]
            .into_iter()
            .flat_map(Column::parse);
        let figure = |column: Column| Some((column.name, game.figure(&column.figure)?));
        Self {
            id: jiff::Timestamp::now().as_microsecond().unsigned_abs(),
            initials: initials.into(),
            date: today(),
            figures: standard
                .chain(ranking.columns.clone())
                .filter_map(figure)
                .collect(),
        }
    }

    pub fn replay_path(&self, paths: &Paths) -> PathBuf {
        paths
            .data
            .join("records")
            .join(format!("{}.replay", self.id))
    }

    pub fn figure(&self, column: &Column) -> Option<i64> {
        self.figures.get(&column.name).copied()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Leaderboard {
    pub mode: String,
    pub rules: String,
    /// The mode's and the rule set's names, for when the scripts are gone.
    pub title: String,
    /// As in the mode's `records.rank`.
    rank: Vec<String>,
    records: Vec<Record>,
}

impl Leaderboard {
    pub fn of(game: &Game, ranking: &Ranking) -> Self {
        let sign = |column: &Column| if column.least_wins { "-" } else { "" };
        Self {
            mode: game.setup().mode.clone(),
            rules: game.setup().rules.clone(),
            title: format!("{} · {}", game.mode().name, game.rule_set().name),
            rank: ranking
                .columns
                .iter()
                .map(|column| format!("{}{}", sign(column), column.name))
                .collect(),
            records: Vec::new(),
        }
    }

    pub fn columns(&self) -> Vec<Column> {
        self.rank
            .iter()
            .flat_map(|name| Column::parse(name))
            .collect()
    }

    /// Best first.
    pub fn top(&self, span: Span) -> Vec<&Record> {
        let columns = self.columns();
        let by_column =
            |column: &Column, a: &Record, b: &Record| match (a.figure(column), b.figure(column)) {
                (Some(a), Some(b)) if column.least_wins => a.cmp(&b),
                (a, b) => b.cmp(&a),
            };
        let mut top: Vec<_> = self
            .records
            .iter()
            .filter(|r| span == Span::AllTime || span == Span::Day(&r.date))
            .collect();
        top.sort_by(|a, b| {
            columns
                .iter()
                .map(|c| by_column(c, a, b))
                .fold(Ordering::Equal, Ordering::then)
                .then(a.id.cmp(&b.id))
        });
        top.truncate(PLACES);
        top
    }

    /// Counting from 1.
    pub fn place(&self, record: &Record, span: Span) -> Option<usize> {
        self.top(span)
            .iter()
            .position(|other| other.id == record.id)
            .map(|index| index + 1)
    }

    /// Takes out and returns what is on neither list.
    fn prune(&mut self, today: &str) -> Vec<Record> {
        let listed: Vec<u64> = [Span::AllTime, Span::Day(today)]
            .iter()
            .flat_map(|&span| self.top(span))
            .map(|r| r.id)
            .collect();
        self.records
            .extract_if(.., |record| !listed.contains(&record.id))
            .collect()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Records {
    pub boards: Vec<Leaderboard>,
}

impl Stored for Records {
    const FILE: &str = "records.json";
    const VERSION: u64 = 1;
}

impl Records {
    pub fn board(&self, mode: &str, rules: &str) -> Option<&Leaderboard> {
        self.boards
            .iter()
            .find(|board| board.mode == mode && board.rules == rules)
    }

    /// The board on which a game with this set-up is ranked.
    pub fn board_for(&self, setup: &Setup) -> Option<&Leaderboard> {
        self.board(&setup.mode, &setup.rules)
    }

    /// Puts a record on the board that `like` describes. Returns the board, and what has dropped off it.
    fn insert(&mut self, like: Leaderboard, record: Record) -> (Leaderboard, Vec<Record>) {
        let old = self.boards.extract_if(.., |board| {
            board.mode == like.mode && board.rules == like.rules
        });
        let today = record.date.clone();
        let mut board = Leaderboard {
            records: old
                .flat_map(|board| board.records)
                .chain([record])
                .collect(),
            ..like
        };
        let dropped = board.prune(&today);
        self.boards.insert(0, board.clone());
        (board, dropped)
    }

    /// Stores a record with its replay, if it makes a list, and returns its board.
    pub fn submit(
        paths: &Paths,
        like: Leaderboard,
        record: &Record,
        replay: &Replay,
        warnings: &mut Vec<Error>,
    ) -> Result<Leaderboard> {
        // The replay goes first, so that no stored record is ever without one.
        let stored = replay
            .to_bytes()
            .and_then(|bytes| write_atomically(&record.replay_path(paths), &bytes));
        warnings.extend(stored.err());
        let (board, dropped) = Self::update(&paths.data, warnings, |records| {
            records.insert(like, record.clone())
        })?;
        delete_replays(paths, &dropped);
        Ok(board)
    }

    pub fn sign(&mut self, id: u64, initials: &str) {
        let records = self.boards.iter_mut().flat_map(|board| &mut board.records);
        records
            .filter(|record| record.id == id)
            .for_each(|record| record.initials = initials.into());
    }

    /// Deletes the boards that `is_chosen` picks, with their replays.
    pub fn clear(
        paths: &Paths,
        is_chosen: impl Fn(&Leaderboard) -> bool,
        warnings: &mut Vec<Error>,
    ) -> Result<()> {
        let take = |records: &mut Self| {
            records
                .boards
                .extract_if(.., |board| is_chosen(board))
                .collect::<Vec<_>>()
        };
        Self::update(&paths.data, warnings, take)?
            .iter()
            .for_each(|board| delete_replays(paths, &board.records));
        Ok(())
    }
}

fn delete_replays(paths: &Paths, records: &[Record]) {
    for record in records {
        // One that stays behind wastes a few kilobytes and does no other harm.
        let _ = std::fs::remove_file(record.replay_path(paths));
    }
}
