//! Held and typed keys against a real game, on a pretend clock.

use super::*;
use crate::engine::Stroke;
use crate::play::FRAME_TIME;
use crate::play::testing::{TestGame, game_of};
use crate::store::Command;
use crate::ui::testing::TestWindow;

struct TestPlayer {
    controls: Controls,
    game: Game,
    ui: TestWindow,
}

impl TestPlayer {
    fn before_the_start(rules: &str) -> Self {
        Self {
            controls: Controls::default(),
            game: game_of("marathon", rules, "TTTTTT", &[]),
            ui: TestWindow::new(),
        }
    }

    fn new(rules: &str) -> Self {
        let mut player = Self::before_the_start(rules);
        player.game.step();
        player
    }

    /// The game is not told.
    fn note(&mut self, key: char, stroke: Option<Stroke>, action: Action) -> Keystroke {
        let key = Keystroke {
            stroke: stroke.unwrap_or(Stroke::Press),
            has_release: stroke.is_some(),
            ..Keystroke::typing(key)
        };
        let cx = self.ui.cx();
        cx.keyboard.note(&key, Some(Command::Play(action)), cx.now);
        key
    }

    fn hold(&mut self, key: char, action: Action) {
        let key = self.note(key, Some(Stroke::Press), action);
        self.controls
            .key(&key, action, &mut self.game, self.ui.cx());
    }

    fn hold_through_a_countdown(&mut self, key: char, action: Action) {
        self.note(key, Some(Stroke::Press), action);
        self.ui.cx().now += 60 * FRAME_TIME;
    }

    fn let_go(&mut self, key: char) {
        let key = self.note(key, Some(Stroke::Release), Action::Hold);
        self.controls.release(&key, &mut self.game);
    }

    fn type_then_wait(&mut self, action: Action, frames: u32) {
        let key = self.note('k', None, action);
        self.controls
            .key(&key, action, &mut self.game, self.ui.cx());
        self.wait(frames);
    }

    fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            self.ui.cx().now += FRAME_TIME;
            self.controls.frame(&mut self.game, self.ui.cx());
            self.game.step();
        }
    }

    /// Locks a piece, and stops in the delay before the next.
    fn come_between_pieces(&mut self) {
        self.game.await_piece();
        self.game.keys("sink down");
        while self.game.pieces() == 0 {
            self.game.step();
        }
        assert_eq!(self.game.piece(), None);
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
    player.ui.cx().home.config.shift_rate_ms = 0;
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

#[test]
fn a_shift_that_is_held_before_the_start_is_charged_in_the_first_frame() {
    for (rate, column) in [(0, 1), (33, 3)] {
        let mut player = TestPlayer::before_the_start("modern");
        player.ui.cx().home.config.shift_rate_ms = rate;
        player.hold_through_a_countdown('l', Action::Left);
        player.wait(1);
        assert_eq!(
            player.game.piece().unwrap().1.iter().min().unwrap().0,
            column
        );
        player.wait(4);
        assert_eq!(player.game.pose().x, 1);
    }
}

#[test]
fn a_key_of_which_only_repeats_have_come_is_taken_up() {
    let mut player = TestPlayer::new("modern");
    player.note('l', Some(Stroke::Repeat), Action::Left);
    player.wait(5);
    assert_eq!(player.game.pose().x, 1);
}

#[test]
fn a_drop_or_a_turn_that_is_held_before_the_start_does_nothing() {
    let mut player = TestPlayer::before_the_start("modern");
    player.hold_through_a_countdown(' ', Action::Drop);
    player.hold_through_a_countdown('x', Action::Cw);
    player.wait(10);
    assert_eq!(player.game.tape().len(), 0);

    let mut typing = TestPlayer::new("modern");
    typing.note('k', None, Action::Drop);
    typing.wait(2);
    for _ in 0..10 {
        typing.type_then_wait(Action::Drop, 2);
    }
    assert_eq!(typing.game.pieces(), 0);
}

#[test]
fn a_held_turn_turns_the_first_piece_where_the_rules_say_so() {
    let mut player = TestPlayer::before_the_start("arcade");
    player.hold_through_a_countdown('x', Action::Cw);
    player.wait(1);
    player.game.await_piece();
    assert_eq!(player.game.pose().facing, 1);
}

#[test]
fn a_soft_drop_that_is_pressed_between_pieces_drops_the_next_and_only_that() {
    for rules in ["arcade", "console"] {
        let mut with_releases = TestPlayer::new(rules);
        with_releases.come_between_pieces();
        with_releases.hold('d', Action::Down);
        with_releases.wait(200);
        assert_eq!(with_releases.game.pieces(), 2, "{rules}");

        let mut without = TestPlayer::new(rules);
        without.come_between_pieces();
        for _ in 0..100 {
            without.type_then_wait(Action::Down, 2);
        }
        assert_eq!(without.game.pieces(), 2, "{rules}");
    }
}
