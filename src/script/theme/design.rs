//! Where a theme puts what: its `layout` and its `panels`, as plain data.
//!
//! The interface takes the first [`Format`] of a list that fits the window, and fills its columns
//! with the panels that they name.

use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::{Result, Value};

use super::panel::{PanelStyle, Shows};
use crate::script::sandbox::values::{self, Fields, fail, list, named, whole};
use crate::text;

pub const LAYOUT_KEYS: [&str; 3] = ["solo", "battle", "rival"];
pub const FORMAT_KEYS: &[&str] = &[
    "size", "window", "left", "right", "above", "below", "gap", "margin", "bar", "footer",
];
const MOST_FORMATS: usize = 16;
const MOST_COLUMNS: usize = 4;
const MOST_SLOTS: usize = 16;
const MOST_PANELS: usize = 32;
/// In a column, it takes the lines that are left over.
const SPACE: &str = "space";

/// Whose board a list of formats is for, in the order of [`LAYOUT_KEYS`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BoardRole {
    Solo,
    /// The player's in a battle, and that of an only rival.
    Battle,
    /// One of several beside the player's.
    Rival,
}

#[derive(Clone, Debug, Default)]
pub struct Design {
    /// By [`BoardRole`], the best first.
    formats: [Vec<Rc<Format>>; LAYOUT_KEYS.len()],
    pub panels: BTreeMap<String, PanelStyle>,
}

/// One way to lay a board out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Format {
    /// A block's width in characters.
    pub size: i32,
    /// The fewest columns and lines of a window that it is for.
    pub window: (i32, i32),
    /// Each from left to right.
    pub left: Vec<PanelStack>,
    pub right: Vec<PanelStack>,
    pub above: PanelStack,
    pub below: PanelStack,
    /// The space between two columns.
    pub gap: i32,
    /// The lines at the top and the foot of the window that are left to the scenery.
    pub margin: (i32, i32),
    /// For waiting garbage.
    pub has_bar: bool,
    pub has_footer: bool,
}

/// Panels one above the other.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PanelStack {
    /// Its width beside the well, and its height above or below it.
    pub extent: i32,
    /// Their names. `None` is space.
    pub slots: Vec<Option<String>>,
}

impl Design {
    pub fn formats(&self, role: BoardRole) -> &[Rc<Format>] {
        &self.formats[role as usize]
    }

    /// Whether any that is not hidden shows this.
    pub fn has_panel_for(&self, shows: Shows) -> bool {
        self.panels
            .values()
            .any(|panel| panel.shows == Some(shows) && !panel.is_hidden)
    }

    pub(super) fn read(&mut self, fields: &Fields) -> Result<()> {
        fields.get("panels", |panels| self.read_panels(panels))?;
        fields.get("layout", |layout| self.read_layout(layout))?;
        Ok(())
    }

    /// Each changes the keys that it has, and keeps the rest.
    fn read_panels(&mut self, panels: &Value) -> Result<()> {
        for (name, value) in values::map(panels, |name, own| Ok((name.to_owned(), own.clone())))? {
            if values::is_false(&value) && !self.panels.contains_key(&name) {
                return fail(self.unknown_panel(&name));
            }
            named(
                &name,
                self.panels.entry(name.clone()).or_default().read(&value),
            )?;
        }
        if self.panels.len() > MOST_PANELS {
            return fail(format!("there can be {MOST_PANELS} panels"));
        }
        Ok(())
    }

    fn read_layout(&mut self, layout: &Value) -> Result<()> {
        let fields = Fields::new(layout, "key", &LAYOUT_KEYS)?;
        for (index, key) in LAYOUT_KEYS.into_iter().enumerate() {
            let read = |format: &Value| self.read_format(format).map(Rc::new);
            if let Some(formats) = fields.get(key, |all| list(all, 1..=MOST_FORMATS, read))? {
                self.formats[index] = formats;
            }
        }
        Ok(())
    }

    fn read_format(&self, value: &Value) -> Result<Format> {
        let fields = Fields::new(value, "key", FORMAT_KEYS)?;
        let beside = |key| fields.get(key, |columns| self.read_columns(columns));
        let across = |key| fields.get(key, |stack| self.read_stack(stack, "height"));
        let switch = |key| Ok::<_, mlua::Error>(fields.get(key, values::boolean)? != Some(false));
        let pair = |key| {
            let both = fields.get(key, |both| list(both, 2..=2, |one| whole(one, 0..=1000)))?;
            Ok::<_, mlua::Error>(both.map_or((0, 0), |both| (both[0], both[1])))
        };
        Ok(Format {
            size: fields.require("size", |size| whole(size, 1..=8))?,
            window: pair("window")?,
            margin: pair("margin")?,
            left: beside("left")?.unwrap_or_default(),
            right: beside("right")?.unwrap_or_default(),
            above: across("above")?.unwrap_or_default(),
            below: across("below")?.unwrap_or_default(),
            gap: fields.get("gap", |gap| whole(gap, 0..=20))?.unwrap_or(1),
            has_bar: switch("bar")?,
            has_footer: switch("footer")?,
        })
    }

    /// One, or a list.
    fn read_columns(&self, value: &Value) -> Result<Vec<PanelStack>> {
        let read = |column: &Value| self.read_stack(column, "width");
        if values::table(value)?.raw_get::<Value>(1)?.is_table() {
            return list(value, 1..=MOST_COLUMNS, read);
        }
        Ok(vec![read(value)?])
    }

    /// A list of names, with its extent under `key`.
    fn read_stack(&self, value: &Value, key: &str) -> Result<PanelStack> {
        let mut stack = PanelStack::default();
        for (place, item) in values::entries(&values::table(value)?)? {
            if place.is_integer() {
                stack.slots.push(self.read_slot(&item)?);
            } else if values::string(&place, 40)? == key {
                stack.extent = named(key, whole(&item, 1..=200))?;
            } else {
                return values::no_such("key", &place, &[key]);
            }
        }
        if stack.extent == 0 || stack.slots.len() > MOST_SLOTS {
            return fail(format!(
                "expected a '{key}' and up to {MOST_SLOTS} names of panels"
            ));
        }
        Ok(stack)
    }

    fn read_slot(&self, value: &Value) -> Result<Option<String>> {
        match values::string(value, values::LONGEST_KEY)? {
            name if name == SPACE => Ok(None),
            name if self.panels.contains_key(&name) => Ok(Some(name)),
            name => fail(self.unknown_panel(&name)),
        }
    }

    fn unknown_panel(&self, name: &str) -> String {
        let known = Vec::from_iter(self.panels.keys().map(String::as_str));
        text::unknown("panel", name, &known)
    }

    /// For windows that are too small for all of this one's formats.
    pub(super) fn fall_back_on(&mut self, base: &Self) {
        for (own, basic) in self.formats.iter_mut().zip(&base.formats) {
            let has_size_of = |format: &&Rc<Format>| own.iter().all(|it| it.size >= format.size);
            let is_new = |format: &&Rc<Format>| !own.contains(format);
            let smaller = Vec::from_iter(basic.iter().filter(has_size_of).filter(is_new).cloned());
            own.extend(smaller);
        }
    }
}

impl Format {
    /// In the order of a layout's areas.
    pub fn stacks(&self) -> impl Iterator<Item = &PanelStack> {
        let beside = self.left.iter().chain(&self.right);
        beside.chain([&self.above, &self.below])
    }
}
