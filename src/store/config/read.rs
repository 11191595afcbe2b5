//! Reading `config.toml`, going on past each fault so that the rest is still used.
//!
//! `Config::load` hands the text to [`Config::parse`].

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::table::{Given, SETTINGS};
use super::{Config, VERSION, tidy};
use crate::error::{Error, ErrorKind};
use crate::store::bindings::Command;
use crate::term::Key;
use crate::text;

impl Config {
    /// Whatever is faulty has its default. The error is for the first fault.
    pub fn parse(text: &str) -> (Self, Option<Error>) {
        let mut reading = Reading::default();
        match DeTable::parse(text) {
            Ok(table) => reading.take_all(table.get_ref()),
            Err(error) => {
                let at = error.span().map_or(0, |span| span.start);
                reading.note(at, Err(error.message().into()));
            }
        }
        let fault = reading.first_fault(text);
        (reading.config, fault)
    }
}

struct Fault {
    /// Where in the text.
    at: usize,
    why: String,
}

#[derive(Default)]
struct Reading {
    config: Config,
    faults: Vec<Fault>,
    /// Where the file says that it is from a newer version.
    newer_at: Option<usize>,
    /// The commands that the file has bound so far. A default key gives way, but theirs do not.
    bound: Vec<Command>,
}

impl Reading {
    fn note(&mut self, at: usize, result: Result<(), String>) {
        if let Err(why) = result {
            self.faults.push(Fault { at, why });
        }
    }

    /// In a newer file, what looks like a fault is most likely none.
    fn first_fault(&self, text: &str) -> Option<Error> {
        let (kind, at, why) = match self.newer_at {
            Some(at) => (
                ErrorKind::Newer,
                at,
                "this file is from a newer version of Moonstack",
            ),
            None => {
                let first = self.faults.iter().min_by_key(|fault| fault.at)?;
                (ErrorKind::Other, first.at, first.why.as_str())
            }
        };
        let line = text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
        Some(Error::of(kind, format!("config.toml:{line}: {why}")))
    }

    fn take_all(&mut self, table: &DeTable) {
        for (name, value) in table {
            let at = name.span().start;
            let result = self.take(
                at,
                Given {
                    name: &tidy(name.get_ref()),
                    value: value.get_ref(),
                },
            );
            self.note(at, result);
        }
    }

    fn take(&mut self, at: usize, given: Given) -> Result<(), String> {
        match given.name {
            "version" => self.take_version(at, given),
            "keys" => self.take_keys(given),
            name => match SETTINGS.iter().find(|setting| setting.name == name) {
                Some(setting) => (setting.read)(&mut self.config, given),
                None => {
                    let names: Vec<&str> = SETTINGS.iter().map(|setting| setting.name).collect();
                    Err(text::unknown("setting", name, &names))
                }
            },
        }
    }

    fn take_version(&mut self, at: usize, given: Given) -> Result<(), String> {
        let version: u64 = given
            .number()
            .ok_or_else(|| given.has_to_be("a whole number"))?;
        if version > VERSION {
            self.newer_at = Some(at);
        }
        Ok(())
    }

    fn take_keys(&mut self, given: Given) -> Result<(), String> {
        let DeValue::Table(table) = given.value else {
            return Err(given.has_to_be("a [keys] table"));
        };
        // Of two commands with one key, the later in the file is at fault.
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(name, _)| name.span().start);
        for (name, value) in entries {
            let result = self.take_binding(name.get_ref(), value);
            self.note(name.span().start, result);
        }
        Ok(())
    }

    fn take_binding(&mut self, name: &str, value: &Spanned<DeValue>) -> Result<(), String> {
        let command = Command::named(&tidy(name).replace('_', "-"))?;
        let keys = read_keys(name, value)?;
        let bindings = &mut self.config.keys;
        for &key in &keys {
            if let Some(other) = bindings
                .owner(key)
                .filter(|other| self.bound.contains(other))
            {
                return Err(format!("{key} is already the key for {}", other.name()));
            }
        }
        bindings.clear(command);
        for key in keys {
            bindings.bind(key, command);
        }
        self.bound.push(command);
        Ok(())
    }
}

/// One key, or a list of them.
fn read_keys(name: &str, value: &Spanned<DeValue>) -> Result<Vec<Key>, String> {
    let items = match value.get_ref().as_array() {
        Some(list) => &list[..],
        None => std::slice::from_ref(value),
    };
    let read_key = |item: &Spanned<DeValue>| match item.get_ref() {
        DeValue::String(key) => Key::parse(key),
        DeValue::Integer(digit) => Key::parse(digit.as_str()),
        _ => Err(format!(
            "{name} has to be a key's name in quotes, or a list of them"
        )),
    };
    items.iter().map(read_key).collect()
}
