//! Which keys count, and when: at once, early, or merged into one move.

use super::*;
use crate::engine::Stroke::{Press, Release, Repeat};

#[test]
fn actions_and_strokes_have_the_names_that_scripts_use() {
    let names = Action::NAMED.map(|(_, action)| action.name()).join(" ");
    let expected = "left right down drop cw ccw flip hold slide-left slide-right special-1 \
        special-2 special-3 special-4 special-5 special-6 special-7 special-8";
    assert_eq!(names, expected);
    assert_eq!(
        [Press, Repeat, Release].map(Stroke::name),
        ["press", "repeat", "release"]
    );
    let specials = [SlideRight, Special1, Special2].map(Action::special);
    assert_eq!(specials, [None, Some(0), Some(1)]);
}

#[test]
fn each_key_moves_the_piece_its_own_way() {
    for (key, expected) in [
        (Left, pose(3, 19, 0)),
        (Right, pose(5, 19, 0)),
        (SlideLeft, pose(1, 19, 0)),
        (SlideRight, pose(8, 19, 0)),
        (Down, pose(4, 18, 0)),
        (Drop, pose(4, 0, 0)),
        (Cw, pose(4, 19, 1)),
        (Flip, pose(4, 19, 2)),
        (Ccw, pose(4, 19, 3)),
        (Special1, pose(4, 19, 0)),
    ] {
        for stroke in [Press, Repeat] {
            let mut engine = playing(modern(), b'T', &[]);
            engine.key(key, stroke);
            engine.key(key, Release);
            assert_eq!(engine.pose(), expected, "{key:?}");
            assert_eq!(engine.stats.keys, u32::from(stroke == Press));
        }
    }
}

#[test]
fn an_action_that_the_rules_lack_is_ignored() {
    let lacking = |rules: Rules| {
        let actions = Action::NAMED.map(|(_, action)| action).into_iter();
        Vec::from_iter(actions.filter(|&action| !rules.allows(action)))
    };
    let without_turns = Rules {
        turns: false,
        ..modern()
    };
    assert_eq!(lacking(modern()), []);
    assert_eq!(lacking(classic()), [Drop, Flip, Hold]);
    assert_eq!(lacking(without_turns), [Cw, Ccw, Flip]);

    let mut engine = playing(classic(), b'T', &[]);
    engine.press_all(&[Drop, Flip, Hold]);
    assert_eq!(engine.pose(), pose(4, 19, 0));
}

#[test]
fn a_soft_drop_held_from_the_last_piece_has_to_be_pressed_afresh() {
    let mut engine = playing(classic(), b'T', &[]);
    engine.press(Down);
    engine.key(Down, Repeat);
    engine.key(Down, Repeat);
    assert_eq!(engine.pose().y, 16);

    engine.lock_and_settle();
    engine.spawn(b'T');
    engine.press(Left);
    engine.key(Left, Repeat);
    engine.key(Down, Repeat);
    assert_eq!(engine.pose(), pose(2, 19, 0));
    engine.press_all(&[Left, Down, Down]);
    assert_eq!(engine.pose().y, 17);
}

fn with_early_keys(early_keys: EarlyKeys) -> Engine {
    let rules = Rules {
        early_keys,
        ..modern()
    };
    between_pieces(rules, &[])
}

/// Brings a T, and performs the keys that were kept for it.
fn spawn_with_early_keys(engine: &mut Engine) -> Vec<Due> {
    assert!(engine.spawn(b'T'));
    let performed = std::iter::from_fn(|| engine.perform_early_key());
    performed.take(100).collect()
}

#[test]
fn a_key_hastens_only_a_piece_that_is_ready_and_would_take_it() {
    let mut engine = with_early_keys(EarlyKeys::Keep);
    let hastens = [Press, Repeat, Release].map(|stroke| engine.key_hastens_spawn(stroke));
    assert_eq!(hastens, [true, true, false]);
    engine.wait = 1;
    assert!(!engine.key_hastens_spawn(Press));
    assert!(!with_early_keys(EarlyKeys::Ignore).key_hastens_spawn(Press));
    assert!(!playing(modern(), b'T', &[]).key_hastens_spawn(Press));
}

#[test]
fn presses_between_two_pieces_apply_to_the_next_in_order_but_a_drop_does_not() {
    let mut engine = with_early_keys(EarlyKeys::Keep);
    engine.held = Some(b'I'.into());
    engine.press_all(&[SlideLeft, Drop, Right, Cw, Hold]);
    engine.key(Right, Repeat);
    assert_eq!(engine.perform_early_key(), None);
    let due = spawn_with_early_keys(&mut engine);
    assert_eq!(due, [Due::Nothing, Due::Nothing, Due::Nothing, Due::Hold]);
    assert_eq!(engine.pose(), pose(2, 19, 1));
}

#[test]
fn at_most_thirty_two_early_keys_are_kept() {
    let mut engine = with_early_keys(EarlyKeys::Keep);
    engine.press_all(&[Left; 40]);
    assert_eq!(spawn_with_early_keys(&mut engine).len(), 32);
}

#[test]
fn early_keys_can_be_ignored() {
    let mut engine = with_early_keys(EarlyKeys::Ignore);
    engine.press_all(&[Left, Cw]);
    assert_eq!(spawn_with_early_keys(&mut engine), []);
    assert_eq!(engine.pose(), pose(4, 19, 0));
}

/// Which way the next piece faces as it appears. It is then locked out of the way.
fn next_facing(engine: &mut Engine) -> usize {
    assert_eq!(spawn_with_early_keys(engine), []);
    let facing = engine.pose().facing;
    engine.press(Drop);
    engine.lock_and_settle();
    facing
}

#[test]
fn the_turn_that_was_pressed_last_applies_at_spawn_until_it_is_released() {
    let mut engine = with_early_keys(EarlyKeys::HeldTurn);
    engine.press_all(&[Cw, Ccw, Left]);
    engine.key(Cw, Release);
    engine.key(Flip, Repeat);
    assert_eq!(next_facing(&mut engine), 3);
    assert_eq!(next_facing(&mut engine), 3);
    engine.key(Ccw, Release);
    assert_eq!(next_facing(&mut engine), 0);
}

#[test]
fn without_releases_a_turn_is_held_for_one_piece() {
    let mut engine = with_early_keys(EarlyKeys::HeldTurn);
    engine.press(Flip);
    assert_eq!(next_facing(&mut engine), 2);
    assert_eq!(next_facing(&mut engine), 0);
}

#[test]
fn a_held_turn_needs_room_and_has_to_be_allowed() {
    let mut engine = with_early_keys(EarlyKeys::HeldTurn);
    engine.rules.half_turns = false;
    engine.press(Flip);
    assert_eq!(next_facing(&mut engine), 0);

    engine.board.fill(&picture(&["....G"; 20]), 0);
    engine.press(Cw);
    assert_eq!(next_facing(&mut engine), 0);

    // Only the turned piece has room here.
    engine.board.fill(&picture(&["...G"; 21]), 0);
    engine.press(Cw);
    assert_eq!(next_facing(&mut engine), 1);
}

fn merging(merge_frames: u32) -> Rules {
    Rules {
        merge_frames,
        soft_drop_locks: true,
        ..modern()
    }
}

fn after_merging(stack: &[&str], start: Pose, keys: &[Action]) -> (Due, Pose) {
    let mut engine = playing(merging(1), b'T', stack).with_piece_at(start);
    engine.held = Some(b'I'.into());
    engine.press_all(keys);
    assert_eq!(engine.pose(), start);
    (engine.perform_merged_keys(), engine.pose())
}

#[test]
fn merged_keys_wait_for_the_last_frame_of_their_period() {
    let mut engine = playing(merging(3), b'T', &[]);
    let columns = [(); 7].map(|()| {
        engine.press(Right);
        engine.run_frames(1);
        engine.pose().x
    });
    assert_eq!(columns, [4, 4, 5, 5, 5, 6, 6]);
}

#[test]
fn merged_keys_count_once_and_opposites_cancel() {
    let merged = |keys: &[Action]| {
        let (due, pose) = after_merging(&[], pose(4, 10, 0), keys);
        assert_eq!(due, Due::Nothing);
        pose
    };
    assert_eq!(merged(&[Left, Left, Down, Down, Ccw, Ccw]), pose(3, 9, 3));
    assert_eq!(merged(&[Left, Left, Right, Cw, Ccw]), pose(4, 10, 0));
    assert_eq!(merged(&[Left, SlideRight, Flip, Cw]), pose(8, 10, 1));
    assert_eq!(
        merged(&[SlideLeft, SlideRight, Right, Cw, Ccw, Flip]),
        pose(5, 10, 2)
    );
}

#[test]
fn a_merged_move_goes_down_then_sideways_then_turns_then_drops() {
    // Going down first, it finds the way to the left blocked, which does not stop the turn.
    let beside_a_tower = after_merging(&["..G"; 10], pose(4, 10, 0), &[Cw, Left, Down]);
    assert_eq!(beside_a_tower, (Due::Nothing, pose(4, 9, 1)));
    let at_the_wall = after_merging(&[], pose(1, 10, 0), &[Drop, Cw, Left]);
    assert_eq!(at_the_wall, (Due::Lock, pose(1, 1, 1)));
}

#[test]
fn a_merged_hold_is_the_whole_move() {
    let held = after_merging(&[], pose(4, 10, 0), &[Left, Down, Hold]);
    assert_eq!(held, (Due::Hold, pose(4, 10, 0)));
}

#[test]
fn a_failed_merged_move_down_locks_unless_the_rest_of_the_move_frees_the_piece() {
    let on_a_ledge = |keys| after_merging(&[".....GGGGG"], pose(4, 1, 0), keys);
    assert_eq!(on_a_ledge(&[Down, Right]), (Due::Lock, pose(5, 1, 0)));
    assert_eq!(on_a_ledge(&[Down, Left]), (Due::Nothing, pose(3, 1, 0)));
    assert_eq!(on_a_ledge(&[Right]), (Due::Nothing, pose(5, 1, 0)));
}

#[test]
fn at_most_thirty_two_keys_are_merged() {
    for (turns, x) in [(31, 3), (32, 4)] {
        let keys = [vec![Cw; turns], vec![Left]].concat();
        assert_eq!(
            after_merging(&[], pose(4, 10, 0), &keys),
            (Due::Nothing, pose(x, 10, 1))
        );
    }
}

#[test]
fn merged_keys_do_not_outlast_their_piece() {
    let mut engine = playing(merging(4), b'T', &[]).with_piece_at(pose(4, 0, 0));
    engine.press(Left);
    engine.lock_and_settle();
    engine.spawn(b'T');
    engine.run_frames(4);
    assert_eq!(engine.pose().x, 4);
}
