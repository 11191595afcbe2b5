//! The short way from a move of the piece to the screen: drawing only the places that it changed.
//!
//! `Arena::draw` notes how the front seat's game stood. If only steering and calm frames have come
//! since, and the totals are the same, then only the piece and its ghost have moved.

use super::{Arena, Wells};
use crate::play::{MatchView, View};
use crate::ui::board::{RowSet, WellLayout};
use crate::ui::context::Context;
use crate::ui::painter::Painter;

#[derive(Clone, Copy)]
pub struct DrawnBoard {
    layout: WellLayout,
    totals: DrawnTotals,
    /// Those of the piece and its ghost.
    rows: RowSet,
    leftmost: i32,
    rightmost: i32,
}

/// A key that changes anything but the piece's place changes one of these.
#[derive(Clone, Copy, PartialEq)]
struct DrawnTotals {
    spawned: u32,
    settled: u32,
    score: i64,
}

impl DrawnBoard {
    /// `None` if there is no piece, or if a key can change anything at all.
    pub fn of(game: &View, layout: WellLayout) -> Option<Self> {
        let has_overlays = !game.overlays().layers.is_empty() || game.prompt().is_some();
        if !game.is_running() || game.scripts_hear_keys() || has_overlays {
            return None;
        }
        let engine = game.engine();
        let (def, piece) = engine.falling()?;
        let ghost = engine
            .rules
            .ghost
            .then(|| def.dropped(&engine.grid(), piece.pose));
        let mut rows = RowSet::default();
        let (mut leftmost, mut rightmost) = (i32::MAX, 0);
        for pose in ghost.into_iter().chain([piece.pose]) {
            for (x, y) in def.cells(pose) {
                rows.insert(y);
                (leftmost, rightmost) = (leftmost.min(x), rightmost.max(x));
            }
        }
        // The whole well moves to show such a piece.
        if rows.reaches(layout.rows().end as usize) {
            return None;
        }
        let totals = DrawnTotals {
            spawned: engine.spawned,
            settled: engine.stats.pieces,
            score: engine.score,
        };
        Some(Self {
            layout,
            totals,
            rows,
            leftmost,
            rightmost,
        })
    }
}

impl Arena {
    /// Draws the places that the piece has left and entered. False if that will not do.
    pub fn patch(&self, painter: &mut Painter, played: MatchView, cx: &Context) -> bool {
        let seat = self.front_seat;
        let game = played.game(seat);
        let Some(before) = self.drawn.get() else {
            return false;
        };
        let Some(after) = DrawnBoard::of(&game, before.layout) else {
            return false;
        };
        if self.has_effects(cx.now) || before.totals != after.totals {
            return false;
        }
        self.drawn.set(Some(after));
        let columns =
            before.leftmost.min(after.leftmost)..before.rightmost.max(after.rightmost) + 1;
        self.shown(seat, &game, after.layout, cx, Wells::Shown)
            .redraw(painter, before.rows | after.rows, columns);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Action, Random};
    use crate::play::Match;
    use crate::play::testing::plan_of;
    use crate::term::Canvas;
    use crate::ui::testing::TestWindow;

    const SHIFTS_AND_TURNS: [Action; 4] =
        [Action::Left, Action::SlideRight, Action::Cw, Action::Flip];

    fn draw_afresh(arena: &Arena, played: &Match, cx: &Context) -> Canvas {
        let mut canvas = Canvas::new(cx.size.width, cx.size.height);
        let area = canvas.area();
        let painter = &mut Painter::new(&mut canvas, &cx.skin);
        painter.clear(area);
        arena.draw(painter, area, played.view(), cx, Wells::Shown);
        canvas
    }

    fn assert_patches_are_exact(rules: &str, cx: &Context) {
        let mut played = Match::filled(&plan_of("garbage-heap", rules).setup, 1).unwrap();
        let mut random = Random::new(1, 1);
        let arena = Arena::default();
        for _ in 0..60 {
            for _ in 0..10 {
                played.step();
            }
            let mut patched = draw_afresh(&arena, &played, cx);
            played.games[0].press(SHIFTS_AND_TURNS[random.index(SHIFTS_AND_TURNS.len())]);
            assert!(arena.patch(&mut Painter::new(&mut patched, &cx.skin), played.view(), cx));
            let afresh = draw_afresh(&arena, &played, cx);
            for y in 0..cx.size.height {
                assert_eq!(patched.row(y), afresh.row(y), "{rules} at {:?}", cx.size);
            }
        }
    }

    #[test]
    fn patching_leaves_the_same_picture_as_drawing_afresh() {
        let mut ui = TestWindow::new();
        for (width, height) in [(80, 24), (140, 45), (60, 14)] {
            ui.resize(width, height);
            assert_patches_are_exact("modern", ui.use_theme("default").cx());
            assert_patches_are_exact("classic", ui.use_theme("neon").cx());
            assert_patches_are_exact("cement", ui.use_theme("cement").cx());
        }
    }
}
