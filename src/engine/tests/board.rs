//! The board and collision.

use super::super::shape::Shape;
use super::*;

const BLOCK: Cell = Cell::loose(b'T', 9);

#[test]
fn a_cell_and_its_bit_are_set_and_emptied_together() {
    let mut board = board_of(4, 3, &["G..."]);
    assert_eq!(board.width(), 4);
    assert_eq!(board.rows(), 3);
    board.set(2, 0, BLOCK);
    board.set(3, 2, BLOCK);
    board.set(3, 2, BLOCK);
    assert_eq!(board.get(3, 2), BLOCK);
    assert_eq!(board.row(2), [Cell::NONE, Cell::NONE, Cell::NONE, BLOCK]);
    assert_eq!(board.grid().rows, [0b0101, 0, 0b1000]);

    let gap = Cell::loose(EMPTY, 5);
    board.set(2, 0, gap);
    assert_eq!(board.get(2, 0), Cell::NONE);
    assert_eq!(board.grid().rows, [0b0001, 0, 0b1000]);
}

#[test]
fn nothing_is_off_the_board_and_nothing_can_be_put_there() {
    let full = board_of(4, 2, &["GGGG", "GGGG"]);
    for (x, y) in [(-1, 1), (4, 0), (0, -1), (0, 2)] {
        assert_eq!(full.get(x, y), Cell::NONE);
        let mut board = Board::new(4, 2);
        board.set(x, y, BLOCK);
        assert_eq!(board, Board::new(4, 2));
    }
}

#[test]
fn a_picture_replaces_everything_and_rests_on_the_floor() {
    let mut board = board_of(4, 5, &["GGGG"; 5]);
    board.fill(&picture(&["T", "", ".JJ."]), 9);
    assert_eq!(stack_of(&board), ["T...", "....", ".JJ."]);
    assert_eq!(board.stack_height(), 3);
    assert_eq!(board.get(0, 2), BLOCK);
    assert_eq!(Board::new(4, 5).stack_height(), 0);
}

#[test]
fn resizing_keeps_the_blocks_that_still_fit() {
    let board = board_of(5, 4, &["A...B", "C...D", ".E.FG"]);
    assert_eq!(stack_of(&board.resized(4, 2)), ["C...", ".E.F"]);
    assert_eq!(
        stack_of(&board.resized(6, 9)),
        ["A...B.", "C...D.", ".E.FG."]
    );
}

#[test]
fn a_row_with_a_solid_cell_never_clears() {
    let board = board_of(
        4,
        8,
        &["####", "TTTT", "GG#G", "GGG.", "GGGG", "####", "####"],
    );
    assert_eq!(board.full_rows(), [2, 5]);
    assert_eq!(board.floor(), 2);
    assert_eq!(board_of(4, 8, &["#G##"]).floor(), 0);
}

#[test]
fn the_widest_board_has_full_rows() {
    let full = "G".repeat(32);
    assert_eq!(board_of(32, 4, &[&full, &full[1..]]).full_rows(), [1]);
}

#[test]
fn a_board_is_empty_with_only_its_solid_floor_left() {
    let board = board_of(4, 8, &["GGGG", "....", "GGGG", "####"]);
    assert!(board.is_empty_without(&[1, 3]));
    assert!(!board.is_empty_without(&[1]));
    assert!(!board.is_empty_without(&[3]));
}

#[test]
fn rows_come_down_when_one_is_removed() {
    let mut board = board_of(4, 5, &["A...", ".B..", "CCCC", "..D.", "...E"]);
    board.remove_row(2);
    assert_eq!(board, board_of(4, 5, &["A...", ".B..", "..D.", "...E"]));
}

#[test]
fn a_raised_row_goes_in_above_the_solid_floor_and_pushes_the_top_out() {
    let mut board = board_of(4, 5, &["A...", ".B..", "..C.", "####", "####"]);
    board.raise(b"GG.G", 0);
    assert_eq!(
        board,
        board_of(4, 5, &[".B..", "..C.", "GG.G", "####", "####"])
    );
    board.raise(b"T", 9);
    assert_eq!(board.get(0, 2), BLOCK);

    let mut solid = board_of(4, 2, &["####"; 2]);
    solid.raise(b"GG.G", 0);
    assert_eq!(stack_of(&solid), ["####"; 2]);
}

#[test]
fn a_picture_that_does_not_suit_the_board_is_refused_with_the_reason() {
    let board = Board::new(4, 2);
    let reason = |rows: &[&str]| board.check_picture(&picture(rows)).unwrap_err();
    assert_eq!(board.check_picture(&picture(&["G..#"])), Ok(()));
    assert_eq!(board.check_picture(&picture(&["G..#", "...."])), Ok(()));
    assert_eq!(
        reason(&["...."; 3]),
        "the picture has 3 rows, but the board has 2"
    );
    assert_eq!(
        reason(&["....", "GGG"]),
        "row 'GGG' has 3 cells, but the board is 4 wide"
    );
    assert!(reason(&["GGGGG"]).contains("has 5 cells"));
    assert!(reason(&["GG G"]).starts_with("a row cannot hold ' '"));
}

#[test]
fn walls_floor_and_blocks_are_blocked_and_the_sky_is_not() {
    let board = board_of(4, 2, &["...G", ".G.."]);
    let row = |y| -> String {
        let mark = |x| if board.grid().blocked(x, y) { '#' } else { '.' };
        (-2..6).map(mark).collect()
    };
    assert_eq!(
        [2, 1, 0, -1].map(row),
        ["##....##", "##...###", "##.#..##", "########"]
    );
}

#[test]
fn a_shape_fits_inside_the_walls_with_its_origin_below_the_ceiling() {
    let board = board_of(6, 5, &["....G.", "......"]);
    let plus = Shape::new(&[(0, 1), (-1, 0), (0, 0), (1, 0), (0, -1)]);
    let row = |y| -> String {
        let mark = |x| {
            if board.grid().fits(&plus, x, y) {
                'o'
            } else {
                '.'
            }
        };
        (0..6).map(mark).collect()
    };
    let origins = ["......", ".oooo.", ".oooo.", ".ooo..", ".oo...", "......"];
    assert_eq!([5, 4, 3, 2, 1, 0].map(row), origins);
}
