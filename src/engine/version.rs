//! The number that says how a game behaves, where releases differ.
//!
//! Most changes need none: they are a new setting whose default is the old behaviour. A correction
//! that would make an old tape play differently raises [`EngineVersion::CURRENT`], and gets a
//! question here for the code that differs to ask. A game keeps its number for life.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EngineVersion(u8);

impl EngineVersion {
    /// That of Moonstack 1.0.
    pub const FIRST: Self = Self(1);
    const SECOND: Self = Self(2);
    /// That of every new game.
    pub const CURRENT: Self = Self::SECOND;

    /// `None` for a number that this release does not know.
    pub fn new(number: u8) -> Option<Self> {
        let version = Self(number);
        (Self::FIRST..=Self::CURRENT)
            .contains(&version)
            .then_some(version)
    }

    pub const fn number(self) -> u8 {
        self.0
    }

    /// Scripts get Lua's own library and errors, in place of the first engine's likeness of them.
    pub fn has_standard_library(self) -> bool {
        self >= Self::SECOND
    }

    /// `^` and NaN come out the same on every machine, and no message holds an address.
    pub fn hides_the_platform(self) -> bool {
        self >= Self::SECOND
    }

    /// Garbage does not count against a script's memory, and running out cannot be caught.
    pub fn hides_the_collector(self) -> bool {
        self >= Self::SECOND
    }

    /// What single instructions do to long strings is counted, and not left to the clock.
    pub fn limits_work(self) -> bool {
        self >= Self::SECOND
    }

    /// A reload or a new round keeps `game.state` however deep or large it is.
    pub fn carries_whole_state(self) -> bool {
        self >= Self::SECOND
    }
}
