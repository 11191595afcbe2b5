//! The named levels of an opponent. Each is a difficulty, which is a pace, and a way of playing.
//!
//! An opponent plays in the way of the highest level that its difficulty reaches. `mistakes` makes
//! that way's mistakes. docs/performance.md has what each level comes to.

use std::str::FromStr;

use super::pilot::{Bot, Brain, DIFFICULTY, MAX_DIFFICULTY};
use super::search::Effort;
use crate::error::Error;
use crate::script::Info;
use crate::script::options::{Domain, OptionDef};

/// What a player knows how to do. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Repertoire {
    /// Drops pieces from above, and clears rows as they come.
    Plain,
    /// Uses the hold box.
    Hold,
    /// Stacks for big clears.
    Quads,
    /// Slides and turns pieces under overhangs.
    Spins,
    /// Judges by the network for battles.
    Learned,
}

#[derive(Debug, PartialEq)]
pub struct Level {
    pub name: &'static str,
    pub difficulty: u32,
    pub(super) repertoire: Repertoire,
    /// The pieces that it thinks about, the falling one included.
    pub(super) sight: usize,
    /// The lines of play that it keeps. Without a number, as many as its brain can.
    width: Option<usize>,
    /// The chance that it does not notice any one place.
    pub(super) oversight: f64,
    /// The chance that a piece goes a column astray, while the stack is low.
    pub(super) clumsiness: f64,
}

pub static LEVELS: [Level; 7] = [
    Level {
        name: "Beginner",
        difficulty: 4,
        repertoire: Repertoire::Plain,
        sight: 1,
        width: Some(1),
        oversight: 0.3,
        clumsiness: 0.05,
    },
    Level {
        name: "Novice",
        difficulty: 7,
        repertoire: Repertoire::Hold,
        sight: 2,
        width: Some(2),
        oversight: 0.25,
        clumsiness: 0.03,
    },
    Level {
        name: "Casual",
        difficulty: 10,
        repertoire: Repertoire::Quads,
        sight: 3,
        width: Some(3),
        oversight: 0.15,
        clumsiness: 0.02,
    },
    Level {
        name: "Skilled",
        difficulty: 14,
        repertoire: Repertoire::Quads,
        sight: 4,
        width: Some(4),
        oversight: 0.1,
        clumsiness: 0.01,
    },
    Level {
        name: "Expert",
        difficulty: 19,
        repertoire: Repertoire::Spins,
        sight: 5,
        width: Some(6),
        oversight: 0.05,
        clumsiness: 0.005,
    },
    Level {
        name: "Master",
        difficulty: 24,
        repertoire: Repertoire::Learned,
        sight: 5,
        width: Some(8),
        oversight: 0.02,
        clumsiness: 0.002,
    },
    Level {
        name: "Machine",
        difficulty: MAX_DIFFICULTY,
        repertoire: Repertoire::Learned,
        sight: usize::MAX,
        width: None,
        oversight: 0.0,
        clumsiness: 0.0,
    },
];

impl Level {
    /// The highest that this difficulty reaches, or else the lowest.
    pub fn of(difficulty: u32) -> &'static Self {
        let reached = LEVELS.iter().rfind(|it| it.difficulty <= difficulty);
        reached.unwrap_or(&LEVELS[0])
    }

    fn named(typed: &str) -> Option<&'static Self> {
        LEVELS
            .iter()
            .find(|it| it.name.eq_ignore_ascii_case(typed.trim()))
    }

    /// A level that thinks little does so on the spot, and is then as strong wherever it plays.
    pub(super) fn brain(&self, offered: Brain) -> Brain {
        match (self.width, offered) {
            (None, brain) | (_, brain @ Brain::Outside(_)) => brain,
            (Some(width), _) => Brain::Here(Effort::Width(width)),
        }
    }
}

/// The lowest difficulty that has time for the spins that the network for battles counts on.
pub(super) fn slowest_learned() -> u32 {
    let level = LEVELS
        .iter()
        .find(|it| it.repertoire == Repertoire::Learned);
    level.map_or(MAX_DIFFICULTY, |level| level.difficulty)
}

/// An opponent's difficulty for a screen, such as "12 · Casual".
pub fn difficulty_in_words(difficulty: u32) -> String {
    format!("{difficulty} · {}", Level::of(difficulty).name)
}

/// The value that somebody has typed for an option. Where bots go by that option, a level's name
/// stands for its number.
pub fn option_value(mode: &Info, id: &str, typed: &str) -> Result<String, Error> {
    let option = mode.options.iter().find(|it| it.id == id);
    let is_word = typed.trim().parse::<f64>().is_err();
    let wants_name = |option: &&OptionDef| {
        let is_numbered = matches!(option.domain, Domain::Range { .. });
        id == DIFFICULTY && mode.is_battle() && is_numbered && is_word
    };
    let Some(option) = option.filter(wants_name) else {
        return Ok(typed.into());
    };
    let level = Level::named(typed).ok_or_else(|| {
        let choices = with_names(&option.describe());
        Error::usage(format!("option '{id}' cannot be '{typed:.40}'; {choices}"))
    })?;
    Ok(level.difficulty.to_string())
}

fn with_names(numbers: &str) -> String {
    let names = Vec::from_iter(LEVELS.iter().map(|it| it.name.to_lowercase())).join(", ");
    format!("choose from {numbers}, or from: {names}")
}

/// How well a bot plays in a person's place: its best at a pace, or as a level does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strength {
    Numbered(u32),
    Named(&'static Level),
}

impl Strength {
    pub fn difficulty(self) -> u32 {
        match self {
            Self::Numbered(difficulty) => difficulty,
            Self::Named(level) => level.difficulty,
        }
    }

    pub fn bot(self, brain: Brain) -> Bot {
        match self {
            Self::Numbered(difficulty) => Bot::with_brain(Some(difficulty), brain),
            Self::Named(level) => Bot::opponent(level.difficulty, brain),
        }
    }
}

impl FromStr for Strength {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let number = typed.trim().parse().ok().filter(|&it| it <= MAX_DIFFICULTY);
        let strength = number
            .map(Self::Numbered)
            .or_else(|| Level::named(typed).map(Self::Named));
        strength.ok_or_else(|| with_names(&format!("0 to {MAX_DIFFICULTY}")))
    }
}
