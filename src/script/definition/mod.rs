//! What the file of a mode or rule set declares.

pub mod options;
pub mod ranking;
pub mod settings;
pub mod shapes;

use std::collections::BTreeMap;

use mlua::{Function, Table, Value};

use self::options::OptionDef;
use self::ranking::Ranking;
use crate::error::{Error, Result};
use crate::script::find::{Bundle, Catalog, Kind, Source, tidy_id};
use crate::script::sandbox::Sandbox;
use crate::script::sandbox::extends::{self, Link};
use crate::script::sandbox::values::{self, Fields};
use crate::term::Color;
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    Start,
    Frame,
    Input,
    Action,
    Timer,
    Spawn,
    Place,
    Lock,
    Settle,
    TopOut,
    End,
}

/// In the order of [`Hook`].
pub const HOOKS: [&str; 11] = [
    "on_start",
    "on_frame",
    "on_input",
    "on_action",
    "on_timer",
    "on_spawn",
    "on_place",
    "on_lock",
    "on_settle",
    "on_top_out",
    "on_end",
];
pub const SHARED_KEYS: &[&str] = &[
    "name", "about", "extends", "menu", "options", "rules", "state", "blocks",
];
pub const MODE_KEYS: &[&str] = &[
    "records",
    "actions",
    "only_rules",
    "except_rules",
    "players",
    "opponents",
    "referee",
];
pub const MENU_KEYS: &[&str] = &["key", "group", "order"];
pub const BLOCK_KEYS: &[&str] = &["color", "glyph"];
pub const MAX_PLAYERS: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Opponents {
    #[default]
    Bots,
    Network,
}

/// How many seats a match of a mode can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Players {
    pub fewest: usize,
    pub most: usize,
}

impl Default for Players {
    fn default() -> Self {
        Self { fewest: 1, most: 1 }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Menu {
    pub key: Option<char>,
    pub group: Option<String>,
    pub order: Option<i64>,
}

/// How a mode's own kind of block looks, unless the theme knows better.
#[derive(Clone, Debug, PartialEq)]
pub struct BlockLook {
    pub color: Color,
    pub glyph: Option<String>,
}

/// Everything about a mode or rule set that is plain data.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Info {
    pub id: String,
    /// It became part of the program after version 1.0, so its names give way to a player's.
    pub is_newer_built_in: bool,
    pub name: String,
    pub about: String,
    pub menu: Menu,
    pub options: Vec<OptionDef>,
    pub blocks: BTreeMap<u8, BlockLook>,
    pub records: Option<Ranking>,
    pub actions: Vec<String>,
    pub only_rules: Option<Vec<String>>,
    pub except_rules: Vec<String>,
    pub players: Players,
    pub opponents: Opponents,
}

/// The Lua values of one file.
pub struct Layer {
    pub source: Source,
    pub hooks: Vec<Option<Function>>,
    pub rules: Option<Value>,
    pub state: Option<Table>,
    pub referee: Option<Value>,
}

pub struct Definition {
    pub info: Info,
    /// The most basic first.
    pub layers: Vec<Layer>,
}

impl Definition {
    pub fn load(
        sandbox: &Sandbox,
        catalog: Option<&Catalog>,
        kind: Kind,
        id: &str,
    ) -> Result<Self> {
        let mut info = Info {
            id: id.into(),
            is_newer_built_in: catalog
                .is_some_and(|catalog| catalog.is_newer_built_in(&kind.key(id))),
            records: Some(Ranking::default()),

            ..Info::default()
        };
        let known = [
            SHARED_KEYS,
            if kind == Kind::Mode { MODE_KEYS } else { &[] },
            &HOOKS,
        ]
        .concat();
        let mut layers = Vec::new();
        for Link { source, table } in extends::load(sandbox, catalog, kind, id)? {
            layers.push(sandbox.read(&source, |_| {
                let fields = Fields::explaining(&table, &known, |name| unknown_key(name, &known))?;
                info.read_own(&fields)?;
                info.read_inherited(&fields)?;
                read_layer(&fields, source.clone())
            })?);
        }
        Ok(Self { info, layers })
    }
}

fn unknown_key(name: &str, known: &[&str]) -> String {
    // Every hook is like every other in its first three letters, so those are left out of the comparison.
    let hooks: Vec<&str> = known
        .iter()
        .filter_map(|key| key.strip_prefix("on_"))
        .collect();
    match name
        .strip_prefix("on_")
        .map(|event| text::nearest(event, &hooks))
    {
        Some(Some(near)) => format!("unknown hook '{name}'; did you mean 'on_{near}'?"),
        Some(None) => format!(
            "unknown hook '{name}'; choose from: on_{}",
            hooks.join(", on_")
        ),
        None if settings::SETTINGS.iter().any(|setting| setting.0 == name) => {
            format!("unknown key '{name}'; that is a setting, so write rules = {{ {name} = ... }}")
        }
        None => text::unknown("key", name, known),
    }
}

fn read_layer(fields: &Fields, source: Source) -> mlua::Result<Layer> {
    let table = |key| Ok::<_, mlua::Error>(fields.get(key, values::table)?.map(Value::Table));
    Ok(Layer {
        source,
        hooks: HOOKS
            .iter()
            .map(|hook| fields.get(hook, values::function))
            .collect::<mlua::Result<_>>()?,
        rules: table("rules")?,
        state: fields.get("state", values::table)?,
        referee: table("referee")?,
    })
}

impl Info {
    /// Reads one mode or rule set in a state of its own, so that a broken one harms no other.
    pub fn load(catalog: &Catalog, kind: Kind, id: &str) -> Result<Self> {
        Ok(Definition::load(
            &Sandbox::new(Bundle::default(), 0)?,
            Some(catalog),
            kind,
            id,
        )?
        .info)
    }

    /// Every mode or rule set in menu order, and the errors of those that do not load.
    pub fn load_all(catalog: &Catalog, kind: Kind) -> (Vec<Self>, Vec<Error>) {
        let (mut all, mut errors) = (Vec::new(), Vec::new());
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

    pub fn fits(&self, rules: &str) -> bool {
        let names = |ids: &Vec<String>| ids.iter().any(|id| id == rules);
        self.only_rules.as_ref().is_none_or(names) && !names(&self.except_rules)
    }

    pub fn is_battle(&self) -> bool {
        self.players.most > 1
    }

    /// What a script does not take over from the one that it extends.
    fn read_own(&mut self, fields: &Fields) -> mlua::Result<()> {
        self.name = fields.require("name", |name| values::words(name, 24))?;
        self.about = fields
            .get("about", |about| values::words(about, 200))?
            .unwrap_or_default();
        self.menu = fields.get("menu", read_menu)?.unwrap_or_default();
        Ok(())
    }

    fn read_inherited(&mut self, fields: &Fields) -> mlua::Result<()> {
        let ids =
            |list: &Value| values::list(list, 0..=64, |id| Ok(tidy_id(&values::string(id, 100)?)));
        self.add_options(
            fields
                .get("options", |list| {
                    values::list(list, 0..=12, OptionDef::read)
                })?
                .unwrap_or_default(),
        );
        self.blocks.extend(
            fields
                .get("blocks", |blocks| values::map(blocks, read_block))?
                .unwrap_or_default(),
        );
        fields.update("records", &mut self.records, |records| {
            values::unless_false(records, Ranking::read)
        })?;
        fields.update("actions", &mut self.actions, |list| {
            values::list(list, 0..=2, |name| values::words(name, 12))
        })?;
        fields.update("only_rules", &mut self.only_rules, |list| {
            ids(list).map(Some)
        })?;
        fields.update("except_rules", &mut self.except_rules, ids)?;
        fields.update("players", &mut self.players, read_players)?;
        let opponents = [("bots", Opponents::Bots), ("network", Opponents::Network)];
        fields.update("opponents", &mut self.opponents, |value| {
            values::choice(value, &opponents)
        })
    }

    /// An option takes the place of an earlier one with the same id.
    pub fn add_options(&mut self, options: Vec<OptionDef>) {
        for option in options {
            match self
                .options
                .iter_mut()
                .find(|earlier| earlier.id == option.id)
            {
                Some(earlier) => *earlier = option,
                None => self.options.push(option),
            }
        }
    }
}

fn read_menu(value: &Value) -> mlua::Result<Menu> {
    let fields = Fields::new(value, "key", MENU_KEYS)?;
    Ok(Menu {
        key: fields
            .get("key", values::letter)?
            .map(|key| char::from(key.to_ascii_uppercase())),
        group: fields.get("group", |group| values::words(group, 24))?,
        order: fields.get("order", |order| {
            values::whole(order, -1_000_000..=1_000_000)
        })?,
    })
}

fn read_players(value: &Value) -> mlua::Result<Players> {
    let count = |value: &Value| values::whole(value, 1..=MAX_PLAYERS as i64);
    match if value.is_table() {
        values::list(value, 2..=2, count)?
    } else {
        vec![count(value)?; 2]
    }[..]
    {
        [fewest, most] if fewest <= most && (fewest > 1 || most == 1) => {
            Ok(Players { fewest, most })
        }
        _ => values::fail(
            "expected 1, or the fewest and the most players of a battle, such as { 2, 8 }",
        ),
    }
}

fn read_block(key: &str, value: &Value) -> mlua::Result<(u8, BlockLook)> {
    let &[letter] = key.as_bytes() else {
        return values::fail("a kind of block is named by a single letter or sign");
    };
    if !value.is_table() {
        return Ok((
            letter,
            BlockLook {
                color: values::color(value)?,
                glyph: None,
            },
        ));
    }
    let fields = Fields::new(value, "key", BLOCK_KEYS)?;
    let glyph = fields.get("glyph", |value| match values::words(value, 3)? {
        glyph if glyph.chars().count() == 2 && text::width(&glyph) == 2 => Ok(glyph),
        _ => values::expected("two characters, each one column wide", value),
    })?;
    Ok((
        letter,
        BlockLook {
            color: fields.require("color", values::color)?,
            glyph,
        },
    ))
}
