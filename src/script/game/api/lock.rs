//! `lock`, which the runtime makes for the hooks and settings that are handed it.

use std::cell::RefCell;

use mlua::{AnyUserData, IntoLua, Lua, Result, UserData, UserDataFields, UserDataMethods, Value};

use crate::engine::{Lock, Offset};
use crate::script::sandbox::charge;
use crate::script::sandbox::objects::{AS_TABLE, refuse_others};
use crate::text;

/// What making one `{ x, y }` costs, in instructions.
const CELL_COST: usize = 20;

type LockGetter = fn(&Lua, &Lock) -> Result<Value>;

#[rustfmt::skip]
pub const FIELDS: &[(&str, LockGetter)] = &[
    ("letter", |lua, lock| char::from(lock.letter).into_lua(lua)),
    ("cells", |lua, lock| cell_list(lua, lock.cells.iter().copied())),
    ("lines", |lua, lock| lock.lines().into_lua(lua)),
    ("rows", |lua, lock| lua.create_sequence_from(lock.rows.iter().map(|y| y + 1))?.into_lua(lua)),
    ("cleared", |lua, lock| lock.cleared.as_slice().into_lua(lua)),
    ("spin", |lua, lock| lock.spin.name().into_lua(lua)),
    ("combo", |lua, lock| lock.combo.into_lua(lua)),
    ("back_to_back", |lua, lock| lock.back_to_back.into_lua(lua)),
    ("all_clear", |lua, lock| lock.all_clear.into_lua(lua)),
    ("attack", |lua, lock| lock.attack.into_lua(lua)),
];

/// `lock`.
struct LockHandle {
    lock: Lock,
}

impl UserData for LockHandle {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        for &(name, get) in FIELDS {
            fields.add_field_method_get(name, move |lua, this| get(lua, &this.lock));
        }
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_method(AS_TABLE, |lua, this, ()| {
            let table = lua.create_table()?;
            for &(name, get) in FIELDS {
                table.raw_set(name, get(lua, &this.lock)?)?;
            }
            Ok(table)
        });
        refuse_others(methods, "lock", || text::names(FIELDS));
    }
}

/// Several functions are asked about each lock, and making it anew for each would be most of the
/// cost.
#[derive(Default)]
pub struct LastLock {
    handle: RefCell<Option<AnyUserData>>,
}

impl LastLock {
    pub fn handle(&self, lua: &Lua, lock: &Lock) -> Result<AnyUserData> {
        if let Some(last) = &*self.handle.borrow()
            && last
                .borrow::<LockHandle>()
                .is_ok_and(|last| last.lock == *lock)
        {
            return Ok(last.clone());
        }
        let handle = lua.create_userdata(LockHandle { lock: lock.clone() })?;
        self.handle.replace(Some(handle.clone()));
        Ok(handle)
    }
}

pub fn cell_list(lua: &Lua, cells: impl Iterator<Item = Offset>) -> Result<Value> {
    let mut list = Vec::new();
    for (x, y) in cells {
        charge(CELL_COST)?;
        list.push([x + 1, y + 1]);
    }
    list.into_lua(lua)
}
