//! What the file of a mode or rule set declares.
//!
//! [`Definition::load`] runs the file and those that it extends. What is plain data ends up in one
//! [`Info`], which is all that menus need. Each file's functions and tables stay in a [`Layer`],
//! for a game's runtime to put in force.

mod blocks;
mod hooks;
mod info;
pub mod options;
pub mod ranking;
pub mod settings;
pub mod shapes;
pub mod sounds;

use mlua::{Function, Table, Value};

pub use self::blocks::BlockLook;
pub use self::hooks::{HOOKS, Hook};
pub use self::info::{Info, MAX_PLAYERS, Opponents, Players, read_legend};
use self::options::SwitchedRules;
#[cfg(test)]
pub use self::{blocks::BLOCK_KEYS, info::MENU_KEYS};
use crate::error::{Error, Result};
use crate::script::find::{Bundle, Catalog, Kind, Source};
use crate::script::sandbox::Sandbox;
use crate::script::sandbox::extends::{self, LoadedFile};
use crate::script::sandbox::values::{self, Fields};
use crate::text;

/// The keys of both modes and rule sets, besides their hooks.
pub const SHARED_KEYS: &[&str] = &[
    "name", "about", "extends", "menu", "options", "rules", "state", "blocks", "sounds",
];
pub const MODE_KEYS: &[&str] = &[
    "records",
    "actions",
    "only_rules",
    "except_rules",
    "players",
    "opponents",
    "referee",
    "legend",
    "bot",
    "countdown",
    "quick_retry",
    "results",
    "takes_positions",
    "topics",
    "usual_players",
];
pub const HINT_KEYS: [&str; 4] = ["rate", "keys", "answer", "goal"];

/// The Lua values of one file.
pub struct Layer {
    pub source: Source,
    /// In the order of [`Hook`].
    pub hooks: Vec<Option<Function>>,
    pub rules: Option<Value>,
    pub switched_rules: Vec<SwitchedRules>,
    pub state: Option<Table>,
    pub referee: Option<Value>,
    pub topics: Vec<(String, Function)>,
    /// The functions of its `bot`, if it has that key, in the order of [`Hint`].
    pub hints: Option<[Option<Function>; HINT_KEYS.len()]>,
}

impl Layer {
    fn read(fields: &Fields, source: Source) -> mlua::Result<Self> {
        let read_hook = |name: &&str| fields.get(name, values::function);
        Ok(Self {
            source,
            hooks: HOOKS.iter().map(read_hook).collect::<mlua::Result<_>>()?,
            rules: fields.get("rules", values::table)?.map(Value::Table),
            switched_rules: (fields.get("options", SwitchedRules::read_all)?).unwrap_or_default(),
            state: fields.get("state", values::table)?,
            referee: fields.get("referee", values::table)?.map(Value::Table),
            topics: fields.get("topics", read_topics)?.unwrap_or_default(),
            hints: fields.get("bot", read_hints)?,
        })
    }
}

/// The functions that take messages, by topic.
pub fn read_topics(topics: &Value) -> mlua::Result<Vec<(String, Function)>> {
    values::map(topics, |topic, function| {
        Ok((topic.into(), values::function(function)?))
    })
}

/// One of the functions that tell the bot what to do, in the order of [`HINT_KEYS`].
#[derive(Clone, Copy)]
pub enum Hint {
    Rate,
    Keys,
    Answer,
    Goal,
}

fn read_hints(bot: &Value) -> mlua::Result<[Option<Function>; HINT_KEYS.len()]> {
    match bot {
        Value::Boolean(_) => Ok(Default::default()),
        Value::Table(_) => {
            let fields = Fields::new(bot, "key", &HINT_KEYS)?;
            let [rate, keys, answer, goal] = HINT_KEYS.map(|key| fields.get(key, values::function));
            Ok([rate?, keys?, answer?, goal?])
        }
        _ => values::expected("true, false or { rate = function ... end }", bot),
    }
}

pub struct Definition {
    pub info: Info,
    /// The most basic first.
    pub layers: Vec<Layer>,
}

impl Definition {
    /// With a catalog the files are added to the sandbox's bundle; without one they have to be
    /// there already.
    pub fn load(
        sandbox: &Sandbox,
        catalog: Option<&Catalog>,
        kind: Kind,
        id: &str,
    ) -> Result<Self> {
        let mut info = Info::new(id);
        info.is_newer_built_in =
            catalog.is_some_and(|catalog| catalog.is_newer_built_in(&kind.key(id)));
        let own_keys = if kind == Kind::Mode { MODE_KEYS } else { &[] };
        let known = [SHARED_KEYS, own_keys, HOOKS].concat();
        let mut layers = Vec::new();
        for LoadedFile { source, table } in extends::load(sandbox, catalog, kind, id)? {
            let layer = sandbox.read(&source, |_| {
                let fields = Fields::explaining(&table, &known, |name| unknown_key(name, &known))?;
                info.read(&fields, &source.name)?;
                Layer::read(&fields, source.clone())
            })?;
            layers.push(layer);
        }
        Ok(Self { info, layers })
    }
}

impl Info {
    /// Reads one mode or rule set in a Lua state of its own, so that a broken one harms no other.
    pub fn load(catalog: &Catalog, kind: Kind, id: &str) -> Result<Self> {
        let sandbox = Sandbox::new(Bundle::default(), 0)?;
        Ok(Definition::load(&sandbox, Some(catalog), kind, id)?.info)
    }

    /// Every mode or rule set in menu order, and the errors of those that do not load.
    pub fn load_all(catalog: &Catalog, kind: Kind) -> (Vec<Self>, Vec<Error>) {
        let mut all = Vec::new();
        let mut errors = Vec::new();
        for id in catalog.ids(kind) {
            match Self::load(catalog, kind, id) {
                Ok(info) => all.push(info),
                Err(error) => errors.push(error),
            }
        }
        all.sort_by_cached_key(|info| {
            (
                info.menu.order.unwrap_or(i64::MAX),
                info.name.to_lowercase(),
            )
        });
        (all, errors)
    }
}

fn unknown_key(name: &str, known: &[&str]) -> String {
    if let Some(event) = name.strip_prefix("on_") {
        return unknown_hook(event);
    }
    if settings::names().contains(&name) {
        return format!(
            "unknown key '{name}'; that is a setting, so write rules = {{ {name} = ... }}"
        );
    }
    text::unknown("key", name, known)
}

/// Every hook is like every other in its first three letters, so those are not compared.
fn unknown_hook(event: &str) -> String {
    let events: Vec<&str> = HOOKS
        .iter()
        .filter_map(|hook| hook.strip_prefix("on_"))
        .collect();
    match text::nearest(event, &events) {
        Some(near) => format!("unknown hook 'on_{event}'; did you mean 'on_{near}'?"),
        None => format!(
            "unknown hook 'on_{event}'; choose from: {}",
            HOOKS.join(", ")
        ),
    }
}
