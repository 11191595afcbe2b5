//! Calling the functions of a mode's `bot`.
//!
//! Each is given `state` as its `game.state`. They may change anything, so `play` calls these only
//! on a spare game.

use mlua::{IntoLuaMulti, Lua, Value};

use super::rulebook::Owner;
use super::runtime::Runtime;
use super::state::Prompt;
use crate::engine::{Action, Lock, MAX_ROWS};
use crate::error::Result;
use crate::script::definition::{HINT_KEYS, Hint};
use crate::script::sandbox::data::Data;
use crate::script::sandbox::values::{self, BIG, Fields, named, optional};

const MOST_KEYS_AT_ONCE: usize = 100;
pub const GOAL_KEYS: &[&str] = &["lines", "rows"];

/// With neither, there is none.
#[derive(Default)]
pub struct AdvisedGoal {
    /// Any rows will do.
    pub lines: Option<u32>,
    /// Counting from 0.
    pub rows: Vec<i32>,
}

impl AdvisedGoal {
    fn read(goal: &Value) -> mlua::Result<Self> {
        let fields = Fields::new(goal, "key", GOAL_KEYS)?;
        let read_row = |row: &Value| Ok(values::whole::<i32>(row, 1..=MAX_ROWS as i64)? - 1);
        let lines = fields.get("lines", |lines| values::whole::<i64>(lines, -BIG..=BIG))?;
        let rows = fields.get("rows", |rows| values::list(rows, 0..=MAX_ROWS, read_row))?;
        Ok(Self {
            lines: lines.and_then(|it| it.try_into().ok()),
            rows: rows.unwrap_or_default(),
        })
    }
}

impl Runtime {
    pub fn has_hint(&self, hint: Hint) -> bool {
        self.hints[hint as usize].is_some()
    }

    /// How good the board is after this lock.
    pub fn rate(&self, lock: &Lock, state: &Data) -> Result<f64> {
        let read = |rating: &Value| values::number(rating, f64::NEG_INFINITY..=f64::INFINITY);
        self.ask_hint(
            Hint::Rate,
            state,
            |lua| self.last_lock.handle(lua, lock),
            read,
        )
    }

    /// What to press now.
    pub fn advise_keys(&self, state: &Data) -> Result<Vec<Action>> {
        let read_key = |key: &Value| values::choice(key, &Action::NAMED);
        let read_keys = |keys: &Value| values::list(keys, 0..=MOST_KEYS_AT_ONCE, read_key);
        let read = |keys: &Value| Ok(optional(keys, read_keys)?.unwrap_or_default());
        self.ask_hint(Hint::Keys, state, |_| Ok(()), read)
    }

    /// What is left to do.
    pub fn advise_goal(&self, state: &Data) -> Result<AdvisedGoal> {
        let read = |goal: &Value| match goal {
            Value::Nil | Value::Boolean(false) => Ok(AdvisedGoal::default()),
            _ => AdvisedGoal::read(goal),
        };
        self.ask_hint(Hint::Goal, state, |_| Ok(()), read)
    }

    /// Which choice to take, counting from 0.
    pub fn advise_answer(&self, prompt: &Prompt, state: &Data) -> Result<usize> {
        let labels = Vec::from_iter(prompt.choices.iter().map(|choice| &*choice.label));
        let last = labels.len() as i64;
        let read = |choice: &Value| Ok(values::whole::<usize>(choice, 1..=last)? - 1);
        self.ask_hint(
            Hint::Answer,
            state,
            |_| Ok((&*prompt.question, labels)),
            read,
        )
    }

    fn ask_hint<A: IntoLuaMulti, T: Default>(
        &self,
        hint: Hint,
        state: &Data,
        arguments: impl FnOnce(&Lua) -> mlua::Result<A>,
        read: impl FnOnce(&Value) -> mlua::Result<T>,
    ) -> Result<T> {
        let Some(listener) = &self.hints[hint as usize] else {
            return Ok(T::default());
        };
        self.sandbox.run(&listener.script, |lua| {
            let own_state = self.shared.state(Owner::Mode);
            super::carry::clear_but_for_functions(&own_state)?;
            state.restore(lua, &own_state)?;
            let game = &self.handles[Owner::Mode as usize];
            let reply = listener.function.call((game, arguments(lua)?))?;
            let name = HINT_KEYS[hint as usize];
            named(format_args!("bot: {name}"), read(&reply))
        })
    }
}
