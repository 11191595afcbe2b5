//! The garbage of the modes that a new player meets first. Their other tests are in `tests/modes`.

use super::*;

#[test]
fn random_rows_have_the_binomial_number_of_holes() {
    const ROWS: u32 = 60_000;
    /// For 0 to 5 holes. The shares of 10 to 5 are the same.
    const SHARES: [f64; 6] = [0.0, 0.009_785, 0.044_031, 0.117_417, 0.205_479, 0.246_575];
    let mut game = scripted(
        "local garbage = require('garbage')
         return { name = 'x', rules = { gravity = math.huge }, on_frame = function(game)
           game:set_board({})
           game:raise(garbage.random_row(game))
         end }",
    );
    let mut events = reader_of(&game);
    game.steps_on(ROWS);
    let mut rows_by_holes = [0; 11];
    for row in risen(&mut events, &game) {
        rows_by_holes[row.cells.matches('.').count()] += 1;
    }
    for (holes, rows) in rows_by_holes.into_iter().enumerate() {
        let expected = SHARES[holes.min(10 - holes)] * f64::from(ROWS);
        let deviation = (f64::from(rows) - expected).abs();
        assert!(deviation <= 4.0 * expected.sqrt(), "{holes} holes: {rows}");
    }
}
