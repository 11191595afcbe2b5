//! Old tapes with their old scripts. These pin the engine and the sandbox.

use super::files::{read_lines, recorded, text};
use super::results::{Differences, digest};
use crate::home::Home;

/// Verifies every replay that the folder's `results.jsonl` lists.
pub fn verify_folder(folder: &str) {
    let home = Home::new();
    let mut differences = Differences::default();
    for case in read_lines(&format!("{folder}/results.jsonl")) {
        let name = text(&case, "file");
        let path = recorded(folder).join(name);
        let arguments = ["replay", path.to_str().unwrap(), "--verify"];
        let verified = home.run_with_input(&arguments, "");
        if verified.code == 0 {
            differences.compare(name, &case["result"], &digest(&verified.json()));
        } else {
            differences.add(name, verified.err.trim());
        }
    }
    differences.assert_none();
}

#[test]
fn every_mode_under_every_rule_set_plays_as_it_did() {
    verify_folder("replays/built-in");
}
