//! What the pieces look like in each orientation.

use super::super::shape::Shape;
use super::*;

/// The four orientations side by side, each in a box from `left` and `top` of the origin.
fn drawn(piece: &PieceDef, (left, top): Offset, size: i32) -> Vec<String> {
    let row_of = |shape: &Shape, y| -> String {
        let is_filled = |x| shape.cells().any(|cell| cell == (x, y));
        let mark = |x| if is_filled(x) { '#' } else { '.' };
        (left..left + size).map(mark).collect()
    };
    let line = |row| {
        piece
            .shapes
            .map(|shape| row_of(&shape, top - row))
            .join(" ")
    };
    (0..size).map(line).collect()
}

#[track_caller]
fn assert_turns(system: &str, letter: u8, expected: &[&str]) {
    let piece = standard_piece(system, letter);
    assert_eq!(drawn(&piece, (-1, 1), expected.len() as i32), expected);
}

fn sorted(mut cells: Vec<Offset>) -> Vec<Offset> {
    cells.sort_unstable();
    cells
}

/// Each orientation has to be what `clockwise` makes of the one before.
#[track_caller]
fn assert_spins(piece: &PieceDef, first: [Offset; 4], clockwise: fn(Offset) -> Offset) {
    let mut cells = first;
    for shape in piece.shapes {
        let letter = char::from(piece.letter);
        assert_eq!(
            Vec::from_iter(shape.cells()),
            sorted(cells.into()),
            "{letter}"
        );
        cells = cells.map(clockwise);
    }
}

#[test]
fn a_shape_knows_its_box_and_lists_its_cells_by_column() {
    let shape = Shape::new(&[(1, -3), (-1, -2), (-1, -3), (0, -3), (0, -3)]);
    assert_eq!([shape.left, shape.bottom], [-1, -3]);
    assert_eq!([shape.width, shape.height], [3, 2]);
    assert_eq!(shape.rows(), [0b111, 0b001]);
    assert_eq!(
        Vec::from_iter(shape.cells()),
        [(-1, -3), (-1, -2), (0, -3), (1, -3)]
    );
}

#[test]
fn a_shape_is_at_most_eight_cells_each_way() {
    let shape = Shape::new(&[(0, 0), (7, 7), (8, 0), (0, 8)]);
    assert_eq!(Vec::from_iter(shape.cells()), [(0, 0), (7, 7)]);
}

#[test]
fn srs_plain_and_push_back_pieces_lie_flat_side_down() {
    for system in ["srs", "plain", "push-back"] {
        let piece = |letter| standard_piece(system, letter);
        let about_origin = |(x, y): Offset| (y, -x);
        assert_spins(
            &piece(b'T'),
            [(-1, 0), (0, 0), (1, 0), (0, 1)],
            about_origin,
        );
        assert_spins(
            &piece(b'J'),
            [(-1, 1), (-1, 0), (0, 0), (1, 0)],
            about_origin,
        );
        assert_spins(
            &piece(b'L'),
            [(1, 1), (-1, 0), (0, 0), (1, 0)],
            about_origin,
        );
        assert_spins(
            &piece(b'S'),
            [(-1, 0), (0, 0), (0, 1), (1, 1)],
            about_origin,
        );
        assert_spins(
            &piece(b'Z'),
            [(-1, 1), (0, 1), (0, 0), (1, 0)],
            about_origin,
        );
        assert_spins(&piece(b'O'), [(0, 0), (1, 0), (0, 1), (1, 1)], |cell| cell);
        assert_spins(&piece(b'I'), [(-1, 0), (0, 0), (1, 0), (2, 0)], |(x, y)| {
            (y + 1, -x)
        });
    }
}

#[test]
fn dx_pieces_lie_flat_side_up() {
    let piece = |letter| standard_piece("dx", letter);
    let about_origin = |(x, y): Offset| (y, -x);
    assert_spins(
        &piece(b'T'),
        [(-1, 0), (0, 0), (1, 0), (0, -1)],
        about_origin,
    );
    assert_spins(
        &piece(b'J'),
        [(-1, 0), (0, 0), (1, 0), (1, -1)],
        about_origin,
    );
    assert_spins(
        &piece(b'L'),
        [(-1, 0), (0, 0), (1, 0), (-1, -1)],
        about_origin,
    );
    assert_spins(
        &piece(b'S'),
        [(0, 0), (1, 0), (-1, -1), (0, -1)],
        about_origin,
    );
    assert_spins(
        &piece(b'Z'),
        [(-1, 0), (0, 0), (0, -1), (1, -1)],
        about_origin,
    );
    assert_spins(&piece(b'O'), [(0, 0), (1, 0), (0, -1), (1, -1)], |cell| {
        cell
    });
    assert_spins(&piece(b'I'), [(-1, 0), (0, 0), (1, 0), (2, 0)], |(x, y)| {
        (y, 1 - x)
    });
}

#[test]
#[rustfmt::skip]
fn ars_pieces_stay_on_the_bottom_of_their_box() {
    assert_turns("ars", b'T', &[
        "... .#. ... .#.",
        "### ##. .#. .##",
        ".#. .#. ### .#.",
    ]);
    assert_turns("ars", b'J', &[
        "... .#. ... .##",
        "### .#. #.. .#.",
        "..# ##. ### .#.",
    ]);
    assert_turns("ars", b'L', &[
        "... ##. ... .#.",
        "### .#. ..# .#.",
        "#.. .#. ### .##",
    ]);
    assert_turns("ars", b'S', &[
        "... #.. ... #..",
        ".## ##. .## ##.",
        "##. .#. ##. .#.",
    ]);
    assert_turns("ars", b'Z', &[
        "... ..# ... ..#",
        "##. .## ##. .##",
        ".## .#. .## .#.",
    ]);
    assert_turns("ars", b'I', &[
        ".... ..#. .... ..#.",
        "#### ..#. #### ..#.",
        ".... ..#. .... ..#.",
        ".... ..#. .... ..#.",
    ]);
}

#[test]
#[rustfmt::skip]
fn right_handed_i_s_and_z_have_two_orientations() {
    assert_turns("right-handed", b'S', &[
        "... .#. ... .#.",
        ".## .## .## .##",
        "##. ..# ##. ..#",
    ]);
    assert_turns("right-handed", b'Z', &[
        "... ..# ... ..#",
        "##. .## ##. .##",
        ".## .#. .## .#.",
    ]);
    assert_eq!(drawn(&standard_piece("right-handed", b'I'), (-1, 2), 4), [
        ".... ..#. .... ..#.",
        ".... ..#. .... ..#.",
        "#### ..#. #### ..#.",
        ".... ..#. .... ..#.",
    ]);
    for letter in *b"JLOT" {
        let like_dx = standard_piece("dx", letter).shapes;
        assert_eq!(standard_piece("right-handed", letter).shapes, like_dx);
    }
}

fn pictured(pictures: &[&[&str]]) -> PieceDef {
    let pictures: Vec<_> = pictures.iter().map(|rows| picture(rows)).collect();
    system("srs").pictured_piece(b'X', &pictures)
}

#[test]
fn one_picture_turns_inside_its_square_box() {
    let shapes_of = |letter| standard_piece("srs", letter).shapes;
    assert_eq!(pictured(&[&["#", "###"]]).shapes, shapes_of(b'J'));
    assert_eq!(pictured(&[&["####"]]).shapes, shapes_of(b'I'));
    assert_eq!(
        drawn(&pictured(&[&["#.", "##"]]), (0, 0), 2),
        ["#. ## ## .#", "## #. .# ##"]
    );
}

#[test]
#[rustfmt::skip]
fn several_pictures_are_the_orientations_centred_in_one_box() {
    let piece = pictured(&[&["#"; 5], &["###"], &["#.", ".#"]]);
    assert_eq!(drawn(&piece, (-2, 2), 5), [
        "..#.. ..... ..... ..#..",
        "..#.. ..... .#... ..#..",
        "..#.. .###. ..#.. ..#..",
        "..#.. ..... ..... ..#..",
        "..#.. ..... ..... ..#..",
    ]);
}

#[test]
fn a_piece_covers_the_cells_of_its_shape_around_its_origin() {
    let upright = standard_piece("srs", b'I');
    let cells = Vec::from_iter(upright.cells(pose(4, 7, 1)));
    assert_eq!(cells, [(5, 5), (5, 6), (5, 7), (5, 8)]);
    assert_eq!(upright.bottom(pose(4, 7, 1)), 5);
    assert!(upright.same_cells(pose(4, 7, 1), pose(5, 7, 3)));
    assert!(!upright.same_cells(pose(4, 7, 1), pose(4, 7, 3)));
}

#[test]
fn pieces_are_found_by_letter() {
    for system in SYSTEMS {
        assert_eq!(system.standard_pieces().letters(), "IJLOSTZ");
    }
    let pieces = modern().pieces;
    assert_eq!(pieces.index_of(b'L'), Some(2));
    assert_eq!(pieces.index_of(b'X'), None);
    assert_eq!(pieces.check_letters("ZIT"), Ok(()));
    let reason = "there is no piece 'X'; the pieces are IJLOSTZ";
    assert_eq!(pieces.check_letters("TX"), Err(reason.into()));
    // The low byte of this letter is a T.
    assert!(pieces.check_letters("\u{154}").is_err());
}
