//! A piece as scripts see it, falling or waiting: a table for Lua, and the way back.

use mlua::{IntoLua, Lua, Result, Table, Value};

use super::blocks::{block_table, read_block};
use super::lock::cell_list;
use crate::engine::{Block, Dealt, Engine, Joins, MAX_PIECE_SIZE, OwnBlocks, PieceDef, Pose};
use crate::script::game::copies;
use crate::script::game::questions::MAX_DEAL;
use crate::script::sandbox::objects::{open_record, record_under};
use crate::script::sandbox::values::{self, Fields, fail};

pub const PIECE_FIELDS: &[&str] = &["letter", "x", "y", "facing", "cells", "blocks"];
pub const DEALT_FIELDS: &[&str] = &["letter", "blocks"];
const MAX_BLOCKS: usize = MAX_PIECE_SIZE * MAX_PIECE_SIZE;
/// The name in Lua's registry of the metatable of pieces.
pub const PIECE_METATABLE: &str = "piece fields";

/// The falling piece, or nil. Blocks that are all like their piece are made only if they are read.
pub fn piece_table(lua: &Lua, engine: &Engine) -> Result<Value> {
    let Some((def, piece)) = engine.falling() else {
        return Ok(Value::Nil);
    };
    let fields = [
        ("letter", char::from(piece.letter).into_lua(lua)?),
        ("x", (piece.pose.x + 1).into_lua(lua)?),
        ("y", (piece.pose.y + 1).into_lua(lua)?),
        ("facing", piece.pose.facing.into_lua(lua)?),
        ("cells", cell_list(lua, def.cells(piece.pose))?),
    ];
    let table = record_under(lua, PIECE_METATABLE, fields)?;
    if engine.falling_blocks.is_some() {
        table.raw_set(
            "blocks",
            block_list(lua, def, piece.pose, &engine.falling_blocks)?,
        )?;
    }
    copies::note_handed_out(lua, &table, "a piece", "game:set_piece");
    Ok(Value::Table(table))
}

/// For a piece's table that has no `blocks` yet.
pub fn plain_blocks(lua: &Lua, piece: &Table, engine: &Engine) -> Result<Table> {
    let fields = Fields::new(&Value::Table(piece.clone()), "field", PIECE_FIELDS)?;
    let def = fields.require("letter", |letter| read_def(letter, engine))?;
    let pose = super::steering::read_pose(&fields, def, Pose::default())?;
    block_list(lua, def, pose, &None)
}

/// The joins are those before any turn, so that they can be given back with another `facing`.
fn block_list(lua: &Lua, def: &PieceDef, pose: Pose, own: &OwnBlocks) -> Result<Table> {
    let unturned = def.blocks_at(Pose::default(), own);
    let list = lua.create_table()?;
    for (index, (place, mut block)) in def.blocks_at(pose, own).into_iter().enumerate() {
        block.joins = unturned
            .get(index)
            .map_or(Joins::ALL, |(_, first)| first.joins);
        list.raw_push(block_table(lua, place, &block)?)?;
    }
    Ok(list)
}

/// Its blocks count from the bottom left of its picture.
pub fn dealt_table(lua: &Lua, piece: &Dealt, engine: &Engine) -> Result<Table> {
    let table = open_record(lua, "field of a waiting piece", DEALT_FIELDS)?;
    table.raw_set("letter", char::from(piece.letter))?;
    if let Some(def) = engine.rules.pieces.get(piece.letter) {
        let shape = &def.shapes[0];
        let corner = Pose::default().moved_by((-shape.left, -shape.bottom));
        table.raw_set("blocks", block_list(lua, def, corner, &piece.blocks)?)?;
    }
    Ok(table)
}

pub fn read_def<'a>(letter: &Value, engine: &'a Engine) -> Result<&'a PieceDef> {
    let letter = values::letter(letter)?;
    let pieces = &engine.rules.pieces;
    values::checked(pieces.check_letters(&char::from(letter).to_string()))?;
    pieces
        .get(letter)
        .map_or_else(|| fail("there is no such piece"), Ok)
}

/// A letter, or a table with one. A piece that is given no blocks is yet to go through `on_deal`.
pub fn read_dealt(lua: &Lua, value: &Value, engine: &Engine) -> Result<Dealt> {
    if !value.is_table() {
        return Ok(read_def(value, engine)?.letter.into());
    }
    copies::note_given_back(lua, value);
    let fields = Fields::new(value, "key", PIECE_FIELDS)?;
    let def = fields.require("letter", |letter| read_def(letter, engine))?;
    let blocks = fields.get("blocks", |blocks| read_blocks(lua, blocks, def))?;
    let has_been_in_play = fields.get("cells", values::table)?.is_some();
    Ok(Dealt {
        letter: def.letter,
        is_finished: blocks.is_some() || has_been_in_play,
        blocks: blocks.flatten(),
    })
}

/// A string of letters, or a list of pieces.
pub fn read_queue(lua: &Lua, value: &Value, engine: &Engine) -> Result<Vec<Dealt>> {
    if value.is_table() {
        return values::list(value, 0..=MAX_DEAL, |piece| read_dealt(lua, piece, engine));
    }
    let letters = values::string(value, MAX_DEAL)?;
    values::checked(engine.rules.pieces.check_letters(&letters))?;
    Ok(letters.bytes().map(Dealt::from).collect())
}

/// A string of letters, or a list of blocks.
pub fn read_blocks(lua: &Lua, value: &Value, def: &PieceDef) -> Result<OwnBlocks> {
    let read = |block: &Value| read_block(lua, block, Joins::ALL);
    let blocks: Vec<Block> = match value {
        Value::String(_) => {
            let letters = values::string(value, MAX_BLOCKS)?;
            let read_letter = |letter: char| read(&letter.into_lua(lua)?);
            letters.chars().map(read_letter).collect::<Result<_>>()?
        }
        _ => values::list(value, 0..=MAX_BLOCKS, read)?,
    };
    let counts = def.shapes.map(|shape| shape.cells().count());
    if !counts.contains(&blocks.len()) {
        let letter = char::from(def.letter);
        return fail(format!(
            "piece '{letter}' has {} blocks, not {}",
            counts[0],
            blocks.len()
        ));
    }
    Ok(def.own_blocks(blocks))
}
