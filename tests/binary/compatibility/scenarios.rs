//! New games with old keys. These pin the built-in scripts too, which a replay cannot.

use moonstack::{Action, Catalog, Game, Plan};
use serde_json::{Value, json};

use super::files::{home_with, items, parse_lines, read_lines, recorded, text};
use super::results::{Differences, digest};
use crate::home::Home;

const ACTIONS: [Action; 18] = [
    Action::Left,
    Action::Right,
    Action::Down,
    Action::Drop,
    Action::Cw,
    Action::Ccw,
    Action::Flip,
    Action::Hold,
    Action::SlideLeft,
    Action::SlideRight,
    Action::Special1,
    Action::Special2,
    Action::Special3,
    Action::Special4,
    Action::Special5,
    Action::Special6,
    Action::Special7,
    Action::Special8,
];

/// `console` and `arcade` were corrected after 1.0, and give its games with an option turned off.
fn as_released(catalog: &Catalog, file: &str, scenario: &Value) -> Value {
    let mut scenario = scenario.clone();
    if !file.starts_with("v1/") {
        return scenario;
    }
    let plan = Plan::new(
        catalog,
        text(&scenario, "mode"),
        scenario["rules"].as_str().unwrap_or("modern"),
    );
    if plan
        .and_then(|plan| plan.with_option("faithful", false))
        .is_ok()
    {
        scenario["options"]["faithful"] = false.into();
    }
    scenario
}

/// Runs all the scenarios of a file in one `sim`.
fn simulate(home: &Home, file: &str) {
    let cases = read_lines(file);
    let catalog = Catalog::built_in().with_folder(home.path(""));
    let mut input = String::new();
    for case in &cases {
        input += &format!("{}\n", as_released(&catalog, file, &case["scenario"]));
    }
    home.write("scenarios.jsonl", input);
    let finished = home.run("sim scenarios.jsonl");
    let results = parse_lines(&finished.out);
    let mut differences = Differences::default();
    for (case, result) in cases.iter().zip(&results) {
        differences.compare(text(case, "name"), &case["result"], &digest(result));
    }
    if let Some(stopped_at) = cases.get(results.len()) {
        differences.add(text(stopped_at, "name"), finished.err.trim());
    }
    differences.assert_none();
}

/// `sim` would give a battle's other seats to the bot, so these go through the library.
fn play_lone_seats(catalog: &Catalog, file: &str) {
    let mut differences = Differences::default();
    for case in read_lines(file) {
        let game = play(catalog, &as_released(catalog, file, &case["scenario"]));
        let result = json!({ "checksum": game.checksum().to_string() });
        differences.compare(text(&case, "name"), &case["result"], &result);
    }
    differences.assert_none();
}

fn play(catalog: &Catalog, scenario: &Value) -> Game {
    let mut game = plan(catalog, scenario).start().unwrap();
    let mut inputs = items(scenario, "inputs").iter().peekable();
    for frame in 0..scenario["frames"].as_u64().unwrap() {
        while let Some(input) = inputs.next_if(|input| input[0] == frame) {
            let action = ACTIONS.iter().find(|action| input[1] == action.name());
            game.press(*action.unwrap());
        }
        game.step();
    }
    assert_eq!(game.fault(), None);
    game
}

fn plan(catalog: &Catalog, scenario: &Value) -> Plan {
    let mode = text(scenario, "mode");
    let mut plan = Plan::new(catalog, mode, text(scenario, "rules")).unwrap();
    for (id, value) in scenario["options"].as_object().into_iter().flatten() {
        plan = plan.with_option(id, value).unwrap();
    }
    plan.with_seed(scenario["seed"].as_u64().unwrap())
}

#[test]
fn built_in_modes_and_rule_sets_give_the_same_games() {
    simulate(&Home::new(), "v1/scenarios/built-in.jsonl");
}

#[test]
fn one_seat_of_a_built_in_battle_gives_the_same_game() {
    play_lone_seats(&Catalog::built_in(), "v1/scenarios/lone-seats.jsonl");
}

#[test]
fn players_scripts_give_the_same_games() {
    simulate(&home_with("v1/players"), "v1/scenarios/players.jsonl");
}

#[test]
fn one_seat_of_an_extended_battle_gives_the_same_game() {
    let catalog = Catalog::built_in().with_folder(recorded("v1/players"));
    play_lone_seats(&catalog, "v1/scenarios/players-lone-seats.jsonl");
}

#[test]
fn scripts_in_the_place_of_built_in_ones_give_the_same_games() {
    let home = home_with("v1/overrides");
    simulate(&home, "v1/scenarios/overrides.jsonl");
    let checked = home.run("check themes");
    assert_eq!(checked.code, 0, "{}", checked.err);
}

#[test]
fn what_play_seldom_comes_to_gives_the_same_games() {
    simulate(&home_with("v1/players"), "v1/scenarios/corners.jsonl");
}

#[test]
fn the_built_in_scripts_of_1_1_give_the_same_games() {
    simulate(&Home::new(), "v1.1/scenarios/built-in.jsonl");
    play_lone_seats(&Catalog::built_in(), "v1.1/scenarios/lone-seats.jsonl");
}

#[test]
fn scripts_and_packs_written_for_1_1_give_the_same_games() {
    simulate(&home_with("v1.1/players"), "v1.1/scenarios/players.jsonl");
    let catalog = Catalog::built_in().with_folder(recorded("v1.1/players"));
    play_lone_seats(&catalog, "v1.1/scenarios/players-lone-seats.jsonl");
}
