//! A theme's file, in a Lua state of its own from which nothing of a game can be reached.
//!
//! [`Theme::load`] reads what is plain data into a [`Look`]. The interface's skin draws with that,
//! and calls the theme's two functions where it has them.

mod frames;
mod look;
pub mod tile;

use mlua::{Function, IntoLua, Lua, Table, Value};

pub use self::frames::FrameParts;
pub use self::look::{Look, Part};
use crate::error::Result;
use crate::script::drawing::paint::Paint;
use crate::script::drawing::screen::Easel;
use crate::script::drawing::sheet::Mark;
use crate::script::find::{Bundle, Catalog, Kind};
use crate::script::sandbox::Sandbox;
use crate::script::sandbox::extends::{self, LoadedFile};
use crate::script::sandbox::objects::record;
use crate::script::sandbox::values::{self, Fields, named, unless_false};

/// Every theme starts out as this one.
pub const DEFAULT_THEME: &str = "default";
pub const THEME_KEYS: &[&str] = &[
    "name",
    "about",
    "extends",
    "colors",
    "tiles",
    "frame",
    "words",
    "ascii",
    "ascii_theme",
    "block_color",
    "backdrop",
    "backdrop_rate",
];

/// What `block_color` is asked about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BlockFacts {
    pub letter: u8,
    pub level: i64,
    /// Counting from 1; 0 outside the well.
    pub x: i32,
    pub y: i32,
    /// The letters beside it in the stack.
    pub left: u8,
    pub right: u8,
    pub above: u8,
    pub below: u8,
}

impl BlockFacts {
    fn to_table(self, lua: &Lua) -> mlua::Result<Table> {
        let letter = |letter: u8| char::from(letter).into_lua(lua);
        let fields = [
            ("letter", letter(self.letter)?),
            ("level", Value::Integer(self.level)),
            ("x", Value::Integer(self.x.into())),
            ("y", Value::Integer(self.y.into())),
            ("left", letter(self.left)?),
            ("right", letter(self.right)?),
            ("above", letter(self.above)?),
            ("below", letter(self.below)?),
        ];
        record(lua, fields)
    }
}

pub struct Theme {
    pub look: Look,
    script: String,
    block_color: Option<Function>,
    backdrop: Option<Function>,
    /// Made only for a backdrop.
    easel: Option<Easel>,
    /// Last, because the values above belong to it.
    sandbox: Sandbox,
}

impl Theme {
    pub fn load(catalog: &Catalog, id: &str) -> Result<Self> {
        let mut theme = Self {
            look: Look::default(),
            script: String::new(),
            block_color: None,
            backdrop: None,
            easel: None,
            sandbox: Sandbox::new(Bundle::default(), 0)?,
        };
        for file in load_files(&theme.sandbox, catalog, id)? {
            theme.read(file)?;
        }
        if theme.has_backdrop() {
            theme.easel = Some(
                theme
                    .sandbox
                    .run(&theme.script, |lua| Easel::new(lua, None))?,
            );
        }
        Ok(theme)
    }

    /// Takes in one file, over those that it extends.
    fn read(&mut self, file: LoadedFile) -> Result<()> {
        let read_function = |value: &Value| unless_false(value, values::function);
        self.sandbox.read(&file.source, |_| {
            let fields = Fields::new(&file.table, "key", THEME_KEYS)?;
            fields.update("block_color", &mut self.block_color, read_function)?;
            fields.update("backdrop", &mut self.backdrop, read_function)?;
            self.look.read(&fields)
        })?;
        self.script = file.source.name;
        Ok(())
    }

    pub fn colors_blocks(&self) -> bool {
        self.block_color.is_some()
    }

    pub fn has_backdrop(&self) -> bool {
        self.backdrop.is_some()
    }

    /// Called for each picture that is drawn.
    pub fn top_up(&self) {
        self.sandbox.top_up();
    }

    /// `None` for the usual colour.
    pub fn block_color(&self, facts: BlockFacts) -> Result<Option<Paint>> {
        let Some(function) = &self.block_color else {
            return Ok(None);
        };
        self.sandbox.run(&self.script, |lua| {
            let answer = function.call(facts.to_table(lua)?)?;
            named("block_color", values::optional(&answer, Paint::read))
        })
    }

    pub fn backdrop(&self, size: (i32, i32), seconds: f64, has_effects: bool) -> Result<Vec<Mark>> {
        let (Some(function), Some(easel)) = (&self.backdrop, &self.easel) else {
            return Ok(Vec::new());
        };
        easel.prepare(size, has_effects);
        self.sandbox.top_up();
        self.sandbox.run(&self.script, |_| {
            function.call::<()>((&easel.handle, seconds))
        })?;
        Ok(std::mem::take(&mut easel.sheet.borrow_mut().marks))
    }

    /// The latest output of `print`.
    pub fn printed(&self) -> Vec<String> {
        self.sandbox.printed.borrow().iter().cloned().collect()
    }
}

/// The theme's files, the most basic first, on top of the built-in default.
fn load_files(sandbox: &Sandbox, catalog: &Catalog, id: &str) -> Result<Vec<LoadedFile>> {
    let own = extends::load(sandbox, Some(catalog), Kind::Theme, id)?;
    let default_key = Kind::Theme.key(DEFAULT_THEME);
    if own[0].source.name == default_key && catalog.path(&default_key).is_none() {
        return Ok(own);
    }
    let mut files = extends::load(
        sandbox,
        Some(&Catalog::built_in()),
        Kind::Theme,
        DEFAULT_THEME,
    )?;
    files.extend(own);
    Ok(files)
}
