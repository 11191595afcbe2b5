//! The `referee` of a battle mode, in a Lua state of its own. Seats count from 1 in Lua and from 0 here.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{
    AnyUserData, Function, IntoLua, IntoLuaMulti, Lua, MultiValue, Table, UserData, UserDataFields,
    UserDataMethods, Value,
};

use super::setup::Setup;
use super::state::Outcome;
use crate::error::{Error, Result};
use crate::script::definition::Definition;
use crate::script::definition::settings::MAX_ATTACK;
use crate::script::find::{Bundle, Kind};
use crate::script::sandbox::Sandbox;
use crate::script::sandbox::objects::{Arguments, add_method, refuse_others};
use crate::script::sandbox::values::{self, Fields, named, optional, whole};
use crate::text;

pub const REFEREE_KEYS: [&str; 2] = ["route", "judge"];
const MAX_DECISIONS: usize = 64;

/// What the referee knows of the match.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    pub round: u32,
    pub wins: Vec<u32>,
    /// Still playing this round.
    pub alive: Vec<bool>,
    /// Has not given up.
    pub present: Vec<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Send { to: usize, rows: u32 },
    EndRound(Option<usize>),
    Finish(Option<usize>),
}

#[derive(Default)]
struct Desk {
    standing: Standing,
    decisions: Vec<Decision>,
}

/// `match`.
struct Handle {
    desk: Rc<RefCell<Desk>>,
    options: Table,
    state: Table,
}

type Getter = fn(&Lua, &Handle) -> mlua::Result<Value>;
type Method = fn(&Lua, &mut Desk, &Arguments) -> mlua::Result<MultiValue>;

const FIELDS: &[(&str, Getter)] = &[
    ("options", |lua, this| (&this.options).into_lua(lua)),
    ("state", |lua, this| (&this.state).into_lua(lua)),
    ("round", |lua, this| {
        this.desk.borrow().standing.round.into_lua(lua)
    }),
    ("wins", |lua, this| {
        this.desk.borrow().standing.wins.as_slice().into_lua(lua)
    }),
    ("alive", |lua, this| {
        seats_where(&this.desk.borrow().standing.alive).into_lua(lua)
    }),
    ("present", |lua, this| {
        seats_where(&this.desk.borrow().standing.present).into_lua(lua)
    }),
];

const METHODS: &[(&str, Method)] = &[
    ("send", |_, desk, arguments| {
        desk.decide(Decision::Send {
            to: desk.seat(&arguments[0])?,
            rows: values::amount(&arguments[1], 0..=MAX_ATTACK)?,
        })
    }),
    ("end_round", |_, desk, arguments| {
        let winner = optional(&arguments[0], |seat| desk.seat(seat))?;
        winner
            .into_iter()
            .for_each(|seat| desk.standing.wins[seat] += 1);
        desk.decide(Decision::EndRound(winner))
    }),
    ("finish", |_, desk, arguments| {
        desk.decide(Decision::Finish(optional(&arguments[0], |seat| {
            desk.seat(seat)
        })?))
    }),
];

pub fn members() -> Vec<&'static str> {
    [text::names(FIELDS), text::names(METHODS)].concat()
}

fn seats_where(flags: &[bool]) -> Vec<usize> {
    flags
        .iter()
        .zip(1..)
        .filter(|(flag, _)| **flag)
        .map(|(_, seat)| seat)
        .collect()
}

impl Desk {
    fn seat(&self, value: &Value) -> mlua::Result<usize> {
        named(
            "seat",
            whole::<usize>(value, 1..=self.standing.wins.len() as i64),
        )
        .map(|seat| seat - 1)
    }

    fn decide(&mut self, decision: Decision) -> mlua::Result<MultiValue> {
        if self.decisions.len() == MAX_DECISIONS {
            return values::fail(format!(
                "at most {MAX_DECISIONS} decisions can be made at once"
            ));
        }
        self.decisions.push(decision);
        Ok(MultiValue::new())
    }
}

impl UserData for Handle {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        FIELDS
            .iter()
            .for_each(|&(name, get)| fields.add_field_method_get(name, get));
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        for &(name, method) in METHODS {
            add_method(
                methods,
                ("match", name),
                move |lua, this: &Self, arguments| {
                    method(lua, &mut this.desk.borrow_mut(), arguments)
                },
            );
        }
        refuse_others(methods, "match", members);
    }
}

pub struct RefereeScript {
    /// In the order of [`REFEREE_KEYS`], each with the script that gave it.
    functions: [Option<(Function, String)>; 2],
    desk: Rc<RefCell<Desk>>,
    handle: AnyUserData,
    sandbox: Sandbox,
}

impl RefereeScript {
    pub fn load(setup: &Setup) -> Result<Self> {
        let Setup { mode, options, .. } = setup;
        let sandbox = Sandbox::of_version(Bundle::clone(&setup.bundle), setup.seed, setup.engine)?;
        let mut functions = [None, None];
        for layer in Definition::load(&sandbox, None, Kind::Mode, mode)?.layers {
            let Some(table) = &layer.referee else {
                continue;
            };
            let read = |functions: &mut [Option<(Function, String)>; 2]| {
                let fields = Fields::new(table, "key", &REFEREE_KEYS)?;
                let with_script =
                    |value: &Value| Ok(Some((values::function(value)?, layer.source.name.clone())));
                REFEREE_KEYS
                    .iter()
                    .zip(functions)
                    .try_for_each(|(key, slot)| fields.update(key, slot, with_script))
            };
            sandbox.read(&layer.source, |_| named("referee", read(&mut functions)))?;
        }
        if functions[1].is_none() {
            return Err(Error::script(
                "a battle needs a referee with a judge; extend \"versus\" to get one",
            )
            .within(Kind::Mode.key(mode)));
        }
        let desk = Rc::<RefCell<Desk>>::default();
        let handle = sandbox.run(mode, |lua| {
            let options =
                lua.create_table_from(options.iter().map(|(id, choice)| (id.as_str(), choice)))?;
            options.set_metatable(Some(values::strict(lua, "option")?))?;
            lua.create_userdata(Handle {
                desk: desk.clone(),
                options,
                state: lua.create_table()?,
            })
        })?;
        Ok(Self {
            functions,
            desk,
            handle,
            sandbox,
        })
    }

    pub fn route(&self, standing: &Standing, seat: usize, rows: u32) -> Result<Vec<Decision>> {
        self.call(0, standing, (seat + 1, rows))
    }

    pub fn judge(
        &self,
        standing: &Standing,
        seat: usize,
        outcome: Outcome,
    ) -> Result<Vec<Decision>> {
        self.call(1, standing, (seat + 1, outcome.name()))
    }

    fn call(
        &self,
        index: usize,
        standing: &Standing,
        arguments: impl IntoLuaMulti,
    ) -> Result<Vec<Decision>> {
        let Some((function, script)) = &self.functions[index] else {
            return Ok(Vec::new());
        };
        self.desk.replace(Desk {
            standing: standing.clone(),
            decisions: Vec::new(),
        });
        self.sandbox.top_up();
        self.sandbox
            .run(script, |_| function.call::<()>((&self.handle, arguments)))?;
        Ok(self.desk.take().decisions)
    }
}
