//! The part of a theme that is plain data. `Theme::load` calls [`Look::read`] for each file, the
//! most basic first.

use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::{Result, Value};

use super::design::Design;
use super::frames::Frames;
use super::tile::Tile;
use crate::script::definition::sounds::{self, Sounds};
use crate::script::drawing::paint::{Paint, Role};
use crate::script::drawing::part::{Part, TileName};
use crate::script::sandbox::values::{self, Fields, named, unless_false};
use crate::term::Color;

const FASTEST_BACKDROP: f64 = 30.0;

/// Which neighbours a block's tile is told of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Joining {
    /// Those that it holds on to: mostly the rest of its piece.
    #[default]
    Piece,
    Letter,
    Stack,
}

const JOININGS: &[(&str, Joining)] = &[
    ("piece", Joining::Piece),
    ("letter", Joining::Letter),
    ("stack", Joining::Stack),
];

#[derive(Clone, Debug, Default)]
pub struct Look {
    pub name: String,
    pub about: String,
    /// By [`Role`].
    pub roles: [Color; Role::NAMED.len()],
    /// By letter.
    pub blocks: BTreeMap<u8, Color>,
    /// By letter, for a terminal with sixteen colours.
    pub basic_blocks: BTreeMap<u8, Color>,
    /// By [`Part`].
    pub parts: [Option<Rc<Tile>>; Part::NAMED.len()],
    /// By letter.
    pub block_tiles: BTreeMap<u8, Rc<Tile>>,
    pub joining: Joining,
    /// It may be drawn at the sizes in which a block ends halfway down a line.
    pub has_half_blocks: bool,
    pub design: Design,
    pub sounds: Sounds,
    pub frames: Frames,
    /// The theme's own word, by the usual one.
    pub words: BTreeMap<String, String>,
    pub ascii: bool,
    pub ascii_theme: Option<String>,
    /// Pictures a second.
    pub backdrop_rate: f64,
}

impl Look {
    pub(super) fn read(&mut self, fields: &Fields, script: &str) -> Result<()> {
        self.name = fields.require("name", |name| values::words(name, 24))?;
        self.about = fields
            .get("about", |about| values::words(about, 200))?
            .unwrap_or_default();
        fields.get("colors", |colors| self.read_colors(colors))?;
        fields.get("basic_colors", |colors| self.read_basic_colors(colors))?;
        fields.get("tiles", |tiles| self.read_tiles(tiles))?;
        fields.update("half_blocks", &mut self.has_half_blocks, values::boolean)?;
        fields.update("joins", &mut self.joining, |joins| {
            values::choice(joins, JOININGS)
        })?;
        self.design.read(fields)?;
        fields.get("sounds", |own| {
            sounds::read_into(&mut self.sounds, own, script)
        })?;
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
                self.basic_blocks.remove(&letter);
            }
            if paint == Paint::Role(Role::Background) && well_follows {
                self.roles[Role::Well as usize] = color;
            }
        }
        Ok(())
    }

    fn read_basic_colors(&mut self, colors: &Value) -> Result<()> {
        let read = |name: &str, color: &Value| match Paint::themed(name) {
            Ok(Paint::Block(letter)) => Ok((letter, Color::Palette(values::whole(color, 0..=15)?))),
            _ => values::fail("only blocks can have one"),
        };
        self.basic_blocks.extend(values::map(colors, read)?);
        Ok(())
    }

    /// Where a function makes the tile, the one from before stays, for when that has failed.
    fn read_tiles(&mut self, tiles: &Value) -> Result<()> {
        for (key, value) in values::map(tiles, |name, tile| Ok((name.to_owned(), tile.clone())))? {
            let name = TileName::of(&key)?;
            // Half blocks could not show it.
            self.has_half_blocks &= !name.is_block();
            if !value.is_function() {
                let tile = unless_false(&value, |tile| Tile::read(tile, name.is_block()));
                self.set_tile(name, named(&key, tile)?.map(Rc::new))?;
            }
        }
        Ok(())
    }

    fn set_tile(&mut self, name: TileName, tile: Option<Rc<Tile>>) -> Result<()> {
        match (name, tile) {
            (TileName::Part(Part::Block), None) => {
                return values::fail("block: blocks cannot do without a tile");
            }
            (TileName::Part(part), tile) => self.parts[part as usize] = tile,
            (TileName::Letter(letter), Some(tile)) => drop(self.block_tiles.insert(letter, tile)),
            (TileName::Letter(letter), None) => drop(self.block_tiles.remove(&letter)),
        }
        Ok(())
    }

    fn read_words(&mut self, words: &Value) -> Result<()> {
        let read_word = |usual: &str, own: &Value| Ok((usual.to_owned(), values::words(own, 60)?));
        self.words.extend(values::map(words, read_word)?);
        Ok(())
    }
}
