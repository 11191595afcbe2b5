//! What hooks are handed: `game`, `lock` and `piece`. Columns and rows count from 1 here.

mod board;
mod display;
mod fields;
mod flow;
mod lock;

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{
    AnyUserData, Lua, MetaMethod, MultiValue, Result, Table, UserData, UserDataFields,
    UserDataMethods, Value,
};

pub use lock::{LastLock, piece_table};

use crate::script::sandbox::objects::{Arguments, add_method, refuse_others};

use crate::script::definition::settings::index_of;
use crate::script::game::rulebook::{Owner, Rulebook, Setting};
use crate::script::game::state::GameState;
use crate::script::sandbox;
use crate::script::sandbox::values::{self, named};
use crate::text;

pub struct Shared {
    pub view: Rc<RefCell<GameState>>,
    pub rulebook: Rulebook,
    pub options: Table,
    states: RefCell<[Table; 2]>,
}

impl Shared {
    pub fn state(&self, owner: Owner) -> Table {
        self.states.borrow()[owner as usize].clone()
    }
}

/// `game`.
pub struct Handle {
    shared: Rc<Shared>,
    owner: Owner,
    rules: AnyUserData,
}

type Method = fn(&Lua, &mut GameState, &Arguments) -> Result<MultiValue>;
const METHODS: [&[(&str, Method)]; 3] = [flow::METHODS, board::METHODS, display::METHODS];

/// The name of every field and method of `game`.
pub fn game_members() -> Vec<&'static str> {
    METHODS
        .into_iter()
        .flat_map(text::names)
        .chain(text::names(fields::GETTERS))
        .collect()
}

#[cfg(test)]
pub use {display::GAUGE_KEYS, lock::FIELDS as LOCK_FIELDS};

/// Makes `game` for each owner, and has `math.random` draw from the game's generators.
pub fn install(
    lua: &Lua,
    game_state: Rc<RefCell<GameState>>,
) -> Result<(Rc<Shared>, [AnyUserData; 2])> {
    let options = lua.create_table()?;
    options.set_metatable(Some(values::strict(lua, "option")?))?;
    let states = RefCell::new([lua.create_table()?, lua.create_table()?]);
    let shared = Rc::new(Shared {
        view: game_state.clone(),
        rulebook: Rulebook::new(),
        options,
        states,
    });
    let random = lua.create_function(move |_, (low, high)| {
        let game_state = &mut *game_state.borrow_mut();
        sandbox::roll(game_state.engine.random(game_state.stream), &low, &high)
    })?;
    lua.globals()
        .raw_get::<Table>("math")?
        .raw_set("random", random)?;
    let handle = |owner| {
        let rules = lua.create_userdata(RulesHandle {
            shared: shared.clone(),
            owner,
        })?;
        lua.create_userdata(Handle {
            shared: shared.clone(),
            owner,
            rules,
        })
    };
    let handles = [handle(Owner::RuleSet)?, handle(Owner::Mode)?];
    Ok((shared, handles))
}

impl UserData for Handle {
    fn add_fields<F: UserDataFields<Self>>(registry: &mut F) {
        for &(name, get) in fields::GETTERS {
            registry.add_field_method_get(name, get);
        }
        for &(name, set) in fields::SETTERS {
            registry.add_field_method_set(name, move |_, this, value| {
                named(format_args!("game.{name}"), set(this, &value))
            });
        }
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        for &(name, method) in METHODS.into_iter().flatten() {
            add_method(
                methods,
                ("game", name),
                move |lua, this: &Self, arguments| {
                    method(lua, &mut this.shared.view.borrow_mut(), arguments)
                },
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

impl UserData for RulesHandle {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_method(MetaMethod::Index, |_, this, name: Value| {
            this.shared
                .rulebook
                .current(&this.shared.view, index_of(&name)?)
        });
        methods.add_meta_method(
            MetaMethod::NewIndex,
            |lua, this, (name, value): (Value, Value)| {
                let script = lua.inspect_stack(1, |caller| {
                    caller
                        .source()
                        .short_src
                        .unwrap_or_default()
                        .as_ref()
                        .into()
                });
                let setting = Setting {
                    value,
                    owner: this.owner,
                    script: script.unwrap_or_default(),
                    changed_in_play: true,
                };
                this.shared
                    .rulebook
                    .change(&this.shared.view, index_of(&name)?, setting)
            },
        );
        methods.add_meta_function(MetaMethod::ToString, |_, _: Value| Ok("game.rules"));
    }
}
