//! What hooks are handed: `game`, `lock` and `piece`. Columns and rows count from 1 here.
//!
//! [`install`] makes `game`. Its fields are a table in `fields`, and its methods are tables in
//! the other files here. A new one is a row there and a line in
//! `scripts/types/moonstack.lua`. What a call costs in instructions is part of how old games play,
//! so costs are never raised.

mod battle;
mod blocks;
mod board;
mod display;
mod fields;
mod flow;
mod layers;
mod lock;
mod panels;
mod pieces;
mod prompts;
mod routes;
mod sharing;
mod steering;
mod undo;

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

use mlua::{
    AnyUserData, Lua, MetaMethod, MultiValue, Result, Table, UserData, UserDataFields,
    UserDataMethods, Value,
};

pub use self::battle::read_garbage_style;
pub use self::lock::LastLock;
pub use self::pieces::{dealt_table, piece_table, read_dealt, read_queue};
#[cfg(test)]
pub use self::{
    battle::GARBAGE_KEYS,
    blocks::{BLOCK_FIELDS, JOIN_KEYS},
    display::GAUGE_KEYS,
    layers::MARK_KEYS,
    lock::FIELDS as LOCK_FIELDS,
    panels::ITEM_KEYS,
    pieces::{DEALT_FIELDS, PIECE_FIELDS},
    prompts::{ASKING_KEYS, CHOICE_KEYS},
    sharing::PAGE_FIELDS,
};
use super::copies;
use super::rulebook::{Owner, Rulebook, Setting};
use super::state::GameState;
use crate::engine::Engine;
use crate::script::definition::settings::index_of;
use crate::script::sandbox;
use crate::script::sandbox::objects::{
    Arguments, HANDLE, add_method, open_metatable, refuse_others,
};
use crate::script::sandbox::values::{self, named};
use crate::text;

type GameMethod = fn(&Lua, &mut GameState, &Arguments) -> Result<MultiValue>;

const METHODS: [&[(&str, GameMethod)]; 10] = [
    flow::METHODS,
    board::METHODS,
    routes::METHODS,
    steering::METHODS,
    battle::METHODS,
    display::METHODS,
    layers::METHODS,
    panels::METHODS,
    prompts::METHODS,
    sharing::METHODS,
];

/// The name of every field and method of `game`.
pub fn game_members() -> Vec<&'static str> {
    let methods = METHODS.into_iter().flat_map(text::names);
    methods
        .chain(text::names(undo::METHODS))
        .chain(text::names(fields::GETTERS))
        .collect()
}

/// What the runtime and each owner's `game` all reach.
pub struct Shared {
    pub game_state: Rc<RefCell<GameState>>,
    pub rulebook: Rulebook,
    pub options: Table,
    /// The names of the mode's own keys.
    pub actions: RefCell<Vec<String>>,
    pub saved: RefCell<Table>,
    /// `game.best`.
    pub best: RefCell<Value>,
    /// `game.state`, by [`Owner`].
    states: RefCell<[Table; 2]>,
}

impl Shared {
    pub fn state(&self, owner: Owner) -> Table {
        self.states.borrow()[owner as usize].clone()
    }

    #[inline]
    pub fn engine(&self) -> Ref<'_, Engine> {
        Ref::map(self.game_state.borrow(), |state| &state.engine)
    }

    #[inline]
    pub fn engine_mut(&self) -> RefMut<'_, Engine> {
        RefMut::map(self.game_state.borrow_mut(), |state| &mut state.engine)
    }
}

/// Makes `game` for each [`Owner`], and has `math.random` draw from the game's generators.
pub fn install(
    lua: &Lua,
    game_state: Rc<RefCell<GameState>>,
) -> Result<(Rc<Shared>, [AnyUserData; 2])> {
    let options = lua.create_table()?;
    options.set_metatable(Some(values::strict(lua, "option")?))?;
    let shared = Rc::new(Shared {
        game_state: game_state.clone(),
        rulebook: Rulebook::new(game_state.clone()),
        options,
        actions: RefCell::default(),
        saved: RefCell::new(lua.create_table()?),
        best: RefCell::default(),
        states: RefCell::new([lua.create_table()?, lua.create_table()?]),
    });
    install_piece_metatable(lua, game_state.clone())?;
    install_random(lua, game_state)?;
    let handles = [
        GameHandle::create(lua, &shared, Owner::RuleSet)?,
        GameHandle::create(lua, &shared, Owner::Mode)?,
    ];
    Ok((shared, handles))
}

/// A misspelt field of a piece is an error, and its `blocks` are made when they are first read.
fn install_piece_metatable(lua: &Lua, game_state: Rc<RefCell<GameState>>) -> Result<()> {
    let index = lua.create_function(move |lua, (piece, key): (Table, Value)| {
        if key.as_string().is_none_or(|key| key != "blocks") {
            return values::no_such("field", &key, pieces::PIECE_FIELDS);
        }
        let blocks = pieces::plain_blocks(lua, &piece, &game_state.borrow().engine)?;
        copies::filling_in(lua, &piece, || piece.raw_set(key, &blocks))?;
        Ok(blocks)
    })?;
    let metatable = open_metatable(lua, "field", pieces::PIECE_FIELDS)?;
    metatable.raw_set("__index", index)?;
    lua.set_named_registry_value(pieces::PIECE_METATABLE, metatable)
}

fn install_random(lua: &Lua, game_state: Rc<RefCell<GameState>>) -> Result<()> {
    let random = lua.create_function(move |_, (low, high)| {
        let state = &mut *game_state.borrow_mut();
        sandbox::roll(state.engine.random(state.stream), &low, &high)
    })?;
    let math: Table = lua.globals().raw_get("math")?;
    math.raw_set("random", random)
}

/// What a method returns that has nothing to return.
fn nothing() -> Result<MultiValue> {
    Ok(MultiValue::new())
}

/// `game`.
struct GameHandle {
    shared: Rc<Shared>,
    owner: Owner,
    rules: AnyUserData,
}

impl GameHandle {
    fn create(lua: &Lua, shared: &Rc<Shared>, owner: Owner) -> Result<AnyUserData> {
        let rules = lua.create_userdata(RulesHandle {
            shared: shared.clone(),
            owner,
        })?;
        lua.create_userdata(Self {
            shared: shared.clone(),
            owner,
            rules,
        })
    }
}

impl UserData for GameHandle {
    fn add_fields<F: UserDataFields<Self>>(registry: &mut F) {
        registry.add_meta_field(MetaMethod::Type, HANDLE);
        for &(name, get) in fields::GETTERS {
            registry.add_field_method_get(name, get);
        }
        for &(name, set) in fields::SETTERS {
            registry.add_field_method_set(name, move |lua, this, value| {
                named(format_args!("game.{name}"), set(lua, this, &value))
            });
        }
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        for &(name, method) in METHODS.into_iter().flatten() {
            add_method(
                methods,
                ("game", name),
                move |lua, this: &Self, arguments| {
                    method(lua, &mut this.shared.game_state.borrow_mut(), arguments)
                },
            );
        }
        for &(name, method) in undo::METHODS {
            add_method(
                methods,
                ("game", name),
                move |lua, this: &Self, arguments| method(lua, &this.shared, arguments),
            );
        }
        refuse_others(methods, "game", game_members);
    }
}

/// `game.rules`.
struct RulesHandle {
    shared: Rc<Shared>,
    owner: Owner,
}

impl RulesHandle {
    fn set(&self, lua: &Lua, name: &Value, value: Value) -> Result<()> {
        let caller = lua.inspect_stack(1, |caller| {
            caller
                .source()
                .short_src
                .unwrap_or_default()
                .as_ref()
                .into()
        });
        let setting = Setting {
            value,
            owner: self.owner,
            script: caller.unwrap_or_default(),
            changed_in_play: true,
        };
        self.shared.rulebook.change(index_of(name)?, setting)
    }
}

impl UserData for RulesHandle {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_method(MetaMethod::Index, |_, this, name| {
            this.shared.rulebook.current(index_of(&name)?)
        });
        methods.add_meta_method(MetaMethod::NewIndex, |lua, this, (name, value)| {
            this.set(lua, &name, value)
        });
        methods.add_meta_function(MetaMethod::ToString, |_, _: Value| Ok("game.rules"));
    }
}

#[cfg(test)]
mod tests {
    use crate::play::testing::scripted;

    #[test]
    fn luas_own_errors_name_the_objects_as_version_1_did() {
        let game = scripted(
            "return { name = 'x', on_start = function(game)
              for _, object in ipairs({ game, game.rules }) do
                print(select(2, pcall(object)):match('a (%a+) value'))
              end
            end }",
        );
        assert_eq!(game.printed(), ["Handle", "RulesHandle"]);
    }

    #[test]
    fn a_table_thrown_by_a_function_of_the_level_stays_that_table() {
        let game = scripted(
            "return { name = 'x', on_start = function(game)
              local thrown = {}
              local function set() game.rules.gravity = function() error(thrown) end end
              print(select(2, pcall(set)) == thrown)
            end }",
        );
        assert_eq!(game.printed(), ["true"]);
    }
}
