//! The methods of `game` that test, move and replace the falling piece, and press its keys.

use mlua::{IntoLuaMulti, Lua, MultiValue, Result, Value};

use super::lock::cell_list;
use super::pieces::{PIECE_FIELDS, read_blocks, read_def};
use super::{GameMethod, nothing};
use crate::engine::{Action, Dealt, Engine, LastMove, PieceDef, Pose, Stroke};
use crate::script::definition::settings::{coordinate, facing};
use crate::script::game::copies;
use crate::script::game::state::{GameState, Order};
use crate::script::sandbox::objects::Arguments;
use crate::script::sandbox::values::{self, Fields, fail, named, optional, whole};

/// More would be scripts that set each other off for ever.
const MAX_ORDERS_A_FRAME: u32 = 1000;
const MOVES: &[(&str, LastMove)] = &[("shift", LastMove::Straight), ("turn", LastMove::Turn)];

pub const METHODS: &[(&str, GameMethod)] = &[
    ("fits", fits),
    ("set_piece", set_piece),
    ("press", press),
    ("lock", |_, state, _| order(state, Order::Lock)),
];

pub fn order(state: &mut GameState, order: Order) -> Result<MultiValue> {
    if !state
        .orders_given
        .take(state.engine.frame, MAX_ORDERS_A_FRAME)
    {
        return fail(format!(
            "scripts can press, lock and attack {MAX_ORDERS_A_FRAME} times in a frame"
        ));
    }
    state.orders.push_back(order);
    nothing()
}

fn press(_: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let action = values::choice(&arguments[0], &Action::NAMED)?;
    let stroke = optional(&arguments[1], |stroke| {
        values::choice(stroke, &Stroke::NAMED)
    })?;
    order(state, Order::Key(action, stroke.unwrap_or(Stroke::Press)))
}

pub fn read_pose(fields: &Fields, def: &PieceDef, usual: Pose) -> Result<Pose> {
    let turned = fields.get("facing", facing)?.unwrap_or(usual.facing);
    Ok(Pose {
        x: fields.get("x", coordinate)?.unwrap_or(usual.x),
        y: fields.get("y", coordinate)?.unwrap_or(usual.y),
        facing: def.cycle.map_or(turned, |length| turned % length),
    })
}

/// What a script's table leaves out is as the falling piece has it, or else as a new one would.
fn read_place<'a>(fields: &Fields, engine: &'a Engine) -> Result<Option<(&'a PieceDef, Pose)>> {
    let named_piece = fields.get("letter", |letter| read_def(letter, engine))?;
    let (def, usual) = match (named_piece, engine.falling()) {
        (def, Some((own, piece))) => (def.unwrap_or(own), piece.pose),
        (Some(def), None) => (def, engine.rules.spawn_pose(def)),
        (None, None) => return Ok(None),
    };
    Ok(Some((def, read_pose(fields, def, usual)?)))
}

fn piece_fields(lua: &Lua, value: &Value) -> Result<Fields> {
    copies::note_given_back(lua, value);
    let table = optional(value, values::table)?.map_or_else(|| lua.create_table(), Ok)?;
    Fields::new(&Value::Table(table), "key", PIECE_FIELDS)
}

fn fits(lua: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let engine = &state.engine;
    let distance = |name, value| named(name, optional(value, |cells| whole(cells, -200..=200)));
    let right = distance("right", &arguments[1])?.unwrap_or(0);
    let up = distance("up", &arguments[2])?.unwrap_or(0);
    let Some((def, pose)) = read_place(&piece_fields(lua, &arguments[0])?, engine)? else {
        return false.into_lua_multi(lua);
    };
    let pose = pose.moved_by((right, up));
    (
        def.fits(&engine.grid(), pose),
        cell_list(lua, def.cells(pose))?,
    )
        .into_lua_multi(lua)
}

fn set_piece(lua: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let engine = &mut state.engine;
    if arguments[0].is_nil() {
        return engine.take_piece().is_some().into_lua_multi(lua);
    }
    let fields = piece_fields(lua, &arguments[0])?;
    let how = optional(&arguments[1], |how| values::choice(how, MOVES))?;
    let Some((def, pose)) = read_place(&fields, engine)? else {
        return false.into_lua_multi(lua);
    };
    let is_same_piece = engine
        .falling()
        .is_some_and(|(own, _)| own.letter == def.letter);
    let kept = engine.falling_blocks.clone().filter(|_| is_same_piece);
    let blocks = fields.get("blocks", |blocks| read_blocks(lua, blocks, def))?;
    let piece = Dealt {
        letter: def.letter,
        blocks: blocks.unwrap_or(kept),
        is_finished: true,
    };
    engine.replace_piece(piece, pose, how).into_lua_multi(lua)
}
