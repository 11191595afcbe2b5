//! The methods of `game` that read and change the board. After a change the falling piece is lifted
//! clear.

use mlua::{IntoLuaMulti, Lua, MultiValue, Result, Value};

use super::{GameMethod, nothing};
use crate::engine::{Cell, EMPTY, MAX_ROWS};
use crate::script::game::state::GameState;
use crate::script::sandbox::charge;
use crate::script::sandbox::objects::Arguments;
use crate::script::sandbox::values::{self, BIG, named, optional, whole};

/// What going over the whole board once costs, in instructions.
pub const BOARD_COST: usize = 300;
/// Longer than any row, so that one of the wrong width gets the error that says so.
const LONGEST_ROW: usize = 200;

pub const METHODS: &[(&str, GameMethod)] = &[
    ("cell", cell),
    ("set_cell", set_cell),
    ("row", row),
    ("board", board),
    ("set_board", set_board),
    ("raise", raise),
    ("remove_row", remove_row),
    ("clear_rows", clear_rows),
];

/// A row of the board, counting from 0.
fn row_index(state: &GameState, y: &Value) -> Result<usize> {
    let y: usize = named("y", whole(y, 1..=state.engine.board.rows() as i64))?;
    Ok(y - 1)
}

/// A column or row that may be outside the board, counting from 0.
fn any_index(name: &str, value: &Value) -> Result<i32> {
    let place: i64 = named(name, whole(value, -BIG..=BIG))?;
    Ok(place.clamp(0, 1000) as i32 - 1)
}

fn cell(lua: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let x = any_index("x", &arguments[0])?;
    let y = any_index("y", &arguments[1])?;
    let Cell { letter, born } = state.engine.board.get(x, y);
    if letter == EMPTY {
        return Value::Nil.into_lua_multi(lua);
    }
    let age = state.engine.frame.saturating_sub(born);
    (char::from(letter), age).into_lua_multi(lua)
}

fn set_cell(_: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let width = state.engine.board.width() as i64;
    let column: i32 = named("x", whole(&arguments[0], 1..=width))?;
    let y = row_index(state, &arguments[1])? as i32;
    let letter = optional(&arguments[2], values::letter)?.unwrap_or(EMPTY);
    let born = state.engine.frame;
    state.engine.board.set(column - 1, y, Cell { letter, born });
    state.engine.free_piece();
    nothing()
}

fn row(lua: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let y = row_index(state, &arguments[0])?;
    state.engine.board.row_text(y).into_lua_multi(lua)
}

fn board(lua: &Lua, state: &mut GameState, _: &Arguments) -> Result<MultiValue> {
    charge(BOARD_COST)?;
    let board = &state.engine.board;
    let top_first = (0..board.stack_height()).rev();
    let picture: Vec<String> = top_first.map(|y| board.row_text(y)).collect();
    picture.into_lua_multi(lua)
}

fn set_board(_: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    charge(BOARD_COST)?;
    let picture = values::list(&arguments[0], 0..=MAX_ROWS, |row| {
        values::string(row, LONGEST_ROW)
    })?;
    values::checked(state.engine.board.check_picture(&picture))?;
    state.engine.board.fill(&picture, state.engine.frame);
    state.engine.free_piece();
    nothing()
}

fn raise(_: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    charge(BOARD_COST)?;
    let row = values::string(&arguments[0], LONGEST_ROW)?;
    values::checked(state.engine.board.check_row(&row))?;
    state.engine.raise(&row);
    nothing()
}

fn remove_row(lua: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    charge(BOARD_COST)?;
    let y = row_index(state, &arguments[0])?;
    let row = state.engine.board.row_text(y);
    state.engine.board.remove_row(y);
    state.engine.free_piece();
    row.into_lua_multi(lua)
}

fn clear_rows(lua: &Lua, state: &mut GameState, _: &Arguments) -> Result<MultiValue> {
    let rows = state.engine.board.full_rows();
    let count = rows.len();
    charge(BOARD_COST * (count + 1))?;
    state.engine.clear_rows(rows);
    count.into_lua_multi(lua)
}
