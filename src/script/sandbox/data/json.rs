//! [`Data`] as JSON, for the results of `sim`.

use serde_json::{Map, Value as Json, json};

use super::{Data, Datum, KeyValue};

/// A table is written out in each place that has it, so a small state could have no end.
const MOST_VALUES: usize = 1 << 20;
const MOST_TEXT: usize = 16 << 20;
/// Within what JSON readers take.
const DEEPEST_TABLE: usize = 64;

impl Data {
    /// A list is an array, and any other table an object. What JSON has no way to say, such as a
    /// table within itself, is null.
    pub fn to_json(&self) -> Json {
        let mut writer = JsonWriter {
            data: self,
            open_tables: Vec::new(),
            values: 0,
            text: 0,
        };
        writer.value(&Datum::Table(0))
    }
}

struct JsonWriter<'a> {
    data: &'a Data,
    open_tables: Vec<usize>,
    values: usize,
    text: usize,
}

impl JsonWriter<'_> {
    fn value(&mut self, datum: &Datum) -> Json {
        self.values += 1;
        match datum {
            Datum::Integer(number) => json!(number),
            Datum::Float(bits) => json!(f64::from_bits(*bits)),
            Datum::Flag(flag) => json!(flag),
            _ if self.values > MOST_VALUES || self.text > MOST_TEXT => Json::Null,
            Datum::Text(bytes) => {
                self.text += bytes.len();
                json!(String::from_utf8_lossy(bytes))
            }
            Datum::Table(index) if self.open_tables.contains(index) => Json::Null,
            Datum::Table(_) if self.open_tables.len() == DEEPEST_TABLE => Json::Null,
            Datum::Table(index) => {
                self.open_tables.push(*index);
                let table = self.table(self.data.tables.get(*index).map_or(&[], Vec::as_slice));
                self.open_tables.pop();
                table
            }
        }
    }

    fn table(&mut self, entries: &[KeyValue]) -> Json {
        let mut places = entries.iter().zip(1..);
        if !entries.is_empty() && places.all(|(entry, place)| entry.key == Datum::Integer(place)) {
            return entries
                .iter()
                .map(|entry| self.value(&entry.value))
                .collect();
        }
        let mut object = Map::new();
        for KeyValue { key, value } in entries {
            let key = match self.value(key) {
                Json::String(text) => text,
                other => other.to_string(),
            };
            object.insert(key, self.value(value));
        }
        object.into()
    }
}
