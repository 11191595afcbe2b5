//! A block as scripts see it, in the stack or in a piece: a table for Lua, and the way back.

use mlua::{IntoLua, Lua, Result, Table, Value};

use crate::engine::{Block, EMPTY, Joins, Offset};
use crate::script::game::copies;
use crate::script::game::plain::{self, MAX_DATA_SIZE};
use crate::script::sandbox::objects::open_record;
use crate::script::sandbox::values::{self, Fields};

pub const BLOCK_FIELDS: &[&str] = &["letter", "x", "y", "joins", "data", "age", "piece"];
/// In the order of [`Joins::SIDES`].
pub const JOIN_KEYS: &[&str] = &["up", "right", "down", "left"];

pub fn block_table(lua: &Lua, (x, y): Offset, block: &Block) -> Result<Table> {
    let joins = open_record(lua, "side", JOIN_KEYS)?;
    for (name, (side, _)) in JOIN_KEYS.iter().zip(Joins::SIDES) {
        if block.joins.has(side) {
            joins.raw_set(*name, true)?;
        }
    }
    let table = open_record(lua, "field of a block", BLOCK_FIELDS)?;
    table.raw_set("letter", char::from(block.letter).into_lua(lua)?)?;
    table.raw_set("x", x + 1)?;
    table.raw_set("y", y + 1)?;
    table.raw_set("joins", joins)?;
    if let Some(data) = &block.data {
        table.raw_set("data", plain::to_lua(lua, data)?)?;
    }
    Ok(table)
}

/// A letter, or a table. `usual_joins` are for one that names none.
pub fn read_block(lua: &Lua, value: &Value, usual_joins: Joins) -> Result<Block> {
    if !value.is_table() {
        return Ok(Block {
            joins: usual_joins,
            ..Block::lettered(read_letter(value)?)
        });
    }
    copies::note_given_back(lua, value);
    let fields = Fields::new(value, "key", BLOCK_FIELDS)?;
    Ok(Block {
        letter: fields.require("letter", read_letter)?,
        joins: fields.get("joins", read_joins)?.unwrap_or(usual_joins),
        data: fields.get("data", |data| plain::read(data, MAX_DATA_SIZE))?,
    })
}

fn read_letter(value: &Value) -> Result<u8> {
    match values::letter(value)? {
        EMPTY => values::fail("the full stop stands for no block"),
        letter => Ok(letter),
    }
}

fn read_joins(value: &Value) -> Result<Joins> {
    let fields = Fields::new(value, "side", JOIN_KEYS)?;
    let mut joins = Joins::NONE;
    for (name, (side, _)) in JOIN_KEYS.iter().zip(Joins::SIDES) {
        joins.set(side, fields.get(name, values::boolean)?.unwrap_or(false));
    }
    Ok(joins)
}
