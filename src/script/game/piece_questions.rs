//! What scripts say about one piece: its blocks, where it appears, its kicks, its spin, and whether
//! it may be held.
//!
//! `play` calls these. Where a setting is no function the engine knows the answer, and nothing here
//! runs any Lua.

use mlua::{IntoLua, Lua, Value};

use super::api::{dealt_table, piece_table, read_dealt};
use super::questions::Answer;
use super::runtime::Runtime;
use crate::engine::{Action, Dealt, Engine, LastMove, Move, Offset, SpawnPlace, Spin, Stream};
use crate::error::Result;
use crate::script::definition::{Hook, settings, shapes};
use crate::script::sandbox::values::{self, named, optional};

impl Runtime {
    /// Puts every waiting piece that is new through `on_deal`.
    pub fn finish_pieces(&self) -> Result<()> {
        while self.listens(Hook::Deal) && self.finish_a_piece()? {}
        Ok(())
    }

    /// False if there was none to finish.
    fn finish_a_piece(&self) -> Result<bool> {
        let Some((place, piece)) = take_unfinished(&mut self.shared.engine_mut()) else {
            return Ok(false);
        };
        let script = self.last_listener(Hook::Deal);
        let table = self.sandbox.run(script, |lua| {
            dealt_table(lua, &piece, &self.shared.engine())
        })?;
        self.drawing_from(Stream::Pieces, || self.call(Hook::Deal, &table))?;
        let read = |lua: &Lua| read_dealt(lua, &Value::Table(table), &self.shared.engine());
        let mut finished = self
            .sandbox
            .run(script, |lua| named("on_deal: piece", read(lua)))?;
        finished.is_finished = true;
        // The hook may have changed the queue.
        let engine = &mut *self.shared.engine_mut();
        if let Some(waiting) = waiting_pieces(engine)
            .nth(place)
            .filter(|waiting| **waiting == piece)
        {
            *waiting = finished;
        }
        Ok(true)
    }

    /// `None` unless the setting at `index` is a function.
    fn ask_if_function<A: mlua::IntoLuaMulti, T>(
        &self,
        index: usize,
        arguments: impl FnOnce(&Lua, &Engine) -> mlua::Result<A>,
        read: impl FnOnce(&Value) -> mlua::Result<T>,
    ) -> Result<Option<T>> {
        if !self.shared.rulebook.is_function(index) {
            return Ok(None);
        }
        let arguments = |lua: &Lua| arguments(lua, &self.shared.engine());
        let read = |(Answer::Given(value) | Answer::Fixed(value))| read(&value);
        self.ask(index, Stream::Script, arguments, read).map(Some)
    }

    pub fn spawn_place(&self, piece: &Dealt) -> Result<SpawnPlace> {
        let arguments = |lua: &Lua, engine: &Engine| dealt_table(lua, piece, engine);
        let asked = self.ask_if_function(settings::SPAWN, arguments, settings::spawn_place)?;
        Ok(asked.unwrap_or_else(|| self.shared.engine().rules.spawn))
    }

    pub fn allows_hold(&self) -> Result<bool> {
        let arguments =
            |lua: &Lua, engine: &Engine| Ok((piece_table(lua, engine)?, engine.holds_used));
        let read = |answer: &Value| Ok(optional(answer, values::boolean)?.unwrap_or(false));
        Ok(self
            .ask_if_function(settings::HOLDS, arguments, read)?
            .unwrap_or(true))
    }

    /// For the turn of this key, which has collided.
    pub fn kicks(&self, key: Action) -> Result<Vec<Offset>> {
        let arguments = |lua: &Lua, engine: &Engine| {
            let turn = engine.falling().zip(key.turn());
            let from = turn.map(|((_, piece), _)| piece.pose.facing);
            let to = turn.map(|((def, piece), turn)| def.turned_in_place(piece.pose, turn).facing);
            Ok((piece_table(lua, engine)?, from, to))
        };
        let read = |kicks: &Value| optional(kicks, shapes::offsets);
        Ok(self
            .ask_if_function(settings::KICKS, arguments, read)?
            .flatten()
            .unwrap_or_default())
    }

    /// Of the falling piece, as it locks.
    pub fn spin(&self) -> Result<Spin> {
        let engine = self.shared.engine();
        let usual = engine.spin();
        if engine
            .falling()
            .is_none_or(|(_, piece)| piece.last_move == LastMove::Straight)
        {
            return Ok(usual);
        }
        drop(engine);
        let arguments = |lua: &Lua, engine: &Engine| {
            Ok((
                piece_table(lua, engine)?,
                <[i32; 2]>::from(engine.last_kick),
                usual.name(),
            ))
        };
        let read = |spin: &Value| optional(spin, |spin| values::choice(spin, &Spin::NAMED));
        let asked = self.ask_if_function(settings::SPIN, arguments, read)?;
        Ok(asked.map_or(usual, Option::unwrap_or_default))
    }

    pub fn announce_move(&self, moved: Move) -> Result<()> {
        self.call_with(Hook::Move, |lua| {
            let action = moved.action.map_or("fall", Action::name);
            let kick = moved.kick.map(<[i32; 2]>::from).into_lua(lua)?;
            Ok((piece_table(lua, &self.shared.engine())?, action, kick))
        })?;
        Ok(())
    }
}

fn waiting_pieces(engine: &mut Engine) -> impl Iterator<Item = &mut Dealt> {
    engine.held.iter_mut().chain(&mut engine.queue)
}

/// The first that is new, which from now on is not, and its place among the [`waiting_pieces`].
fn take_unfinished(engine: &mut Engine) -> Option<(usize, Dealt)> {
    let (place, piece) = waiting_pieces(engine)
        .enumerate()
        .find(|(_, piece)| !piece.is_finished)?;
    piece.is_finished = true;
    Some((place, piece.clone()))
}
