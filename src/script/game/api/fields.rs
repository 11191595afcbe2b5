//! The fields of `game`: a table of those that can be read, and one of those that can be set.

use std::cell::Ref;

use mlua::{IntoLua, Lua, Result, Value};

use super::{GameHandle, piece_table};
use crate::engine::Engine;
use crate::script::sandbox::values::{self, BIG, amount};

type GameGetter = fn(&Lua, &GameHandle) -> Result<Value>;
type GameSetter = fn(&GameHandle, &Value) -> Result<()>;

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
    ("next", |lua, game| String::from_iter(game.engine().previews().map(char::from)).into_lua(lua)),
    ("held", |lua, game| game.engine().held.map(char::from).into_lua(lua)),
    ("round", |lua, game| game.shared.game_state.borrow().round.into_lua(lua)),
];

pub const SETTERS: &[(&str, GameSetter)] = &[
    ("score", |game, value| {
        game.shared.engine_mut().score = amount(value, -BIG..=BIG)?;
        Ok(())
    }),
    ("lines", |game, value| {
        game.shared.engine_mut().lines = amount(value, 0..=BIG)?;
        Ok(())
    }),
    ("level", |game, value| {
        game.shared.engine_mut().level = amount(value, 0..=BIG)?;
        Ok(())
    }),
    ("state", |game, value| {
        game.shared.states.borrow_mut()[game.owner as usize] = values::table(value)?;
        Ok(())
    }),
];

impl GameHandle {
    fn engine(&self) -> Ref<'_, Engine> {
        self.shared.engine()
    }
}
