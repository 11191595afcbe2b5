//! Writing to `config.toml` without disturbing what the player has put there.
//!
//! `Home::configure` calls [`Config::save`] with the settings as they were before the change.

use toml_edit::{DocumentMut, InlineTable, Item, Value};

use super::table::{OWN_SETTINGS, SETTINGS};
use super::{Config, Player, TEMPLATE, read_file, tidy};
use crate::error::{Error, Result};
use crate::store::files::{lock, write_atomically};
use crate::store::paths::Paths;
use crate::text;

impl Config {
    /// Writes into the file what differs from `before`, and leaves the rest of it as it is.
    pub fn save(&self, before: &Self, paths: &Paths) -> Result<()> {
        let _lock = lock(&paths.data)?;
        let bytes = read_file(paths)?.unwrap_or_else(|| TEMPLATE.into());
        let text = text::decode(&bytes);
        let (stored, fault) = Self::parse(&text);
        if let Some(fault) = fault {
            return Err(fault.within("not saved until this is fixed"));
        }
        let mut document: DocumentMut = text.parse().map_err(Error::new)?;
        for setting in SETTINGS {
            let write = setting.write;
            set_if_changed(
                document.as_item_mut(),
                setting.name,
                write(self),
                &write(before),
            );
        }
        for player in [Player::Alone, Player::Left, Player::Right] {
            self.write_own_settings(&mut document, player, before);
            // The keys are written as a whole, since half of one set and half of another could
            // clash. So are those of two who share the keyboard.
            let mut both = [player].into_iter().chain(player.neighbour());
            if both.any(|player| self.keys_of(player) != before.keys_of(player)) {
                self.write_keys(&mut document, player, &stored);
            }
        }
        let line_end = if bytes.contains(&b'\r') { "\r\n" } else { "\n" };
        let text = document.to_string().replace('\n', line_end);
        write_atomically(&paths.config_file(), text.as_bytes())
    }

    fn write_own_settings(&self, document: &mut DocumentMut, player: Player, before: &Self) {
        for setting in OWN_SETTINGS {
            let [new, old] = [self, before].map(|config| (setting.write)(config, player));
            if new.to_string() != old.to_string() {
                set(table_of(document, player), setting.name, new);
            }
        }
    }

    fn write_keys(&self, document: &mut DocumentMut, player: Player, stored: &Self) {
        for command in player.commands() {
            let [new, old] = [self, stored].map(|config| config.keys_of(player).names(command));
            if new != old {
                let table = inner_table(table_of(document, player), "keys");
                set(table, command.name(), Value::from_iter(new));
            }
        }
    }
}

/// Where a player's own settings are.
fn table_of(document: &mut DocumentMut, player: Player) -> &mut Item {
    match player {
        Player::Alone => document.as_item_mut(),
        _ => inner_table(document.as_item_mut(), &player.table_name()),
    }
}

/// It is made if the file lacks it.
fn inner_table<'a>(outer: &'a mut Item, name: &str) -> &'a mut Item {
    let name = spelling(outer, name);
    // A table within braces can hold only another of its kind.
    let empty = if outer.is_inline_table() {
        toml_edit::value(InlineTable::new())
    } else {
        toml_edit::table()
    };
    outer[&name].or_insert(empty)
}

fn set_if_changed(table: &mut Item, name: &str, value: Value, old: &Value) {
    if value.to_string() != old.to_string() {
        set(table, name, value);
    }
}

fn set(table: &mut Item, name: &str, mut value: Value) {
    let name = spelling(table, name);
    if let Some(written) = table.get(&name).and_then(Item::as_value) {
        // This is where a comment on the same line is.
        *value.decor_mut() = written.decor().clone();
    }
    table[&name] = Item::Value(value);
}

/// How the file spells a name, if it has it.
fn spelling(table: &Item, name: &str) -> String {
    let entries = table
        .as_table_like()
        .into_iter()
        .flat_map(|table| table.iter());
    let mut names = entries.map(|(written, _)| written);
    names
        .find(|written| tidy(written) == tidy(name))
        .unwrap_or(name)
        .into()
}
