//! How a mode's own kinds of block look, unless the theme knows better. `Info::read` reads them.

use mlua::{Result, Value};

use crate::script::sandbox::values::{self, Fields};
use crate::term::Color;
use crate::text;

pub const BLOCK_KEYS: &[&str] = &["color", "like", "glyph", "text", "outline"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BlockLook {
    pub color: Option<Color>,
    /// The letter whose colour in the theme it takes, if it has none of its own.
    pub like: Option<u8>,
    pub glyph: Option<String>,
    /// Ways to write one thing, of which the first that fits is written in its middle.
    pub texts: Vec<String>,
    /// A line goes round it and the blocks that it is joined to.
    pub has_outline: bool,
}

impl BlockLook {
    /// A player needs more than its colour to know it.
    pub fn has_sign(&self) -> bool {
        !self.texts.is_empty() || self.glyph.is_some() && !self.has_outline
    }

    /// One entry of `blocks`.
    pub(super) fn read(key: &str, value: &Value) -> Result<(u8, Self)> {
        let &[letter] = key.as_bytes() else {
            return values::fail("a kind of block is named by a single letter or sign");
        };
        if !value.is_table() {
            let color = Some(values::color(value)?);
            return Ok((
                letter,
                Self {
                    color,
                    ..Self::default()
                },
            ));
        }
        let fields = Fields::new(value, "key", BLOCK_KEYS)?;
        let look = Self {
            glyph: fields.get("glyph", read_glyph)?,
            texts: fields.get("text", read_texts)?.unwrap_or_default(),
            color: fields.get("color", values::color)?,
            like: fields.get("like", values::letter)?,
            has_outline: fields.get("outline", values::boolean)?.unwrap_or(false),
        };
        if look.color.is_some() && look.like.is_some() {
            return values::fail("give it a 'color', or a letter that it is 'like', but not both");
        }
        Ok((letter, look))
    }
}

fn read_glyph(value: &Value) -> Result<String> {
    let glyph = values::words(value, 3)?;
    if glyph.chars().count() != 2 || text::width(&glyph) != 2 {
        return values::expected("two characters, each one column wide", value);
    }
    Ok(glyph)
}

fn read_texts(value: &Value) -> Result<Vec<String>> {
    let read_text = |text: &Value| values::words(text, 16);
    if value.is_table() {
        values::list(value, 1..=4, read_text)
    } else {
        Ok(vec![read_text(value)?])
    }
}
