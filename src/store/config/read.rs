//! Reading `config.toml`, going on past each fault so that the rest is still used.
//!
//! `Config::load` hands the text to [`Config::parse`].

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::table::{Given, OWN_SETTINGS, SETTINGS};
use super::{Config, Player, VERSION, tidy};
use crate::error::{Error, ErrorKind};
use crate::store::bindings::Command;
use crate::term::Key;
use crate::text;

impl Config {
    /// Whatever is faulty has its default. The error is for the first fault.
    pub fn parse(text: &str) -> (Self, Option<Error>) {
        let mut reading = Reading::default();
        match DeTable::parse(text) {
            Ok(table) => reading.take_all(table.get_ref(), Player::Alone),
            Err(error) => {
                let at = error.span().map_or(0, |span| span.start);
                let why = advice_at(text, at).unwrap_or_else(|| error.message().into());
                reading.note(at, Err(why));
            }
        }
        let fault = reading.first_fault(text);
        (reading.config, fault)
    }
}

/// For a bare word as a value, which the parser takes for a misspelt `true`, `inf` or `nan`.
fn advice_at(text: &str, at: usize) -> Option<String> {
    let (before, rest) = text.split_at_checked(at)?;
    let word = rest.lines().next()?.split('#').next()?.trim();
    let is_switch = ["true", "false"].contains(&&*word.to_lowercase());
    let is_bare = before.trim_end_matches([' ', '\t']).ends_with('=')
        && word.starts_with(char::is_alphabetic);
    // Between double quotes, the backslashes of a path on Windows would be escapes.
    let advice = format!("text needs quotes, as in '{word:.60}'; a switch is true or false");
    (is_bare && !is_switch).then_some(advice)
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
    bound: Vec<(Player, Command)>,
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

    /// The top level, or the table of one of two players.
    fn take_all(&mut self, table: &DeTable, player: Player) {
        for (name, value) in in_order(table) {
            let at = name.span().start;
            let given = Given {
                name: &tidy(name.get_ref()),
                value: value.get_ref(),
            };
            let result = match player {
                Player::Alone => self.take(at, given),
                _ => self.take_own(given, player, &[]),
            };
            self.note(at, result);
        }
    }

    fn take(&mut self, at: usize, given: Given) -> Result<(), String> {
        if given.name == "version" {
            return self.take_version(at, given);
        }
        let tables = Player::BOTH.map(Player::table_name);
        if let Some(side) = tables.iter().position(|table| table == given.name) {
            self.take_all(table_in(given)?, Player::BOTH[side]);
            return Ok(());
        }
        if let Some(setting) = SETTINGS.iter().find(|setting| setting.name == given.name) {
            return (setting.read)(&mut self.config, given);
        }
        let mut others = Vec::from_iter(SETTINGS.iter().map(|setting| setting.name));
        others.extend(tables.iter().map(String::as_str));
        self.take_own(given, Player::Alone, &others)
    }

    /// `others` are the further names that would have been right in this place.
    fn take_own(&mut self, given: Given, player: Player, others: &[&str]) -> Result<(), String> {
        if given.name == "keys" {
            return self.take_keys(given, player);
        }
        if let Some(setting) = OWN_SETTINGS.iter().find(|it| it.name == given.name) {
            return (setting.read)(&mut self.config, player, given);
        }
        let mut names = others.to_vec();
        names.extend(OWN_SETTINGS.iter().map(|setting| setting.name));
        Err(text::unknown("setting", given.name, &names))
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

    fn take_keys(&mut self, given: Given, player: Player) -> Result<(), String> {
        for (name, value) in in_order(table_in(given)?) {
            let result = self.take_binding(name.get_ref(), value, player);
            self.note(name.span().start, result);
        }
        Ok(())
    }

    fn take_binding(
        &mut self,
        name: &str,
        value: &Spanned<DeValue>,
        player: Player,
    ) -> Result<(), String> {
        let command = Command::named(&tidy(name).replace('_', "-"))?;
        if !player.commands().any(|own| own == command) {
            return Err(format!("{name} is for both players, and belongs in [keys]"));
        }
        let keys = read_keys(name, value)?;
        for &key in &keys {
            self.check_is_free(key, player)?;
        }
        self.config.keys_of_mut(player).clear(command);
        for key in keys {
            self.config.bind(player, key, command);
        }
        self.bound.push((player, command));
        Ok(())
    }

    fn check_is_free(&self, key: Key, player: Player) -> Result<(), String> {
        let owner = self.config.owner_of(key, player);
        match owner.filter(|owner| self.bound.contains(owner)) {
            None => Ok(()),
            Some((owner, command)) if owner == player => {
                Err(format!("{key} is already the key for {}", command.name()))
            }
            Some((owner, command)) => Err(format!(
                "{key} is already the {} player's key for {}",
                owner.side(),
                command.name()
            )),
        }
    }
}

fn table_in<'a>(given: Given<'a>) -> Result<&'a DeTable<'a>, String> {
    let table = given.value.as_table();
    table.ok_or_else(|| given.has_to_be(&format!("a [{}] table", given.name)))
}

/// As the file has them, so that of two commands with one key the later is at fault.
fn in_order<'a>(
    table: &'a DeTable<'a>,
) -> Vec<(&'a Spanned<DeString<'a>>, &'a Spanned<DeValue<'a>>)> {
    let mut entries = Vec::from_iter(table);
    entries.sort_by_key(|(name, _)| name.span().start);
    entries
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
