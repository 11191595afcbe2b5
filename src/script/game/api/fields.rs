//! The fields of `game`: a table of those that can be read, and one of those that can be set.

use std::cell::Ref;

use mlua::{IntoLua, Lua, Result, Value};

use super::pieces::{dealt_table, read_dealt, read_queue};
use super::{GameHandle, battle, piece_table};
use crate::engine::{Dealt, Engine};
use crate::script::game::copies;
use crate::script::sandbox::values::{self, BIG, amount, optional};

type GameGetter = fn(&Lua, &GameHandle) -> Result<Value>;
type GameSetter = fn(&Lua, &GameHandle, &Value) -> Result<()>;

#[rustfmt::skip]
pub const GETTERS: &[(&str, GameGetter)] = &[
    ("state", |lua, game| game.shared.state(game.owner).into_lua(lua)),
    ("options", |lua, game| (&game.shared.options).into_lua(lua)),
    ("rules", |lua, game| (&game.rules).into_lua(lua)),
    ("frame", |lua, game| game.engine().frame.into_lua(lua)),
    ("score", |lua, game| game.engine().score.into_lua(lua)),
    ("lines", |lua, game| game.engine().lines.into_lua(lua)),
    ("level", |lua, game| game.engine().level.into_lua(lua)),
    ("combo", |lua, game| game.engine().combo.into_lua(lua)),
    ("placed", |lua, game| game.engine().stats.pieces.into_lua(lua)),
    ("waiting", |lua, game| game.engine().waiting.rows().into_lua(lua)),
    ("width", |lua, game| game.engine().rules.width.into_lua(lua)),
    ("height", |lua, game| game.engine().rules.height.into_lua(lua)),
    ("stack_height", |lua, game| game.engine().board.stack_height().into_lua(lua)),
    ("letters", |lua, game| game.engine().rules.pieces.letters().into_lua(lua)),
    ("piece", |lua, game| piece_table(lua, &game.engine())),
    ("next", |lua, game| next_letters(&game.engine()).into_lua(lua)),
    ("held", |lua, game| game.engine().held_letter().map(char::from).into_lua(lua)),
    ("round", |lua, game| game.shared.game_state.borrow().round.into_lua(lua)),
    ("saved", |lua, game| (&*game.shared.saved.borrow()).into_lua(lua)),
    ("queue", |lua, game| queue(lua, &game.engine())),
    ("held_piece", |lua, game| held_piece(lua, &game.engine())),
    ("can_hold", |lua, game| game.engine().can_hold().into_lua(lua)),
    ("chain", |lua, game| game.engine().chain.into_lua(lua)),
    ("incoming", |lua, game| battle::incoming(lua, &game.engine())),
    ("best", |_, game| Ok(game.shared.best.borrow().clone())),
    ("laid_out", |lua, game| game.shared.game_state.borrow().is_laid_out.into_lua(lua)),
    ("seat", |lua, game| (game.shared.game_state.borrow().seat.index + 1).into_lua(lua)),
    ("seats", |lua, game| game.shared.game_state.borrow().seat.of.into_lua(lua)),
    ("actions", |lua, game| game.shared.actions.borrow().clone().into_lua(lua)),
];

pub const SETTERS: &[(&str, GameSetter)] = &[
    ("score", |_, game, value| {
        game.shared.engine_mut().score = amount(value, -BIG..=BIG)?;
        Ok(())
    }),
    ("lines", |_, game, value| {
        game.shared.engine_mut().lines = amount(value, 0..=BIG)?;
        Ok(())
    }),
    ("level", |_, game, value| {
        game.shared.engine_mut().level = amount(value, 0..=BIG)?;
        Ok(())
    }),
    ("state", |_, game, value| {
        game.shared.states.borrow_mut()[game.owner as usize] = values::table(value)?;
        Ok(())
    }),
    ("saved", |_, game, value| {
        game.shared.saved.replace(values::table(value)?);
        Ok(())
    }),
    ("combo", |_, game, value| {
        game.shared.engine_mut().combo = amount(value, 0..=1_000_000)?;
        Ok(())
    }),
    ("chain", |_, game, value| {
        game.shared.engine_mut().chain = amount(value, 0..=1_000_000)?;
        Ok(())
    }),
    ("queue", |lua, game, value| {
        let pieces = read_queue(lua, value, &game.engine())?;
        game.shared.engine_mut().queue = pieces.into();
        Ok(())
    }),
    ("held", |lua, game, value| {
        let piece = optional(value, |piece| read_dealt(lua, piece, &game.engine()))?;
        game.shared.engine_mut().held = piece;
        Ok(())
    }),
];

fn next_letters(engine: &Engine) -> String {
    engine.preview_letters().map(char::from).collect()
}

fn waiting_piece(lua: &Lua, piece: &Dealt, engine: &Engine) -> Result<Value> {
    let table = dealt_table(lua, piece, engine)?;
    copies::note_handed_out(lua, &table, "a waiting piece", "game.queue or game.held");
    Ok(Value::Table(table))
}

fn queue(lua: &Lua, engine: &Engine) -> Result<Value> {
    let list = lua.create_table()?;
    for piece in &engine.queue {
        list.raw_push(waiting_piece(lua, piece, engine)?)?;
    }
    Ok(Value::Table(list))
}

fn held_piece(lua: &Lua, engine: &Engine) -> Result<Value> {
    let held = engine.held.as_ref();
    held.map_or(Ok(Value::Nil), |piece| waiting_piece(lua, piece, engine))
}

impl GameHandle {
    fn engine(&self) -> Ref<'_, Engine> {
        self.shared.engine()
    }
}
