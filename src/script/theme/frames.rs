//! The characters that a theme frames wells and dialogs with, read from its `frame`.

use mlua::{Result, Value};

use super::tile::read_characters;
use crate::script::sandbox::values::Fields;

/// For each size of block.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frames {
    pub small: FrameParts,
    pub large: FrameParts,
}

impl Frames {
    pub(super) fn read(value: &Value) -> Result<Self> {
        if !value.is_table() {
            let both = FrameParts::read(value)?;
            return Ok(Self {
                small: both,
                large: both,
            });
        }
        let fields = Fields::new(value, "key", &["small", "large"])?;
        let small = fields.require("small", FrameParts::read)?;
        let large = fields.get("large", FrameParts::read)?.unwrap_or(small);
        Ok(Self { small, large })
    }
}

/// The characters of a frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameParts {
    pub top_left: char,
    pub top: char,
    pub top_right: char,
    pub left: char,
    pub right: char,
    pub bottom_left: char,
    pub bottom: char,
    pub bottom_right: char,
}

impl FrameParts {
    fn read(value: &Value) -> Result<Self> {
        let written = read_characters(value, 8..=8)?;
        Ok(Self {
            top_left: written[0],
            top: written[1],
            top_right: written[2],
            left: written[3],
            right: written[4],
            bottom_left: written[5],
            bottom: written[6],
            bottom_right: written[7],
        })
    }
}
