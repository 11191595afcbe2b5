//! The trial of what a theme does in a game: its tiles, scenery, hooks, effects and panels are all
//! called with made-up facts.

use crate::engine::{Joins, Spin, Stats};
use crate::error::Result;
use crate::script::{
    BoardFacts, BoardPlace, Happening, Part, Shows, Theme, ThemeBoard, ThemeEvent, TileFacts,
    TileName,
};
use crate::term::Rect;

const LETTERS: &str = "IJLOSTZ";
const WELL: (i32, i32) = (10, 20);
const ROUNDS: u32 = 12;
const PANEL_WIDTHS: [i32; 3] = [4, 16, 30];
const MOMENTS: [f64; 4] = [0.0, 0.3, 0.6, 0.999];

/// Returns the names of the sounds that its hooks asked for.
pub fn try_game_functions(theme: &Theme, windows: &[(i32, i32)]) -> Result<Vec<String>> {
    try_tiles(theme)?;
    for (&window, boards) in windows.iter().zip([1, 3, 2]) {
        theme.top_up();
        theme.scenery(window, &Vec::from_iter((0..boards).map(place_of_board)))?;
    }
    let board = theme.new_board()?;
    let mut played = Vec::new();
    for round in 0..ROUNDS {
        let facts = facts_in(round);
        let well = (facts.width * facts.unit, facts.height * facts.unit / 2);
        board.set_facts(facts);
        try_panels(theme, &board, round)?;
        for what in Happening::ALL {
            theme.top_up();
            let response = theme.hear(&event_in(round, what), &board)?;
            played.extend(response.sounds.into_iter().map(|(name, _)| name));
            for effect in response.effects {
                for done in MOMENTS {
                    theme.draw_effect(&effect, well, done)?;
                }
            }
        }
    }
    Ok(played)
}

fn try_tiles(theme: &Theme) -> Result<()> {
    for letter in LETTERS.bytes().chain(*b"G#*") {
        for sides in 0..16 {
            let mut joins = Joins::NONE;
            for (index, (side, _)) in Joins::SIDES.into_iter().enumerate() {
                joins.set(side, sides >> index & 1 == 1);
            }
            theme.top_up();
            for is_falling in [false, true] {
                let facts = TileFacts {
                    is_falling,
                    ..TileFacts::joined(letter, joins)
                };
                theme.make_tile(TileName::Letter(letter), facts)?;
                theme.make_tile(TileName::Part(Part::Block), facts)?;
                theme.make_tile(TileName::Part(Part::Ghost), facts)?;
            }
        }
    }
    Ok(())
}

fn try_panels(theme: &Theme, board: &ThemeBoard, round: u32) -> Result<()> {
    let width = PANEL_WIDTHS[round as usize % PANEL_WIDTHS.len()];
    for (name, panel) in &theme.look.design.panels {
        if panel.shows == Some(Shows::Drawing) {
            theme.top_up();
            theme.draw_panel(name, (width, panel.height), board)?;
        }
    }
    Ok(())
}

fn place_of_board(index: i32) -> BoardPlace {
    let well = Rect::new(6 + 26 * index, 2, 2 * WELL.0, WELL.1);
    BoardPlace {
        whole: well.grown(2, 1),
        well,
        unit: 2,
    }
}

/// In the first round nothing has happened yet.
fn facts_in(round: u32) -> BoardFacts {
    BoardFacts {
        name: "Player".into(),
        mode: "Mode".into(),
        rules: "Rules".into(),
        letters: LETTERS.into(),
        score: i64::from(round).pow(6),
        level: (3 * round).into(),
        lines: (30 * round).into(),
        seconds: 60 * round,
        combo: round,
        waiting: round,
        wins: round / 4,
        stats: Stats {
            pieces: 70 * round,
            letters: LETTERS.bytes().map(|letter| (letter, 10 * round)).collect(),
            keys: 200 * round,
            clears: [3 * round; 4],
            attack: 10 * round,
            ..Stats::default()
        },
        width: WELL.0,
        height: WELL.1,
        unit: 1 + round as i32 % 5,
        is_front: round % 3 < 2,
        is_battle: round % 2 == 1,
        is_in_danger: round % 4 == 3,
    }
}

fn event_in(round: u32, what: Happening) -> ThemeEvent {
    let count = 1 + round as usize % 4;
    ThemeEvent {
        letter: LETTERS.bytes().cycle().nth(round as usize),
        cells: vec![(3, 0), (4, 0), (5, 0), (4, 1)],
        rows: (0..count).collect(),
        seconds: f64::from(round % 2) * 0.3,
        spin: [Spin::None, Spin::Mini, Spin::Full][round as usize % 3],
        is_kicked: round % 2 == 1,
        is_back_to_back: round % 3 == 1,
        is_all_clear: round % 5 == 3,
        has_won: round.is_multiple_of(2),
        text: "Words".into(),
        ..ThemeEvent::new(what, count as i64)
    }
}
