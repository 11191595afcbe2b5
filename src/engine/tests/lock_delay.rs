//! When a piece locks, under both kinds of landing.

use super::*;

fn on_the_floor(rules: Rules) -> Engine {
    playing(rules, b'T', &[]).with_piece_at(pose(4, 0, 0))
}

/// An O with only its right column on a ledge that is two rows high.
fn on_a_ledge(rules: Rules) -> Engine {
    playing(rules, b'O', &["....GGGGGG"; 2]).with_piece_at(pose(3, 2, 0))
}

fn without_resets() -> Rules {
    Rules {
        lock_resets: 0,
        ..modern()
    }
}

#[test]
fn on_contact_a_piece_locks_after_thirty_frames_on_the_ground() {
    assert_eq!(on_the_floor(modern()).frames_until(Due::Lock), 30);
    let mut above = playing(modern(), b'T', &[]).with_piece_at(pose(4, 2, 0));
    assert_eq!(above.frames_until(Due::Lock), 2 * 60 + 30);
}

#[test]
fn without_a_delay_it_locks_in_the_step_in_which_it_touches_down() {
    let rules = Rules {
        lock_delay: 0,
        ..modern()
    };
    let mut engine = playing(rules, b'T', &[]).with_piece_at(pose(4, 2, 0));
    assert_eq!(engine.frames_until(Due::Lock), 2 * 60);
    assert_eq!(engine.pose().y, 0);
}

#[test]
fn a_shift_or_turn_restarts_the_delay_but_not_one_that_fails() {
    for (key, frames_left) in [(Left, 30), (Cw, 30), (Right, 10), (Down, 10)] {
        let mut engine = playing(modern(), b'O', &["......G"]).with_piece_at(pose(4, 0, 0));
        engine.run_frames(20);
        engine.press(key);
        assert_eq!(engine.frames_until(Due::Lock), frames_left, "{key:?}");
    }
}

#[test]
fn the_delay_is_restarted_fifteen_times_at_most() {
    for (earlier_moves, frames_left) in [(14, 30), (15, 10)] {
        let mut engine = on_the_floor(modern());
        for key in [Left, Right].into_iter().cycle().take(earlier_moves) {
            engine.press(key);
        }
        engine.run_frames(20);
        engine.press(Left);
        assert_eq!(engine.frames_until(Due::Lock), frames_left);
    }
}

#[test]
fn moves_in_the_air_use_up_restarts_only_once_the_delay_has_begun() {
    let mut engine = playing(modern(), b'T', &[]);
    engine.press_all(&[Left, Right]);
    assert_eq!(engine.piece().resets, 0);

    let mut engine = on_a_ledge(modern());
    engine.run_frames(20);
    engine.board.fill(&[], 0);
    engine.press(Left);
    assert_eq!(engine.piece().resets, 1);
    assert_eq!(engine.piece().rested, 0);
}

#[test]
fn each_column_of_a_slide_is_a_restart() {
    let mut engine = on_the_floor(modern());
    engine.press(SlideLeft);
    assert_eq!(engine.piece().resets, 3);
}

#[test]
fn a_new_lowest_row_gives_the_restarts_back_and_an_old_one_does_not() {
    let mut engine = on_a_ledge(modern());
    engine.press_all(&[Right, Left, Left]);
    assert_eq!(engine.piece().resets, 3);
    engine.press(Down);
    assert_eq!(engine.piece().resets, 0);

    // A half turn on the floor kicks a T up, and the next leaves it in the air.
    let mut engine = on_the_floor(modern());
    engine.press_all(&[Flip, Flip]);
    assert_eq!(engine.pose(), pose(4, 1, 0));
    engine.press(Down);
    assert_eq!(engine.piece().resets, 2);
}

#[test]
fn a_piece_never_locks_in_the_air() {
    let mut engine = on_a_ledge(without_resets());
    engine.run_frames(29);
    engine.press(Left);
    assert_eq!(engine.frames_until(Due::Lock), 2 * 60 + 30);
    assert_eq!(engine.pose().y, 0);
}

#[test]
fn without_restarts_the_delay_goes_on_where_it_stopped() {
    let mut engine = on_a_ledge(without_resets());
    engine.run_frames(20);
    engine.press(Left);
    engine.run_frames(5);
    engine.press(Right);
    assert_eq!(engine.frames_until(Due::Lock), 10);
}

#[test]
fn turning_down_to_a_new_row_restarts_the_delay_only_where_steering_can() {
    for (lock_resets, frames_left) in [(0, 10), (1, 30)] {
        let rules = Rules {
            lock_resets,
            ..modern()
        };
        let mut engine = playing(rules, b'T', &["GGGG.GGGGG"]).with_piece_at(pose(5, 1, 0));
        engine.press(Left);
        engine.run_frames(20);
        engine.press(Cw);
        assert_eq!(engine.pose(), pose(4, 1, 1));
        assert_eq!(engine.frames_until(Due::Lock), frames_left);
    }
}

#[test]
fn a_blocked_piece_s_delay_starts_with_the_fall_that_fails() {
    for (lock_delay, frames) in [(33, 2 * 10 + 33), (0, 2 * 10)] {
        let rules = Rules {
            lock_delay,
            ..classic()
        };
        let mut engine = playing(rules, b'T', &[]).with_piece_at(pose(4, 2, 0));
        assert_eq!(engine.frames_until(Due::Lock), frames);
    }
}

#[test]
fn classic_shifts_and_turns_touch_no_timer() {
    let mut engine = playing(classic(), b'T', &[]).with_piece_at(pose(4, 1, 0));
    engine.run_frames(10 + 20);
    engine.press_all(&[Left, Cw]);
    assert_eq!(engine.frames_until(Due::Lock), 13);
}

#[test]
fn a_blocked_piece_s_delay_is_restarted_by_a_fall_but_not_by_a_new_lowest_row() {
    let mut engine = playing(classic(), b'O', &["....G"]).with_piece_at(pose(3, 2, 0));
    engine.run_frames(10 + 20);
    engine.press_all(&[Left, Down]);
    assert_eq!(engine.frames_until(Due::Lock), 10 + 33);

    let rules = Rules {
        landing: Landing::Blocked,
        lock_resets: 1,
        ..modern()
    };
    let mut engine = playing(rules, b'T', &["GGGG.GGGGG"]).with_piece_at(pose(5, 1, 0));
    engine.press(Left);
    engine.run_frames(60 + 20);
    engine.press(Cw);
    assert_eq!(engine.frames_until(Due::Lock), 10);
}
