//! The characters that a theme draws a block, or anything of a block's size, with.

use mlua::{Result, Value};

use crate::script::drawing::paint::{Paint, Role};
use crate::script::sandbox::values::{self, Fields, fail, named};
use crate::text;

pub const TILE_KEYS: &[&str] = &["small", "large", "ink", "paper"];
const MAX_SIDE: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    pub character: char,
    pub ink: Paint,
    pub paper: Paint,
}

/// Rows of equal length. One that is larger than a block repeats across the well, as a texture.
#[derive(Clone, Debug, PartialEq)]
pub struct Face(Vec<Vec<Glyph>>);

impl Face {
    pub fn at(&self, x: i32, y: i32) -> Glyph {
        let row = &self.0[y.rem_euclid(self.0.len() as i32) as usize];
        row[x.rem_euclid(row.len() as i32) as usize]
    }

    fn doubled(&self) -> Self {
        let wide = |row: &Vec<Glyph>| row.iter().flat_map(|&glyph| [glyph; 2]).collect::<Vec<_>>();
        Self(
            self.0
                .iter()
                .flat_map(|row| [wide(row), wide(row)])
                .collect(),
        )
    }

    /// A string, or a list of rows that may have its own `ink` and `paper`, with one for each character.
    fn read(value: &Value, plain: Glyph) -> Result<Self> {
        let Some(table) = value.as_table() else {
            return Ok(Self(vec![read_row(value, plain)?]));
        };
        let (mut rows, mut colors) = (Vec::new(), Vec::new());
        for (key, item) in values::entries(table)? {
            match values::string(&key, 40) {
                Err(_) if rows.len() < MAX_SIDE => rows.push(read_row(&item, plain)?),
                Ok(name) if name == "ink" || name == "paper" => {
                    colors.push((name == "ink", named(&name, read_paints(&item))?))
                }
                _ => return values::no_such("key", &key, &["ink", "paper"]),
            }
        }
        if rows.is_empty() || rows.iter().any(|row| row.len() != rows[0].len()) {
            return fail("expected one or more rows of the same length");
        }
        for (is_ink, paints) in colors {
            for (glyph, &paint) in rows.iter_mut().flatten().zip(paints.iter().cycle()) {
                *(if is_ink {
                    &mut glyph.ink
                } else {
                    &mut glyph.paper
                }) = paint;
            }
        }
        Ok(Self(rows))
    }
}

fn read_paints(value: &Value) -> Result<Vec<Paint>> {
    if value.is_table() {
        values::list(value, 1..=MAX_SIDE * MAX_SIDE, Paint::read)
    } else {
        Ok(vec![Paint::read(value)?])
    }
}

fn read_row(value: &Value, plain: Glyph) -> Result<Vec<Glyph>> {
    Ok(read_characters(value, 1..=MAX_SIDE)?
        .into_iter()
        .map(|character| Glyph { character, ..plain })
        .collect())
}

pub fn read_characters(value: &Value, count: std::ops::RangeInclusive<usize>) -> Result<Vec<char>> {
    let characters: Vec<char> = values::words(value, count.end() + 1)?.chars().collect();
    if !count.contains(&characters.len())
        || characters.iter().any(|c| text::width(&c.to_string()) != 1)
    {
        return values::expected(
            format_args!(
                "{} to {} characters, each one column wide",
                count.start(),
                count.end()
            ),
            value,
        );
    }
    Ok(characters)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    /// For blocks of 2×1 characters.
    pub small: Face,
    /// For blocks of 4×2.
    pub large: Face,
}

impl Tile {
    /// Unless it says otherwise, a block is filled with its colour, and anything else is drawn in it.
    pub fn read(value: &Value, is_block: bool) -> Result<Self> {
        let fields = Fields::new(value, "key", TILE_KEYS)?;
        let (ink, paper) = if is_block {
            (Paint::Dark, Paint::Own)
        } else {
            (Paint::Own, Paint::Role(Role::Well))
        };
        let mut plain = Glyph {
            character: ' ',
            ink,
            paper,
        };
        fields.update("ink", &mut plain.ink, Paint::read)?;
        fields.update("paper", &mut plain.paper, Paint::read)?;
        let small = fields
            .get("small", |face| Face::read(face, plain))?
            .unwrap_or(Face(vec![vec![plain]]));
        let large = fields
            .get("large", |face| Face::read(face, plain))?
            .unwrap_or_else(|| small.doubled());
        Ok(Self { small, large })
    }
}
