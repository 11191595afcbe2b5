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
    while game.view().engine.queue.len() < count {
        game.runtime.top_up();
        let length = game.view().engine.queue.len();
        game.runtime.fill_queue(length + 1).unwrap();
    }
    game.view()
        .engine
        .queue
        .iter()
        .copied()
        .take(count)
        .collect()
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
    game.view().engine.rules.gravity as f64 / FRAME as f64
}

fn risen(game: &mut Game) -> Vec<(u32, String)> {
    let row = |event| {
        if let Event::Rose { frame, row } = event {
            Some((frame, row))
        } else {
            None
        }
    };
    game.take_events().into_iter().filter_map(row).collect()
}
