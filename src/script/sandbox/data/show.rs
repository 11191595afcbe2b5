//! [`Data`] as text, for `print` and the debug panel.
//!
//! `summary` gives one line, and `lines` one for each key.

use super::{Data, Datum, KeyValue};

const SHOWN_DEPTH: usize = 2;
const SHOWN_ENTRIES: usize = 12;
const SHOWN_CHARACTERS: usize = 60;

impl Data {
    /// One line for each of the root's entries.
    pub fn lines(&self) -> Vec<String> {
        let root = self.tables.first().into_iter().flatten();
        root.map(|entry| self.show_entry(entry, SHOWN_DEPTH))
            .collect()
    }

    /// The root on one line.
    pub fn summary(&self) -> String {
        self.show(&Datum::Table(0), SHOWN_DEPTH)
    }

    fn show_entry(&self, entry: &KeyValue, depth: usize) -> String {
        let key = self.show(&entry.key, 0);
        let value = self.show(&entry.value, depth);
        format!("{} = {value}", key.trim_matches('"'))
    }

    fn show(&self, datum: &Datum, depth: usize) -> String {
        match datum {
            Datum::Integer(number) => number.to_string(),
            Datum::Float(bits) => format!("{:?}", f64::from_bits(*bits)),
            Datum::Text(bytes) => {
                format!("\"{:.SHOWN_CHARACTERS$}\"", String::from_utf8_lossy(bytes))
            }
            Datum::Flag(flag) => flag.to_string(),
            Datum::Table(_) if depth == 0 => "{...}".into(),
            Datum::Table(index) => self.show_table(*index, depth - 1),
        }
    }

    fn show_table(&self, index: usize, depth: usize) -> String {
        let entries = self.tables.get(index).into_iter().flatten();
        let mut shown = Vec::new();
        for (entry, position) in entries.take(SHOWN_ENTRIES).zip(1..) {
            if entry.key == Datum::Integer(position) {
                shown.push(self.show(&entry.value, depth));
            } else {
                shown.push(self.show_entry(entry, depth));
            }
        }
        format!("{{{}}}", shown.join(", "))
    }
}
