//! Commands, flags, exit statuses and JSON output.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::UdpSocket;
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use serde_json::{Value, json};

use super::files::{
    RELEASES, home_with, items, lived_in_home, read_json, read_lines, recorded, text,
};
use super::results::Differences;
use crate::home::{Home, PROGRAM};

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// An object that says, for each key, what kind of value it has.
fn kinds(object: &Value) -> Value {
    let mut kinds = json!({});
    for (key, value) in object.as_object().unwrap() {
        kinds[key] = json!(match value {
            Value::Array(_) => "list",
            Value::Object(_) => "object",
            Value::String(_) => "string",
            Value::Number(_) => "number",
            Value::Bool(_) | Value::Null => "other",
        });
    }
    kinds
}

#[test]
fn every_command_and_flag_gives_the_same_status() {
    for release in RELEASES {
        compare_statuses(release);
    }
}

/// The commands run in order, and some use what an earlier one wrote.
fn compare_statuses(release: &str) {
    let home = lived_in_home(release);
    let mut differences = Differences::default();
    for case in read_lines(&format!("{release}/commands/statuses.jsonl")) {
        let name = text(&case, "arguments");
        let arguments: Vec<&str> = name.split(' ').collect();
        let input = case["input"].as_str().unwrap_or_default();
        let finished = home.run_with_input(&arguments, input);
        if case["status"] != finished.code {
            let what = format!("exits with {}: {}", finished.code, finished.err);
            differences.add(&format!("{name} {input}"), &what);
        } else if let Some(keys) = case.get("keys") {
            differences.compare(name, keys, &kinds(&finished.json()));
        }
    }
    differences.assert_none();
}

#[test]
fn a_script_that_fails_exits_with_1() {
    let home = Home::new();
    home.write(
        "modes/broken.lua",
        "return { name = 'Broken', on_frame = error }",
    );
    let simulated = home.run_with_input(&["sim", "-"], r#"{"mode": "broken"}"#);
    assert_eq!(simulated.code, 1);
    assert_eq!(home.run("check modes").code, 1);
}

#[test]
fn new_prints_the_path_of_what_it_wrote() {
    let home = Home::new();
    let written = home.run("new scene boss");
    assert_eq!(Path::new(written.out.trim()), home.path("scripts/boss.lua"));
    assert!(home.read("scripts/boss.lua").contains("run"));
}

#[test]
fn every_value_of_the_colors_setting_is_accepted() {
    let home = Home::new();
    for colors in [
        "'auto'",
        "'true-color'",
        "'256'",
        "256",
        "'16'",
        "16",
        "'none'",
    ] {
        home.write("config.toml", format!("colors = {colors}"));
        assert_eq!(home.run("check config.toml").code, 0, "{colors}");
    }
}

#[test]
fn everything_that_was_listed_still_is() {
    for release in RELEASES {
        compare_lists(release);
    }
}

fn compare_lists(release: &str) {
    let listed = lived_in_home(release).run("list --json").json();
    let recorded = read_json(&format!("{release}/commands/list.json"));
    let mut differences = Differences::default();
    for kind in ["modes", "rules", "themes"] {
        for old in items(&recorded, kind) {
            let id = text(old, "id");
            match items(&listed, kind).iter().find(|new| new["id"] == id) {
                Some(new) => compare_entries(old, new, &mut differences),
                None => differences.add(id, &format!("is not among the {kind}")),
            }
        }
    }
    differences.assert_none();
}

/// A description may be reworded, and options may be added.
fn compare_entries(old: &Value, new: &Value, differences: &mut Differences) {
    let id = text(old, "id");
    differences.compare(id, &kinds(old), &kinds(new));
    differences.compare(id, &old["name"], &new["name"]);
    for option in items(old, "options") {
        if !items(new, "options").contains(option) {
            differences.add(id, &format!("has lost the option {option}"));
        }
    }
}

#[test]
fn every_record_keeps_its_board_place_and_replay() {
    for release in RELEASES {
        compare_records(release);
    }
}

fn compare_records(release: &str) {
    let home = lived_in_home(release);
    let scores = home.run("scores --json").json();
    let mut differences = Differences::default();
    for old in items(
        &read_json(&format!("{release}/commands/scores.json")),
        "boards",
    ) {
        let name = format!("{} under {}", old["mode"], old["rules"]);
        let new = find_board(&scores, old).expect(&name);
        assert!(new["today"].is_array());
        let records = checked_records(&home, new);
        differences.compare(&name, &old["all_time"], &records);
    }
    differences.assert_none();
}

fn find_board<'a>(scores: &'a Value, like: &Value) -> Option<&'a Value> {
    let mut boards = items(scores, "boards").iter();
    let is_alike = |board: &Value, key| like.get(key).is_none_or(|old| board[key] == *old);
    boards.find(|board| {
        ["mode", "rules", "options"]
            .iter()
            .all(|&key| is_alike(board, key))
    })
}

/// A board's records, with paths from the home folder. Each replay has to give its score.
fn checked_records(home: &Home, board: &Value) -> Value {
    let mut records = items(board, "all_time").to_vec();
    for record in &mut records {
        let path = text(record, "replay");
        let verified = home
            .run_with_input(&["replay", path, "--verify"], "")
            .json();
        assert_eq!(verified["score"], record["figures"]["score"]);
        let inside = Path::new(path).strip_prefix(home.path("")).unwrap();
        record["replay"] = json!(inside.to_str().unwrap().replace('\\', "/"));
    }
    records.into()
}

/// Dates are left out, since they are in the time zone of the machine.
#[test]
fn every_game_stays_in_the_history_and_every_column_in_its_export() {
    let home = lived_in_home("v1.1");
    let (old, new) = (
        read_json("v1.1/commands/history.json"),
        home.run("history --json").json(),
    );
    let mut differences = Differences::default();
    differences.compare("the history", &old, &new);
    differences.assert_none();
    let columns = fs::read_to_string(recorded("v1.1/commands/history-columns.txt")).unwrap();
    let exported = home.run("history --csv").out;
    let heading = exported
        .trim_start_matches('\u{feff}')
        .lines()
        .next()
        .unwrap();
    for column in columns.trim().split(',') {
        assert!(heading.split(',').any(|it| it == column), "{column}");
    }
}

#[test]
fn a_zipped_pack_installs_and_passes_its_tests() {
    let home = Home::new();
    home.write("old.zip", fs::read(recorded("v1.1/cookbook.zip")).unwrap());
    for command in ["test old.zip", "install old.zip", "test cookbook"] {
        home.run(command).assert_succeeded();
    }
}

/// A seat in a network match, with no screen.
struct Seat(Child);

impl Seat {
    fn take(home: &Home, arguments: &str) -> Self {
        let mut command = home.command(PROGRAM);
        command.args(arguments.split(' '));
        command.args(["--headless", "--bot", "0", "--password", "sesame"]);
        command.stdout(Stdio::piped()).stderr(Stdio::null());
        Self(command.spawn().unwrap())
    }

    fn result(&mut self) -> Value {
        let mut lines = BufReader::new(self.0.stdout.take().unwrap()).lines();
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || sender.send(lines.next()));
        let line = receiver.recv_timeout(PATIENCE).unwrap();
        serde_json::from_str(&line.expect("no result").unwrap()).unwrap()
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn free_port() -> u16 {
    UdpSocket::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port()
}

#[test]
fn headless_seats_print_the_same_keys() {
    let home = home_with("v1/players");
    let away = Home::new();
    let port = free_port();
    let game = "--mode instant --rules classic --seed 7 --set wins=1 --players 2";
    let hosting = format!("host {game} --bind 127.0.0.1 --port {port} --name Ann");
    let mut host = Seat::take(&home, &hosting);
    let mut guest = Seat::take(&away, &format!("join 127.0.0.1:{port} --name Bob"));
    let result = guest.result();
    assert_eq!(result["checksum"], host.result()["checksum"]);
    assert_eq!(text(&result, "checksum").len(), 16);
    let expected = json!({ "winner": "Ann", "rounds": 1, "rejoins": 0 });
    let mut differences = Differences::default();
    differences.compare("the guest's result", &expected, &result);
    differences.assert_none();
}
