//! What has to hold in any game, tried with seeded random keys and garbage.

use super::*;
use crate::engine::{Board, Lock, Random};

fn random_key(random: &mut Random) -> Input {
    let (_, mut action) = Action::NAMED[random.index(Action::NAMED.len())];
    // Few drops, so that pieces have time to be kicked about on the ground.
    if action == Action::Drop && random.index(4) > 0 {
        action = Action::Down;
    }
    let stroke = match random.index(4) {
        0 | 1 => Stroke::Press,
        2 => Stroke::Repeat,
        _ => Stroke::Release,
    };
    Input::Key(action, stroke)
}

fn play_at_random(plan: &Plan, frames: u32) -> Game {
    play_and_watch(plan, frames, |_, _| {})
}

/// After each input and step, `watch` gets the game and the board as it was before.
fn play_and_watch(plan: &Plan, frames: u32, mut watch: impl FnMut(&Game, &Board)) -> Game {
    let setup = &plan.setup;
    let mut game = plan.start().unwrap();
    let mut random = Random::new(setup.seed, 9);
    while game.is_running() && game.frame() < frames {
        let before = game.engine().board.clone();
        match random.index(200) {
            0 => send_garbage(&mut game, random.between(0, 3) as u32),
            1..130 => game.apply(random_key(&mut random)),
            _ => game.step(),
        }
        assert_eq!(game.fault(), None, "{} under {}", setup.mode, setup.rules);
        assert_piece_fits(&game);
        watch(&game, &before);
    }
    game
}

#[test]
fn every_mode_under_every_rule_set_plays_the_same_twice_without_a_fault() {
    let catalog = Catalog::built_in();
    for (mode, seed) in catalog.ids(Kind::Mode).into_iter().zip(0..) {
        for rules in catalog.ids(Kind::Rules) {
            let plan = match Plan::new(&catalog, mode, rules) {
                Err(error) if error.to_string().contains("does not go with") => continue,
                plan => plan.unwrap().with_seed(seed),
            };
            let game = play_at_random(&plan, 1500);
            let again = replayed(&game);
            assert_eq!(again.checksum(), game.checksum(), "{mode} under {rules}");
        }
    }
}

fn assert_was_free_and_grounded(lock: &Lock, board: &Board) {
    let grid = board.grid();
    assert!(lock.cells.iter().all(|&(x, y)| !grid.blocked(x, y)));
    assert!(lock.cells.iter().any(|&(x, y)| grid.blocked(x, y - 1)));
}

#[test]
fn a_modern_piece_locks_only_on_free_cells_and_on_the_ground() {
    let mut locks = 0;
    for seed in 0..150 {
        let plan = plan_of("marathon", "modern").with_seed(seed);
        let plan = plan.with_option("level", seed % 20 + 1).unwrap();
        let mut events = EventReader::default();
        play_and_watch(&plan, 3000, |game, before| {
            for timed in events.read(game) {
                if let Event::Locked(lock) = timed.event {
                    assert_was_free_and_grounded(&lock, before);
                    locks += 1;
                }
            }
        });
    }
    assert!(locks > 1500, "too few to tell: {locks}");
}

#[test]
fn any_board_size_and_any_piece_is_safe() {
    const USUAL_PIECES: &str = "false";
    const ODD_PIECES: &str = "{
        a = { 'X' },
        b = { 'X......X', '', '', '', '', '', '', 'X......X' },
        c = { turns = { { 'XX' }, { 'X', 'X' } } },
    }";
    let sizes = [(4, 4, 0), (32, 64, 32), (4, 64, 1), (32, 4, 20), (9, 9, 0)];
    for ((width, height, buffer), seed) in sizes.into_iter().zip(0..) {
        for pieces in [USUAL_PIECES, ODD_PIECES] {
            for rotation in ["srs", "ars", "push-back"] {
                let text = format!(
                    "return {{ name = 'x', rules = {{
                       width = {width}, height = {height}, buffer = {buffer},
                       pieces = {pieces}, rotation = '{rotation}',
                     }} }}"
                );
                let plan = scripted_plan(&text).unwrap().with_seed(seed);
                let board = play_at_random(&plan, 1500).board();
                assert_eq!(board.len(), height);
                assert_eq!(board[0].len(), width);
            }
        }
    }
}

#[test]
fn quiet_steps_change_nothing_that_can_be_seen() {
    for rules in Catalog::built_in().ids(Kind::Rules) {
        let mut game = game_of("survival", rules, "", &[]);
        while game.is_running() && game.frame() < 6000 {
            let board = game.board();
            let piece = game.piece();
            let readouts = game.view().readouts().to_vec();
            let quiet = game.view().quiet_steps();
            game.steps_on(quiet);
            assert_eq!(game.board(), board, "{rules}");
            assert_eq!(game.piece(), piece, "{rules}");
            assert_eq!(game.view().readouts(), readouts, "{rules}");
            game.steps_on(1);
        }
    }
}
