//! Colours by name, and pictures.

use mlua::Value;

use crate::engine::{GARBAGE, SOLID};
use crate::error::Result;
use crate::script::find::{Bundle, Catalog, Kind};
use crate::script::sandbox::values::{self, Fields, fail};
use crate::script::sandbox::{Sandbox, charge, extends};
use crate::term::Color;
use crate::text;

pub const PICTURE_KEYS: &[&str] = &["name", "palette", "rows"];
const MAX_PICTURE_SIDE: usize = 200;

/// What a theme's colour is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Background,
    Text,
    Label,
    Faint,
    Accent,
    Key,
    Selected,
    Frame,
    Well,
    Grid,
    Attack,
    Danger,
    Good,
    Flash,
}

impl Role {
    pub const NAMED: [(&str, Self); 14] = [
        ("background", Self::Background),
        ("text", Self::Text),
        ("label", Self::Label),
        ("faint", Self::Faint),
        ("accent", Self::Accent),
        ("key", Self::Key),
        ("selected", Self::Selected),
        ("frame", Self::Frame),
        ("well", Self::Well),
        ("grid", Self::Grid),
        ("attack", Self::Attack),
        ("danger", Self::Danger),
        ("good", Self::Good),
        ("flash", Self::Flash),
    ];
}

/// A colour that may depend on the theme, or on the block being drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Fixed(Color),
    Role(Role),
    Block(u8),
    Own,
    Light,
    Dark,
    /// The block's colour, faded into the well's.
    Dim,
}

impl Paint {
    pub fn read(value: &Value) -> mlua::Result<Self> {
        let shades = [
            ("self", Self::Own),
            ("light", Self::Light),
            ("dark", Self::Dark),
            ("dim", Self::Dim),
        ];
        match values::string(value, 40) {
            Ok(name) if name != "terminal" && (name.len() == 1 || !name.starts_with('#')) => {
                values::checked(text::choose("", &name, &shades).or_else(|_| Self::themed(&name)))
            }
            _ => values::color(value).map(Self::Fixed),
        }
    }

    /// What a key of a theme's `colors` stands for.
    pub fn themed(name: &str) -> Result<Self, String> {
        let roles = Role::NAMED.map(|(name, role)| (name, Self::Role(role)));
        let named = [
            &roles[..],
            &[
                ("garbage", Self::Block(GARBAGE)),
                ("solid", Self::Block(SOLID)),
            ],
        ]
        .concat();
        match (name.as_bytes(), named.iter().find(|known| known.0 == name)) {
            (&[letter], _) => Ok(Self::Block(letter)),
            (_, Some(&(_, paint))) => Ok(paint),
            _ => Err(text::unknown("colour", name, &text::names(&named))),
        }
    }
}

/// Square pixels, top row first; `None` is transparent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    pub name: String,
    pub rows: Vec<Vec<Option<Paint>>>,
}

impl Picture {
    pub fn load(catalog: &Catalog, id: &str) -> Result<Self> {
        let sandbox = Sandbox::new(Bundle::default(), 0)?;
        let links = extends::load(&sandbox, Some(catalog), Kind::Art, id)?;
        links.last().map_or(Ok(Self::default()), |link| {
            sandbox.read(&link.source, |_| Self::read(&link.table))
        })
    }

    pub fn read(value: &Value) -> mlua::Result<Self> {
        let fields = Fields::new(value, "key", PICTURE_KEYS)?;
        let entry = |key: &str, paint: &Value| Ok((key.to_owned(), Paint::read(paint)?));
        let palette = fields
            .get("palette", |palette| values::map(palette, entry))?
            .unwrap_or_default();
        let pixel = |mark: char| match palette.iter().find(|(key, _)| key.chars().eq([mark])) {
            Some(&(_, paint)) => Ok(Some(paint)),
            None if mark == '.' || mark == ' ' => Ok(None),
            None => fail(format!("{mark:?} is not in the palette")),
        };
        let row = |row: &Value| {
            let row = values::string(row, MAX_PICTURE_SIDE)?;
            charge(row.len() * (1 + palette.len() / 4))?;
            row.chars().map(pixel).collect()
        };
        Ok(Self {
            name: fields
                .get("name", |name| values::words(name, 30))?
                .unwrap_or_default(),
            rows: fields.require("rows", |rows| values::list(rows, 1..=MAX_PICTURE_SIDE, row))?,
        })
    }

    pub fn size(&self) -> (i32, i32) {
        (
            self.rows.iter().map(Vec::len).max().unwrap_or(0) as i32,
            self.rows.len() as i32,
        )
    }

    pub fn pixel(&self, x: i32, y: i32) -> Option<Paint> {
        *self
            .rows
            .get(usize::try_from(y).ok()?)?
            .get(usize::try_from(x).ok()?)?
    }
}
