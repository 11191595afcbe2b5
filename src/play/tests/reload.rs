use super::*;
use crate::script::Owner;

fn reload(game: &mut Game, text: &str) -> crate::error::Result<()> {
    game.reload(scripted_plan(text)?.setup.bundle)
}

#[test]
fn a_reload_keeps_the_board_and_state_and_takes_the_new_rest() {
    let mut game = scripted(
        "return { name = 'x', state = { n = 0 }, on_settle = function(game)
           game.state.n = game.state.n + 1 game.state.me = game.state game.rules.previews = 2 end }",
    );
    game.keys("drop");
    let board = game.board();
    let text = "return { name = 'x', state = { n = 0, step = 10 }, rules = { hold = false },
        on_settle = function(game) game.state.me.n = game.state.n + game.state.step end }";
    reload(&mut game, text).unwrap();
    assert_eq!(
        (
            game.board(),
            game.engine().rules.hold,
            game.engine().rules.previews
        ),
        (board, false, 2)
    );
    game.keys("drop");
    assert!(
        game.runtime
            .state(Owner::Mode)
            .lines()
            .contains(&"n = 11".into())
            && game.was_reloaded()
    );
    assert_eq!(replayed(&game).checksum(), game.checksum());
}

#[test]
fn a_save_that_does_not_load_changes_nothing() {
    let mut game = scripted("return { name = 'x' }");
    game.keys("drop left");
    let (before, rules) = (game.checksum(), game.engine().rules.clone());
    assert!(
        reload(
            &mut game,
            "return { name = 'x', rules = { height = 5, width = 'wide' } }"
        )
        .is_err()
    );
    assert_eq!(
        (game.checksum(), &game.engine().rules, game.was_reloaded()),
        (before, &rules, false)
    );
}

#[test]
fn fixing_a_hook_goes_on_from_just_before_the_failure() {
    let mode = |body| {
        format!(
            "local function deep() {body} end\nreturn {{ name = 'x', on_settle = function() deep() end }}"
        )
    };
    let mut game = scripted(&mode("error('oops')"));
    game.steps_on(100);
    game.press(Action::Drop);
    let fault = game.fault().unwrap();
    assert_eq!(
        (fault.to_string().as_str(), fault.trace().len()),
        ("modes/x.lua:1: oops", 2)
    );
    reload(&mut game, &mode("")).unwrap();
    assert_eq!((game.frame(), game.pieces(), game.fault()), (100, 0, None));
    game.keys("drop");
    assert_eq!(game.pieces(), 1);
}

#[test]
fn the_board_and_pieces_can_change_under_a_running_game() {
    let mut game = scripted("return { name = 'x' }");
    game.keys("slide-left drop slide-right");
    reload(
        &mut game,
        "return { name = 'x', rules = { width = 5, pieces = { a = { 'X' } } } }",
    )
    .unwrap();
    game.await_piece();
    assert_eq!((game.letter(), game.board()[19].len()), ('a', 5));
    assert!(!game.stack().is_empty());
}

#[test]
fn a_knock_out_is_judged_once_the_referee_has_been_fixed() {
    let mode = |judge| {
        scripted_plan(&format!(
            "return {{ name = 'x', extends = 'versus', referee = {{ {judge} }} }}"
        ))
        .unwrap()
        .setup
    };
    let mut played = Match::filled(&mode("judge = error"), 2).unwrap();
    played.games[1].apply(Input::GiveUp);
    played.step();
    assert!(played.fault().is_some());
    played.reload(&mode("").bundle).unwrap();
    played.step();
    assert_eq!(played.outcome_for(0), Outcome::Won);
}

#[test]
fn an_attack_does_not_outlive_its_round() {
    let mut game = game_of("versus", "modern", "I", &QUAD_READY);
    game.place(UPRIGHT_LEFT);
    assert_eq!(game.attacks.len(), 1);
    [SeatRuling::RoundOver { won: false }, SeatRuling::NextRound]
        .into_iter()
        .for_each(|word| game.apply(Input::Ruling(word)));
    assert_eq!(
        (game.attacks.len(), game.lines(), game.outcome()),
        (0, 4, Outcome::Playing)
    );
}
