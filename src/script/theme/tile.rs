//! The characters that a theme draws a block, or anything of a block's size, with.
//!
//! A [`Tile`] has a face for each size of block. Drawing asks a face for the glyph `at` each place.

use std::ops::RangeInclusive;

use mlua::{Result, Table, Value};

use crate::script::drawing::paint::{Paint, Role};
use crate::script::sandbox::values::{self, Fields, fail, named};
use crate::text;

pub const TILE_KEYS: &[&str] = &["small", "large", "pixels", "ink", "paper"];
const MAX_SIDE: usize = 32;
/// The side of one block in a face of pixels: an edge, a middle that stretches, and an edge.
const PIXELS_A_BLOCK: i32 = 3;
const SHADES: [(char, Paint); 6] = [
    ('o', Paint::Own),
    ('+', Paint::Light),
    ('-', Paint::Dark),
    (':', Paint::Dim),
    (',', Paint::Tint),
    ('.', Paint::Role(Role::Well)),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    /// For blocks of 2×1 characters.
    pub small: Face,
    /// For blocks of 4×2.
    pub large: Face,
    /// For blocks of half characters. Only its papers count.
    pub pixels: Option<Face>,
    /// It has no large face of its own, so the pixels serve for that too.
    pub prefers_pixels: bool,
    /// That of its pixels, if they are all alike.
    pub only_shade: Option<Paint>,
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
        let large = fields.get("large", read_face)?;
        let pixels = fields.get("pixels", Face::read_pixels)?;
        Ok(Self {
            prefers_pixels: large.is_none() && pixels.is_some(),
            only_shade: pixels.as_ref().and_then(Face::only_paper),
            large: large.unwrap_or_else(|| small.doubled()),
            small,
            pixels,
        })
    }

    /// The one colour that stands for it where no character fits.
    pub fn flat(&self) -> Paint {
        let glyph = self.small.at(0, 0);
        match glyph.paper {
            Paint::Role(Role::Well | Role::Background) if glyph.character != ' ' => Paint::Dim,
            paper => paper,
        }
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

    /// Of a face of pixels: those of the block in this column and row, row by row.
    pub fn pixels_of(&self, column: i32, row: i32) -> [[Paint; 3]; 3] {
        let (left, top) = (column * PIXELS_A_BLOCK, row * PIXELS_A_BLOCK);
        [0, 1, 2].map(|y| [0, 1, 2].map(|x| self.at(left + x, top + y).paper))
    }

    fn only_paper(&self) -> Option<Paint> {
        let first = self.at(0, 0).paper;
        self.rows
            .iter()
            .flatten()
            .all(|glyph| glyph.paper == first)
            .then_some(first)
    }

    fn read_pixels(value: &Value) -> Result<Self> {
        let mut face = Self::read_rows(&values::table(value)?, Glyph::FILLED)?;
        let is_whole = |length: usize| length.is_multiple_of(PIXELS_A_BLOCK as usize);
        if !is_whole(face.rows.len()) || !is_whole(face.rows[0].len()) {
            return fail("expected three rows of three, or a multiple of that");
        }
        for glyph in face.rows.iter_mut().flatten() {
            let Some(&(_, shade)) = SHADES.iter().find(|(sign, _)| *sign == glyph.character) else {
                return fail(format!(
                    "{:?} is no shade; use o + - : , and .",
                    glyph.character
                ));
            };
            glyph.paper = shade;
        }
        Ok(face)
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
        let how_many = if fewest == most {
            most.to_string()
        } else {
            format!("{fewest} to {most}")
        };
        return values::expected(
            format_args!("{how_many} characters, each one column wide"),
            value,
        );
    }
    Ok(characters)
}
