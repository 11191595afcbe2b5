//! The bot's speed and strength. Games go through `moonstack sim`, on seeds that tuning never uses.
//!
//!     cargo bench --bench bot [-- WORD]    only the lines with WORD in their name

use std::error::Error;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use moonstack::internals::{self, Effort, LEVELS, Model, Position};
use moonstack::{Bot, Catalog, Game, Plan};
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Twenty-five minutes.
const LONGEST_GAME: u32 = 90_000;
/// Attack is measured over the first so many pieces of each game.
const PIECES_COUNTED: usize = 1000;
const POSITIONS_TIMED: usize = 300;
const SEARCHES_A_POSITION: usize = 20;
const GAMES_TO_A_GOAL: u64 = 20;
const GAMES_A_LEVEL: u64 = 100;
const FRAMES_A_MINUTE: f64 = 3600.0;

struct Figure {
    name: &'static str,
    measure: fn() -> Result<String>,
}

const FIGURES: [Figure; 10] = [
    Figure {
        name: "two pieces",
        measure: two_pieces,
    },
    Figure {
        name: "garbage heap",
        measure: || wins("garbage-heap", 100),
    },
    Figure {
        name: "forty lines",
        measure: || wins("forty-lines", 100),
    },
    Figure {
        name: "marathon",
        measure: || median_lines("marathon", 11),
    },
    Figure {
        name: "no rotation",
        measure: || median_lines("no-rotation", 51),
    },
    Figure {
        name: "classic attack",
        measure: classic_attack,
    },
    Figure {
        name: "modern attack",
        measure: modern_attack,
    },
    Figure {
        name: "dig",
        measure: || pieces_to_win("dig", &json!({ "rows": 100 })),
    },
    Figure {
        name: "sprint",
        measure: || pieces_to_win("sprint", &json!({ "lines": 40 })),
    },
    Figure {
        name: "levels",
        measure: levels,
    },
];

/// The results of a scenario, on the seeds from 1 up.
fn sim(scenario: &Value, games: u64) -> Result<Vec<Value>> {
    let home = tempfile::tempdir()?;
    let mut child = Command::new(env!("CARGO_BIN_EXE_moonstack"))
        .args(["sim", "-"])
        .env("MOONSTACK_HOME", home.path())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut input = child.stdin.take().ok_or("no standard input")?;
    for seed in 1..=games {
        let mut scenario = scenario.clone();
        scenario["seed"] = seed.into();
        writeln!(input, "{scenario}")?;
    }
    drop(input);
    let output = String::from_utf8(child.wait_with_output()?.stdout)?;
    output
        .lines()
        .map(|line| Ok(serde_json::from_str(line)?))
        .collect()
}

fn classic(mode: &str, options: &Value, difficulty: u32) -> Value {
    json!({
        "mode": mode,
        "rules": "classic",
        "options": options,
        "bot": { "difficulty": difficulty },
        "frames": LONGEST_GAME,
    })
}

fn wins(mode: &str, games: u64) -> Result<String> {
    let options = json!({ "level": 15, "height": 12 });
    Ok(wins_among(&sim(&classic(mode, &options, 22), games)?))
}

fn wins_among(results: &[Value]) -> String {
    let won = results.iter().filter(|result| result["outcome"] == "won");
    format!("{} wins in {}", won.count(), results.len())
}

fn median_lines(mode: &str, games: u64) -> Result<String> {
    let results = sim(&classic(mode, &json!({}), 29), games)?;
    let mut lines = Vec::from_iter(results.iter().filter_map(|result| result["lines"].as_u64()));
    lines.sort_unstable();
    let median = lines.get(lines.len() / 2).ok_or("no results")?;
    Ok(format!("median {median} lines in {games} games"))
}

fn classic_attack() -> Result<String> {
    attack(&classic("constant-level", &json!({ "level": 5 }), 22), 5)
}

fn modern_attack() -> Result<String> {
    let scenario = json!({
        "mode": "constant-level",
        "bot": { "difficulty": 29, "think_ms": 50 },
        "frames": 17_000,
    });
    attack(&scenario, 2)
}

fn attack(scenario: &Value, games: u64) -> Result<String> {
    let mut pieces = 0;
    let mut rows = 0;
    for result in sim(scenario, games)? {
        let locks = result["locks"].as_array().ok_or("a result has no locks")?;
        for lock in locks.iter().take(PIECES_COUNTED) {
            pieces += 1;
            rows += lock["attack"].as_u64().unwrap_or(0);
        }
    }
    let rows_a_piece = rows as f64 / f64::from(pieces);
    Ok(format!(
        "{rows_a_piece:.3} rows a piece over {pieces} pieces"
    ))
}

fn locks_of(results: &[Value]) -> impl Iterator<Item = &Value> {
    let lists = results.iter().filter_map(|it| it["locks"].as_array());
    lists.flatten()
}

fn pieces_to_win(mode: &str, options: &Value) -> Result<String> {
    let scenario = json!({
        "mode": mode,
        "options": options,
        "bot": { "difficulty": 29, "think_ms": 50 },
        "frames": LONGEST_GAME,
    });
    let results = sim(&scenario, GAMES_TO_A_GOAL)?;
    let mean = locks_of(&results).count() as f64 / results.len() as f64;
    Ok(format!("{mean:.1} pieces, {}", wins_among(&results)))
}

/// Each plays single rounds against the one below it, and the lowest against itself. Gravity is
/// even, or the faster ones would soon be too hurried to attack.
fn levels() -> Result<String> {
    let mut table = String::new();
    for (level, rival) in LEVELS.iter().zip(LEVELS[..1].iter().chain(&LEVELS)) {
        let scenario = json!({
            "mode": "vs-ai",
            "options": { "difficulty": rival.name, "wins": 1, "even_gravity": true },
            "bot": { "difficulty": level.name },
            "frames": LONGEST_GAME,
        });
        let results = sim(&scenario, GAMES_A_LEVEL)?;
        let frames: f64 = results.iter().filter_map(|it| it["frames"].as_f64()).sum();
        let rows: f64 = locks_of(&results)
            .filter_map(|it| it["attack"].as_f64())
            .sum();
        let minutes = frames / FRAMES_A_MINUTE;
        table += &format!(
            "\n  {}: {:.2} pieces a second, {:.1} rows a minute, {} against {}",
            level.name,
            locks_of(&results).count() as f64 / minutes / 60.0,
            rows / minutes,
            wins_among(&results),
            rival.name
        );
    }
    Ok(table)
}

/// Those that the bot meets in a game, each with two pieces in view.
fn positions_in(mut game: Game) -> Vec<Position> {
    let mut bot = Bot::new(22);
    let mut positions = Vec::new();
    while positions.len() < POSITIONS_TIMED && game.is_running() {
        let position = internals::position(&game).seeing(2);
        if game.piece().is_some() && positions.last() != Some(&position) {
            positions.push(position);
        }
        bot.act(&mut game);
        game.step();
    }
    positions
}

/// Lists the places of one piece, and judges every place of the next after each.
fn two_pieces() -> Result<String> {
    let game = Plan::new(&Catalog::built_in(), "constant-level", "classic")?.start()?;
    let model = Model::unhurried(&game);
    let positions = positions_in(game);
    let searches = SEARCHES_A_POSITION * positions.len();
    let start = Instant::now();
    for position in positions.iter().cycle().take(searches) {
        let targets = position.targets(&model);
        let best = position.best(&model, &targets, Effort::Width(usize::MAX), &|| false);
        std::hint::black_box(best);
    }
    let milliseconds = start.elapsed().as_secs_f64() * 1e3 / searches as f64;
    Ok(format!("{milliseconds:.3} ms"))
}

fn main() -> Result<()> {
    let arguments = std::env::args().skip(1);
    let words: Vec<String> = arguments.filter(|word| !word.starts_with('-')).collect();
    for Figure { name, measure } in FIGURES {
        if words.is_empty() || words.iter().any(|word| name.contains(word)) {
            println!("{name}: {}", measure()?);
        }
    }
    Ok(())
}
