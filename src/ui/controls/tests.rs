//! Held and typed keys against a real game, on a pretend clock.

use std::time::Duration;

use super::*;
use crate::play::testing::{TestGame, game_of, laid_out, plan_of, scripted};
use crate::play::{FRAME_TIME, Input, Metronome};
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
        cx.keyboard
            .note(&key, Some((Player::Alone, Command::Play(action))), cx.now);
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
            self.controls.poll(&mut self.game, self.ui.cx());
        }
    }

    fn of(game: Game) -> Self {
        let mut player = Self::before_the_start("modern");
        player.game = game;
        player.game.step();
        player
    }

    fn with_squares(rules: &str) -> Self {
        let plan = plan_of("marathon", rules);
        Self::of(laid_out(plan, "OOOO", &[]))
    }

    /// Sleeps and wakes as a screen does, and tells at which milliseconds the piece moved.
    fn times_of_moves(&mut self, milliseconds: u64) -> Vec<u128> {
        let start = self.ui.cx().now;
        // Keys come at any point of a frame.
        let mut metronome = Metronome::start(start - Duration::from_millis(7));
        let mut times = Vec::new();
        while self.ui.cx().now < start + Duration::from_millis(milliseconds) {
            let before = self.game.pose();
            for _ in 0..metronome.due(self.ui.cx().now) {
                self.controls.frame(&mut self.game, self.ui.cx());
                self.game.step();
            }
            self.controls.poll(&mut self.game, self.ui.cx());
            if self.game.pose() != before {
                times.push((self.ui.cx().now - start).as_millis());
            }
            let frame = metronome.wake_at();
            self.ui.cx().now = self.controls.wake_at().map_or(frame, |due| due.min(frame));
        }
        times
    }

    /// The frames, from now, after which the piece had shifted.
    fn frames_of_shifts(&mut self, frames: u32) -> Vec<u32> {
        let shifts = |_: &u32| {
            let before = self.game.pose().x;
            self.wait(1);
            self.game.pose().x != before
        };
        (1..=frames).filter(shifts).collect()
    }

    fn repeats_on_tape(&self) -> usize {
        let inputs = self.game.tape().iter().map(|entry| &entry.input);
        let is_repeat = |input: &&Input| matches!(input, Input::Key(_, Stroke::Repeat));
        inputs.filter(is_repeat).count()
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
    player.ui.cx().home.config.handling.shift_rate_ms = 0;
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
    assert_eq!(player.frames_of_shifts(30), [16, 22, 28]);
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
        player.ui.cx().home.config.handling.shift_rate_ms = rate;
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

#[test]
fn repeats_come_at_their_milliseconds_and_not_with_the_frames() {
    let mut player = TestPlayer::new("modern");
    let config = &mut player.ui.cx().home.config;
    (
        config.handling.shift_delay_ms,
        config.handling.shift_rate_ms,
    ) = (83, 7);
    config.handling.soft_drop_ms = 11;
    player.hold('r', Action::Right);
    assert_eq!(player.times_of_moves(200), [83, 90, 97]);
    assert_eq!(player.controls.wake_at(), None, "nothing is due at a wall");
    player.hold('d', Action::Down);
    assert_eq!(player.times_of_moves(50), [11, 22, 33, 44]);
}

#[test]
fn frames_that_run_late_each_get_their_repeats_and_a_stall_gets_none() {
    let repeats_after = |late_frames: u32, frames_run: u32| {
        let mut player = TestPlayer::new("modern");
        player.ui.cx().home.config.handling.soft_drop_ms = 16;
        player.hold('d', Action::Down);
        player.ui.cx().now += FRAME_TIME * late_frames;
        for _ in 0..frames_run {
            player.controls.frame(&mut player.game, player.ui.cx());
            player.game.step();
        }
        let frames = player.game.tape().iter().skip(1).map(|entry| entry.frame);
        Vec::from_iter(frames)
    };
    assert_eq!(repeats_after(4, 4), [1, 2, 3, 4]);
    assert_eq!(repeats_after(600, 1), [1]);
}

#[test]
fn a_turn_or_a_drop_pauses_a_held_shift() {
    let mut player = TestPlayer::new("modern");
    let config = &mut player.ui.cx().home.config;
    (
        config.handling.shift_rate_ms,
        config.handling.shift_pause_ms,
    ) = (0, 41);
    player.hold('l', Action::Left);
    player.wait(12);
    player.hold('x', Action::Cw);
    assert_eq!(player.times_of_moves(100), [41]);
    player.hold(' ', Action::Drop);
    player.game.step();
    assert_eq!(player.times_of_moves(100), [41]);
}

#[test]
fn a_cursor_repeats_as_a_shift_does() {
    for action in [Action::Left, Action::Right, Action::Down, Action::Cw] {
        for (rate, repeats) in [(50, 4), (0, 12)] {
            let cursor = scripted("return { name = 'Cursor', rules = { spawns = false } }");
            let mut player = TestPlayer::of(cursor);
            player.ui.cx().home.config.handling.shift_rate_ms = rate;
            player.hold('k', action);
            player.wait(9);
            assert_eq!(player.repeats_on_tape(), 0);
            player.wait(12);
            assert_eq!(player.repeats_on_tape(), repeats, "{action:?}");
        }
    }
}

#[test]
fn repeats_that_a_script_refuses_come_only_once_a_frame() {
    let deaf = scripted("return { name = 'Deaf', on_input = function() return false end }");
    let mut player = TestPlayer::of(deaf);
    player.ui.cx().home.config.handling.soft_drop_ms = 1;
    player.hold('d', Action::Down);
    assert!(player.times_of_moves(500).is_empty());
    assert!((29..=32).contains(&player.repeats_on_tape()));
}

#[test]
fn the_players_settings_do_not_speed_the_classics_up() {
    for (rules, shifts, rows) in [("console", [16, 22, 28], 5), ("arcade", [16, 17, 18], 10)] {
        let mut player = TestPlayer::with_squares(rules);
        let config = &mut player.ui.cx().home.config;
        (
            config.handling.shift_delay_ms,
            config.handling.shift_rate_ms,
        ) = (0, 0);
        config.handling.soft_drop_ms = 0;
        player.hold('e', Action::SlideRight);
        player.hold('l', Action::Left);
        assert_eq!(player.frames_of_shifts(40), shifts);
        player.hold('d', Action::Down);
        let top = player.game.pose().y;
        player.wait(10);
        assert_eq!(top - player.game.pose().y, rows);
    }
}

#[test]
fn on_the_console_a_tap_against_a_wall_charges_the_shift_for_the_next_piece() {
    for (is_blocked, first_shift) in [(true, 1), (false, 16)] {
        let mut player = TestPlayer::with_squares("console");
        player.game.keys("left left left sink");
        if is_blocked {
            player.game.keys("left");
        }
        player.hold('l', Action::Left);
        player.let_go('l');
        player.game.keys("down");
        player.wait(2);
        // However long it is held between the pieces.
        player.hold('r', Action::Right);
        while player.game.piece().is_none() {
            player.ui.cx().now += FRAME_TIME;
            player.controls.frame(&mut player.game, player.ui.cx());
            player.game.step();
        }
        assert_eq!(player.frames_of_shifts(20)[0], first_shift);
    }
}

#[test]
fn on_the_console_neither_a_terminals_repeats_nor_two_keys_outrun_the_pad() {
    let mut typing = TestPlayer::with_squares("console");
    typing.type_then_wait(Action::Left, 11);
    for _ in 0..20 {
        typing.type_then_wait(Action::Left, 1);
    }
    let frames = typing.game.tape().iter().map(|entry| entry.frame - 1);
    assert_eq!(Vec::from_iter(frames), [0, 11, 22, 28]);

    let mut rolling = TestPlayer::with_squares("console");
    for key in ['a', 'b', 'c'] {
        rolling.hold(key, Action::Left);
        rolling.wait(1);
    }
    assert_eq!(rolling.game.pose().x, 2);
}

/// A host allows a guest eight entries a frame, in the long run.
#[test]
fn frantic_play_at_the_finest_handling_stays_within_what_a_host_allows() {
    let never_full = "return { name = 'X', on_settle = function(game) game:set_board({}) end }";
    let mut player = TestPlayer::of(scripted(never_full));
    let config = &mut player.ui.cx().home.config;
    (
        config.handling.shift_delay_ms,
        config.handling.shift_rate_ms,
    ) = (1, 1);
    config.handling.soft_drop_ms = 1;
    player.hold('d', Action::Down);
    for _ in 0..50 {
        for action in [Action::Left, Action::Right, Action::Left, Action::Right] {
            player.hold('s', action);
            player.times_of_moves(50);
            player.let_go('s');
        }
        player.game.press(Action::Drop);
        player.game.step();
    }
    assert_eq!(player.game.pieces(), 50);
    assert!(player.repeats_on_tape() > 50 * 30);
    assert!(player.game.tape().len() < 8 * player.game.frame() as usize);
}
