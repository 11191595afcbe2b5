//! The part of a theme that is plain data. `Theme::load` calls [`Look::read`] for each file, the
//! most basic first.

use std::collections::BTreeMap;

use mlua::{Result, Value};

use super::frames::Frames;
use super::tile::Tile;
use crate::script::drawing::paint::{Paint, Role};
use crate::script::sandbox::values::{self, Fields, named, unless_false};
use crate::term::Color;
use crate::text;

const FASTEST_BACKDROP: f64 = 30.0;

/// The tiles that are not blocks of one letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

#[derive(Clone, Debug, Default)]
pub struct Look {
    pub name: String,
    pub about: String,
    /// By [`Role`].
    pub roles: [Color; Role::NAMED.len()],
    /// By letter.
    pub blocks: BTreeMap<u8, Color>,
    /// By [`Part`].
    pub parts: [Option<Tile>; Part::NAMED.len()],
    /// By letter.
    pub block_tiles: BTreeMap<u8, Tile>,
    pub frames: Frames,
    /// The theme's own word, by the usual one.
    pub words: BTreeMap<String, String>,
    pub ascii: bool,
    pub ascii_theme: Option<String>,
    /// Pictures a second.
    pub backdrop_rate: f64,
}

impl Look {
    pub(super) fn read(&mut self, fields: &Fields) -> Result<()> {
        self.name = fields.require("name", |name| values::words(name, 24))?;
        self.about = fields
            .get("about", |about| values::words(about, 200))?
            .unwrap_or_default();
        fields.get("colors", |colors| self.read_colors(colors))?;
        fields.get("tiles", |tiles| self.read_tiles(tiles))?;
        fields.update("frame", &mut self.frames, Frames::read)?;
        fields.get("words", |words| self.read_words(words))?;
        fields.update("ascii", &mut self.ascii, values::boolean)?;
        fields.update("ascii_theme", &mut self.ascii_theme, |id| {
            unless_false(id, |id| values::string(id, 100))
        })?;
        fields.update("backdrop_rate", &mut self.backdrop_rate, |rate| {
            values::number(rate, 0.0..=FASTEST_BACKDROP)
        })
    }

    fn read_colors(&mut self, colors: &Value) -> Result<()> {
        let colors = values::map(colors, |name, color| {
            Ok((Paint::themed(name), values::color(color)?))
        })?;
        // A well that had the background's colour goes on having it.
        let well_follows = self.roles[Role::Well as usize] == self.roles[Role::Background as usize];
        for (paint, color) in colors {
            let paint = values::checked(paint)?;
            if let Paint::Role(role) = paint {
                self.roles[role as usize] = color;
            }
            if let Paint::Block(letter) = paint {
                self.blocks.insert(letter, color);
            }
            if paint == Paint::Role(Role::Background) && well_follows {
                self.roles[Role::Well as usize] = color;
            }
        }
        Ok(())
    }

    fn read_tiles(&mut self, tiles: &Value) -> Result<()> {
        for (name, value) in values::map(tiles, |name, tile| Ok((name.to_owned(), tile.clone())))? {
            let part = text::choose("tile", &name, &Part::NAMED).ok();
            let is_block = part.is_none_or(|part| part == Part::Block);
            let tile = named(
                &name,
                unless_false(&value, |tile| Tile::read(tile, is_block)),
            )?;
            match part {
                Some(Part::Block) if tile.is_none() => {
                    return values::fail("block: blocks cannot do without a tile");
                }
                Some(part) => self.parts[part as usize] = tile,
                None => self.set_block_tile(&name, tile)?,
            }
        }
        Ok(())
    }

    fn set_block_tile(&mut self, name: &str, tile: Option<Tile>) -> Result<()> {
        let Ok(Paint::Block(letter)) = Paint::themed(name) else {
            return values::fail(text::unknown("tile", name, &text::names(&Part::NAMED)));
        };
        match tile {
            Some(tile) => self.block_tiles.insert(letter, tile),
            None => self.block_tiles.remove(&letter),
        };
        Ok(())
    }

    fn read_words(&mut self, words: &Value) -> Result<()> {
        let read_word = |usual: &str, own: &Value| Ok((usual.to_owned(), values::words(own, 60)?));
        self.words.extend(values::map(words, read_word)?);
        Ok(())
    }
}
