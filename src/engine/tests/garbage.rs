//! Garbage: waiting, cancelling and rising.

use super::*;

fn attacked(rules: Rules, attacks: &[u32]) -> Engine {
    let mut engine = between_pieces(rules, &[]);
    for &rows in attacks {
        engine.receive_garbage(rows);
    }
    engine
}

fn waiting(engine: &Engine) -> Vec<u32> {
    engine.waiting.attacks().map(|attack| attack.rows).collect()
}

#[test]
fn attacks_wait_in_order_up_to_the_limit() {
    let engine = attacked(classic(), &[4, 0, 13, 5, 1]);
    assert_eq!(waiting(&engine), [4, 13, 3]);
    assert_eq!(engine.waiting.rows(), 20);
}

#[test]
fn an_attack_cancels_the_oldest_rows_first_and_the_rest_goes_on() {
    let mut engine = attacked(modern(), &[2, 4, 3]);
    assert_eq!(engine.counter_garbage(0), 0);
    assert_eq!(engine.counter_garbage(3), 0);
    assert_eq!(waiting(&engine), [3, 3]);
    assert_eq!(engine.counter_garbage(3), 0);
    assert_eq!(waiting(&engine), [3]);
    assert_eq!(engine.counter_garbage(10), 7);
    assert_eq!(engine.waiting.rows(), 0);
}

#[test]
fn a_classic_attack_cancels_nothing() {
    let mut engine = attacked(classic(), &[2]);
    assert_eq!(engine.counter_garbage(4), 4);
    assert_eq!(waiting(&engine), [2]);
}

#[test]
fn the_first_row_to_rise_of_each_attack_is_known() {
    let mut waiting = attacked(modern(), &[3, 1, 2, 3]).waiting;
    let are_first = [(); 5].map(|()| waiting.take_row(0).unwrap().starts_attack);
    assert_eq!(are_first, [true, false, false, true, true]);
    waiting.cancel(2);
    assert_eq!(
        [(); 3].map(|()| waiting.take_row(0).map(|row| row.starts_attack)),
        [Some(true), Some(false), None]
    );
}

#[test]
fn modern_garbage_rises_at_once_after_no_clear_and_eight_rows_at_most() {
    for (rows, lines, rising) in [(3, 0, 3), (9, 0, 8), (3, 1, 0), (0, 0, 0)] {
        let mut engine = attacked(modern(), &[rows]);
        assert_eq!(engine.admit_garbage(&lock_clearing(lines)), rising);
        assert_eq!(engine.phase, Phase::Spawning);
    }
}

/// What is due in each frame after a piece that cleared, up to the next spawn.
fn after_a_clear(mut engine: Engine) -> Vec<Due> {
    assert_eq!(engine.admit_garbage(&lock_clearing(1)), 0);
    let mut frames = Vec::new();
    while frames.last() != Some(&Due::Spawn) && frames.len() < 20 {
        let due = engine.run_frame();
        if due == Due::GarbageRow {
            engine.take_garbage_row().unwrap();
        }
        frames.push(due);
    }
    frames
}

#[test]
fn classic_garbage_rises_a_row_a_step_after_any_piece() {
    use Due::{GarbageRow, Nothing, Spawn};
    assert_eq!(
        after_a_clear(attacked(classic(), &[2])),
        [GarbageRow, GarbageRow, Nothing, Spawn]
    );
    assert_eq!(after_a_clear(attacked(classic(), &[])), [Spawn]);
}

#[test]
fn slow_garbage_keeps_to_its_delay_and_its_batch() {
    use Due::{GarbageRow, Nothing, Spawn};
    let rules = Rules {
        garbage_delay: 2,
        garbage_batch: 2,
        ..classic()
    };
    let expected = [
        Nothing, GarbageRow, Nothing, GarbageRow, Nothing, Nothing, Spawn,
    ];
    assert_eq!(after_a_clear(attacked(rules, &[5])), expected);
}

#[test]
fn a_rising_row_lifts_a_piece_that_is_in_its_way() {
    let mut engine = playing(modern(), b'O', &["T"]).with_piece_at(pose(4, 1, 0));
    engine.frame = 12;
    engine.raise("GGGGGGGG.G");
    assert_eq!(stack_of(&engine.board), ["T.........", "GGGGGGGG.G"]);
    assert_eq!(engine.board.get(0, 0).born, 12);
    assert_eq!(engine.pose().y, 1);
    engine.raise("GGGGGGGG.G");
    assert_eq!(engine.pose(), pose(4, 2, 0));
    assert_eq!(engine.piece().lowest, 2);
}

#[test]
fn a_piece_with_nowhere_to_be_lifted_to_appears_again() {
    let mut engine = playing(classic(), b'O', &["....G"; 18]);
    engine.raise("GGGGGGGG.G");
    assert_eq!(engine.phase, Phase::Spawning);
    assert_eq!(engine.queue_letters(), b"O");
}
