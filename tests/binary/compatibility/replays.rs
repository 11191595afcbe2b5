//! Old tapes with their old scripts. These pin the engine and the sandbox.

use super::files::{read_lines, recorded, text};
use super::results::{Differences, digest};
use crate::home::Home;

/// Verifies every replay that the folder's `results.jsonl` lists.
fn verify_folder(folder: &str) {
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
    verify_folder("v1/replays/built-in");
}

#[test]
fn players_scripts_play_as_they_did() {
    verify_folder("v1/replays/players");
}

#[test]
fn matches_reloads_and_games_given_up_play_as_they_did() {
    verify_folder("v1/replays/occasions");
}

#[test]
fn saved_games_play_as_they_did() {
    verify_folder("v1/replays/saved");
}

#[test]
fn old_tapes_keep_the_quirks_of_their_sandbox() {
    verify_folder("v1/replays/quirks");
}

#[cfg(all(target_arch = "x86_64", target_os = "linux", target_env = "gnu"))]
#[test]
fn old_tapes_keep_what_they_took_from_the_platform() {
    verify_folder("v1/replays/quirks/x86-64-linux");
}

#[test]
fn rare_kicks_spins_and_maths_play_as_they_did() {
    verify_folder("v1/replays/corners");
}

#[test]
fn games_of_1_1s_built_in_scripts_play_as_they_did() {
    verify_folder("v1.1/replays/built-in");
}

#[test]
fn games_of_packs_the_network_and_two_on_one_keyboard_play_as_they_did() {
    for folder in ["players", "occasions", "saved"] {
        verify_folder(&format!("v1.1/replays/{folder}"));
    }
}
