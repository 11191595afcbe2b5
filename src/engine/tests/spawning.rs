//! Where pieces appear, the queue and the hold box.

use super::*;

fn with_queue(rules: Rules, letter: u8, queue: &str) -> Engine {
    let mut engine = playing(rules, letter, &[]);
    engine.queue = queue.bytes().map(Into::into).collect();
    engine
}

impl Engine {
    fn spawn_next(&mut self) -> char {
        let letter = self.next_piece().unwrap().letter;
        assert!(self.spawn(letter));
        letter.into()
    }

    /// Tells which piece is falling afterwards.
    fn hold(&mut self) -> char {
        assert_eq!(self.press(Hold), Due::Hold);
        self.swap_held();
        self.spawn_next()
    }
}

#[test]
fn every_standard_piece_appears_with_its_origin_in_the_fifth_column() {
    for letter in *b"IJLOSTZ" {
        assert_eq!(playing(classic(), letter, &[]).pose(), pose(4, 19, 0));
        assert_eq!(
            modern().spawn_pose(&standard_piece("srs", letter)),
            pose(4, 20, 0)
        );
    }
}

#[test]
fn on_another_board_it_is_centred_leaning_left_and_as_far_from_the_top() {
    let rules = Rules {
        width: 7,
        height: 12,
        buffer: 2,
        ..modern()
    };
    let spawn_pose = |letter, spawn_row| {
        let rules = Rules {
            spawn_row,
            ..rules.clone()
        };
        rules.spawn_pose(&standard_piece("srs", letter))
    };
    assert_eq!(spawn_pose(b'T', 1), pose(3, 12, 0));
    assert_eq!(spawn_pose(b'I', -3), pose(2, 8, 0));
    assert_eq!(spawn_pose(b'O', 8), pose(2, 13, 0));
}

#[test]
fn a_modern_piece_drops_one_row_at_once_if_it_can() {
    assert_eq!(playing(modern(), b'T', &[]).pose().y, 19);
    assert_eq!(playing(modern(), b'T', &["...G"; 20]).pose().y, 20);
}

#[test]
fn a_piece_that_overlaps_a_block_or_is_unknown_does_not_appear() {
    let mut engine = between_pieces(modern(), &["...G"; 21]);
    assert!(!engine.spawn(b'T'));
    assert!(!engine.spawn(b'X'));
    assert_eq!(engine.phase, Phase::Spawning);
    assert_eq!(engine.spawned, 0);
    assert!(!engine.grounded());
    assert!(engine.spawn(b'O'));
    assert_eq!(engine.spawned, 1);
}

#[test]
fn the_next_piece_waits_for_the_entry_delay() {
    for entry_delay in [0, 1, 10] {
        let rules = Rules {
            entry_delay,
            ..modern()
        };
        let mut engine = playing(rules, b'T', &[]);
        engine.lock_and_settle();
        assert_eq!(engine.frames_until(Due::Spawn), entry_delay + 1);
    }
}

#[test]
fn a_longer_wait_that_a_script_has_set_stays() {
    let mut engine = playing(modern(), b'T', &[]);
    engine.wait = 5;
    engine.lock_and_settle();
    assert_eq!(engine.frames_until(Due::Spawn), 6);
}

#[test]
fn the_previews_are_the_head_of_the_queue() {
    let engine = with_queue(modern(), b'T', "ZSOLJI");
    assert_eq!(Vec::from_iter(engine.preview_letters()), b"ZSOLJ");
}

#[test]
fn hold_swaps_once_a_piece() {
    let mut engine = with_queue(modern(), b'T', "IJL");
    engine.press(Left);
    assert_eq!(engine.hold(), 'I');
    assert_eq!(engine.held_letter(), Some(b'T'));
    assert_eq!(engine.press(Hold), Due::Nothing);

    engine.press(Drop);
    engine.lock_and_settle();
    assert_eq!(engine.spawn_next(), 'J');
    assert_eq!(engine.hold(), 'T');
    assert_eq!(engine.pose(), pose(4, 19, 0));
    assert_eq!(engine.held_letter(), Some(b'J'));
    assert_eq!(engine.queue_letters(), b"L");
    assert_eq!(engine.spawned, 4);
}

#[test]
fn hold_waits_for_its_cooldown() {
    let rules = Rules {
        hold_cooldown: 10,
        ..modern()
    };
    let mut engine = with_queue(rules, b'T', "IJL");
    engine.run_frames(3);
    engine.hold();
    engine.press(Drop);
    engine.lock_and_settle();
    engine.spawn_next();
    engine.run_frames(9);
    assert!(!engine.can_hold());
    engine.run_frames(1);
    assert!(engine.can_hold());
}

#[test]
fn hold_needs_a_piece_to_bring() {
    let mut engine = with_queue(modern(), b'T', "");
    assert!(!engine.can_hold());
    engine.rules.previews = 0;
    assert!(engine.can_hold(), "one may yet be dealt");
    engine.rules.previews = 5;
    engine.held = Some(b'I'.into());
    assert!(engine.can_hold());
    engine.rules.hold = false;
    assert!(!engine.can_hold());
}

#[test]
fn emptying_the_hold_box_allows_hold_again() {
    let mut engine = with_queue(modern(), b'T', "IJ");
    engine.hold();
    engine.empty_hold();
    assert_eq!(engine.held_letter(), None);
    assert_eq!(engine.hold(), 'J');
}

#[test]
fn the_held_piece_comes_when_the_queue_has_run_out() {
    let mut engine = with_queue(modern(), b'T', "I");
    engine.held = Some(b'O'.into());
    let pieces = [(); 3].map(|()| engine.next_piece().map(|piece| piece.letter));
    assert_eq!(pieces, [Some(b'I'), Some(b'O'), None]);
}

#[test]
fn a_piece_that_is_taken_back_comes_again_first() {
    let mut engine = with_queue(modern(), b'T', "I");
    engine.take_back();
    assert_eq!(engine.phase, Phase::Spawning);
    engine.take_back();
    engine.swap_held();
    assert_eq!(engine.queue_letters(), b"TI");
    assert_eq!(engine.held_letter(), None);
}
