//! What each rotation system does when a turn collides.

use super::super::pieces::{KickRule, Kicks, Turned};
use super::*;

const TURNS: [Turn; 3] = [Turn::Clockwise, Turn::Half, Turn::Counter];

/// From the clockwise turns out of each orientation: the reverse turn negates both numbers.
fn with_reverse_turns(clockwise: [[Offset; 4]; 4]) -> Kicks {
    let mut kicks = Kicks::default();
    for (from, offsets) in clockwise.into_iter().enumerate() {
        let to = (from + 1) % 4;
        kicks[from][to] = offsets.into();
        kicks[to][from] = offsets.map(|(x, y)| (-x, -y)).into();
    }
    kicks
}

fn with_half_turns(mut kicks: Kicks, from_0: &[Offset], from_1: &[Offset]) -> Kicks {
    kicks[0][2] = from_0.into();
    kicks[2][0] = from_0.iter().map(|&(x, y)| (-x, -y)).collect();
    kicks[1][3] = from_1.into();
    kicks[3][1] = from_1.iter().map(|&(x, y)| (-x, y)).collect();
    kicks
}

fn srs_kicks() -> Kicks {
    let quarters = with_reverse_turns([
        [(-1, 0), (-1, 1), (0, -2), (-1, -2)],
        [(1, 0), (1, -1), (0, 2), (1, 2)],
        [(1, 0), (1, 1), (0, -2), (1, -2)],
        [(-1, 0), (-1, -1), (0, 2), (-1, 2)],
    ]);
    let from_0 = [(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)];
    let from_1 = [(1, 0), (1, 2), (1, 1), (0, 2), (0, 1)];
    with_half_turns(quarters, &from_0, &from_1)
}

#[track_caller]
fn assert_kicks(system: &str, letters: &str, expected: &Kicks) {
    for letter in letters.bytes() {
        let kicks = standard_piece(system, letter).kicks;
        assert_eq!(&kicks, expected, "{}", char::from(letter));
    }
}

fn turned(piece: &PieceDef, stack: &[&str], from: Pose, turn: Turn) -> Option<Pose> {
    let turned = piece.turned(&board_of(10, 20, stack).grid(), from, turn);
    turned.map(|turned| turned.pose)
}

#[test]
fn srs_has_its_tables() {
    assert_kicks("srs", "JLSTZ", &srs_kicks());
    let quarters = with_reverse_turns([
        [(-2, 0), (1, 0), (-2, -1), (1, 2)],
        [(-1, 0), (2, 0), (-1, 2), (2, -1)],
        [(2, 0), (-1, 0), (2, 1), (-1, -2)],
        [(1, 0), (-2, 0), (1, -2), (-2, 1)],
    ]);
    assert_kicks("srs", "I", &with_half_turns(quarters, &[(0, 1)], &[(1, 0)]));
}

#[test]
fn dx_has_one_diagonal_kick() {
    let clockwise = [(1, -1), (-1, -1), (-1, 1), (1, 1)];
    let counter = [(-1, -1), (-1, 1), (1, 1), (1, -1)];
    let mut kicks = Kicks::default();
    for from in 0..4 {
        kicks[from][(from + 1) % 4].push(clockwise[from]);
        kicks[from][(from + 3) % 4].push(counter[from]);
    }
    assert_kicks("dx", "IJLSTZ", &kicks);
}

#[test]
fn ars_tries_right_and_then_left_but_never_for_i() {
    let mut kicks = Kicks::default();
    for from in 0..4 {
        kicks[from][(from + 1) % 4] = vec![(1, 0), (-1, 0)];
        kicks[from][(from + 3) % 4] = vec![(1, 0), (-1, 0)];
    }
    assert_kicks("ars", "JLSTZ", &kicks);
    assert_kicks("ars", "I", &Kicks::default());
}

#[test]
fn the_other_systems_have_no_tables() {
    for system in ["plain", "right-handed", "push-back"] {
        assert_kicks(system, "IJLOSTZ", &Kicks::default());
    }
}

/// A board that is full but for the cells of these poses.
fn with_room_for(piece: &PieceDef, poses: &[Pose]) -> Board {
    let mut board = board_of(10, 12, &["GGGGGGGGGG"; 12]);
    for (x, y) in poses.iter().flat_map(|&pose| piece.cells(pose)) {
        board.set(x, y, Cell::NONE);
    }
    board
}

#[test]
fn a_turn_takes_the_first_offset_that_fits_and_knows_the_last_kick_of_a_quarter() {
    // A single block has room at one offset without having it at another.
    let dot = system("srs").pictured_piece(b'X', &[picture(&["#"])]);
    for facing in 0..4 {
        for (quarters, turn) in (1..).zip(TURNS) {
            let to = (facing + quarters) % 4;
            let offsets = [&[(0, 0)][..], &srs_kicks()[facing][to]].concat();
            let poses: Vec<_> = offsets
                .iter()
                .map(|(x, y)| pose(4 + x, 6 + y, to))
                .collect();
            for first_free in 0..=poses.len() {
                let board = with_room_for(&dot, &poses[first_free..]);
                let last_kick = quarters != 2 && first_free == 4;
                let expected = poses
                    .get(first_free)
                    .map(|&pose| Turned { pose, last_kick });
                assert_eq!(
                    dot.turned(&board.grid(), pose(4, 6, facing), turn),
                    expected
                );
            }
        }
    }
}

#[test]
fn a_side_wall_pushes_a_piece_back_in_but_a_block_or_the_floor_does_not() {
    let bar = standard_piece("push-back", b'I');
    let turn = |stack, from| turned(&bar, stack, from, Turn::Counter);
    assert_eq!(turn(&[], pose(-1, 5, 1)), Some(pose(1, 5, 0)));
    assert_eq!(turn(&[], pose(0, 5, 1)), Some(pose(1, 5, 0)));
    assert_eq!(turn(&[], pose(8, 5, 1)), Some(pose(7, 5, 0)));
    assert_eq!(turn(&[], pose(4, 0, 0)), None);
    assert_eq!(turn(&["...G"; 6], pose(-1, 5, 1)), None);
    assert_eq!(turn(&["...G"; 6], pose(4, 5, 1)), None);

    let plain = standard_piece("plain", b'I');
    assert_eq!(turned(&plain, &[], pose(-1, 5, 1), Turn::Counter), None);
}

#[test]
fn a_flat_ars_piece_does_not_kick_if_the_middle_column_is_blocked_first() {
    let turn =
        |letter, stack, turn| turned(&standard_piece("ars", letter), stack, pose(4, 1, 0), turn);
    let above_the_middle = &["....G", "", ""];
    for letter in *b"JLT" {
        assert_eq!(turn(letter, above_the_middle, Turn::Clockwise), None);
    }
    // The left column is read before the middle one, and the top row before the bottom one.
    assert_eq!(turn(b'L', &["...GG", "", ""], Turn::Clockwise), None);
    assert_eq!(
        turn(b'L', &["...G", "", "....G"], Turn::Clockwise),
        Some(pose(5, 1, 1))
    );
    assert_eq!(
        turn(b'J', &[".....G", "", "....G"], Turn::Counter),
        Some(pose(3, 1, 3))
    );
    assert_eq!(turn(b'J', &["....G", "", "...G"], Turn::Clockwise), None);
}

#[test]
fn upright_ars_pieces_and_s_and_z_kick_whatever_is_in_the_middle() {
    let upright = standard_piece("ars", b'T');
    let against_the_wall = turned(&upright, &[], pose(0, 1, 3), Turn::Clockwise);
    assert_eq!(against_the_wall, Some(pose(1, 1, 0)));
    let over_a_block = turned(&upright, &["....G"], pose(4, 1, 3), Turn::Clockwise);
    assert_eq!(over_a_block, Some(pose(5, 1, 0)));

    let flat = standard_piece("ars", b'S');
    let over_a_block = turned(&flat, &["....G"], pose(4, 1, 0), Turn::Clockwise);
    assert_eq!(over_a_block, Some(pose(5, 1, 1)));
}

#[test]
fn a_pictured_piece_has_the_usual_kicks_of_its_system() {
    let pictured = |name| system(name).pictured_piece(b'T', &[picture(&["###"])]);
    assert_eq!(pictured("srs").kicks, srs_kicks());
    assert_eq!(pictured("ars").kick_rule, KickRule::Table);
    assert_eq!(pictured("push-back").kick_rule, KickRule::PushBack);
}

#[test]
fn a_scripts_own_kicks_replace_all_that_the_system_does() {
    let mut bar = standard_piece("push-back", b'I');
    let mut kicks = Kicks::default();
    kicks[1][0].push((3, 2));
    bar.replace_kicks(&kicks);
    assert_eq!(
        turned(&bar, &[], pose(-1, 5, 1), Turn::Counter),
        Some(pose(2, 7, 0))
    );
}
