//! The built-in themes at each depth of colour.

use std::collections::HashSet;

use super::colors::STAND_INS;
use super::*;
use crate::script::{Catalog, Kind};
use crate::term::{Canvas, Color};

/// A cell as the terminal will show it.
#[derive(PartialEq, Eq, Hash)]
struct ReducedCell {
    character: char,
    ink: Color,
    paper: Color,
}

fn seen_block(skin: &Skin, letter: u8) -> Vec<ReducedCell> {
    let mut canvas = Canvas::new(MEDIUM_SCALE, 1);
    let spot = Spot::at(0, 0, MEDIUM_SCALE);
    skin.draw_block(
        &mut canvas,
        spot,
        TileFacts::loose(letter),
        skin.block_color(letter),
    );
    let seen = |cell: &CanvasCell| ReducedCell {
        character: cell.character,
        ink: skin.depth.reduce(cell.style.ink),
        paper: skin.depth.reduce(cell.style.paper),
    };
    canvas.row(0).iter().map(seen).collect()
}

#[test]
fn pieces_stay_distinct_in_every_theme_at_every_depth() {
    let catalog = Catalog::built_in();
    for id in catalog.ids(Kind::Theme) {
        for depth in [Depth::True, Depth::Palette, Depth::Sixteen, Depth::None] {
            let skin = Skin::new(Theme::load(&catalog, id).unwrap(), depth);
            let blocks = STAND_INS.iter().map(|&letter| seen_block(&skin, letter));
            assert_eq!(blocks.collect::<HashSet<_>>().len(), 7, "{id} at {depth:?}");
        }
    }
}

#[test]
fn the_default_theme_avoids_the_sixteen_colours_that_people_redefine() {
    let look = Theme::load(&Catalog::built_in(), "default").unwrap().look;
    for color in look.roles.iter().chain(look.blocks.values()) {
        assert!(matches!(color, Color::Palette(16..)), "{color:?}");
    }
}
