//! Pixel art. A [`Picture`] is loaded from `scripts/art` by its id, or read from a table that a
//! script hands to `screen:picture`.

use mlua::Value;

use super::paint::Paint;
use crate::error::Result;
use crate::script::find::{Bundle, Catalog, Kind};
use crate::script::sandbox::values::{self, Fields, fail};
use crate::script::sandbox::{Sandbox, charge, extends};

pub const PICTURE_KEYS: &[&str] = &["name", "palette", "rows"];
const MAX_SIDE: usize = 200;

/// Square pixels, top row first; `None` is transparent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    pub name: String,
    pub rows: Vec<Vec<Option<Paint>>>,
}

/// Each character with its paint.
type Palette = [(String, Paint)];

impl Picture {
    pub fn load(catalog: &Catalog, id: &str) -> Result<Self> {
        let sandbox = Sandbox::new(Bundle::default(), 0)?;
        match extends::load(&sandbox, Some(catalog), Kind::Art, id)?.last() {
            Some(file) => sandbox.read(&file.source, |_| Self::read(&file.table)),
            None => Ok(Self::default()),
        }
    }

    pub fn read(value: &Value) -> mlua::Result<Self> {
        let fields = Fields::new(value, "key", PICTURE_KEYS)?;
        let read_entry = |key: &str, paint: &Value| Ok((key.to_owned(), Paint::read(paint)?));
        let palette = fields
            .get("palette", |palette| values::map(palette, read_entry))?
            .unwrap_or_default();
        let read_rows =
            |rows: &Value| values::list(rows, 1..=MAX_SIDE, |row| read_row(row, &palette));
        let name = fields.get("name", |name| values::words(name, 30))?;
        Ok(Self {
            name: name.unwrap_or_default(),
            rows: fields.require("rows", read_rows)?,
        })
    }

    pub fn width(&self) -> i32 {
        self.rows.iter().map(Vec::len).max().unwrap_or(0) as i32
    }

    pub fn height(&self) -> i32 {
        self.rows.len() as i32
    }

    pub fn pixel(&self, x: i32, y: i32) -> Option<Paint> {
        let row = self.rows.get(usize::try_from(y).ok()?)?;
        *row.get(usize::try_from(x).ok()?)?
    }
}

fn read_row(row: &Value, palette: &Palette) -> mlua::Result<Vec<Option<Paint>>> {
    let row = values::string(row, MAX_SIDE)?;
    charge(row.len() * (1 + palette.len() / 4))?;
    row.chars().map(|mark| pixel_for(mark, palette)).collect()
}

fn pixel_for(mark: char, palette: &Palette) -> mlua::Result<Option<Paint>> {
    match palette.iter().find(|(key, _)| key.chars().eq([mark])) {
        Some(&(_, paint)) => Ok(Some(paint)),
        None if mark == '.' || mark == ' ' => Ok(None),
        None => fail(format!("{mark:?} is not in the palette")),
    }
}
