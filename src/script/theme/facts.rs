//! What a theme's functions are told about a block, and about where the boards are.

use mlua::{IntoLua, Lua, Table, Value};

use crate::engine::Joins;
use crate::script::sandbox::objects::record;
use crate::term::Rect;

/// What `block_color` is asked about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BlockFacts {
    pub letter: u8,
    pub level: i64,
    /// Counting from 1; 0 outside the well.
    pub x: i32,
    pub y: i32,
    /// The letters beside it in the stack.
    pub left: u8,
    pub right: u8,
    pub above: u8,
    pub below: u8,
}

impl BlockFacts {
    pub(super) fn to_table(self, lua: &Lua) -> mlua::Result<Table> {
        let letter = |letter: u8| char::from(letter).into_lua(lua);
        let fields = [
            ("letter", letter(self.letter)?),
            ("level", Value::Integer(self.level)),
            ("x", Value::Integer(self.x.into())),
            ("y", Value::Integer(self.y.into())),
            ("left", letter(self.left)?),
            ("right", letter(self.right)?),
            ("above", letter(self.above)?),
            ("below", letter(self.below)?),
        ];
        record(lua, fields)
    }
}

/// As much of a block as can be seen, and what a function that makes a tile is asked about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TileFacts {
    pub letter: u8,
    pub joins: Joins,
    pub is_falling: bool,
}

impl TileFacts {
    pub fn loose(letter: u8) -> Self {
        Self::joined(letter, Joins::NONE)
    }

    pub fn joined(letter: u8, joins: Joins) -> Self {
        Self {
            letter,
            joins,
            is_falling: false,
        }
    }

    pub(super) fn to_table(self, lua: &Lua) -> mlua::Result<Table> {
        let has = |side| Value::Boolean(self.joins.has(side));
        let fields = [
            ("letter", char::from(self.letter).into_lua(lua)?),
            ("up", has(Joins::UP)),
            ("right", has(Joins::RIGHT)),
            ("down", has(Joins::DOWN)),
            ("left", has(Joins::LEFT)),
            ("falling", Value::Boolean(self.is_falling)),
        ];
        record(lua, fields)
    }
}

/// What `scenery` is told of each board.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BoardPlace {
    /// With its panels.
    pub whole: Rect,
    pub well: Rect,
    pub unit: i32,
}

impl BoardPlace {
    pub(super) fn to_table(self, lua: &Lua) -> mlua::Result<Table> {
        let fields = [
            ("whole", area_table(lua, self.whole)?),
            ("well", area_table(lua, self.well)?),
            ("size", Value::Integer(self.unit.into())),
        ];
        record(lua, fields)
    }
}

fn area_table(lua: &Lua, area: Rect) -> mlua::Result<Value> {
    let fields = [
        ("x", area.x + 1),
        ("y", area.y + 1),
        ("width", area.width),
        ("height", area.height),
    ];
    let fields = fields.map(|(key, number)| (key, Value::Integer(number.into())));
    record(lua, fields).map(Value::Table)
}
