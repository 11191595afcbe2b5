use super::*;
use crate::engine::Random;

fn random_key(random: &mut Random) -> Input {
    // Few drops, so that pieces have time to be kicked about on the ground.
    let action = Action::NAMED[random.index(Action::NAMED.len())].1;
    let action = if action == Action::Drop && random.index(4) > 0 {
        Action::Down
    } else {
        action
    };
    Input::Key(
        action,
        [
            Stroke::Press,
            Stroke::Press,
            Stroke::Repeat,
            Stroke::Release,
        ][random.index(4)],
    )
}

fn assert_sound(game: &mut Game) {
    assert_eq!(
        game.fault(),
        None,
        "{} under {}",
        game.setup.mode,
        game.setup.rules
    );
    let engine = &*game.engine();
    assert!(
        engine
            .falling()
            .is_none_or(|(def, piece)| def.fits(&engine.grid(), piece.pose))
    );
}

fn play_at_random(
    plan: &Plan,
    frames: u32,
    mut watch: impl FnMut(&mut Game, &crate::engine::Board),
) -> Game {
    let (mut game, mut random) = (plan.start().unwrap(), Random::new(plan.setup.seed, 9));
    while game.is_running() && game.frame() < frames {
        let before = game.engine().board.clone();
        match random.index(200) {
            0 => game.apply(Input::Ruling(SeatRuling::Garbage(
                random.between(0, 3) as u32
            ))),
            1..130 => game.apply(random_key(&mut random)),
            _ => game.step(),
        }
        assert_sound(&mut game);
        watch(&mut game, &before);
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
            let game = play_at_random(&plan, 1500, |_, _| {});
            let again = replayed(&game);
            assert_eq!(again.checksum(), game.checksum(), "{mode} under {rules}");
        }
    }
}

#[test]
fn a_modern_piece_locks_only_on_free_cells_and_on_the_ground() {
    let mut locks = 0;
    for seed in 0..150 {
        let plan = plan_of("marathon", "modern")
            .with_option("level", seed % 20 + 1)
            .unwrap()
            .with_seed(seed);
        let mut events = EventReader::default();
        play_at_random(&plan, 3000, |game, before| {
            for event in events.read(game).into_iter().map(|timed| timed.event) {
                let Event::Locked(lock) = event else { continue };
                assert!(
                    lock.cells
                        .iter()
                        .all(|&(x, y)| !before.grid().blocked(x, y))
                );
                assert!(
                    lock.cells
                        .iter()
                        .any(|&(x, y)| before.grid().blocked(x, y - 1))
                );
                locks += 1;
            }
        });
    }
    assert!(locks > 1500);
}

#[test]
fn any_board_size_and_any_piece_is_safe() {
    let shapes = [
        "false",
        "{ a = { 'X' }, b = { 'X......X', '', '', '', '', '', '', 'X......X' }, c = { turns = { { 'XX' }, { 'X', 'X' } } } }",
    ];
    for (seed, (width, height, buffer)) in
        (0..).zip([(4, 4, 0), (32, 64, 32), (4, 64, 1), (32, 4, 20), (9, 9, 0)])
    {
        for (pieces, rotation) in shapes
            .into_iter()
            .flat_map(|pieces| ["srs", "ars", "push-back"].map(|rotation| (pieces, rotation)))
        {
            let rules = format!(
                "width = {width}, height = {height}, buffer = {buffer}, pieces = {pieces}, rotation = '{rotation}'"
            );
            let plan = scripted_plan(&format!("return {{ name = 'x', rules = {{ {rules} }} }}"))
                .unwrap()
                .with_seed(seed);
            let game = play_at_random(&plan, 1500, |_, _| {});
            assert_eq!((game.board().len(), game.board()[0].len()), (height, width));
        }
    }
}

#[test]
fn quiet_steps_change_nothing_that_can_be_seen() {
    for rules in Catalog::built_in().ids(Kind::Rules) {
        let mut game = game_of("survival", rules, "", &[]);
        let seen = |game: &Game| {
            (
                game.board(),
                game.engine().falling().map(|piece| piece.1.pose),
                game.view().readouts().to_vec(),
            )
        };
        while game.is_running() && game.frame() < 6000 {
            let (before, quiet) = (seen(&game), game.view().quiet_steps());
            game.steps_on(quiet);
            assert_eq!(seen(&game), before, "{rules}");
            game.step();
        }
    }
}
