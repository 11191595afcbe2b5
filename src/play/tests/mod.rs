//! Whole games, played with keys and steps: the built-in rule sets and modes, what scripts can do
//! and get wrong, reloads, and what has to hold whatever is pressed.
//!
//! This file has what those tests share beyond `testing`.

mod api;
mod battles;
mod classic;
mod clock;
mod course;
mod main_modes;
mod mistakes;
mod modern;
mod more_modes;
mod more_rules;
mod plans;
mod properties;
mod reload;
mod stored;
mod views;
mod wider;

use super::testing::*;
use super::*;
use crate::engine::{Action, Event, FRAME, Spin, Stroke, TimedEvent};
use crate::script::{Catalog, Gauge, Kind, Outcome};

/// Four rows that an upright I in the first column clears.
const QUAD_READY: [&str; 4] = [".GGGGGGGGG"; 4];
const UPRIGHT_LEFT: &str = "cw slide-left drop";
/// A T that is spun into this clears two rows.
const T_SLOT: [&str; 3] = ["GGGG......", "GGG...GGGG", "GGGG.GGGGG"];

/// The first pieces that a rule set deals.
fn dealt(rules: &str, seed: u64, count: usize) -> Vec<u8> {
    let game = plan_of("marathon", rules).with_seed(seed).start().unwrap();
    while game.engine().queue.len() < count {
        game.runtime.top_up();
        let length = game.engine().queue.len();
        game.runtime.fill_queue(length + 1).unwrap();
    }
    game.engine()
        .queue
        .iter()
        .map(|piece| piece.letter)
        .take(count)
        .collect()
}

/// A marathon whose first piece is falling.
fn at_level(rules: &str, level: u32, pieces: &str, board: &[&str]) -> Game {
    let plan = plan_of("marathon", rules).with_option("level", level);
    let mut game = laid_out(plan.unwrap(), pieces, board);
    game.await_piece();
    game
}

fn frames_a_row(game: &Game) -> f64 {
    game.engine().rules.gravity as f64 / FRAME as f64
}

fn send_garbage(game: &mut Game, rows: u32) {
    game.apply(Input::Ruling(SeatRuling::Garbage(rows)));
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    let is_near = (actual - expected).abs() < tolerance;
    assert!(is_near, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
fn assert_piece_fits(game: &Game) {
    let engine = game.engine();
    if let Some((definition, piece)) = engine.falling() {
        assert!(definition.fits(&engine.grid(), piece.pose));
    }
}

struct RisenRow {
    frame: u32,
    cells: String,
}

/// All the garbage that has risen since the reader last looked.
fn risen(events: &mut EventReader, game: &Game) -> Vec<RisenRow> {
    let mut rows = Vec::new();
    for TimedEvent { frame, event } in events.read(game) {
        if let Event::Rose { row: cells } = event {
            rows.push(RisenRow { frame, cells });
        }
    }
    rows
}
