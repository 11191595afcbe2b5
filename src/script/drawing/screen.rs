//! `screen`, which scenes and themes draw on. The methods that draw are in `marks`.
//!
//! Make one [`Easel`] for a script. Before each run `prepare` it, hand the script its `handle`, and
//! afterwards read its `sheet`.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{
    AnyUserData, IntoLua, IntoLuaMulti, Lua, MetaMethod, MultiValue, Result, UserData,
    UserDataFields, UserDataMethods, Value,
};

use super::marks::DRAWING;
use super::sheet::{BoardName, Demo, DemoRequest, SceneHost, Sheet, Surface};
use crate::script::definition::options::{Choice, Choices};
use crate::script::sandbox::objects::{Arguments, HANDLE, add_method, record, refuse_others};
use crate::script::sandbox::values::{self, Fields, optional, whole, words};
use crate::text;

pub const PEN_KEYS: &[&str] = &["ink", "paper", "bold"];
pub const DEMO_KEYS: &[&str] = &["mode", "rules", "options", "difficulty"];
const USUAL_DIFFICULTY: u32 = 20;
pub(super) const LONGEST_ID: usize = 100;
/// `screen:wait` is written in Lua, because a Rust function cannot yield.
const WAIT: &str = "local yield = coroutine.yield return function(_, seconds) yield(seconds) end";

/// The `screen` that a script is handed, with the sheet that its calls mark.
pub struct Easel {
    pub sheet: Rc<RefCell<Sheet>>,
    pub handle: AnyUserData,
}

impl Easel {
    pub fn new(lua: &Lua, host: Option<Box<dyn SceneHost>>) -> Result<Self> {
        let sheet = Rc::new(RefCell::new(Sheet {
            host,
            ..Sheet::default()
        }));
        let wait = lua.load(WAIT).set_name("=sandbox").eval()?;
        let handle = lua.create_userdata(ScreenHandle {
            sheet: sheet.clone(),
            wait,
        })?;
        Ok(Self { sheet, handle })
    }

    pub fn prepare(&self, surface: Surface, (width, height): (i32, i32), has_effects: bool) {
        let mut sheet = self.sheet.borrow_mut();
        sheet.surface = surface;
        sheet.width = width;
        sheet.height = height;
        sheet.has_effects = has_effects;
        // Marks that have been taken away no longer count.
        if sheet.marks.is_empty() {
            sheet.clear();
        }
    }
}

struct ScreenHandle {
    sheet: Rc<RefCell<Sheet>>,
    wait: Value,
}

type ScreenGetter = fn(&Lua, &ScreenHandle) -> Result<Value>;
pub(super) type ScreenCommand = fn(&mut Sheet, &Arguments) -> Result<()>;
type ScreenQuery = fn(&Lua, &dyn SceneHost) -> Result<MultiValue>;

#[rustfmt::skip]
const FIELDS: &[(&str, ScreenGetter)] = &[
    ("width", |lua, this| this.sheet.borrow().width.into_lua(lua)),
    ("height", |lua, this| this.sheet.borrow().height.into_lua(lua)),
    ("effects", |lua, this| this.sheet.borrow().has_effects.into_lua(lua)),
    ("playing", |lua, this| this.sheet.borrow().is_playing.into_lua(lua)),
    ("wait", |_, this| Ok(this.wait.clone())),
];

const COMMANDS: &[(&str, ScreenCommand)] = &[("clear", clear), ("title", title), ("play", play)];

const QUERIES: &[(&str, ScreenQuery)] = &[("modes", modes), ("boards", boards)];

/// The name of every field and method of `screen`.
pub fn members() -> Vec<&'static str> {
    [
        text::names(FIELDS),
        text::names(DRAWING),
        text::names(COMMANDS),
        text::names(QUERIES),
    ]
    .concat()
}

impl UserData for ScreenHandle {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field(MetaMethod::Type, HANDLE);
        for &(name, get) in FIELDS {
            fields.add_field_method_get(name, get);
        }
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        for &(name, command) in DRAWING.iter().chain(COMMANDS) {
            add_method(
                methods,
                ("screen", name),
                move |_, this: &Self, arguments| {
                    command(&mut this.sheet.borrow_mut(), arguments)?;
                    Ok(MultiValue::new())
                },
            );
        }
        for &(name, query) in QUERIES {
            add_method(methods, ("screen", name), move |lua, this: &Self, _| {
                query(lua, this.sheet.borrow().host()?)
            });
        }
        refuse_others(methods, "screen", members);
    }
}

fn clear(sheet: &mut Sheet, _: &Arguments) -> Result<()> {
    sheet.clear();
    Ok(())
}

fn title(sheet: &mut Sheet, arguments: &Arguments) -> Result<()> {
    sheet.title = Some(words(&arguments[0], 80)?);
    Ok(())
}

fn play(sheet: &mut Sheet, arguments: &Arguments) -> Result<()> {
    // A backdrop has no host, and cannot start a demo.
    sheet.host()?;
    let demo = optional(&arguments[0], demo)?;
    sheet.is_playing = demo.is_some();
    sheet.demo_request = Some(demo.map_or(DemoRequest::Stop, DemoRequest::Start));
    Ok(())
}

fn modes(lua: &Lua, host: &dyn SceneHost) -> Result<MultiValue> {
    let mut list = Vec::new();
    for mode in host.modes() {
        let fields = [
            ("battle", Value::Boolean(mode.is_battle())),
            ("bot", Value::Boolean(!mode.refuses_bots)),
            ("id", mode.id.into_lua(lua)?),
            ("name", mode.name.into_lua(lua)?),
            ("group", mode.menu.group.unwrap_or_default().into_lua(lua)?),
        ];
        list.push(record(lua, fields)?);
    }
    list.into_lua_multi(lua)
}

fn boards(lua: &Lua, host: &dyn SceneHost) -> Result<MultiValue> {
    let mut list = Vec::new();
    for BoardName { mode, rules } in host.boards() {
        let fields = [
            ("mode", mode.into_lua(lua)?),
            ("rules", rules.into_lua(lua)?),
        ];
        list.push(record(lua, fields)?);
    }
    list.into_lua_multi(lua)
}

fn demo(value: &Value) -> Result<Demo> {
    let fields = Fields::new(value, "key", DEMO_KEYS)?;
    let read_id = |id: &Value| words(id, LONGEST_ID);
    Ok(Demo {
        options: fields.get("options", choices)?.unwrap_or_default(),
        mode: fields.require("mode", read_id)?,
        rules: fields.get("rules", read_id)?,
        difficulty: fields
            .get("difficulty", |difficulty| whole(difficulty, 0..=29))?
            .unwrap_or(USUAL_DIFFICULTY),
    })
}

fn choices(value: &Value) -> Result<Choices> {
    let choices = values::map(value, |id, choice| Ok((id.into(), Choice::read(choice)?)))?;
    Ok(choices.into_iter().collect())
}
