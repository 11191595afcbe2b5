//! Held and typed keys against a real game, on a pretend clock.

use super::*;
use crate::play::FRAME_TIME;
use crate::play::testing::{TestGame, game_of};

struct TestPlayer {
    controls: Controls,
    game: Game,
    config: Config,
    now: Instant,
}

impl TestPlayer {
    fn new(rules: &str) -> Self {
        let mut game = game_of("marathon", rules, "TTTTTT", &[]);
        game.step();
        Self {
            controls: Controls::default(),
            game,
            config: Config::default(),
            now: Instant::now(),
        }
    }

    fn hold(&mut self, key: char, action: Action) {
        self.controls
            .press(KeyCode::Char(key), action, Some(&mut self.game));
    }

    fn let_go(&mut self, key: char) {
        self.controls.release(KeyCode::Char(key), &mut self.game);
    }

    fn type_then_wait(&mut self, action: Action, frames: u32) {
        self.controls.typed(action, self.now, &mut self.game);
        self.wait(frames);
    }

    fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            self.now += FRAME_TIME;
            self.controls.frame(&mut self.game, &self.config, self.now);
            self.game.step();
        }
    }
}

#[test]
fn a_held_key_waits_and_then_repeats_through_a_turn() {
    let mut player = TestPlayer::new("modern");
    player.hold('l', Action::Left);
    player.wait(9);
    assert_eq!(player.game.pose().x, 3);
    player.wait(1);
    assert_eq!(player.game.pose().x, 2);
    player.hold('x', Action::Cw);
    player.wait(4);
    assert_eq!(player.game.pose().x, 0);
}

#[test]
fn the_charge_survives_a_tap_of_the_opposite_key_and_a_new_piece() {
    let mut player = TestPlayer::new("modern");
    player.config.shift_rate_ms = 0;
    player.hold('l', Action::Left);
    player.wait(10);
    player.hold('r', Action::Right);
    player.wait(3);
    assert_eq!(player.game.pose().x, 2);
    player.let_go('r');
    player.wait(1);
    assert_eq!(player.game.pose().x, 1);
    player.hold(' ', Action::Drop);
    player.wait(2);
    assert_eq!(player.game.pieces(), 1);
    assert_eq!(player.game.pose().x, 1);
}

#[test]
fn a_release_counts_when_shift_has_changed_the_character() {
    let mut player = TestPlayer::new("modern");
    player.hold('$', Action::Left);
    player.let_go('4');
    player.wait(30);
    assert_eq!(player.game.pose().x, 3);
}

#[test]
fn console_rules_bring_their_own_auto_shift() {
    let mut player = TestPlayer::new("console");
    player.hold('l', Action::Left);
    player.wait(16);
    assert_eq!(player.game.pose().x, 3);
    player.wait(7);
    assert_eq!(player.game.pose().x, 1);
}

#[test]
fn a_held_soft_drop_spares_the_next_classic_piece() {
    let mut with_releases = TestPlayer::new("classic");
    with_releases.hold('d', Action::Down);
    with_releases.wait(200);
    let mut without = TestPlayer::new("classic");
    for _ in 0..100 {
        without.type_then_wait(Action::Down, 2);
    }
    assert_eq!(with_releases.game.pieces(), 1);
    assert_eq!(without.game.pieces(), 1);
}

#[test]
fn a_held_hard_drop_spares_the_next_piece_even_at_its_first_repeat() {
    let mut player = TestPlayer::new("modern");
    player.type_then_wait(Action::Drop, 30);
    for _ in 0..30 {
        player.type_then_wait(Action::Drop, 2);
    }
    player.wait(20);
    assert_eq!(player.game.pieces(), 1);
}

#[test]
fn hard_drops_that_are_tapped_all_count() {
    let mut player = TestPlayer::new("modern");
    for frames in [30, 15, 8, 20, 10] {
        player.type_then_wait(Action::Drop, frames);
    }
    assert_eq!(player.game.pieces(), 5);
}
