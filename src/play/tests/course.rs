//! The course of a game at its edges: keys that come early or late, and the last frame.

use super::*;
use crate::play::referee::Sent;

/// The attacks that a placement leaves for a referee.
fn attacks_after(mode: &str, keys: &str) -> Vec<u32> {
    let mut game = game_of(mode, "modern", "I", &[".GGGGGGGGG"; 5]);
    game.place(keys);
    let rows = |sent: &Sent| match sent {
        Sent::Attack(attack) => attack.rows,
        Sent::Message(_) => panic!("{sent:?} is no attack"),
    };
    game.outbox.iter().map(rows).collect()
}

#[test]
fn only_a_clear_in_a_battle_attacks() {
    assert_eq!(attacks_after("versus", UPRIGHT_LEFT), [4]);
    assert!(attacks_after("versus", "drop").is_empty());
    assert!(attacks_after("marathon", UPRIGHT_LEFT).is_empty());
}

#[test]
fn a_key_during_the_entry_delay_can_be_kept_for_the_next_piece() {
    let text = "return { name = 'x', rules = { entry_delay = 10, early_keys = 'keep' } }";
    let mut game = laid_out(scripted_plan(text).unwrap(), "TT", &[]);
    game.place("drop");
    game.keys("cw");
    assert_eq!(game.piece(), None);
    game.await_piece();
    assert_eq!(game.pose().facing, 1);
}

#[test]
fn a_timer_that_ends_the_game_is_the_last_hook_of_its_frame() {
    let mut game = scripted(
        "return { name = 'x',
           on_start = function(game) game:set_timer('end', 2) end,
           on_timer = function(game) game:win() end,
           on_frame = function(game) print(game.frame) end }",
    );
    game.steps_on(5);
    assert_eq!(game.printed(), ["0", "1"]);
}

#[test]
fn a_game_that_has_ended_takes_no_more_keys() {
    let mut game = game_of("marathon", "modern", "", &[]);
    game.apply(Input::GiveUp);
    game.press(Action::Left);
    assert_eq!(game.tape().len(), 1);
}

#[test]
fn a_game_that_has_failed_takes_nothing_more() {
    let mut game = scripted("return { name = 'x', on_settle = error }");
    game.press(Action::Drop);
    send_garbage(&mut game, 1);
    assert!(game.fault().is_some());
    assert_eq!(game.tape().len(), 1);
}

#[test]
fn a_game_is_lost_after_a_whole_day() {
    const FRAMES_A_DAY: u32 = 5_184_000;
    let mut game = game_of("marathon", "modern", "", &[]);
    game.engine_mut().frame = FRAMES_A_DAY - 2;
    game.steps_on(1);
    assert!(game.is_running());
    game.steps_on(1);
    assert_eq!(game.outcome(), Outcome::Lost);
    assert_eq!(game.steps(), FRAMES_A_DAY);
}
