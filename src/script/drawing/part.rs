//! The names of a theme's tiles, which themes define and effects draw.

use mlua::{Result, Value};

use super::paint::Paint;
use crate::script::sandbox::values;
use crate::text;

/// The tiles that are not blocks of one letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    Block,
    Ghost,
    Empty,
    Wall,
    Flash,
    Trail,
    Curtain,
    Mark,
    Attack,
}

impl Part {
    pub const NAMED: [(&str, Self); 9] = [
        ("block", Self::Block),
        ("ghost", Self::Ghost),
        ("empty", Self::Empty),
        ("wall", Self::Wall),
        ("flash", Self::Flash),
        ("trail", Self::Trail),
        ("curtain", Self::Curtain),
        ("mark", Self::Mark),
        ("attack", Self::Attack),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TileName {
    Part(Part),
    /// For the blocks with this letter.
    Letter(u8),
}

impl TileName {
    pub fn of(name: &str) -> Result<Self> {
        if let Some(&(_, part)) = Part::NAMED.iter().find(|(own, _)| *own == name) {
            return Ok(Self::Part(part));
        }
        match Paint::themed(name) {
            Ok(Paint::Block(letter)) => Ok(Self::Letter(letter)),
            _ => values::fail(text::unknown("tile", name, &text::names(&Part::NAMED))),
        }
    }

    pub fn read(value: &Value) -> Result<Self> {
        Self::of(&values::string(value, 40)?)
    }

    pub fn is_block(self) -> bool {
        matches!(self, Self::Letter(_) | Self::Part(Part::Block))
    }
}
