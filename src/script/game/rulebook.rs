//! The settings in force in one game, and their way into the engine.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Result, Value};

use super::state::GameState;
use crate::script::definition::settings::{Known, SETTINGS, Use, index_of};
use crate::script::definition::shapes;
use crate::script::sandbox;
use crate::script::sandbox::values::{entries, named, table};

/// Whose `game.state` a function sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Owner {
    #[default]
    RuleSet,
    Mode,
}

#[derive(Clone, Default)]
pub struct Setting {
    pub value: Value,
    pub owner: Owner,
    /// The script to blame for a bad answer.
    pub script: Rc<str>,
    /// It was set through `game.rules`, so a reload keeps it.
    pub changed_in_play: bool,
}

pub struct Rulebook {
    settings: RefCell<Vec<Setting>>,
    /// What the scripts declared, which assigning nil goes back to.
    declared: RefCell<Vec<Setting>>,
    /// The level for which functions of the level were last asked.
    asked_at: Cell<Option<i64>>,
}

impl Rulebook {
    pub fn new() -> Self {
        Self {
            settings: RefCell::new(vec![Setting::default(); SETTINGS.len()]),
            declared: RefCell::default(),
            asked_at: Cell::new(None),
        }
    }

    pub fn at(&self, index: usize) -> Setting {
        self.settings.borrow()[index].clone()
    }

    pub fn get(&self, known: Known) -> Setting {
        self.at(known as usize)
    }

    /// Takes in a `rules` table. [`Self::finish`] has to follow the last one.
    pub fn declare(
        &self,
        game_state: &RefCell<GameState>,
        rules: &Value,
        owner: Owner,
        script: &str,
    ) -> Result<()> {
        let script: Rc<str> = script.into();
        entries(&table(rules)?)?
            .into_iter()
            .try_for_each(|(name, value)| {
                self.store(
                    game_state,
                    index_of(&name)?,
                    Setting {
                        value,
                        owner,
                        script: script.clone(),
                        changed_in_play: false,
                    },
                )
            })
    }

    pub fn finish(&self, game_state: &RefCell<GameState>) -> Result<()> {
        self.declared.replace(self.settings.borrow().clone());
        self.rebuild_pieces(game_state)?;
        game_state.borrow_mut().engine.refit();
        Ok(())
    }

    /// Changes one setting in a running game.
    pub fn change(
        &self,
        game_state: &RefCell<GameState>,
        index: usize,
        setting: Setting,
    ) -> Result<()> {
        sandbox::charge(100)?;
        let declared = self
            .declared
            .borrow()
            .get(index)
            .filter(|_| setting.value.is_nil())
            .cloned();
        self.store(
            game_state,
            index,
            declared.unwrap_or(Setting {
                changed_in_play: true,
                ..setting
            }),
        )?;
        if matches!(SETTINGS[index].1, Use::Pieces(_)) {
            sandbox::charge(2000)?;
            self.rebuild_pieces(game_state)?;
        }
        game_state.borrow_mut().engine.refit();
        Ok(())
    }

    fn store(&self, game_state: &RefCell<GameState>, index: usize, setting: Setting) -> Result<()> {
        let (name, kind) = &SETTINGS[index];
        match kind {
            Use::Engine(_) => apply(game_state, index, &setting.value)?,
            Use::Question(_) if setting.value.is_function() => {}
            Use::Question(check) | Use::Pieces(check) => named(name, check(&setting.value))?,
        }
        self.settings.borrow_mut()[index] = setting;
        Ok(())
    }

    fn rebuild_pieces(&self, game_state: &RefCell<GameState>) -> Result<()> {
        let [rotation, pieces, kicks] =
            [Known::Rotation, Known::Pieces, Known::Kicks].map(|known| self.get(known).value);
        let pieces = Arc::new(shapes::build(&rotation, &pieces, &kicks)?);
        // The falling piece is an index into the pieces, so the two change together.
        let engine = &mut game_state.borrow_mut().engine;
        engine.rules.pieces = pieces;
        engine.refit();
        Ok(())
    }

    /// What reading `game.rules.NAME` gives: for a function of the level, its answer.
    pub fn current(&self, game_state: &RefCell<GameState>, index: usize) -> Result<Value> {
        let value = self.at(index).value;
        if matches!(SETTINGS[index].1, Use::Engine(_)) {
            for_level(game_state, &value)
        } else {
            Ok(value)
        }
    }

    /// The settings to ask again, if the level has changed since they were last asked.
    pub fn outdated(&self, level: i64) -> Vec<(usize, Setting)> {
        if self.asked_at.replace(Some(level)) == Some(level) {
            return Vec::new();
        }
        let by_level = |(index, setting): &(usize, Setting)| {
            setting.value.is_function() && matches!(SETTINGS[*index].1, Use::Engine(_))
        };
        self.settings
            .borrow()
            .iter()
            .cloned()
            .enumerate()
            .filter(by_level)
            .collect()
    }
}

/// Hands an engine setting to the engine.
pub fn apply(game_state: &RefCell<GameState>, index: usize, value: &Value) -> Result<()> {
    let (name, Use::Engine(set)) = &SETTINGS[index] else {
        return Ok(());
    };
    let value = for_level(game_state, value)?;
    named(name, set(&mut game_state.borrow_mut().engine.rules, &value))
}

fn for_level(game_state: &RefCell<GameState>, value: &Value) -> Result<Value> {
    let level = game_state.borrow().engine.level;
    value
        .as_function()
        .map_or_else(|| Ok(value.clone()), |function| function.call(level))
}
