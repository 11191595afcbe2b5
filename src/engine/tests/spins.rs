//! The three-corner rule.

use super::*;

/// A T has turned in place at (4, 1), with these blocks around it.
fn spin_of(facing: usize, corners: &[Offset]) -> Spin {
    let mut engine = playing(modern(), b'T', &[]).with_piece_at(pose(4, 1, (facing + 3) % 4));
    for (dx, dy) in corners {
        let block = Cell::loose(GARBAGE, 0);
        engine.board.set(4 + dx, 1 + dy, block);
    }
    engine.press(Cw);
    assert_eq!(engine.pose(), pose(4, 1, facing));
    engine.spin()
}

#[test]
fn three_corners_make_a_spin_which_is_full_with_both_in_front() {
    // Clockwise, from the left of the two that are in front in orientation 0.
    let mut corners = [(-1, 1), (1, 1), (1, -1), (-1, -1)];
    for facing in 0..4 {
        let [front_left, front_right, back_right, back_left] = corners;
        let spin = |corners: &[Offset]| spin_of(facing, corners);
        assert_eq!(spin(&corners), Spin::Full);
        assert_eq!(spin(&[front_left, front_right, back_left]), Spin::Full);
        assert_eq!(spin(&[front_left, front_right, back_right]), Spin::Full);
        assert_eq!(spin(&[front_left, back_left, back_right]), Spin::Mini);
        assert_eq!(spin(&[front_right, back_left, back_right]), Spin::Mini);
        assert_eq!(spin(&[front_left, front_right]), Spin::None);
        corners.rotate_left(1);
    }
}

#[test]
fn walls_and_the_floor_count_as_corners() {
    let mut at_the_wall = playing(modern(), b'T', &[".G"]).with_piece_at(pose(1, 1, 0));
    at_the_wall.press(Cw);
    assert_eq!(at_the_wall.pose(), pose(0, 1, 1));
    assert_eq!(at_the_wall.spin(), Spin::Mini);

    let mut on_the_floor = playing(modern(), b'T', &["G", ""]).with_piece_at(pose(1, 0, 0));
    on_the_floor.piece_mut().unwrap().last_move = LastMove::Turn;
    assert_eq!(on_the_floor.spin(), Spin::Mini);
}

#[test]
fn the_last_kick_makes_a_mini_full() {
    let stack = ["GG", "G...", "G.GG", "G..G", "G..G"];
    let mut engine = playing(modern(), b'T', &stack).with_piece_at(pose(2, 3, 0));
    engine.press(Cw);
    assert_eq!(engine.pose(), pose(1, 1, 1));
    assert_eq!(engine.spin(), Spin::Full);
    engine.piece_mut().unwrap().last_move = LastMove::Turn;
    assert_eq!(engine.spin(), Spin::Mini);
}

#[test]
fn the_last_kick_is_no_spin_without_three_corners() {
    let mut engine = playing(modern(), b'T', &[]);
    engine.piece_mut().unwrap().last_move = LastMove::TurnByLastKick;
    assert_eq!(engine.spin(), Spin::None);
}

const SLOT: [&str; 3] = ["GGGG......", "GGG...GGGG", "GGGG.GGGGG"];

fn spun_into_the_slot(rules: Rules) -> Engine {
    let mut engine = playing(rules, b'T', &SLOT).with_piece_at(pose(4, 1, 1));
    engine.press(Cw);
    engine
}

#[test]
fn moves_that_fail_keep_a_spin_and_the_lock_has_it() {
    let mut engine = spun_into_the_slot(modern());
    engine.press_all(&[Left, SlideRight, Down]);
    assert_eq!(engine.press(Drop), Due::Lock);
    assert_eq!(engine.lock().unwrap().spin, Spin::Full);
    assert_eq!(engine.spin(), Spin::None);
}

#[test]
fn a_fall_or_a_shift_after_the_turn_is_no_spin() {
    let mut fallen = playing(modern(), b'T', &SLOT);
    fallen.press_all(&[Cw]);
    fallen.press(Drop);
    assert_eq!(fallen.pose(), pose(4, 1, 1));
    assert_eq!(fallen.spin(), Spin::None);

    let mut shifted = playing(modern(), b'T', &["G", ""]).with_piece_at(pose(2, 0, 0));
    shifted.piece_mut().unwrap().last_move = LastMove::Turn;
    shifted.press(Left);
    assert_eq!(shifted.pose(), pose(1, 0, 0));
    assert_eq!(shifted.spin(), Spin::None);
}

#[test]
fn only_the_pieces_that_the_rules_name_spin() {
    let spin_under = |spins: &str| {
        let spins = spins.into();
        spun_into_the_slot(Rules { spins, ..modern() }).spin()
    };
    assert_eq!(spin_under("JL"), Spin::None);
    assert_eq!(spin_under("JTL"), Spin::Full);
}

#[test]
fn a_corner_beside_the_way_that_a_piece_points_is_not_in_front() {
    // This J points up and to the left, so only one corner is in front of it.
    let spins = "J".into();
    let rules = Rules { spins, ..modern() };
    let mut engine = playing(rules, b'J', &["..G", ""]).with_piece_at(pose(1, 0, 0));
    engine.piece_mut().unwrap().last_move = LastMove::Turn;
    assert_eq!(standard_piece("srs", b'J').pointing(0), (-1, 1));
    assert_eq!(engine.spin(), Spin::Mini);
}

#[test]
fn spins_have_the_names_that_scripts_use() {
    let names = [Spin::None, Spin::Mini, Spin::Full].map(Spin::name);
    assert_eq!(names, ["none", "mini", "full"]);
}
