//! `config.toml`.

use std::io::ErrorKind;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_edit::{DocumentMut, Item, Value};

use super::bindings::{Bindings, Command};
use super::files::{lock, write_atomically};
use super::paths::Paths;
use crate::error::{Error, Result};
use crate::net::DEFAULT_PORT;
use crate::play::DEFAULT_RULES;
use crate::script::DEFAULT_THEME;
use crate::term::{ColorChoice, Key};
use crate::text;

/// What a new file holds.
pub const TEMPLATE: &str = include_str!("config.toml");
const VERSION: u32 = 1;
const MAX_SIZE: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    pub theme: String,
    pub rules: String,
    pub colors: ColorChoice,
    pub effects: bool,
    pub bell: bool,
    pub shift_delay_ms: u32,
    pub shift_rate_ms: u32,
    pub soft_drop_ms: u32,
    pub name: String,
    pub port: u16,
    pub bind: String,
    pub discovery: String,
    pub outside_bot: String,
    pub keys: Bindings,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            theme: DEFAULT_THEME.into(),
            rules: DEFAULT_RULES.into(),
            colors: ColorChoice::Auto,
            effects: true,
            bell: false,
            shift_delay_ms: 150,
            shift_rate_ms: 33,
            soft_drop_ms: 33,
            name: String::new(),
            port: DEFAULT_PORT,
            bind: String::new(),
            discovery: "255.255.255.255".into(),
            outside_bot: String::new(),
            keys: Bindings::default(),
        }
    }
}

/// Where in the text something is wrong, and what.
type Fault = (usize, String);

impl Config {
    /// Whatever is faulty has its default. The error is for the first fault.
    pub fn load(paths: &Paths) -> (Self, Option<Error>) {
        match read(paths) {
            Ok(bytes) => Self::parse(&text::decode(&bytes.unwrap_or_default())),
            Err(error) => (Self::default(), Some(error)),
        }
    }

    pub fn parse(text: &str) -> (Self, Option<Error>) {
        let (mut config, mut faults) = (Self::default(), Vec::<Fault>::new());
        match DeTable::parse(text) {
            Ok(table) => config.take_all(table.get_ref(), &mut faults),
            Err(error) => faults.push((
                error.span().map_or(0, |span| span.start),
                error.message().into(),
            )),
        }
        let line_at = |at| text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
        (
            config,
            faults
                .into_iter()
                .min()
                .map(|(at, why)| Error::new(format!("config.toml:{}: {why}", line_at(at)))),
        )
    }

    fn take_all(&mut self, table: &DeTable, faults: &mut Vec<Fault>) {
        for (name, value) in table {
            match (tidy(name.get_ref()).as_str(), value.get_ref()) {
                ("keys", DeValue::Table(keys)) => self.take_keys(keys, faults),
                (setting, value) => faults.extend(
                    self.take(setting, value)
                        .err()
                        .map(|why| (name.span().start, why)),
                ),
            }
        }
    }

    fn take(&mut self, name: &str, value: &DeValue) -> Result<(), String> {
        let wrong = |what: &str| format!("{name} has to be {what}");
        let digits = value.as_integer().map(ToString::to_string);
        let string = || {
            value
                .as_str()
                .map(String::from)
                .or(digits.clone())
                .ok_or_else(|| wrong("text in quotes"))
        };
        let flag = || value.as_bool().ok_or_else(|| wrong("true or false"));
        let number = || {
            digits
                .as_ref()
                .and_then(|n| n.parse().ok())
                .filter(|&n| n <= 1000)
                .ok_or_else(|| wrong("0 to 1000"))
        };
        match name {
            "version" if number()? > VERSION => {
                return Err("this file is from a newer version of Moonstack".into());
            }
            "version" => {}
            "theme" => self.theme = string()?,
            "rules" => self.rules = string()?,
            "colors" => {
                self.colors =
                    text::choose("colors", &string()?.to_lowercase(), &ColorChoice::NAMED)?
            }
            "effects" => self.effects = flag()?,
            "bell" => self.bell = flag()?,
            "shift_delay_ms" => self.shift_delay_ms = number()?,
            "shift_rate_ms" => self.shift_rate_ms = number()?,
            "soft_drop_ms" => self.soft_drop_ms = number()?,
            "name" => self.name = text::printable(&string()?, 12),
            "port" => {
                self.port = digits
                    .as_ref()
                    .and_then(|port| port.parse().ok())
                    .ok_or_else(|| wrong("0 to 65535"))?
            }
            "bind" => self.bind = string()?,
            "discovery" => self.discovery = string()?,
            "outside_bot" => self.outside_bot = string()?,
            "keys" => return Err(wrong("a [keys] table")),
            _ => {
                return Err(text::unknown(
                    "setting",
                    name,
                    &text::names(&self.settings()),
                ));
            }
        }
        Ok(())
    }

    fn take_keys(&mut self, table: &DeTable, faults: &mut Vec<Fault>) {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(name, _)| name.span().start);
        let mut given = Vec::new();
        for (name, value) in entries {
            faults.extend(
                self.take_binding(name.get_ref(), value, &mut given)
                    .err()
                    .map(|why| (name.span().start, why)),
            );
        }
    }

    /// `given` holds the commands that the file has bound so far; a default gives way, but they do not.
    fn take_binding(
        &mut self,
        name: &str,
        value: &Spanned<DeValue>,
        given: &mut Vec<Command>,
    ) -> Result<(), String> {
        let commands = Command::ALL.map(|(command, _)| (command.name(), command));
        let command = text::choose("action", &tidy(name).replace('_', "-"), &commands)?;
        let key = |item: &Spanned<DeValue>| match item.get_ref() {
            DeValue::String(name) => Key::parse(name),
            DeValue::Integer(digit) => Key::parse(digit.as_str()),
            _ => Err(format!(
                "{name} has to be a key's name in quotes, or a list of them"
            )),
        };
        let items = value
            .get_ref()
            .as_array()
            .map_or(std::slice::from_ref(value), |list| list);
        let keys = items.iter().map(key).collect::<Result<Vec<_>, _>>()?;
        let clash = |&key: &Key| {
            Some((
                key,
                self.keys.owner(key).filter(|other| given.contains(other))?,
            ))
        };
        if let Some((key, other)) = keys.iter().find_map(clash) {
            return Err(format!("{key} is already the key for {}", other.name()));
        }
        self.keys.clear(command);
        keys.into_iter()
            .for_each(|key| self.keys.bind(key, command));
        given.push(command);
        Ok(())
    }

    fn settings(&self) -> Vec<(&'static str, Value)> {
        vec![
            ("theme", (&self.theme).into()),
            ("rules", (&self.rules).into()),
            ("colors", self.colors.name().into()),
            ("effects", self.effects.into()),
            ("bell", self.bell.into()),
            ("shift_delay_ms", i64::from(self.shift_delay_ms).into()),
            ("shift_rate_ms", i64::from(self.shift_rate_ms).into()),
            ("soft_drop_ms", i64::from(self.soft_drop_ms).into()),
            ("name", (&self.name).into()),
            ("port", i64::from(self.port).into()),
            ("bind", (&self.bind).into()),
            ("discovery", (&self.discovery).into()),
            ("outside_bot", (&self.outside_bot).into()),
        ]
    }

    fn key_settings(&self) -> Vec<(&'static str, Value)> {
        let names = |command| self.keys.keys(command).map(|key| key.to_string()).collect();
        Command::ALL
            .iter()
            .map(|&(command, _)| (command.name(), names(command)))
            .collect()
    }

    /// Writes into the file what differs from `before`, and leaves the rest of it as it is.
    pub fn save(&self, before: &Self, paths: &Paths) -> Result<()> {
        let _lock = lock(&paths.data)?;
        let bytes = read(paths)?.unwrap_or_else(|| TEMPLATE.into());
        let text = text::decode(&bytes);
        if let (_, Some(fault)) = Self::parse(&text) {
            return Err(fault.within("not saved until this is fixed"));
        }
        let mut document: DocumentMut = text.parse().map_err(Error::new)?;
        write_changes(document.as_item_mut(), self.settings(), before.settings());
        if self.keys != before.keys {
            let keys = spelling(document.as_item(), "keys");
            let stored = Self::parse(&text).0.key_settings();
            write_changes(
                document[&keys].or_insert(toml_edit::table()),
                self.key_settings(),
                stored,
            );
        }
        let line_end = if bytes.contains(&b'\r') { "\r\n" } else { "\n" };
        write_atomically(
            &paths.config_file(),
            document.to_string().replace('\n', line_end).as_bytes(),
        )
    }
}

fn read(paths: &Paths) -> Result<Option<Vec<u8>>> {
    match text::read_limited(&paths.config_file(), MAX_SIZE) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        Err(error) => Err(Error::new(error).within("config.toml")),
    }
}

fn tidy(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', ' '], "_")
}

/// How the file spells a name, if it has it.
fn spelling(table: &Item, name: &str) -> String {
    let mut names = table
        .as_table_like()
        .into_iter()
        .flat_map(|table| table.iter());
    names
        .find(|(other, _)| tidy(other) == tidy(name))
        .map_or(name, |(other, _)| other)
        .into()
}

fn write_changes(table: &mut Item, now: Vec<(&str, Value)>, before: Vec<(&str, Value)>) {
    for ((name, mut value), (_, old)) in now.into_iter().zip(before) {
        if value.to_string() != old.to_string() {
            let name = spelling(table, name);
            if let Some(written) = table.get(&name).and_then(Item::as_value) {
                *value.decor_mut() = written.decor().clone();
            }
            table[&name] = Item::Value(value);
        }
    }
}
