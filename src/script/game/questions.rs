//! The settings that are asked each time: pieces, points, attack, level and garbage.
//!
//! `play/flow` calls these as a piece comes and settles. Each setting is either a function of
//! the game or a fixed value, so each has two ways of being read.

use std::mem;
use std::ops::RangeInclusive;

use mlua::{IntoLuaMulti, Lua, Value};

use super::api::read_queue;
use super::runtime::Runtime;
use crate::engine::{Dealt, EMPTY, Engine, Event, GARBAGE, Lock, Spin, Stream};
use crate::error::Result;
use crate::script::definition::settings::{self, Dealing, MAX_ATTACK, SETTINGS};
use crate::script::sandbox::values::{self, BIG, amount, named};

/// How many dealt pieces a randomizer is reminded of.
const RECENT_PIECES: usize = 16;
/// The most pieces that a script can deal at once.
pub const MAX_DEAL: usize = 1000;

pub(super) enum Answer {
    /// The setting is this value.
    Fixed(Value),
    /// The setting is a function, which returned this.
    Given(Value),
}

impl Runtime {
    /// A function draws its random numbers from `stream`, and is called with `game` and
    /// `arguments`.
    pub(super) fn ask<A: IntoLuaMulti, T>(
        &self,
        index: usize,
        stream: Stream,
        arguments: impl FnOnce(&Lua) -> mlua::Result<A>,
        read: impl FnOnce(Answer) -> mlua::Result<T>,
    ) -> Result<T> {
        let setting = self.shared.rulebook.at(index);
        self.sandbox.run(&setting.script, |lua| {
            let answer = match setting.value {
                Value::Function(function) => {
                    let arguments = (&self.handles[setting.owner as usize], arguments(lua)?);
                    Answer::Given(self.drawing_from(stream, || function.call(arguments))?)
                }
                fixed => Answer::Fixed(fixed),
            };
            named(SETTINGS[index].name, read(answer))
        })
    }

    pub(super) fn drawing_from<T>(&self, stream: Stream, work: impl FnOnce() -> T) -> T {
        self.shared.game_state.borrow_mut().stream = stream;
        let result = work();
        self.shared.game_state.borrow_mut().stream = Stream::Script;
        result
    }

    fn ask_about<T>(
        &self,
        index: usize,
        lock: &Lock,
        read: impl FnOnce(Answer) -> mlua::Result<T>,
    ) -> Result<T> {
        self.ask(
            index,
            Stream::Script,
            |lua| self.last_lock.handle(lua, lock),
            read,
        )
    }

    /// Deals until the queue holds `count` pieces, or the randomizer has no more.
    pub fn fill_queue(&self, count: usize) -> Result<()> {
        while self.shared.engine().queue.len() < count {
            let recent = |_: &Lua| Ok(self.shared.game_state.borrow().dealt.clone());
            let read = |answer| pieces_dealt(&self.lua(), answer, &mut self.shared.engine_mut());
            let pieces = self.ask(settings::RANDOMIZER, Stream::Pieces, recent, read)?;
            if pieces.is_empty() {
                break;
            }
            let state = &mut *self.shared.game_state.borrow_mut();
            state
                .dealt
                .extend(pieces.iter().map(|piece| char::from(piece.letter)));
            state.engine.queue.extend(pieces);
            state
                .dealt
                .drain(..state.dealt.len().saturating_sub(RECENT_PIECES));
        }
        self.finish_pieces()
    }

    pub fn deals_from_bag(&self) -> bool {
        let randomizer = self.shared.rulebook.at(settings::RANDOMIZER);
        matches!(Dealing::read(&randomizer.value), Ok(Some(Dealing::Bag)))
    }

    pub fn points(&self, lock: &Lock) -> Result<i64> {
        self.worth(settings::SCORE, lock, -BIG..=BIG)
    }

    pub fn attack(&self, lock: &Lock) -> Result<u32> {
        Ok(self.worth(settings::ATTACK, lock, 0..=MAX_ATTACK)? as u32)
    }

    /// Scoring and attack are asked only about a clear or a spin.
    fn worth(&self, index: usize, lock: &Lock, range: RangeInclusive<i64>) -> Result<i64> {
        if lock.lines() == 0 && lock.spin == Spin::None {
            return Ok(0);
        }
        self.ask_about(index, lock, |answer| match answer {
            Answer::Given(Value::Nil) => Ok(0),
            Answer::Given(worth) => amount(&worth, range),
            Answer::Fixed(list) => {
                let mut by_lines = settings::by_lines(&list, *range.end())?;
                by_lines.truncate(lock.lines());
                Ok(by_lines.pop().unwrap_or(0))
            }
        })
    }

    /// Sets the level after a clear.
    pub fn level_up(&self, lock: &Lock) -> Result<()> {
        if lock.lines() == 0 {
            return Ok(());
        }
        let level = self.ask_about(settings::LEVELLING, lock, |answer| match answer {
            Answer::Given(level) => amount(&level, 0..=BIG),
            Answer::Fixed(lines) => Ok(level_after(
                &self.shared.engine(),
                lock,
                settings::lines_a_level(&lines)?,
            )),
        })?;
        let before = mem::replace(&mut self.shared.engine_mut().level, level);
        if level > before {
            self.shared.engine_mut().report(|| Event::LevelUp(level));
        }
        self.follow_level()
    }

    /// The next row of waiting garbage.
    pub fn garbage_row(&self, starts_attack: bool) -> Result<String> {
        let read = |answer| {
            let mut engine = self.shared.engine_mut();
            match answer {
                Answer::Fixed(Value::Boolean(false)) => Ok(row_with_one_hole(&mut engine)),
                Answer::Fixed(row) | Answer::Given(row) => {
                    let row = values::string(&row, 200)?;
                    values::checked(engine.board.check_row(&row))?;
                    Ok(row)
                }
            }
        };
        self.ask(
            settings::GARBAGE_ROW,
            Stream::Garbage,
            |_| Ok(starts_attack),
            read,
        )
    }
}

fn pieces_dealt(lua: &Lua, answer: Answer, engine: &mut Engine) -> mlua::Result<Vec<Dealt>> {
    match answer {
        Answer::Given(Value::Nil) => Ok(Vec::new()),
        Answer::Given(pieces) => read_queue(lua, &pieces, engine),
        Answer::Fixed(name) => Ok(Dealing::read(&name)?
            .map(|dealing| deal(dealing, engine))
            .unwrap_or_default()),
    }
}

fn deal(dealing: Dealing, engine: &mut Engine) -> Vec<Dealt> {
    let mut pieces = Vec::from_iter(
        engine
            .rules
            .pieces
            .iter()
            .map(|def| Dealt::from(def.letter)),
    );
    let random = engine.random(Stream::Pieces);
    match dealing {
        Dealing::Random => vec![pieces.swap_remove(random.index(pieces.len()))],
        Dealing::Bag => {
            random.shuffle(&mut pieces);
            pieces
        }
    }
}

/// The engine has already counted the lock's lines.
fn level_after(engine: &Engine, lock: &Lock, lines_a_level: Option<i64>) -> i64 {
    let Some(lines_a_level) = lines_a_level else {
        return engine.level;
    };
    let lines_before = engine.lines - lock.lines() as i64;
    engine.level + engine.lines / lines_a_level - lines_before / lines_a_level
}

fn row_with_one_hole(engine: &mut Engine) -> String {
    let mut row = vec![GARBAGE; engine.board.width()];
    let hole = engine.random(Stream::Garbage).index(row.len());
    row[hole] = EMPTY;
    row.into_iter().map(char::from).collect()
}
