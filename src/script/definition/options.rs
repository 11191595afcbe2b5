//! The options that modes and rule sets declare, and the values chosen for them.
//!
//! An [`OptionDef`] is read from a script. Values come from people, as text for `parse` or as arrow
//! keys for `stepped`, and [`fit`] makes a full, valid set out of whatever there is.

use std::collections::BTreeMap;
use std::fmt;

use mlua::{IntoLua, Lua, Value};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::script::sandbox::values::{self, BIG, Fields, fail};
use crate::text;

pub const OPTION_KEYS: &[&str] = &[
    "id",
    "label",
    "min",
    "max",
    "step",
    "choices",
    "default",
    "hidden",
    "rules",
    "about",
    "personal",
    "inherited_default",
];

/// The value of one option.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choice {
    Number(i64),
    Flag(bool),
    Text(String),
}

/// By the option's id.
pub type Choices = BTreeMap<String, Choice>;

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Flag(flag) => f.pad(if *flag { "on" } else { "off" }),
            Self::Text(text) => f.pad(text),
        }
    }
}

impl Choice {
    pub fn number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Flag(flag) => Some((*flag).into()),
            Self::Text(_) => None,
        }
    }

    pub fn read(value: &Value) -> mlua::Result<Self> {
        match value {
            Value::Boolean(flag) => Ok(Self::Flag(*flag)),
            Value::String(_) => values::words(value, 24).map(Self::Text),
            _ => values::whole(value, -BIG..=BIG).map(Self::Number),
        }
    }

    fn is_spelled(&self, typed: &str) -> bool {
        let typed = typed.to_lowercase();
        match (self, typed.as_str()) {
            (Self::Flag(flag), "true" | "yes") => *flag,
            (Self::Flag(flag), "false" | "no") => !*flag,
            _ => self.to_string().to_lowercase() == typed,
        }
    }
}

impl IntoLua for &Choice {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        match self {
            Choice::Number(number) => number.into_lua(lua),
            Choice::Flag(flag) => flag.into_lua(lua),
            Choice::Text(text) => text.as_str().into_lua(lua),
        }
    }
}

/// The values that an option can have. There is at least one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Domain {
    Range { min: i64, max: i64, step: i64 },
    List(Vec<Choice>),
}

impl Domain {
    fn read(fields: &Fields, default: Option<&Choice>) -> mlua::Result<Self> {
        if let Some(choices) =
            fields.get("choices", |list| values::list(list, 1..=64, Choice::read))?
        {
            return Ok(Self::List(choices));
        }
        if matches!(default, Some(Choice::Flag(_))) {
            return Ok(Self::List(vec![Choice::Flag(false), Choice::Flag(true)]));
        }
        let step = fields
            .get("step", |step| values::whole(step, 1..=1_000_000))?
            .unwrap_or(1);
        let read_end = |key| fields.get(key, |number| values::whole(number, -BIG..=BIG));
        match (read_end("min")?, read_end("max")?) {
            (Some(min), Some(max)) if min <= max => Ok(Self::Range { min, max, step }),
            (Some(_), Some(_)) => fail("min: it is above max"),
            _ => fail("an option needs min and max, or choices, or a default of true or false"),
        }
    }

    fn first(&self) -> Choice {
        match self {
            Self::Range { min, .. } => Choice::Number(*min),
            Self::List(choices) => choices[0].clone(),
        }
    }

    fn find(&self, typed: &str) -> Option<Choice> {
        match self {
            Self::Range { min, max, .. } => {
                let number = typed.parse().ok()?;
                (*min..=*max)
                    .contains(&number)
                    .then_some(Choice::Number(number))
            }
            Self::List(choices) => choices
                .iter()
                .find(|choice| choice.is_spelled(typed))
                .cloned(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OptionDef {
    pub id: String,
    pub label: String,
    pub about: String,
    pub domain: Domain,
    pub default: Choice,
    pub hidden: bool,
    /// As the script declared it; see [`Self::is_personal`].
    personal: bool,
    /// Other machines get options only once the whole mode has been read.
    #[serde(skip)]
    inherited_default: Option<Choice>,
}

impl OptionDef {
    pub fn read(value: &Value) -> mlua::Result<Self> {
        let fields = Fields::new(value, "key", OPTION_KEYS)?;
        let id = fields.require("id", |id| values::words(id, 40))?;
        let default = fields.get("default", Choice::read)?;
        let domain = Domain::read(&fields, default.as_ref())?;
        let label = fields.get("label", |label| values::words(label, 20))?;
        let mut option = Self {
            label: label.unwrap_or_else(|| text::label(&id)),
            about: fields
                .get("about", |about| values::words(about, 140))?
                .unwrap_or_default(),
            hidden: fields.get("hidden", values::boolean)?.unwrap_or(false),
            personal: fields.get("personal", values::boolean)?.unwrap_or(false),
            default: default.unwrap_or_else(|| domain.first()),
            inherited_default: fields.get("inherited_default", Choice::read)?,
            domain,
            id,
        };
        let valid_default = option.parse(&option.default.to_string());
        values::named("default", values::checked(valid_default))?;
        if let Some(inherited) = &option.inherited_default {
            let valid = values::checked(option.parse(&inherited.to_string()));
            option.inherited_default = Some(values::named("inherited_default", valid)?);
        }
        let is_switch = matches!(option.default, Choice::Flag(_));
        if fields.get("rules", values::table)?.is_some() && !is_switch {
            return fail("rules: only a switch has them; give a default of true or false");
        }
        Ok(option)
    }

    /// Makes it as a script has it that extends the one which declared it.
    pub fn hand_down(&mut self) {
        if let Some(default) = self.inherited_default.take() {
            self.default = default;
        }
    }

    /// For one that has come from another machine: whether a script could have declared it.
    pub fn is_sound(&self) -> bool {
        let is_fit = |words: &str, most| text::printable(words, most) == words;
        let is_number = |number: &i64| (-BIG..=BIG).contains(number);
        let is_choice = |choice: &Choice| match choice {
            Choice::Number(number) => is_number(number),
            Choice::Flag(_) => true,
            Choice::Text(words) => is_fit(words, 24),
        };
        let has_values = match &self.domain {
            Domain::Range { min, max, step } => {
                min <= max && [min, max, step].into_iter().all(is_number)
            }
            Domain::List(choices) => !choices.is_empty() && choices.iter().all(is_choice),
        };
        has_values
            && is_choice(&self.default)
            && is_fit(&self.label, 40)
            && is_fit(&self.about, 140)
    }

    /// Whether the set-up screen has anything to offer for it.
    pub fn is_shown(&self) -> bool {
        !self.hidden && self.stepped(&self.default, 1) != self.default
    }

    /// Whether each seat of a match chooses its own value. The starting level always is.
    pub fn is_personal(&self) -> bool {
        self.personal || self.id == "level"
    }

    /// The valid values, in words.
    pub fn describe(&self) -> String {
        match &self.domain {
            Domain::Range { min, max, .. } => format!("{min} to {max}"),
            Domain::List(choices) => {
                let names: Vec<String> = choices.iter().map(Choice::to_string).collect();
                names.join(", ")
            }
        }
    }

    pub fn parse(&self, typed: &str) -> Result<Choice, String> {
        let typed = typed.trim();
        self.domain.find(typed).ok_or_else(|| {
            let valid = self.describe();
            format!(
                "option '{}' cannot be '{typed:.40}'; choose from {valid}",
                self.id
            )
        })
    }

    /// The value so many steps on. A range stops at its end before it goes round.
    pub fn stepped(&self, from: &Choice, steps: i64) -> Choice {
        match self.domain {
            Domain::Range { min, max, step } => {
                let from = from.number().unwrap_or(min);
                let to = (from + steps * step).clamp(min, max);
                let other_end = if steps > 0 { min } else { max };
                Choice::Number(if to == from { other_end } else { to })
            }
            Domain::List(ref choices) => {
                let at = choices
                    .iter()
                    .position(|choice| choice == from)
                    .unwrap_or(0);
                let to = (at as i64 + steps).rem_euclid(choices.len() as i64);
                choices[to as usize].clone()
            }
        }
    }
}

/// The option whose id somebody has typed.
pub fn find<'a>(options: &'a [OptionDef], typed: &str) -> Result<&'a OptionDef> {
    let found = options
        .iter()
        .find(|option| option.id.eq_ignore_ascii_case(typed.trim()));
    found.ok_or_else(|| {
        let ids: Vec<&str> = options.iter().map(|option| option.id.as_str()).collect();
        Error::usage(text::unknown_choice("option", typed, &ids))
    })
}

/// A value for every option: the wanted one where it is valid, otherwise the default.
pub fn fit(options: &[OptionDef], wanted: &Choices) -> Choices {
    let mut choices = Choices::new();
    for option in options {
        let valid = wanted
            .get(&option.id)
            .and_then(|choice| option.parse(&choice.to_string()).ok());
        choices.insert(
            option.id.clone(),
            valid.unwrap_or_else(|| option.default.clone()),
        );
    }
    choices
}

/// Puts back the default of each option that is declared personal. The level stays, since a bot on
/// the player's own machine starts at the player's.
pub fn reset_personal(options: &[OptionDef], choices: &mut Choices) {
    for option in options.iter().filter(|option| option.personal) {
        choices.insert(option.id.clone(), option.default.clone());
    }
}

/// The `rules` that go with a switch.
pub struct SwitchedRules {
    pub id: String,
    pub rules: Value,
}

impl SwitchedRules {
    /// Those in a list of options that has been read already.
    pub fn read_all(options: &Value) -> mlua::Result<Vec<Self>> {
        let all = values::list(options, 0..=usize::MAX, |option| {
            let fields = Fields::new(option, "key", OPTION_KEYS)?;
            let id = fields.require("id", |id| values::words(id, 40))?;
            let rules = fields.get("rules", values::table)?.map(Value::Table);
            Ok(rules.map(|rules| Self { id, rules }))
        })?;
        Ok(all.into_iter().flatten().collect())
    }
}
