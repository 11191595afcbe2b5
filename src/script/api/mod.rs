//! What hooks are handed: `game`, `lock` and `piece`. Columns and rows count from 1 here.

mod board;
mod display;
mod fields;
mod flow;
mod lock;

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{AnyUserData, Lua, MetaMethod, MultiValue, Result, Table, UserData, UserDataFields, UserDataMethods, Value};

pub use lock::{LastLock, piece_table, record};

use super::rulebook::{Owner, Rulebook, Setting};
use super::sandbox::{self, charge};
use super::settings::index_of;
use super::values::{self, named};
use super::view::View;
use crate::text;

/// What a call into Rust costs, in instructions.
const CALL_COST: usize = 20;

pub struct Shared {
    pub view: Rc<RefCell<View>>,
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

/// The arguments of a method after `self`, and the nil that stands for a missing one.
pub struct Arguments(MultiValue, Value);

impl std::ops::Index<usize> for Arguments {
    type Output = Value;

    fn index(&self, index: usize) -> &Value {
        self.0.get(index).unwrap_or(&self.1)
    }
}

type Method = fn(&Lua, &mut View, &Arguments) -> Result<MultiValue>;
const METHODS: [&[(&str, Method)]; 3] = [flow::METHODS, board::METHODS, display::METHODS];

/// The name of every field and method of `game`.
pub fn game_members() -> Vec<&'static str> {
    METHODS.into_iter().flat_map(text::names).chain(text::names(fields::GETTERS)).collect()
}

#[cfg(test)]
pub use {display::GAUGE_KEYS, lock::FIELDS as LOCK_FIELDS};

/// Makes `game` for each owner, and has `math.random` draw from the game's generators.
pub fn install(lua: &Lua, view: Rc<RefCell<View>>) -> Result<(Rc<Shared>, [AnyUserData; 2])> {
    let options = lua.create_table()?;
    options.set_metatable(Some(values::strict(lua, "option")?))?;
    let states = RefCell::new([lua.create_table()?, lua.create_table()?]);
    let shared = Rc::new(Shared { view: view.clone(), rulebook: Rulebook::new(), options, states });
    let random = lua.create_function(move |_, (low, high)| {
        let view = &mut *view.borrow_mut();
        sandbox::roll(view.engine.random(view.stream), &low, &high)
    })?;
    lua.globals().raw_get::<Table>("math")?.raw_set("random", random)?;
    let handle = |owner| {
        let rules = lua.create_userdata(RulesHandle { shared: shared.clone(), owner })?;
        lua.create_userdata(Handle { shared: shared.clone(), owner, rules })
    };
    let handles = [handle(Owner::RuleSet)?, handle(Owner::Mode)?];
    Ok((shared, handles))
}

/// Gives a userdata type methods that say what is wrong when they are called with a dot.
pub fn add_method<T: 'static>(
    methods: &mut impl UserDataMethods<T>,
    (object, name): (&'static str, &'static str),
    method: impl Fn(&Lua, &T, &Arguments) -> Result<MultiValue> + 'static,
) {
    methods.add_function(name, move |lua, mut arguments: MultiValue| {
        charge(CALL_COST)?;
        let first = arguments.pop_front();
        match first.as_ref().and_then(Value::as_userdata).and_then(|this| this.borrow::<T>().ok()) {
            Some(this) => named(format_args!("{object}:{name}"), method(lua, &this, &Arguments(arguments, Value::Nil))),
            None => values::fail(format!("write {object}:{name}(...) with a colon, not a dot")),
        }
    });
}

/// Makes any other member an error that suggests the nearest one, and keeps addresses out of `tostring`.
pub fn refuse_others<T: 'static>(
    methods: &mut impl UserDataMethods<T>,
    object: &'static str,
    members: fn() -> Vec<&'static str>,
) {
    methods.add_meta_function(MetaMethod::Index, move |_, (_, key): (Value, Value)| {
        named(object, values::no_such::<()>("field", &key, &members()))
    });
    methods.add_meta_function(MetaMethod::NewIndex, move |_, (_, key): (Value, Value)| {
        match values::string(&key, 200) {
            Ok(name) if members().contains(&name.as_str()) => {
                values::fail(format!("{object}.{name} cannot be changed"))
            }
            _ => named(object, values::no_such::<()>("field", &key, &members())),
        }
    });
    methods.add_meta_function(MetaMethod::ToString, move |_, _: Value| Ok(object));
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
            add_method(methods, ("game", name), move |lua, this: &Self, arguments| {
                method(lua, &mut this.shared.view.borrow_mut(), arguments)
            });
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
            this.shared.rulebook.current(&this.shared.view, index_of(&name)?)
        });
        methods.add_meta_method(MetaMethod::NewIndex, |lua, this, (name, value): (Value, Value)| {
            let script = lua.inspect_stack(1, |caller| caller.source().short_src.unwrap_or_default().as_ref().into());
            let setting =
                Setting { value, owner: this.owner, script: script.unwrap_or_default(), changed_in_play: true };
            this.shared.rulebook.change(&this.shared.view, index_of(&name)?, setting)
        });
        methods.add_meta_function(MetaMethod::ToString, |_, _: Value| Ok("game.rules"));
    }
}
