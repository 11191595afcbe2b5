//! The settings that have one answer each time: pieces, points, attack, level and garbage.

use mlua::{IntoLuaMulti, Lua, Value};

use super::runtime::Runtime;
use crate::engine::{EMPTY, Event, GARBAGE, Lock, Spin, Stream};
use crate::error::Result;
use crate::script::definition::settings::{self, Dealing, Known, MAX_ATTACK, SETTINGS};
use crate::script::sandbox::values::{self, BIG, amount, named};

/// How many dealt pieces a randomizer is reminded of.
const MEMORY: usize = 16;
pub const MAX_DEAL: usize = 1000;

enum Answer {
    /// The setting is this value.
    Fixed(Value),
    /// The setting is a function, which returned this.
    Given(Value),
}

impl Runtime {
    fn ask<A: IntoLuaMulti, T>(
        &self,
        question: Known,
        stream: Stream,
        arguments: impl FnOnce(&Lua) -> mlua::Result<A>,
        read: impl FnOnce(Answer) -> mlua::Result<T>,
    ) -> Result<T> {
        let setting = self.shared.rulebook.get(question);
        self.sandbox.run(&setting.script, |lua| {
            let answer = match &setting.value {
                Value::Function(function) => {
                    let arguments = arguments(lua)?;
                    self.shared.view.borrow_mut().stream = stream;
                    let answer = function.call((&self.handles[setting.owner as usize], arguments));
                    self.shared.view.borrow_mut().stream = Stream::Script;
                    Answer::Given(answer?)
                }
                fixed => Answer::Fixed(fixed.clone()),
            };
            named(SETTINGS[question as usize].0, read(answer))
        })
    }

    /// Deals until the queue holds `count` pieces, or the randomizer has no more.
    pub fn fill_queue(&self, count: usize) -> Result<()> {
        let game_state = &self.shared.view;
        while game_state.borrow().engine.queue.len() < count {
            let recent = |_: &Lua| Ok(game_state.borrow().dealt.clone());
            let letters = self.ask(Known::Randomizer, Stream::Pieces, recent, |answer| {
                self.dealt_letters(answer)
            })?;
            if letters.is_empty() {
                break;
            }
            let game_state = &mut *game_state.borrow_mut();
            game_state.engine.queue.extend(letters.bytes());
            game_state.dealt.push_str(&letters);
            game_state
                .dealt
                .drain(..game_state.dealt.len().saturating_sub(MEMORY));
        }
        Ok(())
    }

    pub fn deals_from_bag(&self) -> bool {
        matches!(
            Dealing::read(&self.shared.rulebook.get(Known::Randomizer).value),
            Ok(Some(Dealing::Bag))
        )
    }

    fn dealt_letters(&self, answer: Answer) -> mlua::Result<String> {
        let engine = &mut self.shared.view.borrow_mut().engine;
        let mut all: Vec<char> = engine.rules.pieces.letters().chars().collect();
        Ok(match answer {
            Answer::Given(Value::Nil) => String::new(),
            Answer::Given(letters) => {
                let letters = values::string(&letters, MAX_DEAL)?;
                values::checked(engine.rules.pieces.check_letters(&letters))?;
                letters
            }
            Answer::Fixed(name) => match Dealing::read(&name)? {
                None => String::new(),
                Some(Dealing::Random) => all[engine.random(Stream::Pieces).index(all.len())].into(),
                Some(Dealing::Bag) => {
                    engine.random(Stream::Pieces).shuffle(&mut all);
                    all.into_iter().collect()
                }
            },
        })
    }

    /// Scoring and attack are asked only about a clear or a spin.
    fn worth(
        &self,
        question: Known,
        lock: &Lock,
        range: std::ops::RangeInclusive<i64>,
    ) -> Result<i64> {
        if lock.lines() == 0 && lock.spin == Spin::None {
            return Ok(0);
        }
        self.ask(
            question,
            Stream::Script,
            |lua| self.last_lock.handle(lua, lock),
            |answer| match answer {
                Answer::Given(Value::Nil) => Ok(0),
                Answer::Given(worth) => amount(&worth, range),
                Answer::Fixed(list) => Ok(settings::by_lines(&list, *range.end())?
                    .into_iter()
                    .take(lock.lines())
                    .next_back()
                    .unwrap_or(0)),
            },
        )
    }

    pub fn points(&self, lock: &Lock) -> Result<i64> {
        self.worth(Known::Score, lock, -BIG..=BIG)
    }

    pub fn attack(&self, lock: &Lock) -> Result<u32> {
        Ok(self.worth(Known::Attack, lock, 0..=MAX_ATTACK)? as u32)
    }

    /// Sets the level after a clear.
    pub fn level_up(&self, lock: &Lock) -> Result<()> {
        if lock.lines() == 0 {
            return Ok(());
        }
        let game_state = &self.shared.view;
        let level = self.ask(
            Known::Levelling,
            Stream::Script,
            |lua| self.last_lock.handle(lua, lock),
            |answer| {
                let engine = &game_state.borrow().engine;
                let gained = |every: i64| {
                    engine.lines / every - (engine.lines - lock.lines() as i64) / every
                };
                match answer {
                    Answer::Given(level) => amount(&level, 0..=BIG),
                    Answer::Fixed(every) => {
                        Ok(engine.level + settings::lines_a_level(&every)?.map_or(0, gained))
                    }
                }
            },
        )?;
        let before = std::mem::replace(&mut game_state.borrow_mut().engine.level, level);
        if level > before {
            game_state
                .borrow_mut()
                .engine
                .report(|| Event::LevelUp(level));
        }
        self.follow_level()
    }

    /// The next row of waiting garbage; `first` if it starts an attack.
    pub fn garbage_row(&self, first: bool) -> Result<String> {
        self.ask(
            Known::GarbageRow,
            Stream::Garbage,
            |_| Ok(first),
            |answer| {
                let engine = &mut self.shared.view.borrow_mut().engine;
                if let Answer::Fixed(Value::Boolean(false)) = answer {
                    let width = engine.board.width();
                    let hole = engine.random(Stream::Garbage).index(width);
                    return Ok((0..width)
                        .map(|x| char::from(if x == hole { EMPTY } else { GARBAGE }))
                        .collect());
                }
                let (Answer::Given(row) | Answer::Fixed(row)) = answer;
                let row = values::string(&row, 200)?;
                values::checked(engine.board.check_row(&row)).map(|()| row)
            },
        )
    }
}
