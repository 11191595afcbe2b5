//! The fields of `game`.

use std::cell::{Ref, RefMut};

use mlua::{IntoLua, Lua, Result, Value};

use super::{Handle, piece_table};
use crate::engine::Engine;
use crate::script::sandbox::values::{self, BIG, amount};

type Getter = fn(&Lua, &Handle) -> Result<Value>;
type Setter = fn(&Handle, &Value) -> Result<()>;

pub const GETTERS: &[(&str, Getter)] = &[
    ("state", |lua, game| {
        game.shared.state(game.owner).into_lua(lua)
    }),
    ("options", |lua, game| (&game.shared.options).into_lua(lua)),
    ("rules", |lua, game| (&game.rules).into_lua(lua)),
    ("frame", |lua, game| game.engine().frame.into_lua(lua)),
    ("score", |lua, game| game.engine().score.into_lua(lua)),
    ("lines", |lua, game| game.engine().lines.into_lua(lua)),
    ("level", |lua, game| game.engine().level.into_lua(lua)),
    ("combo", |lua, game| game.engine().combo.into_lua(lua)),
    ("placed", |lua, game| {
        game.engine().stats.pieces.into_lua(lua)
    }),
    ("waiting", |lua, game| {
        game.engine().waiting.rows().into_lua(lua)
    }),
    ("width", |lua, game| game.engine().rules.width.into_lua(lua)),
    ("height", |lua, game| {
        game.engine().rules.height.into_lua(lua)
    }),
    ("stack_height", |lua, game| {
        game.engine().board.stack_height().into_lua(lua)
    }),
    ("letters", |lua, game| {
        game.engine().rules.pieces.letters().into_lua(lua)
    }),
    ("piece", |lua, game| piece_table(lua, &game.engine())),
    ("next", |lua, game| {
        game.engine()
            .previews()
            .map(char::from)
            .collect::<String>()
            .into_lua(lua)
    }),
    ("held", |lua, game| {
        game.engine().held.map(char::from).into_lua(lua)
    }),
    ("round", |lua, game| {
        game.shared.view.borrow().round.into_lua(lua)
    }),
];

pub const SETTERS: &[(&str, Setter)] = &[
    ("score", |game, value| {
        amount(value, -BIG..=BIG).map(|score| game.engine_mut().score = score)
    }),
    ("lines", |game, value| {
        amount(value, 0..=BIG).map(|lines| game.engine_mut().lines = lines)
    }),
    ("level", |game, value| {
        amount(value, 0..=BIG).map(|level| game.engine_mut().level = level)
    }),
    ("state", |game, value| {
        values::table(value)
            .map(|state| game.shared.states.borrow_mut()[game.owner as usize] = state)
    }),
];

impl Handle {
    fn engine(&self) -> Ref<'_, Engine> {
        Ref::map(self.shared.view.borrow(), |game_state| &game_state.engine)
    }

    fn engine_mut(&self) -> RefMut<'_, Engine> {
        RefMut::map(self.shared.view.borrow_mut(), |game_state| {
            &mut game_state.engine
        })
    }
}
