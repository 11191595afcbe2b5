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
    /// That of every new game.
    pub const CURRENT: Self = Self(1);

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
}
