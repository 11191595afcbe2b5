//! A theme's functions, and calling them. The interface does so through its skin, which stops
//! calling once one has failed.

use std::collections::BTreeMap;

use mlua::{AnyUserData, Function, IntoLuaMulti, Lua, Value};

use super::Theme;
use super::board::{Effect, Response, ThemeBoard};
use super::event::{Happening, THEME_HOOKS, ThemeEvent};
use super::facts::{BlockFacts, BoardPlace, TileFacts};
use super::tile::Tile;
use crate::error::Result;
use crate::script::drawing::paint::Paint;
use crate::script::drawing::part::{Part, TileName};
use crate::script::drawing::screen::Easel;
use crate::script::drawing::sheet::{Mark, Surface};
use crate::script::sandbox::values::{self, Fields, named, unless_false};

/// Columns and lines.
type Size = (i32, i32);

/// Each takes the place of that of the theme which it extends.
#[derive(Default)]
pub struct Functions {
    block_color: Option<Function>,
    backdrop: Option<Function>,
    scenery: Option<Function>,
    /// By [`Happening`].
    hooks: [Option<Function>; THEME_HOOKS.len()],
    tiles: BTreeMap<TileName, Function>,
    /// By the panel's name.
    panels: BTreeMap<String, Function>,
}

impl Functions {
    /// After the look, which has checked all else in these tables.
    pub fn read(&mut self, fields: &Fields) -> mlua::Result<()> {
        let read = |value: &Value| unless_false(value, values::function);
        fields.update("block_color", &mut self.block_color, read)?;
        if let Some(backdrop) = fields.get("backdrop", read)? {
            // What it has inherited was made for another sky.
            (self.backdrop, self.scenery) = (backdrop, None);
        }
        fields.update("scenery", &mut self.scenery, read)?;
        for (key, hook) in THEME_HOOKS.into_iter().zip(&mut self.hooks) {
            fields.update(key, hook, read)?;
        }
        fields.get("tiles", |tiles| self.read_tiles(tiles))?;
        let read_drawing = |name: &str, panel: &Value| {
            let draw = panel
                .as_table()
                .map(|panel| panel.raw_get("draw"))
                .transpose()?;
            Ok(draw.flatten().map(|draw: Function| (name.to_owned(), draw)))
        };
        let drawings = fields.get("panels", |panels| values::map(panels, read_drawing))?;
        self.panels.extend(drawings.into_iter().flatten().flatten());
        Ok(())
    }

    fn read_tiles(&mut self, tiles: &Value) -> mlua::Result<()> {
        let read = |key: &str, tile: &Value| {
            let name = TileName::of(key)?;
            if tile.is_function() && !name.is_block() && name != TileName::Part(Part::Ghost) {
                return values::fail("only the tiles of blocks and the ghost can be functions");
            }
            Ok((name, tile.as_function().cloned()))
        };
        for (name, function) in values::map(tiles, read)? {
            match function {
                Some(function) => self.tiles.insert(name, function),
                None => self.tiles.remove(&name),
            };
        }
        Ok(())
    }
}

impl Theme {
    pub fn colors_blocks(&self) -> bool {
        self.functions.block_color.is_some()
    }

    pub fn has_backdrop(&self) -> bool {
        self.functions.backdrop.is_some()
    }

    pub fn has_scenery(&self) -> bool {
        self.functions.scenery.is_some()
    }

    pub fn hears(&self, what: Happening) -> bool {
        self.functions.hooks[what as usize].is_some()
    }

    pub fn makes_tile(&self, name: TileName) -> bool {
        self.functions.tiles.contains_key(&name)
    }

    /// `None` for the usual colour.
    pub fn block_color(&self, facts: BlockFacts) -> Result<Option<Paint>> {
        let Some(function) = &self.functions.block_color else {
            return Ok(None);
        };
        self.sandbox.run(&self.script, |lua| {
            let answer = function.call(facts.to_table(lua)?)?;
            named("block_color", values::optional(&answer, Paint::read))
        })
    }

    /// `None` if no function makes it.
    pub fn make_tile(&self, name: TileName, facts: TileFacts) -> Result<Option<Tile>> {
        let Some(function) = self.functions.tiles.get(&name) else {
            return Ok(None);
        };
        self.sandbox.run(&self.script, |lua| {
            let answer = function.call(facts.to_table(lua)?)?;
            named(
                "what a function in tiles returns",
                Tile::read(&answer, name.is_block()).map(Some),
            )
        })
    }

    pub fn backdrop(&self, size: Size, seconds: f64, has_effects: bool) -> Result<Vec<Mark>> {
        let backdrop = self.functions.backdrop.as_ref();
        self.sandbox.top_up();
        self.draw(backdrop, (Surface::Window, size, has_effects), |_| {
            Ok(seconds)
        })
    }

    pub fn scenery(&self, size: Size, boards: &[BoardPlace]) -> Result<Vec<Mark>> {
        let scenery = self.functions.scenery.as_ref();
        self.draw(scenery, (Surface::Window, size, false), |lua| {
            let tables = boards.iter().map(|board| board.to_table(lua));
            lua.create_sequence_from(tables.collect::<mlua::Result<Vec<_>>>()?)
        })
    }

    pub fn new_board(&self) -> Result<ThemeBoard> {
        self.sandbox.run(&self.script, ThemeBoard::new)
    }

    pub fn draw_panel(&self, name: &str, size: Size, board: &ThemeBoard) -> Result<Vec<Mark>> {
        let draw = self.functions.panels.get(name);
        self.draw(draw, (Surface::Panel, size, false), |_| Ok(&board.handle))
    }

    pub fn hear(&self, event: &ThemeEvent, board: &ThemeBoard) -> Result<Response> {
        let Some(hook) = &self.functions.hooks[event.what as usize] else {
            return Ok(Response::default());
        };
        self.sandbox.run(&self.script, |lua| {
            board.respond(|| hook.call((&board.handle, event.to_table(lua)?)))
        })
    }

    /// `size` is the well's, and `done` goes from 0 to 1.
    pub fn draw_effect(&self, effect: &Effect, size: Size, done: f64) -> Result<Vec<Mark>> {
        self.draw(Some(&effect.draw), (Surface::Well, size, true), |_| {
            Ok(done)
        })
    }

    /// Calls a function with the screen and one more argument.
    fn draw<A: IntoLuaMulti>(
        &self,
        function: Option<&Function>,
        (surface, size, has_effects): (Surface, Size, bool),
        argument: impl FnOnce(&Lua) -> mlua::Result<A>,
    ) -> Result<Vec<Mark>> {
        let Some(function) = function else {
            return Ok(Vec::new());
        };
        let easel = self.easel()?;
        easel.prepare(surface, size, has_effects);
        let screen: &AnyUserData = &easel.handle;
        self.sandbox.run(&self.script, |lua| {
            function.call::<()>((screen, argument(lua)?))
        })?;
        Ok(std::mem::take(&mut easel.sheet.borrow_mut().marks))
    }

    fn easel(&self) -> Result<&Easel> {
        if let Some(easel) = self.easel.get() {
            return Ok(easel);
        }
        let easel = self
            .sandbox
            .run(&self.script, |lua| Easel::new(lua, None))?;
        Ok(self.easel.get_or_init(|| easel))
    }
}
