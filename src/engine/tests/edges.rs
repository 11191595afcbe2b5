//! Edges that the tests of each part pass by.

use super::*;

#[test]
fn the_step_in_which_a_landed_piece_leaves_a_ledge_never_locks_it() {
    let rules = Rules {
        lock_delay: 1,
        ..classic()
    };
    let mut engine = playing(rules, b'O', &["....G"; 9]).with_piece_at(pose(3, 10, 0));
    engine.run_frames(10);
    assert!(engine.piece().landed);
    engine.press(Left);
    assert_eq!(engine.run_frame(), Due::Nothing);
    assert_eq!(engine.pose().y, 9);
    assert_eq!(engine.piece().rested, 0);
}

#[test]
fn an_engines_number_leads_back_to_that_engine() {
    assert_eq!(EngineVersion::FIRST.number(), 1);
    let current = EngineVersion::CURRENT;
    assert_eq!(EngineVersion::new(current.number()), Some(current));
}

#[test]
fn the_first_engine_has_none_of_the_corrections_and_todays_has_all() {
    for correction in [
        EngineVersion::has_standard_library,
        EngineVersion::hides_the_platform,
        EngineVersion::hides_the_collector,
        EngineVersion::limits_work,
        EngineVersion::carries_whole_state,
    ] {
        assert!(!correction(EngineVersion::FIRST));
        assert!(correction(EngineVersion::CURRENT));
    }
}
