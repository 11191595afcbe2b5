//! One game's Lua state: its rule set and mode, loaded and ready to be called.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use mlua::{AnyUserData, Function, IntoLuaMulti, Lua, Value};

use super::api::{self, LastLock, Shared};
use super::rulebook::{self, Owner};
use super::setup::Setup;
use super::state::GameState;
use crate::engine::Lock;
use crate::error::Result;
use crate::script::definition::{Definition, HOOKS, Hook, Info, Layer, options};
use crate::script::find::{Bundle, Catalog, Kind, Source};
use crate::script::sandbox::Sandbox;
use crate::script::sandbox::data::Data;
use crate::script::sandbox::values::{self, named};

/// A mode under a rule set.
#[derive(Clone, Debug, PartialEq)]
pub struct Pairing {
    /// With the rule set's options and blocks added.
    pub mode: Info,
    pub rules: Info,
}

impl Pairing {
    /// Collects the scripts that a game needs.
    pub fn gather(catalog: &Catalog, mode: &str, rules: &str) -> Result<(Self, Bundle)> {
        let sandbox = Sandbox::new(Bundle::default(), 0)?;
        let (pairing, _) = Self::load(&sandbox, Some(catalog), mode, rules)?;
        Ok((pairing, sandbox.bundle.take()))
    }

    pub(super) fn load(
        sandbox: &Sandbox,
        catalog: Option<&Catalog>,
        mode: &str,
        rules: &str,
    ) -> Result<(Self, [Vec<Layer>; 2])> {
        let Definition {
            info: rules,
            layers: rule_layers,
        } = Definition::load(sandbox, catalog, Kind::Rules, rules)?;
        let Definition {
            info: mut mode,
            layers,
        } = Definition::load(sandbox, catalog, Kind::Mode, mode)?;
        let own_options = std::mem::replace(&mut mode.options, rules.options.clone());
        mode.add_options(own_options);
        mode.blocks = rules
            .blocks
            .clone()
            .into_iter()
            .chain(mode.blocks)
            .collect();
        Ok((Self { mode, rules }, [rule_layers, layers]))
    }
}

struct Listener {
    function: Function,
    owner: Owner,
    script: Rc<str>,
}

pub struct Runtime {
    pub pairing: Pairing,
    pub(super) last_lock: LastLock,
    pub(super) shared: Rc<Shared>,
    /// `game`, as each [`Owner`] sees it.
    pub(super) handles: [AnyUserData; 2],
    listeners: [Vec<Listener>; HOOKS.len()],
    /// The starting values of each owner's `state`.
    pub(super) fresh_states: [Data; 2],
    /// Last, because the values above belong to it.
    pub(super) sandbox: Sandbox,
}

impl Runtime {
    /// Loads the scripts and puts their rules in force on `game_state`.
    pub fn load(setup: &Setup, game_state: Rc<RefCell<GameState>>) -> Result<Self> {
        let Setup { mode, rules, .. } = setup;
        let sandbox = Sandbox::of_version(Bundle::clone(&setup.bundle), 0, setup.engine)?;
        let (shared, handles) = sandbox.run("Lua", |lua| api::install(lua, game_state))?;
        let (pairing, layers) = Pairing::load(&sandbox, None, mode, rules)?;
        let mut runtime = Self {
            pairing,
            shared,
            handles,
            last_lock: LastLock::default(),
            listeners: Default::default(),
            fresh_states: Default::default(),
            sandbox,
        };
        runtime.adopt_options()?;
        runtime.adopt_defaults()?;
        for (owner, layers) in [Owner::RuleSet, Owner::Mode].into_iter().zip(&layers) {
            layers
                .iter()
                .try_for_each(|layer| runtime.adopt(owner, layer))?;
            runtime.fresh_states[owner as usize] = runtime.state(owner);
        }
        runtime.sandbox.run(mode, |_| {
            runtime.shared.rulebook.finish(&runtime.shared.view)
        })?;
        Ok(runtime)
    }

    fn adopt_options(&self) -> Result<()> {
        let game_state = &mut *self.shared.view.borrow_mut();
        game_state.options = options::fit(&self.pairing.mode.options, &game_state.options);
        if game_state.engine.spawned == 0 {
            game_state.engine.level = game_state
                .options
                .get("level")
                .and_then(options::Choice::number)
                .unwrap_or(0);
        }
        self.sandbox.run("Lua", |_| {
            game_state
                .options
                .iter()
                .try_for_each(|(id, value)| self.shared.options.raw_set(id.as_str(), value))
        })
    }

    fn adopt_defaults(&self) -> Result<()> {
        let source = Source {
            name: "defaults.lua".into(),
            text: include_str!("../definition/defaults.lua").into(),
        };
        let defaults = self.sandbox.evaluate(&source)?;
        self.sandbox.read(&source, |_| {
            self.shared
                .rulebook
                .declare(&self.shared.view, &defaults, Owner::RuleSet, &source.name)
        })
    }

    fn adopt(&mut self, owner: Owner, layer: &Layer) -> Result<()> {
        let (shared, script) = (&self.shared, layer.source.name.as_str());
        self.sandbox.read(&layer.source, |_| {
            if let Some(rules) = &layer.rules {
                named(
                    "rules",
                    shared.rulebook.declare(&shared.view, rules, owner, script),
                )?;
            }
            let state = shared.state(owner);
            layer.state.iter().try_for_each(|start| {
                start.for_each(|key: Value, value: Value| state.raw_set(key, value))
            })
        })?;
        for (listeners, hook) in self.listeners.iter_mut().zip(&layer.hooks) {
            listeners.extend(hook.clone().map(|function| Listener {
                function,
                owner,
                script: script.into(),
            }));
        }
        Ok(())
    }

    pub fn state(&self, owner: Owner) -> Data {
        Data::copy(&self.shared.state(owner)).unwrap_or_default()
    }

    /// A number in the mode's `state`, for the records.
    pub fn state_number(&self, key: &str) -> Option<i64> {
        values::amount(
            &self.shared.state(Owner::Mode).raw_get(key).ok()?,
            -values::BIG..=values::BIG,
        )
        .ok()
    }

    pub fn take_printed(&self) -> VecDeque<String> {
        self.sandbox.printed.take()
    }

    pub fn printed(&self) -> Vec<String> {
        self.sandbox.printed.borrow().iter().cloned().collect()
    }

    #[inline]
    pub fn top_up(&self) {
        self.sandbox.top_up();
    }

    #[inline]
    pub fn listens(&self, hook: Hook) -> bool {
        !self.listeners[hook as usize].is_empty()
    }

    /// Calls every function of a hook, in order. False if one of them returned `false`.
    #[inline]
    pub fn call(&self, hook: Hook, arguments: impl IntoLuaMulti + Clone) -> Result<bool> {
        self.call_with(hook, |_| Ok(arguments))
    }

    /// Like [`Self::call`], for a hook that is handed the falling piece.
    pub fn call_with_piece(&self, hook: Hook) -> Result<bool> {
        self.call_with(hook, |lua| {
            api::piece_table(lua, &self.shared.view.borrow().engine)
        })
    }

    /// Like [`Self::call`], for a hook that is handed a lock.
    pub fn call_with_lock(&self, hook: Hook, lock: &Lock) -> Result<bool> {
        self.call_with(hook, |lua| self.last_lock.handle(lua, lock))
    }

    #[inline]
    fn call_with<A>(
        &self,
        hook: Hook,
        arguments: impl FnOnce(&Lua) -> mlua::Result<A>,
    ) -> Result<bool>
    where
        A: IntoLuaMulti + Clone,
    {
        let listeners = &self.listeners[hook as usize];
        let Some(first) = listeners.first() else {
            return Ok(true);
        };
        let arguments = self.sandbox.run(&first.script, arguments)?;
        let mut agreed = true;
        for Listener {
            function,
            owner,
            script,
        } in listeners
        {
            let answer = self.sandbox.run(script, |_| {
                function.call((&self.handles[*owner as usize], arguments.clone()))
            })?;
            agreed &= !values::is_false(&answer);
        }
        self.follow_level()?;
        Ok(agreed)
    }

    /// Asks the settings that are functions of the level again, if the level has changed.
    pub fn follow_level(&self) -> Result<()> {
        let level = self.shared.view.borrow().engine.level;
        let outdated = self.shared.rulebook.outdated(level);
        let result = outdated.iter().try_for_each(|(index, setting)| {
            self.sandbox.run(&setting.script, |_| {
                rulebook::apply(&self.shared.view, *index, &setting.value)
            })
        });
        if !outdated.is_empty() {
            self.shared.view.borrow_mut().engine.refit();
        }
        result
    }
}
