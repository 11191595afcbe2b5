//! Everything about a mode or rule set that is plain data.
//!
//! `Definition::load` calls [`Info::read`] for each file, the most basic first.

use std::collections::BTreeMap;

use mlua::{Result, Value};

use super::blocks::BlockLook;
use super::options::OptionDef;
use super::ranking::Ranking;
use super::sounds::{self, Sounds};
use crate::engine::Action;
use crate::script::find::tidy_id;
use crate::script::sandbox::values::{self, Fields};
use crate::text;

pub const MENU_KEYS: &[&str] = &["key", "group", "order"];
pub const MAX_PLAYERS: usize = 8;
const MAX_OPTIONS: usize = 12;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Info {
    pub id: String,
    /// It became part of the program after version 1.0, so its names give way to a player's.
    pub is_newer_built_in: bool,
    pub name: String,
    pub about: String,
    pub menu: MenuPlace,
    pub options: Vec<OptionDef>,
    /// By letter.
    pub blocks: BTreeMap<u8, BlockLook>,
    /// For those that the theme has no sound of its own for.
    pub sounds: Sounds,
    /// `None` if it keeps no records.
    pub records: Option<Ranking>,
    /// The names of the mode's own keys.
    pub actions: Vec<String>,
    /// It says `actions = {}`, to be rid of the keys of a mode that it extends.
    pub has_dropped_actions: bool,
    /// What the legend calls a standard key, or `None` to leave it out. The last for a key holds.
    pub legend: Vec<(Action, Option<String>)>,
    /// The built-in bot cannot play it.
    pub refuses_bots: bool,
    /// The number that a game on this machine is counted in from, if not the usual one.
    pub countdown: Option<u32>,
    /// Nothing stands between two tries.
    pub has_quick_retry: bool,
    /// Its games show none at their end, and stay out of the history.
    pub has_no_results: bool,
    /// A replay's moments are opened in it.
    pub takes_positions: bool,
    pub only_rules: Option<Vec<String>>,
    pub except_rules: Vec<String>,
    pub players: Players,
    /// See [`Self::usual_seats`].
    pub usual_players: usize,
    pub opponents: Opponents,
}

impl Info {
    /// Whether its games are ranked to the millisecond.
    pub fn has_exact_time(&self) -> bool {
        self.records.as_ref().is_some_and(Ranking::has_exact_time)
    }

    pub(super) fn new(id: &str) -> Self {
        Self {
            id: id.into(),
            records: Some(Ranking::default()),
            ..Self::default()
        }
    }

    /// Whether the mode goes with the rule set of this id.
    pub fn fits(&self, rules: &str) -> bool {
        let names_it = |ids: &Vec<String>| ids.iter().any(|id| id == rules);
        self.only_rules.as_ref().is_none_or(names_it) && !names_it(&self.except_rules)
    }

    pub fn is_battle(&self) -> bool {
        self.players.most > 1
    }

    /// How many seats a match has where nobody says.
    pub fn usual_seats(&self) -> usize {
        (self.usual_players.min(self.players.most)).max(self.players.fewest)
    }

    /// Takes in one file, over those that it extends.
    pub(super) fn read(&mut self, fields: &Fields, script: &str) -> Result<()> {
        // These four are not inherited.
        self.name = fields.require("name", |name| values::words(name, 24))?;
        self.about = fields
            .get("about", |about| values::words(about, 200))?
            .unwrap_or_default();
        self.menu = fields.get("menu", MenuPlace::read)?.unwrap_or_default();
        self.takes_positions = fields.get("takes_positions", values::boolean)? == Some(true);

        // These add up.
        fields.get("sounds", |own| {
            sounds::read_into(&mut self.sounds, own, script)
        })?;
        let options = fields.get("options", |list| {
            values::list(list, 0..=MAX_OPTIONS, OptionDef::read)
        })?;
        self.options.iter_mut().for_each(OptionDef::hand_down);
        self.add_options(options.unwrap_or_default());
        let blocks = fields.get("blocks", |blocks| values::map(blocks, BlockLook::read))?;
        self.blocks.extend(blocks.unwrap_or_default());
        let legend = fields.get("legend", read_legend)?;
        self.legend.extend(legend.unwrap_or_default());

        fields.update("records", &mut self.records, |records| {
            values::unless_false(records, Ranking::read)
        })?;
        if let Some(actions) = fields.get("actions", read_actions)? {
            let had_some = self.has_dropped_actions || !self.actions.is_empty();
            self.has_dropped_actions = had_some && actions.is_empty();
            self.actions = actions;
        }
        fields.update("bot", &mut self.refuses_bots, |bot| {
            Ok(values::is_false(bot))
        })?;
        fields.update("countdown", &mut self.countdown, |from| {
            values::whole(from, 0..=9).map(Some)
        })?;
        fields.update("quick_retry", &mut self.has_quick_retry, values::boolean)?;
        fields.update("results", &mut self.has_no_results, |results| {
            values::boolean(results).map(|has_results| !has_results)
        })?;
        fields.update("only_rules", &mut self.only_rules, |ids| {
            read_ids(ids).map(Some)
        })?;
        fields.update("except_rules", &mut self.except_rules, read_ids)?;
        fields.update("players", &mut self.players, Players::read)?;
        fields.update("usual_players", &mut self.usual_players, |count| {
            values::whole(count, 1..=MAX_PLAYERS as i64)
        })?;
        fields.update("opponents", &mut self.opponents, Opponents::read)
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

fn read_actions(list: &Value) -> Result<Vec<String>> {
    values::list(list, 0..=Action::SPECIALS, |name| values::words(name, 12))
}

pub fn read_legend(legend: &Value) -> Result<Vec<(Action, Option<String>)>> {
    values::map(legend, read_label)
}

fn read_label(key: &str, label: &Value) -> Result<(Action, Option<String>)> {
    let action = values::checked(text::choose("action", key, &Action::NAMED))?;
    Ok((
        action,
        values::unless_false(label, |label| values::words(label, 9))?,
    ))
}

fn read_ids(list: &Value) -> Result<Vec<String>> {
    values::list(list, 0..=64, |id| Ok(tidy_id(&values::string(id, 100)?)))
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MenuPlace {
    /// In upper case.
    pub key: Option<char>,
    pub group: Option<String>,
    pub order: Option<i64>,
}

impl MenuPlace {
    fn read(value: &Value) -> Result<Self> {
        let fields = Fields::new(value, "key", MENU_KEYS)?;
        let key = fields.get("key", values::letter)?;
        Ok(Self {
            key: key.map(|key| key.to_ascii_uppercase().into()),
            group: fields.get("group", |group| values::words(group, 24))?,
            order: fields.get("order", |order| {
                values::whole(order, -1_000_000..=1_000_000)
            })?,
        })
    }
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

impl Players {
    fn read(value: &Value) -> Result<Self> {
        let read_count = |value: &Value| values::whole(value, 1..=MAX_PLAYERS as i64);
        let players = if value.is_table() {
            let counts = values::list(value, 2..=2, read_count)?;
            Self {
                fewest: counts[0],
                most: counts[1],
            }
        } else {
            let count = read_count(value)?;
            Self {
                fewest: count,
                most: count,
            }
        };
        let is_solo_or_battle = players.most == 1 || players.fewest > 1;
        if players.fewest > players.most || !is_solo_or_battle {
            return values::fail(
                "expected 1, or the fewest and the most players of a battle, such as { 2, 8 }",
            );
        }
        Ok(players)
    }
}

/// Where the menu finds a battle's other players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Opponents {
    #[default]
    Bots,
    Network,
}

impl Opponents {
    fn read(value: &Value) -> Result<Self> {
        values::choice(value, &[("bots", Self::Bots), ("network", Self::Network)])
    }
}
