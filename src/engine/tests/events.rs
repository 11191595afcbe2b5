//! What the engine reports.

use super::*;

fn events_of(engine: &mut Engine, key: Action) -> Vec<Event> {
    engine.press(key);
    engine.take_events()
}

#[test]
fn an_event_has_its_frame_and_is_made_only_for_a_listener() {
    let mut engine = between_pieces(modern(), &[]);
    engine.frame = 8;
    engine.spawn(b'T');
    let event = Event::Spawned { letter: b'T' };
    assert_eq!(
        engine.events.take(),
        Some(vec![TimedEvent { frame: 8, event }])
    );
    engine.report(|| panic!("nobody listens"));
    assert_eq!(engine.events, None);
}

#[test]
fn a_shift_or_slide_is_one_event_if_it_moves_the_piece() {
    let mut engine = playing(modern(), b'T', &[]);
    assert_eq!(
        events_of(&mut engine, Right),
        [Event::Shifted { columns: 1 }]
    );
    assert_eq!(
        events_of(&mut engine, SlideLeft),
        [Event::Shifted { columns: -4 }]
    );
    assert_eq!(events_of(&mut engine, Left), []);
}

#[test]
fn a_turn_says_whether_it_kicked() {
    let turned = |turn, kicked| [Event::Turned { turn, kicked }];
    let mut engine = playing(modern(), b'T', &[]).with_piece_at(pose(1, 0, 0));
    assert_eq!(events_of(&mut engine, Flip), turned(Turn::Half, true));
    assert_eq!(events_of(&mut engine, Ccw), turned(Turn::Counter, false));
    events_of(&mut engine, Left);
    assert_eq!(events_of(&mut engine, Cw), turned(Turn::Clockwise, true));

    let mut stuck = playing(classic(), b'I', &[]).with_piece_at(pose(4, 0, 0));
    assert_eq!(events_of(&mut stuck, Cw), []);
}

#[test]
fn drops_by_hand_are_reported_if_they_move_the_piece_and_gravity_is_not() {
    let mut engine = playing(modern(), b'O', &[]);
    engine.run_frames(60);
    assert_eq!(events_of(&mut engine, Down), [Event::Lowered]);
    let dropped = Event::Dropped {
        letter: b'O',
        cells: vec![(4, 0), (4, 1), (5, 0), (5, 1)],
        rows: 17,
    };
    assert_eq!(events_of(&mut engine, Drop), [dropped]);
    assert_eq!(events_of(&mut engine, Down), []);
    assert_eq!(events_of(&mut engine, Drop), []);
}

#[test]
fn hold_names_the_piece_that_goes_into_the_box() {
    let mut engine = playing(modern(), b'T', &[]);
    engine.held = Some(b'I'.into());
    engine.swap_held();
    assert_eq!(engine.take_events(), [Event::Held { letter: b'T' }]);
}

#[test]
fn a_piece_locks_then_its_rows_clear_then_it_settles() {
    let mut engine = playing(modern(), b'O', &["GGGG..GGGG"]).with_piece_at(pose(4, 0, 0));
    let lock = engine.lock_and_settle();
    let expected = [
        Event::Locked(lock.clone()),
        Event::Cleared(vec![0]),
        Event::Settled(lock),
    ];
    assert_eq!(engine.take_events(), expected);
    engine.clear_rows(Vec::new());
    assert_eq!(engine.take_events(), []);
}

#[test]
fn garbage_threatens_with_the_rows_that_there_is_room_for_and_then_rises() {
    let mut engine = between_pieces(classic(), &[]);
    engine.receive_garbage(25);
    engine.receive_garbage(1);
    engine.raise("GGGG.GGGGG");
    let row = "GGGG.GGGGG".into();
    assert_eq!(
        engine.take_events(),
        [Event::Threatened { rows: 20 }, Event::Rose { row }]
    );
}
