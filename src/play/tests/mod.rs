mod api;
mod classic;
mod main_modes;
mod modern;
mod more_modes;
mod more_rules;
mod properties;
mod reload;

use super::testing::*;
use super::*;
use crate::engine::{Action, Event, FRAME, Spin, Stroke};
use crate::script::{Catalog, Gauge, Kind, Outcome};

/// Four rows that an upright I in the first column clears.
const QUAD_READY: [&str; 4] = [".GGGGGGGGG"; 4];
const UPRIGHT_LEFT: &str = "cw slide-left drop";

/// The first pieces that a rule set deals.
fn dealt(rules: &str, seed: u64, count: usize) -> Vec<u8> {
    let game = plan_of("marathon", rules).with_seed(seed).start().unwrap();
    while game.engine().queue.len() < count {
        game.runtime.top_up();
        let length = game.engine().queue.len();
        game.runtime.fill_queue(length + 1).unwrap();
    }
    game.engine().queue.iter().copied().take(count).collect()
}

fn at_level(rules: &str, level: u32, pieces: &str, board: &[&str]) -> Game {
    let mut game = laid_out(
        plan_of("marathon", rules)
            .with_option("level", level)
            .unwrap(),
        pieces,
        board,
    );
    game.await_piece();
    game
}

fn frames_a_row(game: &Game) -> f64 {
    game.engine().rules.gravity as f64 / FRAME as f64
}

/// The frame and the row of all garbage that has risen since the reader last looked.
fn risen(events: &mut EventReader, game: &Game) -> Vec<(u32, String)> {
    let mut rows = Vec::new();
    for timed in events.read(game) {
        if let Event::Rose { row } = timed.event {
            rows.push((timed.frame, row));
        }
    }
    rows
}
