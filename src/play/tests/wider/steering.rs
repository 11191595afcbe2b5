//! Scripts that move the piece, hear of its moves, and decide how it turns, spins and appears.

use super::*;

#[test]
fn without_a_lock_delay_only_a_drop_locks() {
    let mut game = game_with("rules = { gravity = 0, lock_delay = math.huge }", "T", &[]);
    for _ in 0..1000 {
        game.step();
    }
    assert_eq!(game.pieces(), 0);
    game.keys("drop");
    assert_eq!(game.pieces(), 1);
}
use crate::engine::Pose;

#[test]
fn a_piece_is_tested_moved_replaced_and_brought_in() {
    assert_runs(
        "assert(game:fits(piece, 0, -19) and not game:fits(piece, 0, -20) and game:fits())
         assert(not game:set_piece({ x = 1 }) and game.piece.x == 5)
         assert(game:set_piece({ x = 1, facing = 1 }) and game.piece.x == 1)
         assert(game:set_piece({ letter = 'O', facing = 0 }) and game.piece.letter == 'O')
         assert(game:set_piece(nil) and game.piece == nil and not game:fits())
         assert(game:set_piece({ letter = 'I', y = 3 }) and game.piece.y == 3)",
    );
}

#[test]
fn keys_and_locks_follow_in_order_once_the_hook_has_returned() {
    let game =
        on_spawn("game:press('cw') game:press('slide-left') game:lock() print(game.piece.x)");
    assert_eq!(game.printed(), ["5"]);
    assert_eq!(game.stack()[..2], ["TT........", "T........."]);
    assert_eq!((game.pieces(), game.tape().len()), (1, 0));
}

#[test]
fn on_input_can_swap_keys() {
    let mirror = "on_input = function(game, key, stroke)
      if key == 'left' then game:press('right', stroke) return false end
    end";
    let mut game = game_with(mirror, "T", &[]);
    game.keys("left");
    assert_eq!(game.pose().x, 5);
}

#[test]
fn every_move_is_heard_with_its_kick() {
    let hook = "on_move = function(_, piece, key, kick) print(key, piece.x, kick) end";
    let mut game = game_with(hook, "TO", &[]);
    game.keys("cw slide-left left ccw down hold");
    game.steps_on(60);
    game.keys("drop");
    let heard = [
        "cw  5  {0, 0}",
        "slide-left  1  nil",
        "ccw  2  {1, 0}",
        "down  2  nil",
        "hold  5  nil",
        "fall  5  nil",
        "drop  5  nil",
    ];
    assert_eq!(game.printed(), heard);
}

#[test]
fn kicks_are_asked_for_when_a_turn_collides() {
    let rules = "rules = { kicks = function(_, piece, from, to)
      print(piece.letter, from, to)
      return { { -1, 0 }, { 3, 2 } }
    end }";
    let mut game = game_with(rules, "T", &[]);
    game.keys("cw slide-left flip");
    assert_eq!(game.printed(), ["T  1  3"]);
    assert_eq!(
        game.pose(),
        Pose {
            x: 3,
            y: 21,
            facing: 3
        }
    );
}

#[test]
fn kicks_under_a_letter_leave_the_other_pieces_theirs() {
    for (piece, facing) in [("T", 1), ("J", 0)] {
        let mut game = game_with("rules = { kicks = { T = {} } }", piece, &[]);
        game.keys("cw slide-left ccw");
        assert_eq!(game.pose().facing, facing, "{piece}");
    }
}

#[test]
fn a_spin_goes_by_the_rule_or_the_function() {
    let spin = |rules: &str, keys| {
        let slot = ["GGGG..GGGG", "GGG..GGGGG"];
        game_with(&format!("rules = {{ {rules} }}"), "S", &slot)
            .place(keys)
            .spin
    };
    let twist = "left cw sink cw drop";
    assert_eq!(spin("spin = 'immobile'", twist), Spin::None);
    assert_eq!(spin("spin = 'immobile', spins = true", twist), Spin::Full);
    assert_eq!(
        spin("spin = 'immobile', spins = true", "left cw sink drop"),
        Spin::None
    );
    let by_kick = "spin = function(_, _, kick) return kick[1] and 'mini' end";
    assert_eq!(spin(by_kick, twist), Spin::Mini);
    assert_eq!(spin(by_kick, "cw drop"), Spin::None);
}

#[test]
fn a_piece_appears_where_the_data_or_the_function_says() {
    let pose = |spawn: &str| {
        let mut game = game_with(
            &format!("rules = {{ spawn_drop = false, spawn = {spawn} }}"),
            "T",
            &[],
        );
        game.await_piece();
        game.pose()
    };
    assert_eq!(
        pose("{ x = 3, y = 9, facing = 2 }"),
        Pose {
            x: 2,
            y: 8,
            facing: 2
        }
    );
    assert_eq!(
        pose("{ x = 99, y = 99 }"),
        Pose {
            x: 8,
            y: 39,
            facing: 0
        }
    );
    assert_eq!(
        pose("function(_, piece) return { x = #piece.blocks } end").x,
        3
    );
}

#[test]
fn holds_are_counted_or_asked_about() {
    let after_three = |holds: &str| {
        let mut game = game_with(&format!("rules = {{ holds = {holds} }}"), "TO", &[]);
        game.keys("hold hold hold");
        game.engine().holds_used
    };
    let only_t = "function(_, piece) return piece.letter == 'T' end";
    assert_eq!(
        ["0", "2", "math.huge", only_t].map(after_three),
        [0, 2, 3, 1]
    );
}

#[test]
fn a_mode_can_do_without_pieces() {
    let mut game = game_with(
        "rules = { spawns = false }, on_input = function(_, key) print(key) end",
        "",
        &[],
    );
    game.keys("left drop");
    game.steps_on(100);
    assert_eq!(
        (game.piece(), game.printed().len(), game.is_running()),
        (None, 2, true)
    );
}

#[test]
fn a_mode_hears_the_keys_that_it_has_named_and_no_further_ones() {
    let hooks =
        "on_action = function(_, name) print(name) end, on_input = function(_, key) print(key) end";
    let mut game = game_with(&format!("actions = {{ 'a', 'b', 'c' }}, {hooks}"), "", &[]);
    game.keys("special-3 special-4");
    assert_eq!(game.printed(), ["special-3", "c"]);
}
