//! Blocks with letters, joins and data of their own.

use super::*;

fn own(letters: &str) -> OwnBlocks {
    Some(letters.bytes().map(Block::lettered).collect())
}

/// The letters of a piece's blocks as they stand, top row first.
fn drawn(def: &PieceDef, facing: usize, blocks: &OwnBlocks) -> String {
    let mut board = Board::new(9, 9);
    for ((x, y), block) in def.blocks_at(pose(4, 4, facing), blocks) {
        board.set(x, y, Cell::loose(block.letter, 0));
    }
    let rows = stack_of(&board).join(" ").replace('.', "");
    rows.trim().into()
}

fn locked(letter: u8, keys: &[Action], stack: &[&str]) -> Engine {
    let mut engine = playing(modern(), letter, stack);
    engine.press_all(keys);
    engine.press(Drop);
    engine.lock_and_settle();
    engine
}

#[test]
fn blocks_turn_with_their_piece_also_where_its_outline_stays() {
    let turns = |letter| {
        [0, 1, 2, 3].map(|facing| drawn(&standard_piece("srs", letter), facing, &own("abcd")))
    };
    assert_eq!(turns(b'T'), ["a bcd", "b ca d", "dcb a", "d ac b"]);
    assert_eq!(turns(b'O'), ["ab cd", "ca db", "dc ba", "bd ac"]);
    assert_eq!(turns(b'I'), ["abcd", "a b c d", "dcba", "d c b a"]);
}

#[test]
fn every_standard_piece_has_its_blocks_on_its_cells() {
    for def in SYSTEMS.iter().flat_map(|system| system.standard_pieces().0) {
        for at in (0..FACINGS).map(|facing| pose(4, 4, facing)) {
            let mut places =
                Vec::from_iter(def.blocks_at(at, &None).iter().map(|(place, _)| *place));
            places.sort_unstable();
            assert_eq!(places, Vec::from_iter(def.cells(at)));
        }
    }
}

#[test]
fn a_piece_that_cycles_passes_its_blocks_round_either_way() {
    let mut def = system("srs").pictured_piece(b'C', &[picture(&["X", "X", "X"])]);
    assert!(def.cycle_blocks());
    let after = |turns: &[Turn]| {
        let turned = turns
            .iter()
            .fold(Pose::default(), |at, &turn| def.turned_in_place(at, turn));
        drawn(&def, turned.facing, &own("abc"))
    };
    assert_eq!(after(&[Turn::Clockwise]), "c a b");
    assert_eq!(after(&[Turn::Counter]), "b c a");
    assert_eq!(after(&[Turn::Clockwise; 3]), "a b c");
}

#[test]
fn a_piece_locks_joined_to_itself_and_to_nothing_else() {
    let board = locked(b'T', &[], &["GG..GGGGGG"]).board;
    let sides = |x, y| Joins::SIDES.map(|(side, _)| board.joins(x, y).has(side));
    assert_eq!(sides(4, 1), [true, true, false, true]);
    assert_eq!(sides(5, 1), [false, false, false, true]);
    assert_eq!(board.joins(5, 0), Joins::NONE);
    assert_eq!(board.get(3, 1).piece, board.get(4, 2).piece);
    assert_eq!(board.get(5, 0).piece, 0);
}

#[test]
fn a_clear_or_a_new_block_cuts_the_joins_across_it() {
    let mut board = locked(b'I', &[Cw, SlideLeft], &[".GGGGGGGGG", ".GGGGGGGG."]).board;
    assert_eq!(
        [0, 1, 2].map(|y| board.joins(0, y)),
        [Joins::NONE, Joins::UP, Joins::DOWN]
    );
    board.set(0, 2, Cell::loose(b'G', 0));
    assert_eq!(board.joins(0, 1), Joins::NONE);
}

#[test]
fn data_stays_with_its_block_as_rows_move() {
    let mut board = board_of(4, 6, &["G...", "GGGG"]);
    let data = Plain::of(&7.into());
    board.set_data(0, 1, Some(data.clone()));
    board.raise(b"G.G.", 0);
    assert_eq!(board.data(0, 2), Some(&data));
    board.remove_row(1);
    let mut board = board.resized(5, 4);
    assert_eq!(Vec::from_iter(board.all_data()), [(5, &data)]);
    board.set(0, 1, Cell::loose(b'G', 0));
    assert_eq!(board.all_data().count(), 0);
}
