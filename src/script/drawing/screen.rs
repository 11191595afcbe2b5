//! `screen`, which scenes and backdrops draw on. Drawing only lists marks; the interface shows them.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{
    AnyUserData, IntoLua, IntoLuaMulti, Lua, MultiValue, Result, UserData, UserDataFields,
    UserDataMethods, Value,
};

use super::paint::{Paint, Picture, Role};
use crate::script::definition::Info;
use crate::script::definition::options::{Choice, Choices};
use crate::script::sandbox::charge;
use crate::script::sandbox::objects::{Arguments, add_method, record, refuse_others};
use crate::script::sandbox::values::{self, Fields, amount, fail, named, optional, whole, words};
use crate::text;

pub const STYLE_KEYS: &[&str] = &["ink", "paper", "bold"];
pub const DEMO_KEYS: &[&str] = &["mode", "rules", "options", "difficulty"];
/// Counted in marks, with more for those that cover much.
const MAX_LOAD: usize = 40_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub ink: Paint,
    /// `None` keeps what is there.
    pub paper: Option<Paint>,
    pub bold: bool,
}

/// Places count from 0 at the top left. An `x` of `None` is centred.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Text {
        x: Option<i32>,
        y: i32,
        text: String,
        pen: Pen,
    },
    Fill {
        x: i32,
        y: i32,
        width: i32,
        height: i32,
        paint: Paint,
    },
    Block {
        x: i32,
        y: i32,
        letter: u8,
        zoom: i32,
    },
    Picture {
        x: Option<i32>,
        y: i32,
        picture: Picture,
        zoom: i32,
    },
    Leaderboard {
        y: i32,
        mode: String,
        rules: String,
    },
}

/// A game for the bot to play behind the marks.
#[derive(Clone, Debug, PartialEq)]
pub struct Demo {
    pub mode: String,
    pub rules: Option<String>,
    pub options: Choices,
    pub difficulty: u32,
}

/// What only the program around a scene knows.
pub trait SceneHost {
    fn modes(&self) -> Vec<Info>;
    /// The mode and rule set of each leaderboard that has records.
    fn boards(&self) -> Vec<(String, String)>;
}

#[derive(Default)]
pub struct Sheet {
    pub marks: Vec<Mark>,
    pub title: Option<String>,
    /// A demo to start, or the word to stop it, which the interface has yet to take.
    pub demo_request: Option<Option<Demo>>,
    pub is_playing: bool,
    load: usize,
    size: (i32, i32),
    effects: bool,
    stage: Option<Box<dyn SceneHost>>,
}

impl Sheet {
    fn add(&mut self, mark: Mark, load: i32) -> Result<MultiValue> {
        self.load += 1 + load as usize;
        if self.load > MAX_LOAD {
            return fail(
                "too much has been drawn; call screen:clear() before drawing a new picture",
            );
        }
        self.marks.push(mark);
        Ok(MultiValue::new())
    }

    fn clear(&mut self) {
        self.marks.clear();
        self.load = 0;
    }

    fn stage(&self) -> Result<&dyn SceneHost> {
        charge(200_000)?;
        self.stage
            .as_deref()
            .map_or_else(|| fail("only a scene can ask this"), Ok)
    }
}

pub struct Easel {
    pub sheet: Rc<RefCell<Sheet>>,
    pub handle: AnyUserData,
}

impl Easel {
    pub fn new(lua: &Lua, stage: Option<Box<dyn SceneHost>>) -> Result<Self> {
        let sheet = Rc::new(RefCell::new(Sheet {
            stage,
            ..Sheet::default()
        }));
        let wait = lua
            .load("local yield = coroutine.yield return function(_, seconds) yield(seconds) end");
        let handle = lua.create_userdata(Handle {
            sheet: sheet.clone(),
            wait: wait.set_name("=sandbox").eval()?,
        })?;
        Ok(Self { sheet, handle })
    }

    /// Before the script runs.
    pub fn prepare(&self, size: (i32, i32), effects: bool) {
        let sheet = &mut *self.sheet.borrow_mut();
        (sheet.size, sheet.effects) = (size, effects);
        if sheet.marks.is_empty() {
            sheet.clear();
        }
    }
}

struct Handle {
    sheet: Rc<RefCell<Sheet>>,
    /// Written in Lua, because a Rust function cannot yield.
    wait: Value,
}

type Getter = fn(&Lua, &Handle) -> Result<Value>;
type Method = fn(&Lua, &mut Sheet, &Arguments) -> Result<MultiValue>;

const FIELDS: &[(&str, Getter)] = &[
    ("width", |lua, this| {
        this.sheet.borrow().size.0.into_lua(lua)
    }),
    ("height", |lua, this| {
        this.sheet.borrow().size.1.into_lua(lua)
    }),
    ("effects", |lua, this| {
        this.sheet.borrow().effects.into_lua(lua)
    }),
    ("playing", |lua, this| {
        this.sheet.borrow().is_playing.into_lua(lua)
    }),
    ("wait", |_, this| Ok(this.wait.clone())),
];

const METHODS: &[(&str, Method)] = &[
    ("clear", |_, sheet, _| {
        sheet.clear();
        Ok(MultiValue::new())
    }),
    ("text", draw_text),
    ("fill", fill),
    ("block", |_, sheet, a| {
        sheet.add(
            Mark::Block {
                x: place("x", &a[0])?,
                y: place("y", &a[1])?,
                letter: values::letter(&a[2])?,
                zoom: zoom(&a[3])?,
            },
            0,
        )
    }),
    ("picture", picture),
    ("leaderboard", |_, sheet, a| {
        sheet.add(
            Mark::Leaderboard {
                y: place("y", &a[0])?,
                mode: words(&a[1], 100)?,
                rules: words(&a[2], 100)?,
            },
            2000,
        )
    }),
    ("title", |_, sheet, a| {
        sheet.title = Some(words(&a[0], 80)?);
        Ok(MultiValue::new())
    }),
    ("play", play),
    ("modes", modes),
    ("boards", boards),
];

pub fn members() -> Vec<&'static str> {
    [text::names(FIELDS), text::names(METHODS)].concat()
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
                ("screen", name),
                move |lua, this: &Self, arguments| {
                    method(lua, &mut this.sheet.borrow_mut(), arguments)
                },
            );
        }
        refuse_others(methods, "screen", members);
    }
}

fn place(name: &str, value: &Value) -> Result<i32> {
    named(name, amount::<i32>(value, -100_000..=100_000)).map(|at| at - 1)
}

fn column(value: &Value) -> Result<Option<i32>> {
    if value.as_string().is_some_and(|word| word == "center") {
        Ok(None)
    } else {
        place("x", value).map(Some)
    }
}

fn zoom(value: &Value) -> Result<i32> {
    Ok(named("zoom", optional(value, |zoom| whole(zoom, 1..=8)))?.unwrap_or(1))
}

fn pen(value: &Value) -> Result<Pen> {
    let mut pen = Pen {
        ink: Paint::Role(Role::Text),
        paper: None,
        bold: false,
    };
    if value.is_table() {
        let fields = Fields::new(value, "key", STYLE_KEYS)?;
        fields.update("ink", &mut pen.ink, Paint::read)?;
        fields.update("bold", &mut pen.bold, values::boolean)?;
        pen.paper = fields.get("paper", Paint::read)?;
    } else if !value.is_nil() {
        pen.ink = Paint::read(value)?;
    }
    Ok(pen)
}

fn draw_text(_: &Lua, sheet: &mut Sheet, a: &Arguments) -> Result<MultiValue> {
    let text = words(&a[2], 1000)?;
    let load = text.len() as i32 / 16;
    sheet.add(
        Mark::Text {
            x: column(&a[0])?,
            y: place("y", &a[1])?,
            text,
            pen: pen(&a[3])?,
        },
        load,
    )
}

fn fill(_: &Lua, sheet: &mut Sheet, a: &Arguments) -> Result<MultiValue> {
    let (width, height) = (place("width", &a[2])? + 1, place("height", &a[3])? + 1);
    let load = width.clamp(0, sheet.size.0) * height.clamp(0, sheet.size.1) / 64;
    sheet.add(
        Mark::Fill {
            x: place("x", &a[0])?,
            y: place("y", &a[1])?,
            width,
            height,
            paint: Paint::read(&a[4])?,
        },
        load,
    )
}

fn picture(_: &Lua, sheet: &mut Sheet, a: &Arguments) -> Result<MultiValue> {
    let (picture, zoom) = (Picture::read(&a[2])?, zoom(&a[3])?);
    let load = picture.size().0 * picture.size().1 * zoom * zoom / 32;
    sheet.add(
        Mark::Picture {
            x: column(&a[0])?,
            y: place("y", &a[1])?,
            picture,
            zoom,
        },
        load,
    )
}

fn play(_: &Lua, sheet: &mut Sheet, arguments: &Arguments) -> Result<MultiValue> {
    sheet.stage()?;
    let demo = optional(&arguments[0], |demo| {
        let fields = Fields::new(demo, "key", DEMO_KEYS)?;
        let options = fields.get("options", |options| {
            values::map(options, |id, value| Ok((id.into(), Choice::read(value)?)))
        })?;
        Ok(Demo {
            mode: fields.require("mode", |id| words(id, 100))?,
            rules: fields.get("rules", |id| words(id, 100))?,
            options: options.unwrap_or_default().into_iter().collect(),
            difficulty: fields
                .get("difficulty", |difficulty| whole(difficulty, 0..=29))?
                .unwrap_or(20),
        })
    })?;
    sheet.is_playing = demo.is_some();
    sheet.demo_request = Some(demo);
    Ok(MultiValue::new())
}

fn modes(lua: &Lua, sheet: &mut Sheet, _: &Arguments) -> Result<MultiValue> {
    let entry = |mode: Info| {
        let (is_battle, group) = (
            Value::Boolean(mode.is_battle()),
            mode.menu.group.unwrap_or_default().into_lua(lua)?,
        );
        record(
            lua,
            [
                ("id", mode.id.into_lua(lua)?),
                ("name", mode.name.into_lua(lua)?),
                ("group", group),
                ("battle", is_battle),
            ],
        )
    };
    sheet
        .stage()?
        .modes()
        .into_iter()
        .map(entry)
        .collect::<Result<Vec<_>>>()?
        .into_lua_multi(lua)
}

fn boards(lua: &Lua, sheet: &mut Sheet, _: &Arguments) -> Result<MultiValue> {
    let entry = |(mode, rules): (String, String)| {
        record(
            lua,
            [
                ("mode", mode.into_lua(lua)?),
                ("rules", rules.into_lua(lua)?),
            ],
        )
    };
    sheet
        .stage()?
        .boards()
        .into_iter()
        .map(entry)
        .collect::<Result<Vec<_>>>()?
        .into_lua_multi(lua)
}
