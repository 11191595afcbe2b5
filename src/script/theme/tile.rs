//! The characters that a theme draws a block, or anything of a block's size, with.
//!
//! A [`Tile`] has a face for each size of block. Drawing asks a face for the glyph `at` each place.

use std::ops::RangeInclusive;

use mlua::{Result, Table, Value};

use crate::script::drawing::paint::{Paint, Role};
use crate::script::sandbox::values::{self, Fields, fail, named};
use crate::text;

pub const TILE_KEYS: &[&str] = &["small", "large", "ink", "paper"];
const MAX_SIDE: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    /// For blocks of 2×1 characters.
    pub small: Face,
    /// For blocks of 4×2.
    pub large: Face,
}

impl Tile {
    pub fn read(value: &Value, is_block: bool) -> Result<Self> {
        let fields = Fields::new(value, "key", TILE_KEYS)?;
        let mut plain = if is_block {
            Glyph::FILLED
        } else {
            Glyph::DRAWN
        };
        fields.update("ink", &mut plain.ink, Paint::read)?;
        fields.update("paper", &mut plain.paper, Paint::read)?;
        let read_face = |face: &Value| Face::read(face, plain);
        let small = fields.get("small", read_face)?.unwrap_or(Face {
            rows: vec![vec![plain]],
        });
        let large = fields
            .get("large", read_face)?
            .unwrap_or_else(|| small.doubled());
        Ok(Self { small, large })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    pub character: char,
    pub ink: Paint,
    pub paper: Paint,
}

impl Glyph {
    /// Unless its tile says otherwise, a block is filled with its colour.
    const FILLED: Self = Self {
        character: ' ',
        ink: Paint::Dark,
        paper: Paint::Own,
    };
    /// Anything else is drawn in its colour, on the well.
    const DRAWN: Self = Self {
        character: ' ',
        ink: Paint::Own,
        paper: Paint::Role(Role::Well),
    };
}

/// One that is larger than a block repeats across the well, as a texture.
#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    /// At least one, all of one length.
    rows: Vec<Vec<Glyph>>,
}

impl Face {
    pub fn at(&self, x: i32, y: i32) -> Glyph {
        let row = &self.rows[y.rem_euclid(self.rows.len() as i32) as usize];
        row[x.rem_euclid(row.len() as i32) as usize]
    }

    fn doubled(&self) -> Self {
        let mut rows = Vec::new();
        for row in &self.rows {
            let wide: Vec<Glyph> = row.iter().flat_map(|&glyph| [glyph; 2]).collect();
            rows.extend([wide.clone(), wide]);
        }
        Self { rows }
    }

    fn read(value: &Value, plain: Glyph) -> Result<Self> {
        match value {
            Value::Table(table) => Self::read_rows(table, plain),
            _ => Ok(Self {
                rows: vec![read_row(value, plain)?],
            }),
        }
    }

    /// A list of rows, which may have its own `ink` and `paper`, with one for each character.
    fn read_rows(table: &Table, plain: Glyph) -> Result<Self> {
        let mut rows = Vec::new();
        let mut inks = vec![plain.ink];
        let mut papers = vec![plain.paper];
        for (key, item) in values::entries(table)? {
            match values::string(&key, 40).as_deref() {
                Ok("ink") => inks = named("ink", read_paints(&item))?,
                Ok("paper") => papers = named("paper", read_paints(&item))?,
                Err(_) if rows.len() < MAX_SIDE => rows.push(read_row(&item, plain)?),
                _ => return values::no_such("key", &key, &["ink", "paper"]),
            }
        }
        if rows.is_empty() || rows.iter().any(|row| row.len() != rows[0].len()) {
            return fail("expected one or more rows of the same length");
        }
        for (index, glyph) in rows.iter_mut().flatten().enumerate() {
            glyph.ink = inks[index % inks.len()];
            glyph.paper = papers[index % papers.len()];
        }
        Ok(Self { rows })
    }
}

/// At least one.
fn read_paints(value: &Value) -> Result<Vec<Paint>> {
    if value.is_table() {
        return values::list(value, 1..=MAX_SIDE * MAX_SIDE, Paint::read);
    }
    Ok(vec![Paint::read(value)?])
}

fn read_row(value: &Value, plain: Glyph) -> Result<Vec<Glyph>> {
    let characters = read_characters(value, 1..=MAX_SIDE)?.into_iter();
    Ok(characters
        .map(|character| Glyph { character, ..plain })
        .collect())
}

pub fn read_characters(value: &Value, count: RangeInclusive<usize>) -> Result<Vec<char>> {
    // One more than is allowed, so that too many are an error and not cut.
    let characters: Vec<char> = values::words(value, count.end() + 1)?.chars().collect();
    let is_narrow = |character: &char| text::width(&character.to_string()) == 1;
    if !count.contains(&characters.len()) || !characters.iter().all(is_narrow) {
        let (fewest, most) = count.into_inner();
        return values::expected(
            format_args!("{fewest} to {most} characters, each one column wide"),
            value,
        );
    }
    Ok(characters)
}
