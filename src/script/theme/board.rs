//! `board`, which a theme's hooks and panels are handed.
//!
//! It has a copy of some facts about one game, and no way to that game. What a hook asks of it is
//! only written down, as a [`Response`].

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use mlua::{
    AnyUserData, Function, IntoLua, IntoLuaMulti, Lua, MetaMethod, MultiValue, Result, Table,
    UserData, UserDataFields, UserDataMethods, Value,
};

use crate::engine::Stats;
use crate::script::sandbox::objects::{Arguments, HANDLE, add_method, refuse_others};
use crate::script::sandbox::values::{self, fail, named, number, optional, whole};
use crate::text;

/// In seconds.
const LONGEST_EFFECT: f64 = 10.0;
const LONGEST_SHAKE: f64 = 1.0;
/// Of each kind, from one hook.
const MOST_REQUESTS: usize = 32;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BoardFacts {
    pub name: String,
    pub mode: String,
    pub rules: String,
    pub letters: String,
    pub score: i64,
    pub level: i64,
    pub lines: i64,
    pub seconds: u32,
    pub combo: u32,
    pub waiting: u32,
    pub wins: u32,
    /// Without its pace.
    pub stats: Stats,
    pub width: i32,
    pub height: i32,
    /// A block's width in characters.
    pub unit: i32,
    pub is_front: bool,
    pub is_battle: bool,
    pub is_in_danger: bool,
}

/// A function that draws for some time.
pub struct Effect {
    pub(super) draw: Function,
    pub seconds: f64,
    /// It takes the place of an earlier one with this name.
    pub name: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Shake {
    pub seconds: f64,
    /// Down and up, and not from side to side.
    pub is_upright: bool,
}

#[derive(Default)]
pub struct Response {
    pub effects: Vec<Effect>,
    pub shake: Option<Shake>,
    /// Each with its count.
    pub sounds: Vec<(String, u32)>,
}

#[derive(Default)]
struct Shared {
    facts: BoardFacts,
    /// Only while a hook runs.
    response: Option<Response>,
}

/// One game, as one theme sees it.
pub struct ThemeBoard {
    pub(super) handle: AnyUserData,
    shared: Rc<RefCell<Shared>>,
}

impl ThemeBoard {
    pub(super) fn new(lua: &Lua) -> Result<Self> {
        let shared = Rc::<RefCell<Shared>>::default();
        let handle = lua.create_userdata(BoardHandle {
            shared: shared.clone(),
            state: lua.create_table()?,
        })?;
        Ok(Self { handle, shared })
    }

    pub fn set_facts(&self, facts: BoardFacts) {
        self.shared.borrow_mut().facts = facts;
    }

    pub(super) fn respond(&self, hook: impl FnOnce() -> Result<()>) -> Result<Response> {
        self.shared.borrow_mut().response = Some(Response::default());
        let result = hook();
        let response = self.shared.borrow_mut().response.take();
        result.map(|()| response.unwrap_or_default())
    }
}

struct BoardHandle {
    shared: Rc<RefCell<Shared>>,
    state: Table,
}

impl BoardHandle {
    fn facts(&self) -> Ref<'_, BoardFacts> {
        Ref::map(self.shared.borrow(), |shared| &shared.facts)
    }
}

type BoardField = fn(&Lua, &BoardFacts) -> Result<Value>;
type BoardRequest = fn(&mut Response, &Arguments) -> Result<()>;

#[rustfmt::skip]
const FIELDS: &[(&str, BoardField)] = &[
    ("name", |lua, it| it.name.as_str().into_lua(lua)),
    ("mode", |lua, it| it.mode.as_str().into_lua(lua)),
    ("rules", |lua, it| it.rules.as_str().into_lua(lua)),
    ("letters", |lua, it| it.letters.as_str().into_lua(lua)),
    ("score", |lua, it| it.score.into_lua(lua)),
    ("level", |lua, it| it.level.into_lua(lua)),
    ("lines", |lua, it| it.lines.into_lua(lua)),
    ("seconds", |lua, it| it.seconds.into_lua(lua)),
    ("combo", |lua, it| it.combo.into_lua(lua)),
    ("waiting", |lua, it| it.waiting.into_lua(lua)),
    ("wins", |lua, it| it.wins.into_lua(lua)),
    ("placed", |lua, it| it.stats.pieces.into_lua(lua)),
    ("keys", |lua, it| it.stats.keys.into_lua(lua)),
    ("attack", |lua, it| it.stats.attack.into_lua(lua)),
    ("spins", |lua, it| it.stats.spins.into_lua(lua)),
    ("clears", |lua, it| it.stats.clears.into_lua(lua)),
    ("counts", counts),
    ("width", |lua, it| it.width.into_lua(lua)),
    ("height", |lua, it| it.height.into_lua(lua)),
    ("size", |lua, it| it.unit.into_lua(lua)),
    ("front", |lua, it| it.is_front.into_lua(lua)),
    ("battle", |lua, it| it.is_battle.into_lua(lua)),
    ("danger", |lua, it| it.is_in_danger.into_lua(lua)),
];

const REQUESTS: &[(&str, BoardRequest)] =
    &[("animate", animate), ("shake", shake), ("sound", sound)];

/// The name of every field and method of `board`.
pub fn members() -> Vec<&'static str> {
    [
        text::names(FIELDS),
        text::names(REQUESTS),
        vec!["state", "place"],
    ]
    .concat()
}

impl UserData for BoardHandle {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field(MetaMethod::Type, HANDLE);
        fields.add_field_method_get("state", |_, this| Ok(this.state.clone()));
        for &(name, get) in FIELDS {
            fields.add_field_method_get(name, move |lua, this| get(lua, &this.facts()));
        }
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        for &(name, request) in REQUESTS {
            add_method(
                methods,
                ("board", name),
                move |_, this: &Self, arguments| {
                    match &mut this.shared.borrow_mut().response {
                        Some(response) => request(response, arguments)?,
                        None => return fail("only a hook can ask for this, and not what draws"),
                    }
                    Ok(MultiValue::new())
                },
            );
        }
        add_method(
            methods,
            ("board", "place"),
            |lua, this: &Self, arguments| place(&this.facts(), arguments)?.into_lua_multi(lua),
        );
        refuse_others(methods, "board", members);
    }
}

/// Every piece has an entry.
fn counts(lua: &Lua, facts: &BoardFacts) -> Result<Value> {
    let none = facts.letters.bytes().map(|letter| (letter, 0));
    let all = none.chain(facts.stats.letters.iter().copied());
    let table = lua.create_table_from(all.map(|(letter, count)| (char::from(letter), count)))?;
    Ok(Value::Table(table))
}

/// The middle of a cell, in characters from the well's corner.
fn place(facts: &BoardFacts, arguments: &Arguments) -> Result<(f64, f64)> {
    let column = named("column", number(&arguments[0], f64::MIN..=f64::MAX))?;
    let row = named("row", number(&arguments[1], f64::MIN..=f64::MAX))?;
    let unit = f64::from(facts.unit);
    let lines = f64::from((facts.height * facts.unit + 1) / 2);
    Ok((
        1.0 + (column - 0.5) * unit,
        1.0 + lines - (row - 0.5) * unit / 2.0,
    ))
}

fn animate(response: &mut Response, arguments: &Arguments) -> Result<()> {
    let effect = Effect {
        seconds: named("seconds", number(&arguments[0], 0.0..=LONGEST_EFFECT))?,
        draw: values::function(&arguments[1])?,
        name: named(
            "name",
            optional(&arguments[2], |name| values::string(name, 40)),
        )?,
    };
    add(&mut response.effects, effect)
}

fn shake(response: &mut Response, arguments: &Arguments) -> Result<()> {
    let ways = [("sideways", false), ("down", true)];
    response.shake = Some(Shake {
        seconds: named("seconds", number(&arguments[0], 0.0..=LONGEST_SHAKE))?,
        is_upright: optional(&arguments[1], |way| values::choice(way, &ways))?.unwrap_or(false),
    });
    Ok(())
}

fn sound(response: &mut Response, arguments: &Arguments) -> Result<()> {
    let count = optional(&arguments[1], |count| whole(count, 0..=1_000_000))?;
    let name = values::string(&arguments[0], 40)?;
    add(&mut response.sounds, (name, count.unwrap_or(1)))
}

fn add<T>(requests: &mut Vec<T>, request: T) -> Result<()> {
    if requests.len() == MOST_REQUESTS {
        return fail(format!("one hook can ask for {MOST_REQUESTS} of these"));
    }
    requests.push(request);
    Ok(())
}
