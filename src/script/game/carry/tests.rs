//! What a reload carries in each engine, on whole runtimes.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Owner, Runtime};
use crate::engine::EngineVersion;
use crate::error::Result;
use crate::play::testing::scripted_plan;
use crate::script::Hook;
use crate::script::Seat;
use crate::script::game::state::GameState;

const CHAIN: &str = "for _ = 1, 100 do game.state.link = { link = game.state.link } end";
const LOSSES_OF_THE_FIRST_ENGINE: [&str; 3] = [
    CHAIN,
    "for i = 1, 30 do game.state[i] = ('x'):rep(200000) end",
    "game.state[{}] = true",
];

fn loaded(engine: EngineVersion, fields: &str) -> Runtime {
    let mut setup = scripted_plan(&format!("return {{ name = 'x', {fields} }}"))
        .unwrap()
        .setup;
    setup.engine = engine;
    let state = GameState::new(setup.options.clone(), setup.seed, Seat::ALONE);
    Runtime::load(&setup, Rc::new(RefCell::new(state))).unwrap()
}

/// A runtime whose `on_start` has run this code.
fn started(engine: EngineVersion, code: &str) -> Runtime {
    let runtime = loaded(engine, &format!("on_start = function(game) {code} end"));
    runtime.call(Hook::Start, ()).unwrap();
    runtime
}

fn reloaded(old: &Runtime) -> Result<Runtime> {
    let new = loaded(old.sandbox.version(), "");
    new.inherit(old)?;
    Ok(new)
}

fn entry_count(runtime: &Runtime) -> usize {
    let state = runtime.shared.state(Owner::Mode);
    super::Data::whole(&state).unwrap().entry_count()
}

#[test]
fn a_reload_loses_nothing() {
    for code in LOSSES_OF_THE_FIRST_ENGINE {
        let old = started(EngineVersion::CURRENT, code);
        old.check_reload().unwrap();
        assert_eq!(entry_count(&reloaded(&old).unwrap()), entry_count(&old));
    }
}

#[test]
fn the_first_engine_still_cuts_but_says_so_first() {
    for code in LOSSES_OF_THE_FIRST_ENGINE {
        let old = started(EngineVersion::FIRST, code);
        let message = old.check_reload().unwrap_err().to_string();
        assert!(
            message.starts_with("x: game.state is too deep"),
            "{message}"
        );
        assert!(entry_count(&reloaded(&old).unwrap()) < entry_count(&old));
    }
    let ordinary = "game.state.all = { game.state, 'text', print }";
    started(EngineVersion::FIRST, ordinary)
        .check_reload()
        .unwrap();
}

#[test]
fn an_object_of_the_game_is_not_lost_silently() {
    let old = started(EngineVersion::CURRENT, "game.state.kept = { game }");
    let message = reloaded(&old).err().unwrap().to_string();
    assert!(message.starts_with("x: game.state holds one of the game's own"));
}

#[test]
fn a_starting_state_is_kept_whole() {
    let state = "state = (function() local t = {} for _ = 1, 100 do t = { t } end return t end)()";
    let runtime = loaded(EngineVersion::CURRENT, state);
    let start = runtime.starting_state(Owner::Mode).unwrap();
    assert_eq!(start.entry_count(), 100);
}
