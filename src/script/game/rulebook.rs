//! The settings in force in one game, and their way into the engine.
//!
//! The runtime calls `declare` for the defaults and for each script's `rules`, and then `finish`.
//! In play, `game.rules` reads with `current` and writes with `change`. Settings go by their place
//! in [`SETTINGS`].

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Result, Value};

use super::state::GameState;
use crate::engine::PieceSet;
use crate::script::definition::settings::{self, SETTINGS, SettingKind, index_of};
use crate::script::definition::shapes;
use crate::script::sandbox::values::{entries, named, table};
use crate::script::sandbox::{charge, thrown};

/// What a change costs, in instructions, and what making the pieces anew adds to that.
const CHANGE_COST: usize = 100;
const PIECES_COST: usize = 2000;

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
    game_state: Rc<RefCell<GameState>>,
    settings: RefCell<Vec<Setting>>,
    /// What the scripts declared, which assigning nil goes back to.
    declared: RefCell<Vec<Setting>>,
    /// The level for which functions of the level were last asked.
    asked_at: Cell<Option<i64>>,
}

impl Rulebook {
    pub fn new(game_state: Rc<RefCell<GameState>>) -> Self {
        Self {
            game_state,
            settings: RefCell::new(vec![Setting::default(); SETTINGS.len()]),
            declared: RefCell::default(),
            asked_at: Cell::new(None),
        }
    }

    pub fn at(&self, index: usize) -> Setting {
        self.settings.borrow()[index].clone()
    }

    pub fn is_function(&self, index: usize) -> bool {
        self.settings.borrow()[index].value.is_function()
    }

    /// Takes in a `rules` table.
    pub fn declare(&self, rules: &Value, owner: Owner, script: &str) -> Result<()> {
        let script: Rc<str> = script.into();
        for (name, value) in entries(&table(rules)?)? {
            let setting = Setting {
                value,
                owner,
                script: script.clone(),
                changed_in_play: false,
            };
            self.store(index_of(&name)?, setting)?;
        }
        Ok(())
    }

    pub fn finish(&self) -> Result<()> {
        self.declared.replace(self.settings.borrow().clone());
        self.rebuild_pieces()
    }

    /// Changes one setting in a running game.
    pub fn change(&self, index: usize, mut setting: Setting) -> Result<()> {
        charge(CHANGE_COST)?;
        setting.changed_in_play = true;
        if setting.value.is_nil()
            && let Some(declared) = self.declared.borrow().get(index)
        {
            setting = declared.clone();
        }
        self.store(index, setting)?;
        if matches!(SETTINGS[index].kind, SettingKind::Pieces(_)) {
            charge(PIECES_COST)?;
            return self.rebuild_pieces();
        }
        self.game_state.borrow_mut().engine.refit();
        Ok(())
    }

    fn store(&self, index: usize, setting: Setting) -> Result<()> {
        let def = &SETTINGS[index];
        match def.kind {
            SettingKind::Engine(_) => self.apply(index, &setting.value)?,
            SettingKind::EngineOrAsked(set) => {
                let rules = &mut self.game_state.borrow_mut().engine.rules;
                named(def.name, set(rules, &setting.value))?;
            }
            SettingKind::Asked(_) if setting.value.is_function() => {}
            SettingKind::Asked(check) | SettingKind::Pieces(check) => {
                named(def.name, check(&setting.value))?
            }
        }
        self.settings.borrow_mut()[index] = setting;
        Ok(())
    }

    fn build_pieces(&self) -> Result<PieceSet> {
        shapes::build(
            &self.at(settings::ROTATION).value,
            &self.at(settings::PIECES).value,
            &self.at(settings::KICKS).value,
        )
    }

    /// The settings whose tables no longer say what they did when they were set.
    pub fn changed_in_place(&self) -> Vec<&'static str> {
        let in_force = self.game_state.borrow().engine.rules.clone();
        let mut changed = Vec::new();
        if self.build_pieces().ok().as_ref() != Some(&in_force.pieces) {
            changed.push("kicks or pieces");
        }
        for (def, setting) in SETTINGS.iter().zip(self.settings.borrow().iter()) {
            let mut rules = in_force.clone();
            if let SettingKind::Engine(set) | SettingKind::EngineOrAsked(set) = def.kind
                && setting.value.is_table()
                && (set(&mut rules, &setting.value).is_err() || rules != in_force)
            {
                changed.push(def.name);
            }
        }
        changed
    }

    fn rebuild_pieces(&self) -> Result<()> {
        let pieces = self.build_pieces()?;
        // The falling piece is an index into the pieces, so the two change together.
        let engine = &mut self.game_state.borrow_mut().engine;
        engine.rules.pieces = Arc::new(pieces);
        engine.refit();
        Ok(())
    }

    /// What reading `game.rules.NAME` gives: for a function of the level, its answer.
    pub fn current(&self, index: usize) -> Result<Value> {
        let value = self.at(index).value;
        if goes_to_engine(index) {
            self.for_level(&value)
        } else {
            Ok(value)
        }
    }

    /// The settings to ask again, with their places, if the level has changed since they were last
    /// asked.
    pub fn outdated(&self) -> Vec<(usize, Setting)> {
        let level = Some(self.level());
        let mut outdated = Vec::new();
        if self.asked_at.replace(level) == level {
            return outdated;
        }
        for (index, setting) in self.settings.borrow().iter().enumerate() {
            if setting.value.is_function() && goes_to_engine(index) {
                outdated.push((index, setting.clone()));
            }
        }
        outdated
    }

    /// Hands a setting to the engine, if that is where it goes.
    pub fn apply(&self, index: usize, value: &Value) -> Result<()> {
        let def = &SETTINGS[index];
        let SettingKind::Engine(set) = def.kind else {
            return Ok(());
        };
        let value = self.for_level(value)?;
        named(
            def.name,
            set(&mut self.game_state.borrow_mut().engine.rules, &value),
        )
    }

    fn for_level(&self, value: &Value) -> Result<Value> {
        match value {
            Value::Function(function) => thrown::call(function, self.level()),
            _ => Ok(value.clone()),
        }
    }

    fn level(&self) -> i64 {
        self.game_state.borrow().engine.level
    }
}

fn goes_to_engine(index: usize) -> bool {
    matches!(SETTINGS[index].kind, SettingKind::Engine(_))
}
