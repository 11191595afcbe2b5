//! One game's Lua state: its rule set and mode, loaded and ready to be called.
//!
//! After [`Runtime::load`], the game calls `top_up` before each input and step, and `call` for each
//! hook as it comes due.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use mlua::{AnyUserData, Function, IntoLuaMulti, Lua, Value};

use super::api::{self, LastLock, Shared};
use super::pairing::Pairing;
use super::plain;
use super::rulebook::Owner;
use super::setup::Setup;
use super::state::GameState;
use crate::engine::{Lock, Plain};
use crate::error::Result;
use crate::script::definition::options::{self, Choice};
use crate::script::definition::{HINT_KEYS, HOOKS, Hook, Layer, settings};
use crate::script::find::{Bundle, Source};
use crate::script::sandbox::Sandbox;
use crate::script::sandbox::data::Data;
use crate::script::sandbox::values::{self, BIG, named, optional};

/// One script's function for a hook.
pub(super) struct Listener {
    pub function: Function,
    owner: Owner,
    pub script: Rc<str>,
}

pub struct Runtime {
    pub pairing: Pairing,
    pub(super) last_lock: LastLock,
    pub(super) shared: Rc<Shared>,
    /// `game`, as each [`Owner`] sees it.
    pub(super) handles: [AnyUserData; 2],
    /// By [`Hook`], in the order in which they are called.
    listeners: [Vec<Listener>; HOOKS.len()],
    /// They take the messages of their topic, in place of `on_message`.
    topics: BTreeMap<String, Listener>,
    /// For the bot, by `Hint`.
    pub(super) hints: [Option<Listener>; HINT_KEYS.len()],
    pub(super) watches_copies: bool,
    /// The starting values of each owner's `state`.
    pub(super) fresh_states: [Data; 2],
    /// Last, because the values above belong to it.
    pub(super) sandbox: Sandbox,
}

impl Runtime {
    pub fn memory_used(&self) -> usize {
        self.sandbox.memory_used()
    }

    /// Loads the scripts and puts their rules in force on `game_state`.
    pub fn load(setup: &Setup, game_state: Rc<RefCell<GameState>>) -> Result<Self> {
        let sandbox = Sandbox::of_version(Bundle::clone(&setup.bundle), 0, setup.engine)?;
        let (shared, handles) = sandbox.run("Lua", |lua| api::install(lua, game_state))?;
        let (pairing, layers) = Pairing::load(&sandbox, None, &setup.mode, &setup.rules)?;
        shared.actions.replace(pairing.mode.actions.clone());
        let mut runtime = Self {
            pairing,
            shared,
            handles,
            last_lock: LastLock::default(),
            listeners: Default::default(),
            topics: BTreeMap::new(),
            hints: Default::default(),
            watches_copies: false,
            fresh_states: Default::default(),
            sandbox,
        };
        runtime.adopt_options()?;
        runtime.adopt_defaults()?;
        if let Some(saved) = &setup.saved {
            runtime.adopt_saved(saved)?;
        }
        if let Some(best) = &setup.best {
            runtime.adopt_best(best)?;
        }
        runtime.shared.game_state.borrow_mut().is_laid_out = setup.is_laid_out();
        runtime.adopt_all(Owner::RuleSet, &layers.rule_set)?;
        runtime.adopt_all(Owner::Mode, &layers.mode)?;
        runtime
            .sandbox
            .run(&setup.mode, |_| runtime.shared.rulebook.finish())?;
        runtime.shared.engine_mut().moves = runtime.listens(Hook::Move).then(Vec::new);
        Ok(runtime)
    }

    pub(super) fn lua(&self) -> Lua {
        self.shared.options.weak_lua().upgrade()
    }

    fn adopt_options(&self) -> Result<()> {
        let state = &mut *self.shared.game_state.borrow_mut();
        state.options = options::fit(&self.pairing.mode.options, &state.options);
        // A reload must not put a game that has begun back to its starting level.
        if state.engine.spawned == 0 {
            state.engine.level = state
                .options
                .get("level")
                .and_then(Choice::number)
                .unwrap_or(0);
        }
        self.sandbox.run("Lua", |_| {
            for (id, choice) in &state.options {
                self.shared.options.raw_set(id.as_str(), choice)?;
            }
            Ok(())
        })
    }

    fn adopt_defaults(&self) -> Result<()> {
        let source = Source {
            name: "defaults.lua".into(),
            text: include_str!("../definition/defaults.lua").into(),
        };
        let defaults = self.sandbox.evaluate(&source)?;
        let rulebook = &self.shared.rulebook;
        self.sandbox.read(&source, |_| {
            rulebook.declare(&defaults, Owner::RuleSet, &source.name)
        })
    }

    fn adopt_all(&mut self, owner: Owner, layers: &[Layer]) -> Result<()> {
        for layer in layers {
            self.sandbox
                .read(&layer.source, |_| self.adopt_rules_and_state(owner, layer))?;
            self.adopt_hooks(owner, layer);
        }
        self.fresh_states[owner as usize] = self.starting_state(owner)?;
        Ok(())
    }

    fn adopt_rules_and_state(&self, owner: Owner, layer: &Layer) -> mlua::Result<()> {
        let options = self.shared.game_state.borrow().options.clone();
        let switched = layer.switched_rules.iter();
        let switched_on = switched.filter(|it| options.get(&it.id) == Some(&Choice::Flag(true)));
        for rules in layer.rules.iter().chain(switched_on.map(|it| &it.rules)) {
            named(
                "rules",
                self.shared
                    .rulebook
                    .declare(rules, owner, &layer.source.name),
            )?;
        }
        if let Some(starting_values) = &layer.state {
            let state = self.shared.state(owner);
            starting_values.for_each(|key: Value, value: Value| state.raw_set(key, value))?;
        }
        Ok(())
    }

    fn adopt_hooks(&mut self, owner: Owner, layer: &Layer) {
        let listener = |function: &Function| Listener {
            function: function.clone(),
            owner,
            script: layer.source.name.as_str().into(),
        };
        for (listeners, function) in self.listeners.iter_mut().zip(&layer.hooks) {
            listeners.extend(function.as_ref().map(listener));
        }
        for (topic, function) in &layer.topics {
            self.topics.insert(topic.clone(), listener(function));
        }
        if let Some(hints) = &layer.hints {
            // `bot = true` has no functions, and drops those that were inherited.
            if hints.iter().all(Option::is_none) {
                self.hints = Default::default();
            }
            for (hint, function) in self.hints.iter_mut().zip(hints) {
                *hint = function.as_ref().map(listener).or(hint.take());
            }
        }
    }

    /// A copy of the mode's or the rule set's `game.state`.
    pub fn state(&self, owner: Owner) -> Data {
        Data::copy(&self.shared.state(owner)).unwrap_or_default()
    }

    /// A number in the mode's `state`, for the records.
    pub fn state_number(&self, key: &str) -> Option<i64> {
        let value = self.shared.state(Owner::Mode).raw_get(key).ok()?;
        values::amount(&value, -BIG..=BIG).ok()
    }

    pub fn take_printed(&self) -> VecDeque<String> {
        self.sandbox.printed.take()
    }

    pub fn printed(&self) -> Vec<String> {
        self.sandbox.printed.borrow().iter().cloned().collect()
    }

    /// Gives the scripts one more frame's worth of instructions.
    #[inline]
    pub fn top_up(&self) {
        self.sandbox.top_up();
    }

    #[inline]
    pub fn listens(&self, hook: Hook) -> bool {
        !self.listeners[hook as usize].is_empty()
    }

    /// Whether a shift or a turn may run a script.
    pub fn hears_moves(&self) -> bool {
        self.listens(Hook::Input)
            || self.listens(Hook::Move)
            || self.shared.rulebook.is_function(settings::KICKS)
    }

    /// Calls every function of a hook, in order. False if one of them returned `false`.
    #[inline]
    pub fn call(&self, hook: Hook, arguments: impl IntoLuaMulti + Clone) -> Result<bool> {
        self.call_with(hook, |_| Ok(arguments))
    }

    /// Like [`Self::call`], for a hook that is handed the falling piece.
    pub fn call_with_piece(&self, hook: Hook) -> Result<bool> {
        self.call_with(hook, |lua| api::piece_table(lua, &self.shared.engine()))
    }

    /// Like [`Self::call`], for a hook that is handed a lock.
    pub fn call_with_lock(&self, hook: Hook, lock: &Lock) -> Result<bool> {
        self.call_with(hook, |lua| self.last_lock.handle(lua, lock))
    }

    /// The arguments are made only if somebody listens.
    #[inline]
    pub(super) fn call_with<A>(
        &self,
        hook: Hook,
        arguments: impl FnOnce(&Lua) -> mlua::Result<A>,
    ) -> Result<bool>
    where
        A: IntoLuaMulti + Clone,
    {
        self.call_each(&self.listeners[hook as usize], hook, arguments)
    }

    #[inline]
    fn call_each<A: IntoLuaMulti + Clone>(
        &self,
        listeners: &[Listener],
        hook: Hook,
        arguments: impl FnOnce(&Lua) -> mlua::Result<A>,
    ) -> Result<bool> {
        let Some(first) = listeners.first() else {
            return Ok(true);
        };
        let arguments = self.sandbox.run(&first.script, arguments)?;
        let mut all_agree = true;
        for listener in listeners {
            let game = &self.handles[listener.owner as usize];
            let answer = self.sandbox.run(&listener.script, |_| {
                listener.function.call((game, arguments.clone()))
            })?;
            all_agree &= !values::is_false(&answer);
        }
        self.after_hook(hook)?;
        Ok(all_agree)
    }

    fn after_hook(&self, hook: Hook) -> Result<()> {
        if self.watches_copies {
            self.look_at_copies(hook);
        }
        self.follow_level()
    }

    /// Calls the functions of `on_resolve` until one says in how many frames to go on.
    pub fn resolve(&self) -> Result<Option<u32>> {
        let mut frames = None;
        for listener in &self.listeners[Hook::Resolve as usize] {
            let game = &self.handles[listener.owner as usize];
            frames = self.sandbox.run(&listener.script, |_| {
                let answer: Value = listener.function.call(game)?;
                let frames = optional(&answer, |answer| {
                    values::unless_false(answer, settings::frames)
                });
                named("what on_resolve returns", frames).map(Option::flatten)
            })?;
            if frames.is_some() {
                break;
            }
        }
        self.after_hook(Hook::Resolve)?;
        Ok(frames)
    }

    /// `from` is a seat, counting from 0.
    pub fn announce_message(&self, message: &Plain, from: usize) -> Result<()> {
        let arguments = |lua: &Lua| Ok((plain::to_lua(lua, message)?, from.saturating_add(1)));
        let listeners = match plain::by_topic(message, &self.topics) {
            Some(listener) => std::slice::from_ref(listener),
            None => &self.listeners[Hook::Message as usize],
        };
        self.call_each(listeners, Hook::Message, arguments)
            .map(drop)
    }

    pub fn announce_advice(&self, advice: &Plain) -> Result<()> {
        self.call_with(Hook::Advice, |lua| plain::to_lua(lua, advice))
            .map(drop)
    }

    /// The script to blame for what the functions of a hook have left behind.
    pub(super) fn last_listener(&self, hook: Hook) -> &str {
        let last = self.listeners[hook as usize].last();
        last.map_or("Lua", |listener| &listener.script)
    }

    /// Asks the settings that are functions of the level again, if the level has changed.
    pub(super) fn follow_level(&self) -> Result<()> {
        let rulebook = &self.shared.rulebook;
        let outdated = rulebook.outdated();
        if outdated.is_empty() {
            return Ok(());
        }
        let result = outdated.iter().try_for_each(|(index, setting)| {
            self.sandbox
                .run(&setting.script, |_| rulebook.apply(*index, &setting.value))
        });
        // Even after an error, the board has to be of the size that the rules now say.
        self.shared.engine_mut().refit();
        result
    }
}
