//! A theme's file, in a Lua state of its own from which nothing of a game can be reached.
//!
//! [`Theme::load`] reads what is plain data into a [`Look`], and keeps the `functions`. The
//! interface's skin draws with the one and calls the others.

pub mod board;
pub mod design;
pub mod event;
pub mod facts;
mod frames;
mod functions;
mod look;
pub mod panel;
pub mod tile;

use std::cell::OnceCell;

pub use self::frames::FrameParts;
use self::functions::Functions;
pub use self::look::{Joining, Look};
use self::{design::Design, event::THEME_HOOKS};
use crate::error::Result;
use crate::script::drawing::screen::Easel;
use crate::script::find::{Bundle, Catalog, Kind};
use crate::script::sandbox::Sandbox;
use crate::script::sandbox::extends::{self, LoadedFile};
use crate::script::sandbox::values::Fields;

/// For a player who has chosen none.
pub const DEFAULT_THEME: &str = "default";
/// Every theme starts out as the built-in one of this id.
const BASE_THEME: &str = "plain";
/// Besides its hooks.
pub const THEME_KEYS: &[&str] = &[
    "name",
    "about",
    "extends",
    "colors",
    "basic_colors",
    "tiles",
    "joins",
    "half_blocks",
    "frame",
    "words",
    "layout",
    "panels",
    "sounds",
    "ascii",
    "ascii_theme",
    "block_color",
    "backdrop",
    "backdrop_rate",
    "scenery",
];

pub struct Theme {
    pub look: Look,
    /// That of the base theme, for when this one's functions have failed.
    pub basic_design: Design,
    /// The name of its own file.
    pub script: String,
    functions: Functions,
    /// Made when something is first drawn.
    easel: OnceCell<Easel>,
    /// Last, because the values above belong to it.
    sandbox: Sandbox,
}

impl Theme {
    pub fn load(catalog: &Catalog, id: &str) -> Result<Self> {
        let mut theme = Self {
            look: Look::default(),
            basic_design: Design::default(),
            script: String::new(),
            functions: Functions::default(),
            easel: OnceCell::new(),
            sandbox: Sandbox::new(Bundle::default(), 0)?,
        };
        // Its own files run first, so that nothing else has drawn their random numbers.
        let own = extends::load(&theme.sandbox, Some(catalog), Kind::Theme, id)?;
        let base_key = Kind::Theme.key(BASE_THEME);
        theme.read(extends::load_built_in(&theme.sandbox, catalog, &base_key)?)?;
        theme.basic_design = theme.look.design.clone();
        for file in own {
            theme.read(file)?;
        }
        theme.look.design.fall_back_on(&theme.basic_design);
        Ok(theme)
    }

    /// Takes in one file, over those that it extends.
    fn read(&mut self, file: LoadedFile) -> Result<()> {
        self.sandbox.read(&file.source, |_| {
            let fields = Fields::new(&file.table, "key", &[THEME_KEYS, &THEME_HOOKS].concat())?;
            self.look.read(&fields, &file.source.name)?;
            self.functions.read(&fields)
        })?;
        self.script = file.source.name;
        Ok(())
    }

    /// Called for each picture that is drawn.
    pub fn top_up(&self) {
        self.sandbox.top_up();
    }

    /// The latest output of `print`.
    pub fn printed(&self) -> Vec<String> {
        self.sandbox.printed.borrow().iter().cloned().collect()
    }
}
