//! Writing to `config.toml` without disturbing what the player has put there.
//!
//! `Home::configure` calls [`Config::save`] with the settings as they were before the change.

use toml_edit::{DocumentMut, Item, Value};

use super::table::SETTINGS;
use super::{Config, TEMPLATE, read_file, tidy};
use crate::error::{Error, Result};
use crate::store::bindings::{Bindings, Command};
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
        if self.keys != before.keys {
            write_keys(&mut document, &self.keys, &stored.keys);
        }
        let line_end = if bytes.contains(&b'\r') { "\r\n" } else { "\n" };
        let text = document.to_string().replace('\n', line_end);
        write_atomically(&paths.config_file(), text.as_bytes())
    }
}

/// The keys are written as a whole, since half of one set and half of another could clash.
fn write_keys(document: &mut DocumentMut, keys: &Bindings, stored: &Bindings) {
    let name = spelling(document.as_item(), "keys");
    let table = document[&name].or_insert(toml_edit::table());
    for command in Command::all() {
        let names = |bindings: &Bindings| Value::from_iter(bindings.names(command));
        set_if_changed(table, command.name(), names(keys), &names(stored));
    }
}

fn set_if_changed(table: &mut Item, name: &str, mut value: Value, old: &Value) {
    if value.to_string() == old.to_string() {
        return;
    }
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
