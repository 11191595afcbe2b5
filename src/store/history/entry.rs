//! One game of the history: what was played, and how it went.

use std::collections::BTreeMap;
use std::rc::Rc;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::play::Game;
use crate::script::options::Choice;
use crate::script::{Column, Figure, Ranking};
use crate::store::{Leaderboard, Record};
use crate::text;

const LONGEST_TITLE: usize = 200;
const LONGEST_INITIALS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct PastGame {
    /// Thousands of games have the same.
    pub kind: Rc<GameKind>,
    pub totals: Totals,
}

/// All that is known before a game begins, but for its seed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameKind {
    pub mode: String,
    pub rules: String,
    /// The mode's name and the board's title, for when the scripts are gone.
    pub name: String,
    pub title: String,
    /// As in `Provenance`. A player's script with the same id has another board.
    #[serde(default, skip_serializing_if = "is_default")]
    pub newer_mode: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub newer_rules: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub options: BTreeMap<String, Value>,
    /// The ids of those that set its board apart from the mode's others.
    #[serde(default, skip_serializing_if = "is_default")]
    pub per: Vec<String>,
    /// As in the mode's `records`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rank: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wins_only: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    /// When it ended, in seconds since 1970 began.
    pub at: i64,
    pub outcome: Ending,
    #[serde(default, skip_serializing_if = "is_default")]
    pub against: Against,
    /// It could set no record.
    #[serde(default, skip_serializing_if = "is_default")]
    pub practice: bool,
    pub frames: u32,
    pub ms: i64,
    pub score: i64,
    pub lines: i64,
    pub level: i64,
    /// A game that is known only by its record lacks these four.
    pub pieces: Option<u32>,
    pub attack: Option<u32>,
    pub keys: Option<u32>,
    pub faults: Option<u32>,
    /// A value for each of [`GameKind::rank`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub ranked: Vec<Option<i64>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub initials: String,
    /// The id of its record.
    #[serde(default, skip_serializing_if = "is_default")]
    pub record: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Won,
    Lost,
    GivenUp,
    Retried,
    /// A network match that went on without the player.
    Left,
    /// It set a record before there was a history, which is all that is known of its end.
    Finished,
}

impl Ending {
    pub fn label(self) -> &'static str {
        match self {
            Self::Won => "Won",
            Self::Lost => "Lost",
            Self::GivenUp => "Given up",
            Self::Retried => "Retried",
            Self::Left => "Left",
            Self::Finished => "Finished",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Against {
    #[default]
    Nobody,
    Bots,
    Network,
    /// Somebody at the same keyboard. Each of the two has an entry, with their name for initials.
    Keyboard,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl GameKind {
    fn of_board(board: &Leaderboard) -> Self {
        Self {
            mode: board.mode.clone(),
            rules: board.rules.clone(),
            name: board.title.split(" · ").next().unwrap_or_default().into(),
            title: board.title.clone(),
            newer_mode: board.is_newer_mode,
            newer_rules: board.is_newer_rules,
            options: board.options.clone(),
            per: board.options.keys().cloned().collect(),
            rank: board.columns().iter().map(Column::to_string).collect(),
            wins_only: false,
        }
    }

    /// Such as `level=1 lines=40`.
    pub fn options_in_words(&self) -> String {
        let pair = |(id, value): (&String, &Value)| format!("{id}={}", Self::spelled(value));
        Vec::from_iter(self.options.iter().map(pair)).join(" ")
    }

    /// An option's value, as `--set` takes it.
    pub fn spelled(value: &Value) -> String {
        match value {
            Value::Bool(flag) => Choice::Flag(*flag).to_string(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        }
    }

    /// Anybody can edit the file.
    pub(super) fn made_printable(mut self) -> Self {
        for words in [&mut self.name, &mut self.title] {
            *words = text::printable(words, LONGEST_TITLE);
        }
        self
    }
}

impl Totals {
    /// In local time.
    pub fn date(&self, format: &str, zone: &TimeZone) -> String {
        let time = Timestamp::from_second(self.at).unwrap_or_default();
        let local = time.to_zoned_datetime(zone.clone());
        local.strftime(format).to_string()
    }

    /// A game for two sets no record either, but nobody would call it practice.
    pub fn is_only_practice(&self) -> bool {
        self.practice && self.against != Against::Keyboard
    }

    pub fn pieces_a_second(&self) -> Option<f64> {
        self.a_second(self.pieces?)
    }

    pub fn attack_a_minute(&self) -> Option<f64> {
        Some(self.a_second(self.attack?)? * 60.0)
    }

    pub fn keys_a_piece(&self) -> Option<f64> {
        let pieces = self.pieces.filter(|&pieces| pieces > 0)?;
        Some(f64::from(self.keys?) / f64::from(pieces))
    }

    fn a_second(&self, count: u32) -> Option<f64> {
        (self.ms > 0).then(|| f64::from(count) * 1000.0 / self.ms as f64)
    }

    pub fn sign(&mut self, initials: &str) {
        self.initials = text::printable(initials, LONGEST_INITIALS);
    }
}

impl PastGame {
    /// Ending now, as a solo game with no initials and no record.
    pub fn of(game: &Game, outcome: Ending) -> Self {
        let unranked = Ranking {
            columns: Vec::new(),
            ..Ranking::default()
        };
        let ranking = game.mode().records.as_ref().unwrap_or(&unranked);
        let as_json = |(id, choice): (&String, &Choice)| match choice {
            Choice::Number(number) => (id.clone(), Value::from(*number)),
            Choice::Flag(flag) => (id.clone(), Value::from(*flag)),
            Choice::Text(text) => (id.clone(), Value::from(text.as_str())),
        };
        let kind = Rc::new(GameKind {
            name: game.mode().name.clone(),
            options: game.setup().options.iter().map(as_json).collect(),
            wins_only: ranking.wins_only,
            ..GameKind::of_board(&Leaderboard::of(game, ranking))
        });
        let ranked = ranking.columns.iter().map(|it| game.figure(&it.figure));
        let stats = game.engine().stats.clone();
        let totals = Totals {
            at: Timestamp::now().as_second(),
            outcome,
            against: Against::Nobody,
            practice: false,
            frames: game.steps(),
            ms: game.time_ms(),
            score: game.score(),
            lines: game.lines(),
            level: game.level(),
            pieces: Some(stats.pieces),
            attack: Some(stats.attack),
            keys: Some(stats.keys),
            faults: Some(stats.faults),
            ranked: ranked.collect(),
            initials: String::new(),
            record: None,
        };
        Self { kind, totals }
    }

    /// `None` if the record's id is no time.
    pub(super) fn of_record(record: &Record, board: &Leaderboard) -> Option<Self> {
        let mut kind = GameKind::of_board(board).made_printable();
        let columns = board.columns();
        for column in &columns {
            if let (Figure::Option(id), Some(value)) = (&column.figure, record.figure(column)) {
                kind.options.entry(id.clone()).or_insert(value.into());
            }
        }
        let figure = |name| Some(record.figure(&Column::parse(name).ok()?).unwrap_or(0));
        let time = Timestamp::from_microsecond(record.id.try_into().ok()?).ok()?;
        let mut totals = Totals {
            at: time.as_second(),
            outcome: Ending::Finished,
            against: Against::Nobody,
            practice: false,
            frames: figure("time")?.try_into().ok()?,
            ms: figure("time_ms")?,
            score: figure("score")?,
            lines: figure("lines")?,
            level: figure("level")?,
            pieces: None,
            attack: None,
            keys: None,
            faults: None,
            ranked: columns.iter().map(|it| record.figure(it)).collect(),
            initials: String::new(),
            record: Some(record.id),
        };
        totals.sign(&record.initials);
        let kind = Rc::new(kind);
        Some(Self { kind, totals })
    }

    /// Those that its mode ranked by, each with its name as in [`Column::name`].
    pub fn ranked_figures(&self) -> impl Iterator<Item = (&str, i64)> {
        let names = self.kind.rank.iter().map(|it| it.trim_start_matches('-'));
        let figures = names.zip(&self.totals.ranked);
        figures.filter_map(|(name, value)| Some((name, (*value)?)))
    }

    /// The figures that every game has, the time first.
    pub fn standard_columns() -> impl Iterator<Item = Column> {
        let names = ["time_ms", "score", "lines", "level"];
        names.into_iter().flat_map(Column::parse)
    }

    pub fn figure(&self, column: &Column) -> Option<i64> {
        match column.figure {
            Figure::Score => Some(self.totals.score),
            Figure::Lines => Some(self.totals.lines),
            Figure::Level => Some(self.totals.level),
            Figure::Time => Some(self.totals.frames.into()),
            Figure::ExactTime => Some(self.totals.ms),
            _ => Some(self.ranked_figures().find(|it| it.0 == column.name)?.1),
        }
    }
}
