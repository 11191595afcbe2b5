//! The three loose replays and the small home folder.

use serde_json::{Value, json};

use super::files::home_with;
use crate::home::{Home, in_project};

fn summary(result: &Value) -> Value {
    json!([
        result["frames"],
        result["lines"],
        result["score"],
        result["outcome"],
        result["checksum"]
    ])
}

#[test]
fn replays_of_version_1_give_the_same_results() {
    for (file, expected) in [
        (
            "marathon.replay",
            json!([3000, 12, 36699, "playing", "e79a39dae1cf328a"]),
        ),
        (
            "battle.replay",
            json!([3306, 0, 36, "lost", "3aa26e78cb721504"]),
        ),
        (
            "cascade.replay",
            json!([2500, 23, 7288, "playing", "961ffe659b68b8af"]),
        ),
        (
            "home/saved/20261225T051147.355632Z.replay",
            json!([78, 0, 76, "playing", "93d8fe14811c6409"]),
        ),
        (
            "home/records/1798175503139131.replay",
            json!([93, 0, 144, "lost", "ff3587ac6eb6ec1a"]),
        ),
    ] {
        let path = in_project(&format!("tests/compatibility/v1/{file}"));
        assert_eq!(
            summary(
                &Home::new()
                    .run_with_input(&["replay", &path, "--verify"], "")
                    .json()
            ),
            expected,
            "{file}"
        );
    }
}

#[test]
fn scripts_settings_and_records_of_version_1_open_whole() {
    let home = home_with("v1/home");
    let checked = home.run("check config.toml modes themes");
    assert_eq!(
        (checked.code, checked.out.lines().count()),
        (0, 3),
        "{}",
        checked.err
    );
    let inputs = json!([[5, "slide-left"], [9, "drop"], [20, "special-1"]]);
    let played =
        home.sim(&json!({"mode": "flood", "seed": 4, "options": {"tides": 3}, "inputs": inputs}));
    assert_eq!(
        summary(&played),
        json!([1201, 0, 38, "won", "9c204c4fcec771dc"])
    );
    let best = &home.run("scores --json").json()["boards"][0]["all_time"][0];
    let figures = json!({"level": 3, "lines": 0, "score": 144, "time": 93, "time_ms": 1550});
    assert_eq!(
        (&best["initials"], &best["date"], &best["figures"]),
        (&json!("VON"), &json!("2026-12-25"), &figures)
    );
}

#[cfg(unix)]
#[test]
fn a_saved_game_of_version_1_goes_on_with_its_theme_and_keys() {
    let home = home_with("v1/home");
    let mut pty = crate::pty::Pty::start(&home, "");
    pty.see("PRESS ENTER")
        .send("\rk")
        .see("Shift left Left F5")
        .send(crate::pty::ESC);
    pty.send("m")
        .see("Level 3")
        .see("Best: VON")
        .send(crate::pty::ESC)
        .send("u")
        .see("Paused")
        .see("Cargo 76");
}
