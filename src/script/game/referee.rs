//! The `referee` of a battle mode, in a Lua state of its own.
//!
//! [`RefereeScript::ask`] puts a [`Question`] to it, and returns what it decided through `match`.
//! It learns of the match in no other way, so asking the same questions again brings back the same
//! referee. Seats count from 1 in Lua and from 0 here.

use std::cell::{Ref, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::{
    AnyUserData, Function, IntoLua, IntoLuaMulti, Lua, MetaMethod, MultiValue, Table, UserData,
    UserDataFields, UserDataMethods, Value,
};

use super::api::read_garbage_style;
use super::plain::{self, MAX_MESSAGE_SIZE};
use super::seats::SeatSet;
use super::setup::Setup;
use super::state::Outcome;
use crate::engine::{GarbageStyle, Plain};
use crate::error::{Error, Result};
use crate::script::definition::options::Choices;
use crate::script::definition::settings::MAX_ATTACK;
use crate::script::definition::{Definition, Layer, MAX_PLAYERS, read_topics};
use crate::script::find::{Bundle, Kind};
use crate::script::sandbox::Sandbox;
use crate::script::sandbox::objects::{Arguments, HANDLE, add_method, refuse_others};
use crate::script::sandbox::values::{self, Fields, named, optional, whole};
use crate::text;

pub const REFEREE_KEYS: [&str; 4] = ["route", "judge", "message", "topics"];
const MAX_DECISIONS: usize = 64;

/// One input of a referee.
#[derive(Clone, Debug)]
pub struct Question {
    pub standing: Standing,
    pub seat: usize,
    pub about: Topic,
}

#[derive(Clone, Debug)]
pub enum Topic {
    /// The seat has attacked: whom does that hit?
    Attack { rows: u32 },
    /// The seat's round has ended: what follows?
    Ending(Outcome),
    /// The seat has sent this: who is told what?
    Message(Plain),
}

/// What the referee knows of the match. The lists go by seat.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    pub round: u32,
    pub wins: Vec<u32>,
    /// Still playing this round.
    pub alive: Vec<bool>,
    /// Has not given up.
    pub present: Vec<bool>,
    pub stack_heights: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decision {
    Send {
        to: usize,
        rows: u32,
        style: GarbageStyle,
    },
    Tell {
        to: usize,
        message: Plain,
    },
    EndRound(SeatSet),
    Finish(SeatSet),
}

/// A function, and the script to blame for it.
struct RefereeFunction {
    function: Function,
    script: String,
}

#[derive(Default)]
struct RefereeFunctions {
    route: Option<RefereeFunction>,
    judge: Option<RefereeFunction>,
    message: Option<RefereeFunction>,
    topics: BTreeMap<String, RefereeFunction>,
}

impl RefereeFunctions {
    /// Each takes the place of that of the script which it extends.
    fn read(&mut self, layer: &Layer) -> mlua::Result<()> {
        let Some(table) = &layer.referee else {
            return Ok(());
        };
        let of_layer = |function| RefereeFunction {
            function,
            script: layer.source.name.clone(),
        };
        let read_function = |value: &Value| Ok(Some(of_layer(values::function(value)?)));
        let fields = Fields::new(table, "key", &REFEREE_KEYS)?;
        for (topic, function) in fields.get("topics", read_topics)?.unwrap_or_default() {
            self.topics.insert(topic, of_layer(function));
        }
        fields.update("route", &mut self.route, read_function)?;
        fields.update("message", &mut self.message, read_function)?;
        fields.update("judge", &mut self.judge, read_function)
    }
}

pub struct RefereeScript {
    functions: RefereeFunctions,
    open: Rc<RefCell<OpenQuestion>>,
    handle: AnyUserData,
    /// Last, because the values above belong to it.
    sandbox: Sandbox,
}

impl RefereeScript {
    /// `setup` is the first seat's, and `seat_options` has every seat's options.
    pub fn load(setup: &Setup, seat_options: &[Choices]) -> Result<Self> {
        let sandbox = Sandbox::of_version(Bundle::clone(&setup.bundle), setup.seed, setup.engine)?;
        let mut functions = RefereeFunctions::default();
        for layer in Definition::load(&sandbox, None, Kind::Mode, &setup.mode)?.layers {
            sandbox.read(&layer.source, |_| named("referee", functions.read(&layer)))?;
        }
        if functions.judge.is_none() {
            let why = "a battle needs a referee with a judge; extend \"versus\" to get one";
            return Err(Error::script(why).within(Kind::Mode.key(&setup.mode)));
        }
        let open = Rc::default();
        let handle = sandbox.run(&setup.mode, |lua| {
            MatchHandle::create(lua, setup, seat_options, &open)
        })?;
        Ok(Self {
            functions,
            open,
            handle,
            sandbox,
        })
    }

    pub fn memory_used(&self) -> usize {
        self.sandbox.memory_used()
    }

    pub fn ask(&self, question: &Question) -> Result<Vec<Decision>> {
        let seat = question.seat + 1;
        let RefereeFunctions {
            route,
            judge,
            message,
            topics,
        } = &self.functions;
        match &question.about {
            Topic::Attack { rows } => self.call(route.as_ref(), question, |_| Ok((seat, *rows))),
            Topic::Ending(outcome) => {
                self.call(judge.as_ref(), question, |_| Ok((seat, outcome.name())))
            }
            Topic::Message(sent) => match plain::by_topic(sent, topics).or(message.as_ref()) {
                None => Ok(tell_the_others(question, sent)),
                taker => self.call(taker, question, |lua| Ok((seat, plain::to_lua(lua, sent)?))),
            },
        }
    }

    fn call<A: IntoLuaMulti>(
        &self,
        called: Option<&RefereeFunction>,
        question: &Question,
        arguments: impl FnOnce(&Lua) -> mlua::Result<A>,
    ) -> Result<Vec<Decision>> {
        let Some(RefereeFunction { function, script }) = called else {
            return Ok(Vec::new());
        };
        self.open.replace(OpenQuestion {
            standing: question.standing.clone(),
            decisions: Vec::new(),
        });
        self.sandbox.top_up();
        self.sandbox.run(script, |lua| {
            function.call::<()>((&self.handle, arguments(lua)?))
        })?;
        Ok(self.open.take().decisions)
    }
}

/// What a referee without a `message` does with one.
fn tell_the_others(question: &Question, message: &Plain) -> Vec<Decision> {
    let others = (0..question.standing.alive.len()).filter(|&seat| seat != question.seat);
    let playing = others.filter(|&seat| question.standing.alive[seat]);
    let tell = |to| Decision::Tell {
        to,
        message: message.clone(),
    };
    playing.map(tell).collect()
}

/// The question that is being dealt with.
#[derive(Default)]
struct OpenQuestion {
    standing: Standing,
    decisions: Vec<Decision>,
}

impl OpenQuestion {
    fn send(&mut self, arguments: &Arguments) -> mlua::Result<()> {
        let to = self.seat(&arguments[0])?;
        let rows = values::amount(&arguments[1], 0..=MAX_ATTACK)?;
        let style = read_garbage_style(&arguments[2])?;
        self.decide(Decision::Send { to, rows, style })
    }

    fn tell(&mut self, arguments: &Arguments) -> mlua::Result<()> {
        let to = self.seat(&arguments[0])?;
        let message = plain::read(&arguments[1], MAX_MESSAGE_SIZE)?;
        self.decide(Decision::Tell { to, message })
    }

    fn end_round(&mut self, arguments: &Arguments) -> mlua::Result<()> {
        let winners = self.winners(&arguments[0])?;
        for seat in winners.iter() {
            // The script reads this straight afterwards, to see whether the match is won.
            self.standing.wins[seat] += 1;
        }
        self.decide(Decision::EndRound(winners))
    }

    fn finish(&mut self, arguments: &Arguments) -> mlua::Result<()> {
        self.decide(Decision::Finish(self.winners(&arguments[0])?))
    }

    /// Nobody, one seat or a list of them.
    fn winners(&self, value: &Value) -> mlua::Result<SeatSet> {
        let read_seat = |seat: &Value| self.seat(seat);
        Ok(if value.is_table() {
            SeatSet::of(values::list(value, 0..=MAX_PLAYERS, read_seat)?)
        } else {
            SeatSet::of(optional(value, read_seat)?)
        })
    }

    fn seat(&self, value: &Value) -> mlua::Result<usize> {
        let seats = self.standing.wins.len() as i64;
        let seat: usize = named("seat", whole(value, 1..=seats))?;
        Ok(seat - 1)
    }

    fn decide(&mut self, decision: Decision) -> mlua::Result<()> {
        if self.decisions.len() == MAX_DECISIONS {
            return values::fail(format!(
                "at most {MAX_DECISIONS} decisions can be made at once"
            ));
        }
        self.decisions.push(decision);
        Ok(())
    }
}

/// `match`.
struct MatchHandle {
    open: Rc<RefCell<OpenQuestion>>,
    options: Table,
    seat_options: Table,
    state: Table,
}

impl MatchHandle {
    fn create(
        lua: &Lua,
        setup: &Setup,
        seat_options: &[Choices],
        open: &Rc<RefCell<OpenQuestion>>,
    ) -> mlua::Result<AnyUserData> {
        let by_seat = seat_options.iter().map(|own| options_table(lua, own));
        lua.create_userdata(Self {
            open: open.clone(),
            options: options_table(lua, &setup.options)?,
            seat_options: lua.create_sequence_from(by_seat.collect::<mlua::Result<Vec<_>>>()?)?,
            state: lua.create_table()?,
        })
    }

    fn standing(&self) -> Ref<'_, Standing> {
        Ref::map(self.open.borrow(), |open| &open.standing)
    }
}

fn options_table(lua: &Lua, options: &Choices) -> mlua::Result<Table> {
    let table = lua.create_table_from(options.iter().map(|(id, choice)| (id.as_str(), choice)))?;
    table.set_metatable(Some(values::strict(lua, "option")?))?;
    Ok(table)
}

type MatchField = fn(&Lua, &MatchHandle) -> mlua::Result<Value>;
type MatchMethod = fn(&mut OpenQuestion, &Arguments) -> mlua::Result<()>;

const FIELDS: &[(&str, MatchField)] = &[
    ("options", |lua, this| (&this.options).into_lua(lua)),
    ("state", |lua, this| (&this.state).into_lua(lua)),
    ("round", |lua, this| this.standing().round.into_lua(lua)),
    ("wins", |lua, this| {
        this.standing().wins.as_slice().into_lua(lua)
    }),
    ("alive", |lua, this| {
        seats_where(&this.standing().alive).into_lua(lua)
    }),
    ("present", |lua, this| {
        seats_where(&this.standing().present).into_lua(lua)
    }),
    ("seat_options", |lua, this| {
        (&this.seat_options).into_lua(lua)
    }),
    ("stack_heights", |lua, this| {
        this.standing().stack_heights.as_slice().into_lua(lua)
    }),
];

const METHODS: &[(&str, MatchMethod)] = &[
    ("send", OpenQuestion::send),
    ("tell", OpenQuestion::tell),
    ("end_round", OpenQuestion::end_round),
    ("finish", OpenQuestion::finish),
];

/// The name of every field and method of `match`.
pub fn members() -> Vec<&'static str> {
    [text::names(FIELDS), text::names(METHODS)].concat()
}

fn seats_where(flags: &[bool]) -> Vec<usize> {
    (1..=flags.len()).filter(|seat| flags[seat - 1]).collect()
}

impl UserData for MatchHandle {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field(MetaMethod::Type, HANDLE);
        for &(name, get) in FIELDS {
            fields.add_field_method_get(name, get);
        }
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        for &(name, method) in METHODS {
            add_method(
                methods,
                ("match", name),
                move |_, this: &Self, arguments| {
                    method(&mut this.open.borrow_mut(), arguments)?;
                    Ok(MultiValue::new())
                },
            );
        }
        refuse_others(methods, "match", members);
    }
}
