//! The bot's speed and strength. Games go through `moonstack sim`, on seeds that tuning never uses.
//!
//!     cargo bench --bench bot [-- WORD]    only the lines with WORD in their name

use std::error::Error;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use moonstack::internals::{self, Effort, Model};
use moonstack::{Bot, Catalog, Plan};
use serde_json::{Value, json};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn sim(scenario: &Value, games: u64) -> Outcome<Vec<Value>> {
    let (home, mut command) = (
        tempfile::tempdir()?,
        Command::new(env!("CARGO_BIN_EXE_moonstack")),
    );
    let mut child = command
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
    Ok(output
        .lines()
        .map(serde_json::from_str)
        .collect::<Result<_, _>>()?)
}

fn classic(mode: &str, options: &Value, difficulty: u32) -> Value {
    json!({ "mode": mode, "rules": "classic", "options": options, "bot": { "difficulty": difficulty }, "frames": 90_000 })
}

fn wins(mode: &str) -> Outcome<String> {
    let results = sim(
        &classic(mode, &json!({ "level": 15, "height": 12 }), 22),
        100,
    )?;
    Ok(format!(
        "{} wins in 100",
        results
            .iter()
            .filter(|result| result["outcome"] == "won")
            .count()
    ))
}

fn median_lines(mode: &str, games: u64) -> Outcome<String> {
    let mut lines: Vec<_> = sim(&classic(mode, &json!({}), 29), games)?
        .iter()
        .filter_map(|result| result["lines"].as_u64())
        .collect();
    lines.sort_unstable();
    Ok(format!(
        "median {} lines in {games} games",
        lines[lines.len() / 2]
    ))
}

/// Over the first 1,000 pieces of each game.
fn attack(scenario: &Value, games: u64) -> Outcome<String> {
    let results = sim(scenario, games)?;
    let locks: Vec<&Value> = results
        .iter()
        .filter_map(|result| result["locks"].as_array())
        .flat_map(|locks| locks.iter().take(1000))
        .collect();
    let rows: u64 = locks
        .iter()
        .filter_map(|lock| lock["attack"].as_u64())
        .sum();
    Ok(format!(
        "{:.3} rows a piece over {} pieces",
        rows as f64 / locks.len() as f64,
        locks.len()
    ))
}

/// Lists the places of one piece, and judges every place of the next after each, in positions from a real game.
fn two_pieces() -> Outcome<String> {
    let (mut game, mut bot) = (
        Plan::new(&Catalog::built_in(), "constant-level", "classic")?.start()?,
        Bot::new(22),
    );
    let (model, mut positions) = (Model::unhurried(&game), Vec::new());
    while positions.len() < 300 && game.is_running() {
        let position = internals::position(&game).seeing(2);
        if game.piece().is_some() && positions.last() != Some(&position) {
            positions.push(position);
        }
        bot.act(&mut game);
        game.step();
    }
    let start = Instant::now();
    for position in positions.iter().cycle().take(20 * positions.len()) {
        std::hint::black_box(position.best(
            &model,
            &position.placements(&model),
            Effort::Width(usize::MAX),
            &|| false,
        ));
    }
    Ok(format!(
        "{:.3} ms",
        start.elapsed().as_secs_f64() * 1e3 / (20 * positions.len()) as f64
    ))
}

fn main() -> Outcome<()> {
    let modern = json!({ "mode": "constant-level", "bot": { "difficulty": 29, "think_ms": 50 }, "frames": 17_000 });
    let figures: [(&str, &dyn Fn() -> Outcome<String>); 7] = [
        ("two pieces", &two_pieces),
        ("garbage heap", &|| wins("garbage-heap")),
        ("forty lines", &|| wins("forty-lines")),
        ("marathon", &|| median_lines("marathon", 11)),
        ("no rotation", &|| median_lines("no-rotation", 51)),
        ("classic attack", &|| {
            attack(&classic("constant-level", &json!({ "level": 5 }), 22), 5)
        }),
        ("modern attack", &|| attack(&modern, 2)),
    ];
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    for (name, measure) in figures
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| name.contains(word)))
    {
        println!("{name}: {}", measure()?);
    }
    Ok(())
}
