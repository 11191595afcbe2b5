//! The methods of `game` that read and change the board.

use mlua::{IntoLua, IntoLuaMulti, Lua, MultiValue, Result, Value};

use super::lock::cell_list;
use super::{Arguments, Method};
use crate::engine::reach::{self, Route};
use crate::engine::{Board, Cell, EMPTY, Engine, MAX_ROWS, PieceDef};
use crate::script::game::state::GameState;
use crate::script::sandbox::charge;
use crate::script::sandbox::objects::record;
use crate::script::sandbox::values::{self, BIG, named, optional, whole};

/// What going over the whole board once costs, in instructions.
const BOARD_COST: usize = 300;

pub const METHODS: &[(&str, Method)] = &[
    ("cell", cell),
    ("set_cell", set_cell),
    ("row", |lua, game_state, arguments| {
        game_state
            .engine
            .board
            .row_text(row_at(game_state, &arguments[0])?)
            .into_lua_multi(lua)
    }),
    ("board", board),
    ("set_board", set_board),
    ("raise", raise),
    ("remove_row", remove_row),
    ("clear_rows", clear_rows),
    ("placements", placements),
    ("path", path),
];

fn row_at(game_state: &GameState, y: &Value) -> Result<usize> {
    named(
        "y",
        whole::<usize>(y, 1..=game_state.engine.board.rows() as i64),
    )
    .map(|y| y - 1)
}

fn cell(lua: &Lua, game_state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let place = |name, value| {
        named(name, whole::<i64>(value, -BIG..=BIG)).map(|at| at.clamp(0, 1000) as i32 - 1)
    };
    match game_state
        .engine
        .board
        .get(place("x", &arguments[0])?, place("y", &arguments[1])?)
    {
        Cell { letter: EMPTY, .. } => Value::Nil.into_lua_multi(lua),
        Cell { letter, born } => (
            char::from(letter),
            game_state.engine.frame.saturating_sub(born),
        )
            .into_lua_multi(lua),
    }
}

fn set_cell(_: &Lua, game_state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let x = named(
        "x",
        whole::<i32>(&arguments[0], 1..=game_state.engine.board.width() as i64),
    )? - 1;
    let y = row_at(game_state, &arguments[1])? as i32;
    let letter = optional(&arguments[2], values::letter)?.unwrap_or(EMPTY);
    game_state.engine.board.set(
        x,
        y,
        Cell {
            letter,
            born: game_state.engine.frame,
        },
    );
    game_state.engine.free_piece();
    Ok(MultiValue::new())
}

fn board(lua: &Lua, game_state: &mut GameState, _: &Arguments) -> Result<MultiValue> {
    charge(BOARD_COST)?;
    let board = &game_state.engine.board;
    (0..board.stack_height())
        .rev()
        .map(|y| board.row_text(y))
        .collect::<Vec<_>>()
        .into_lua_multi(lua)
}

fn set_board(_: &Lua, game_state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    charge(BOARD_COST)?;
    let picture = values::list(&arguments[0], 0..=MAX_ROWS, |row| values::string(row, 200))?;
    values::checked(game_state.engine.board.check_picture(&picture))?;
    game_state
        .engine
        .board
        .fill(&picture, game_state.engine.frame);
    game_state.engine.free_piece();
    Ok(MultiValue::new())
}

fn raise(_: &Lua, game_state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    charge(BOARD_COST)?;
    let row = values::string(&arguments[0], 200)?;
    values::checked(game_state.engine.board.check_row(&row))?;
    game_state.engine.raise(&row);
    Ok(MultiValue::new())
}

fn remove_row(lua: &Lua, game_state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    charge(BOARD_COST)?;
    let y = row_at(game_state, &arguments[0])?;
    let row = game_state.engine.board.row_text(y);
    game_state.engine.board.remove_row(y);
    game_state.engine.free_piece();
    row.into_lua_multi(lua)
}

fn clear_rows(lua: &Lua, game_state: &mut GameState, _: &Arguments) -> Result<MultiValue> {
    let rows = game_state.engine.board.full_rows();
    let count = rows.len();
    charge(BOARD_COST * (count + 1))?;
    game_state.engine.clear_rows(rows);
    count.into_lua_multi(lua)
}

fn routes(engine: &Engine, piece: &PieceDef) -> Result<Vec<Route>> {
    let (routes, tried) = reach::routes(
        &engine.rules,
        &engine.grid(),
        piece,
        engine.rules.spawn_pose(piece),
    );
    charge(tried * 100).map(|()| routes)
}

fn placements(lua: &Lua, game_state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let (engine, letter) = (&game_state.engine, values::letter(&arguments[0])?);
    values::checked(
        engine
            .rules
            .pieces
            .check_letters(&char::from(letter).to_string()),
    )?;
    let list = lua.create_table()?;
    for piece in engine.rules.pieces.get(letter).into_iter() {
        for route in routes(engine, piece)? {
            charge(BOARD_COST)?;
            list.raw_push(placement(lua, engine.board.clone(), piece, &route)?)?;
        }
    }
    list.into_lua_multi(lua)
}

fn placement(lua: &Lua, mut board: Board, piece: &PieceDef, route: &Route) -> Result<mlua::Table> {
    piece.cells(route.pose).for_each(|(x, y)| {
        board.set(
            x,
            y,
            Cell {
                letter: piece.letter,
                born: 0,
            },
        )
    });
    let rows = board.full_rows();
    rows.iter().rev().for_each(|&y| board.remove_row(y));
    let (mut roof, mut holes) = (0u32, 0);
    for row in board.grid().rows.iter().rev() {
        holes += (roof & !row).count_ones();
        roof |= row;
    }
    let fields = [
        ("cells", cell_list(lua, piece.cells(route.pose))?),
        ("lines", rows.len().into_lua(lua)?),
        ("stack_height", board.stack_height().into_lua(lua)?),
        ("holes", holes.into_lua(lua)?),
    ];
    record(lua, fields)
}

fn path(lua: &Lua, game_state: &mut GameState, _: &Arguments) -> Result<MultiValue> {
    let engine = &game_state.engine;
    let Some((def, piece)) = engine.falling() else {
        return Value::Nil.into_lua_multi(lua);
    };
    let target = def.dropped(&engine.grid(), piece.pose);
    let route = routes(engine, def)?
        .into_iter()
        .find(|route| def.same_cells(route.pose, target));
    route
        .map(|route| route.keys.iter().map(|key| key.name()).collect::<Vec<_>>())
        .into_lua_multi(lua)
}
