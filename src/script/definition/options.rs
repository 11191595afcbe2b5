//! The options that modes and rule sets declare, and the values chosen for them.

use std::collections::BTreeMap;
use std::fmt;

use mlua::{IntoLua, Lua, Value};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::script::sandbox::values::{self, BIG, Fields, fail};
use crate::text;

pub const OPTION_KEYS: &[&str] = &[
    "id", "label", "min", "max", "step", "choices", "default", "hidden",
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choice {
    Number(i64),
    Flag(bool),
    Text(String),
}

pub type Choices = BTreeMap<String, Choice>;

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Flag(flag) => f.pad(if *flag { "on" } else { "off" }),
            Self::Text(word) => f.pad(word),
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
}

impl IntoLua for &Choice {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        match self {
            Choice::Number(number) => number.into_lua(lua),
            Choice::Flag(flag) => flag.into_lua(lua),
            Choice::Text(word) => word.as_str().into_lua(lua),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Domain {
    Range { min: i64, max: i64, step: i64 },
    List(Vec<Choice>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct OptionDef {
    pub id: String,
    pub label: String,
    pub domain: Domain,
    pub default: Choice,
    pub hidden: bool,
}

impl OptionDef {
    pub fn read(value: &Value) -> mlua::Result<Self> {
        let fields = Fields::new(value, "key", OPTION_KEYS)?;
        let id = fields.require("id", |id| values::words(id, 40))?;
        let default = fields.get("default", Choice::read)?;
        let domain = read_domain(&fields, default.as_ref())?;
        let first = match &domain {
            Domain::Range { min, .. } => Choice::Number(*min),
            Domain::List(choices) => choices[0].clone(),
        };
        let option = Self {
            label: fields
                .get("label", |label| values::words(label, 20))?
                .unwrap_or_else(|| text::label(&id)),
            hidden: fields.get("hidden", values::boolean)?.unwrap_or(false),
            default: default.unwrap_or(first),
            domain,
            id,
        };
        values::named(
            "default",
            values::checked(option.parse(&option.default.to_string())),
        )?;
        Ok(option)
    }

    /// Whether the set-up screen has anything to offer for it.
    pub fn is_shown(&self) -> bool {
        !self.hidden && self.stepped(&self.default, 1) != self.default
    }

    /// The valid values, in words.
    pub fn describe(&self) -> String {
        match &self.domain {
            Domain::Range { min, max, .. } => format!("{min} to {max}"),
            Domain::List(choices) => choices
                .iter()
                .map(Choice::to_string)
                .collect::<Vec<_>>()
                .join(", "),
        }
    }

    pub fn parse(&self, text: &str) -> Result<Choice, String> {
        let text = text.trim();
        let is_spelled = |choice: &&Choice| match (choice, text.to_lowercase().as_str()) {
            (Choice::Flag(flag), "true" | "yes") => *flag,
            (Choice::Flag(flag), "false" | "no") => !*flag,
            (_, lower) => choice.to_string().to_lowercase() == lower,
        };
        let found = match &self.domain {
            Domain::Range { min, max, .. } => text
                .parse()
                .ok()
                .filter(|n| (min..=max).contains(&n))
                .map(Choice::Number),
            Domain::List(choices) => choices.iter().find(is_spelled).cloned(),
        };
        found.ok_or_else(|| {
            format!(
                "option '{}' cannot be '{text:.40}'; choose from {}",
                self.id,
                self.describe()
            )
        })
    }

    /// The value so many steps on, going round at the ends.
    pub fn stepped(&self, from: &Choice, steps: i64) -> Choice {
        match &self.domain {
            Domain::Range { min, max, step } => {
                let from = from.number().unwrap_or(*min);
                let to = (from + steps * step).clamp(*min, *max);
                Choice::Number(if to != from {
                    to
                } else if steps > 0 {
                    *min
                } else {
                    *max
                })
            }
            Domain::List(choices) => {
                let at = choices
                    .iter()
                    .position(|choice| choice == from)
                    .unwrap_or(0) as i64;
                choices[(at + steps).rem_euclid(choices.len() as i64) as usize].clone()
            }
        }
    }
}

fn read_domain(fields: &Fields, default: Option<&Choice>) -> mlua::Result<Domain> {
    if let Some(choices) = fields.get("choices", |list| values::list(list, 1..=64, Choice::read))? {
        return Ok(Domain::List(choices));
    }
    if matches!(default, Some(Choice::Flag(_))) {
        return Ok(Domain::List(vec![Choice::Flag(false), Choice::Flag(true)]));
    }
    let number = |key| fields.get(key, |number| values::whole(number, -BIG..=BIG));
    let step = fields
        .get("step", |step| values::whole(step, 1..=1_000_000))?
        .unwrap_or(1);
    match (number("min")?, number("max")?) {
        (Some(min), Some(max)) if min <= max => Ok(Domain::Range { min, max, step }),
        (Some(_), Some(_)) => fail("min: it is above max"),
        _ => fail("an option needs min and max, or choices, or a default of true or false"),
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
    let valid = |option: &OptionDef| option.parse(&wanted.get(&option.id)?.to_string()).ok();
    options
        .iter()
        .map(|option| {
            (
                option.id.clone(),
                valid(option).unwrap_or_else(|| option.default.clone()),
            )
        })
        .collect()
}
