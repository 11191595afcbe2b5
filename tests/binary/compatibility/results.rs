//! Comparing what is printed now with what was recorded. Keys that were added since do not count.

use serde_json::{Value, json};

use super::files::items;

const HEADLINE_KEYS: &str =
    "mode rules frames outcome score lines level checksum time_ms fumen saved";
const LOCK_KEYS: &str = "frame piece cells lines spin attack";
const GARBAGE_KEYS: &str = "frame row";

/// Collects differences, so that one run names every case that has changed.
#[derive(Default)]
pub struct Differences(Vec<String>);

impl Differences {
    pub fn add(&mut self, case: &str, what: &str) {
        self.0.push(format!("{case}: {what}"));
    }

    /// Every key of `old` has to have the same value in `new`, at any depth.
    pub fn compare(&mut self, case: &str, old: &Value, new: &Value) {
        match (old, new) {
            (Value::Object(keys), Value::Object(_)) => {
                for (key, value) in keys {
                    self.compare(&format!("{case} {key}"), value, &new[key]);
                }
            }
            (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
                for (index, value) in old.iter().enumerate() {
                    self.compare(&format!("{case} {index}"), value, &new[index]);
                }
            }
            _ if old == new => {}
            _ => self.add(case, &format!("was {old}, is {new}")),
        }
    }

    #[track_caller]
    pub fn assert_none(self) {
        assert!(
            self.0.is_empty(),
            "changed since its release:\n{}",
            self.0.join("\n")
        );
    }
}

/// The short form of a result of `sim` or `replay --verify`, with hashes in place of its lists.
pub fn digest(result: &Value) -> Value {
    let mut digest = json!({});
    for key in HEADLINE_KEYS.split(' ') {
        digest[key] = result[key].clone();
    }
    digest["board"] = hash(&result["board"]);
    digest["locks"] = hash(&columns(items(result, "locks"), LOCK_KEYS));
    digest["garbage"] = hash(&columns(items(result, "garbage"), GARBAGE_KEYS));
    digest
}

/// Turns each object into a list of the values of these keys.
fn columns(objects: &[Value], keys: &str) -> Value {
    let mut rows = Vec::new();
    for object in objects {
        let row: Value = keys.split(' ').map(|key| object[key].clone()).collect();
        rows.push(row);
    }
    rows.into()
}

/// 64-bit FNV-1a of the compact JSON.
fn hash(value: &Value) -> Value {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for byte in value.to_string().bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    }
    format!("{hash:016x}").into()
}
