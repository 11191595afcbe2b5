//! What a theme's file declares. A theme has a Lua state of its own, which nothing of a game can be reached from.

pub mod tile;

use std::collections::BTreeMap;

use mlua::{Function, IntoLua, Value};

use self::tile::{Tile, read_characters};
use crate::error::Result;
use crate::script::drawing::paint::{Paint, Role};
use crate::script::drawing::screen::{Easel, Mark};
use crate::script::find::{Bundle, Catalog, Kind};
use crate::script::sandbox::objects::record;
use crate::script::sandbox::values::{self, Fields, named, unless_false};
use crate::script::sandbox::{Sandbox, extends};
use crate::term::Color;
use crate::text;

/// Every theme starts out as this one.
pub const DEFAULT_THEME: &str = "default";
pub const THEME_KEYS: &[&str] = &[
    "name",
    "about",
    "extends",
    "colors",
    "tiles",
    "frame",
    "words",
    "ascii",
    "ascii_theme",
    "block_color",
    "backdrop",
    "backdrop_rate",
];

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
    pub const NAMES: [&str; 9] = [
        "block", "ghost", "empty", "wall", "flash", "trail", "curtain", "mark", "attack",
    ];
}

/// What `block_color` is asked about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BlockFacts {
    pub letter: u8,
    pub level: i64,
    /// Counting from 1; 0 outside the well.
    pub x: i32,
    pub y: i32,
    /// The letters to the left, to the right, above and below.
    pub neighbours: [u8; 4],
}

/// The part of a theme that is plain data.
#[derive(Clone, Debug, Default)]
pub struct Look {
    pub name: String,
    pub about: String,
    pub roles: [Color; Role::NAMED.len()],
    pub blocks: BTreeMap<u8, Color>,
    pub parts: [Option<Tile>; Part::NAMES.len()],
    pub block_tiles: BTreeMap<u8, Tile>,
    /// Small and large: the top row's three characters, the two sides, and the bottom row's three.
    pub frames: [[char; 8]; 2],
    pub words: BTreeMap<String, String>,
    pub ascii: bool,
    pub ascii_theme: Option<String>,
    pub backdrop_rate: f64,
}

pub struct Theme {
    pub look: Look,
    script: String,
    block_color: Option<Function>,
    backdrop: Option<Function>,
    easel: Option<Easel>,
    sandbox: Sandbox,
}

impl Theme {
    pub fn load(catalog: &Catalog, id: &str) -> Result<Self> {
        let sandbox = Sandbox::new(Bundle::default(), 0)?;
        let mut links = extends::load(&sandbox, Some(catalog), Kind::Theme, id)?;
        if catalog.path(&Kind::Theme.key(DEFAULT_THEME)).is_some()
            || links[0].source.name != Kind::Theme.key(DEFAULT_THEME)
        {
            links.splice(
                ..0,
                extends::load(
                    &sandbox,
                    Some(&Catalog::built_in()),
                    Kind::Theme,
                    DEFAULT_THEME,
                )?,
            );
        }
        let (mut look, mut block_color, mut backdrop) = (Look::default(), None, None);
        for link in &links {
            sandbox.read(&link.source, |_| {
                let fields = Fields::new(&link.table, "key", THEME_KEYS)?;
                fields.update("block_color", &mut block_color, |value| {
                    unless_false(value, values::function)
                })?;
                fields.update("backdrop", &mut backdrop, |value| {
                    unless_false(value, values::function)
                })?;
                look.read(&fields)
            })?;
        }
        let script = links
            .last()
            .map(|link| link.source.name.clone())
            .unwrap_or_default();
        let easel = backdrop
            .as_ref()
            .map(|_| sandbox.run(&script, |lua| Easel::new(lua, None)))
            .transpose()?;
        Ok(Self {
            look,
            script,
            block_color,
            backdrop,
            easel,
            sandbox,
        })
    }

    pub fn colors_blocks(&self) -> bool {
        self.block_color.is_some()
    }

    pub fn has_backdrop(&self) -> bool {
        self.backdrop.is_some()
    }

    /// Called for each picture that is drawn.
    pub fn top_up(&self) {
        self.sandbox.top_up();
    }

    pub fn block_color(&self, facts: BlockFacts) -> Result<Option<Paint>> {
        let Some(function) = &self.block_color else {
            return Ok(None);
        };
        self.sandbox.run(&self.script, |lua| {
            let letter = |letter: u8| char::from(letter).into_lua(lua);
            let [left, right, above, below] = facts.neighbours.map(letter);
            let fields = [
                ("letter", letter(facts.letter)?),
                ("level", Value::Integer(facts.level)),
                ("x", Value::Integer(facts.x.into())),
                ("y", Value::Integer(facts.y.into())),
                ("left", left?),
                ("right", right?),
                ("above", above?),
                ("below", below?),
            ];
            named(
                "block_color",
                values::optional(&function.call(record(lua, fields)?)?, Paint::read),
            )
        })
    }

    pub fn backdrop(&self, size: (i32, i32), seconds: f64, effects: bool) -> Result<Vec<Mark>> {
        let (Some(function), Some(easel)) = (&self.backdrop, &self.easel) else {
            return Ok(Vec::new());
        };
        easel.prepare(size, effects);
        self.sandbox.top_up();
        self.sandbox.run(&self.script, |_| {
            function.call::<()>((&easel.handle, seconds))
        })?;
        Ok(std::mem::take(&mut easel.sheet.borrow_mut().marks))
    }

    pub fn printed(&self) -> Vec<String> {
        self.sandbox.printed.borrow().iter().cloned().collect()
    }
}

impl Look {
    fn read(&mut self, fields: &Fields) -> mlua::Result<()> {
        self.name = fields.require("name", |name| values::words(name, 24))?;
        self.about = fields
            .get("about", |about| values::words(about, 200))?
            .unwrap_or_default();
        fields.get("colors", |colors| self.read_colors(colors))?;
        fields.get("tiles", |tiles| self.read_tiles(tiles))?;
        fields.update("frame", &mut self.frames, read_frames)?;
        let word = |usual: &str, own: &Value| Ok((usual.to_owned(), values::words(own, 60)?));
        self.words.extend(
            fields
                .get("words", |words| values::map(words, word))?
                .unwrap_or_default(),
        );
        fields.update("ascii", &mut self.ascii, values::boolean)?;
        fields.update("ascii_theme", &mut self.ascii_theme, |id| {
            unless_false(id, |id| values::string(id, 100))
        })?;
        fields.update("backdrop_rate", &mut self.backdrop_rate, |rate| {
            values::number(rate, 0.0..=30.0)
        })
    }

    fn read_colors(&mut self, colors: &Value) -> mlua::Result<()> {
        let colors = values::map(colors, |name, color| {
            Ok((Paint::themed(name), values::color(color)?))
        })?;
        // A well that had the background's colour goes on having it.
        let well_follows = self.roles[Role::Well as usize] == self.roles[Role::Background as usize];
        for (paint, color) in colors {
            match values::checked(paint)? {
                Paint::Role(Role::Background) if well_follows => {
                    (
                        self.roles[Role::Background as usize],
                        self.roles[Role::Well as usize],
                    ) = (color, color);
                }
                Paint::Role(role) => self.roles[role as usize] = color,
                Paint::Block(letter) => drop(self.blocks.insert(letter, color)),
                _ => {}
            }
        }
        Ok(())
    }

    fn read_tiles(&mut self, tiles: &Value) -> mlua::Result<()> {
        for (name, value) in values::map(tiles, |name, tile| Ok((name.to_owned(), tile.clone())))? {
            let part = Part::NAMES.iter().position(|&known| known == name);
            let tile = named(
                &name,
                unless_false(&value, |tile| {
                    Tile::read(tile, part.is_none_or(|part| part == 0))
                }),
            )?;
            match (part, Paint::themed(&name), tile) {
                (Some(0), _, None) => {
                    return values::fail("block: blocks cannot do without a tile");
                }
                (Some(part), _, tile) => self.parts[part] = tile,
                (_, Ok(Paint::Block(letter)), Some(tile)) => {
                    drop(self.block_tiles.insert(letter, tile))
                }
                (_, Ok(Paint::Block(letter)), None) => drop(self.block_tiles.remove(&letter)),
                _ => return values::fail(text::unknown("tile", &name, &Part::NAMES)),
            }
        }
        Ok(())
    }
}

fn read_frames(value: &Value) -> mlua::Result<[[char; 8]; 2]> {
    let frame = |value: &Value| {
        read_characters(value, 8..=8).map(|all| std::array::from_fn(|index| all[index]))
    };
    if !value.is_table() {
        return Ok([frame(value)?; 2]);
    }
    let fields = Fields::new(value, "key", &["small", "large"])?;
    let small = fields.require("small", frame)?;
    Ok([small, fields.get("large", frame)?.unwrap_or(small)])
}
