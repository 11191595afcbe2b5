//! What holds a game up: steps, questions and garbage that waits.

use super::*;
use crate::engine::Plain;

const ASKS: &str =
    "on_settle = function(game) game:ask('Which?', { 'One', { label = 'Two' } }) end,
  on_start = function(game) game:set_timer('tick', 5) end,
  on_timer = function() print('tick') end,
  on_answer = function(game, question, choice, label)
    game.saved.last = choice
    print(question, choice, label)
  end";

#[test]
fn the_next_piece_and_the_garbage_wait_for_the_board_to_rest() {
    let hooks = "on_resolve = function(game)
      print('step', game.frame, game.chain)
      if game:pop({ { 4 + game.chain, 1 } }) > 0 and game.chain < 2 then return 10 end
    end,
    on_settle = function(game) print('settled', game.frame, game.chain, game.stack_height) end";
    let mut game = game_with(hooks, "I", &[]);
    send_garbage(&mut game, 2);
    game.keys("drop left");
    assert_eq!((game.piece(), game.view().quiet_steps()), (None, 10));
    assert_eq!(game.await_piece(), 11);
    assert_eq!(
        game.printed(),
        ["step  0  0", "step  10  1", "settled  10  2  3"]
    );
}

#[test]
fn a_question_takes_no_other_keys_and_its_answer_is_on_the_tape() {
    let mut plan = plan_with(ASKS);
    plan.setup.saved = Some(Plain::of(&serde_json::json!({ "runs": 3 })));
    let mut played = plan.fill_seats().unwrap();
    let game = &mut played.games[0];
    game.keys("drop drop left");
    game.answer(2);
    game.reload(game.bundle().clone()).unwrap();
    assert_eq!(
        game.question(),
        Some(("Which?".into(), vec!["One".into(), "Two".into()]))
    );
    game.answer(1);
    game.answer(0);
    assert_eq!(
        (game.printed(), game.tape().len()),
        (vec!["Which?  2  Two".into()], 3)
    );
    game.reload(game.bundle().clone()).unwrap();
    assert_eq!(
        game.saved().unwrap().to_json(),
        serde_json::json!({ "runs": 3, "last": 2 })
    );
    assert_is_stored_whole(&played);
}

#[test]
fn a_step_takes_the_first_choice_even_if_that_asks_again() {
    let mut game = game_with(ASKS, "", &[]);
    game.keys("drop");
    game.steps_on(1);
    assert_eq!(game.printed(), ["Which?  1  One"]);

    let ask = "function(game) game:ask('Again?', { 'Yes' }) end";
    let mut game = game_with(&format!("on_start = {ask}, on_answer = {ask}"), "", &[]);
    game.run_to(50);
    assert_eq!((game.frame(), game.piece()), (50, None));
}

#[test]
fn in_a_battle_only_the_one_who_is_asked_stands_still_and_not_for_long() {
    let mut played = plan_with(&format!("extends = 'versus', {ASKS}"))
        .fill_seats()
        .unwrap();
    played.games[0].keys("drop");
    for _ in 0..600 {
        played.step();
    }
    assert_eq!(
        (played.games[0].frame(), played.games[0].piece()),
        (600, None)
    );
    assert_eq!(
        [0, 1].map(|seat| played.games[seat].printed().len()),
        [0, 1]
    );
    for _ in 0..6 {
        played.step();
    }
    assert_eq!(played.games[0].printed(), ["Which?  1  One", "tick"]);
    assert_is_stored_whole(&played);
}

#[test]
fn garbage_rises_when_its_own_delay_is_over_with_its_own_rows() {
    let start = "on_start = function(game)
      game:add_garbage(3, { delay = 30, rows = { 'a.aaaaaaaa', '.bbbbbbbbb' } })
      game:add_garbage(1, { rows = 'ccccccccc.' })
      print(game.incoming[1].delay, game.incoming[2].rows)
    end";
    let mut game = game_with(start, "II", &[]);
    game.keys("drop");
    assert_eq!(game.stack()[1..], ["ccccccccc."]);
    game.steps_on(30);
    game.keys("drop");
    assert_eq!(
        game.stack()[3..],
        ["a.aaaaaaaa", ".bbbbbbbbb", "a.aaaaaaaa"]
    );
    assert_eq!(game.printed(), ["30  1"]);
}

#[test]
fn garbage_that_pushes_blocks_off_the_board_tops_out_where_the_rules_say_so() {
    let outcome = |rules: &str| {
        let fields = format!("rules = {{ {rules} }}, on_top_out = function(_, why) print(why) end");
        let mut game = game_with(&fields, "OO", &["G........."; 35]);
        send_garbage(&mut game, 12);
        game.keys("drop");
        (game.outcome(), game.printed())
    };
    assert_eq!(outcome(""), (Outcome::Lost, vec!["pushed-out".into()]));
    assert_eq!(outcome("push_out = false"), (Outcome::Playing, vec![]));
}
