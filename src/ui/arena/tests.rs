//! What holds for every built-in mode in every built-in theme, over a spread of windows.

use super::*;
use crate::engine::Action;
use crate::play::{DEFAULT_RULES, Match, Plan};
use crate::script::{Catalog, Info, Kind, Shows};
use crate::store::Player;
use crate::term::Canvas;
use crate::ui::skin::SMALL_SCALE;
use crate::ui::testing::TestWindow;

const WINDOWS: [(i32, i32); 12] = [
    (30, 14),
    (40, 18),
    (44, 24),
    (60, 14),
    (64, 23),
    (80, 24),
    (90, 33),
    (110, 44),
    (120, 35),
    (140, 45),
    (200, 55),
    (260, 70),
];
/// Every game fits in it.
const USUAL_WINDOW: Size = Size::new(80, 24);

/// Under the usual rules, and Marathon under all. Each has a new piece and one in hold.
fn matches() -> Vec<Match> {
    let catalog = Catalog::built_in();
    let mut all = Vec::new();
    for mode in Info::load_all(&catalog, Kind::Mode).0 {
        let mut rule_sets = Vec::from_iter(catalog.ids(Kind::Rules));
        rule_sets.retain(|&id| mode.fits(id) && (mode.id == "marathon" || id == DEFAULT_RULES));
        assert!(!rule_sets.is_empty(), "{}", mode.id);
        for rules in rule_sets {
            let plan = Plan::new(&catalog, &mode.id, rules).unwrap();
            let seats: &[usize] = match mode.id.as_str() {
                "versus" => &[2, 3, 5, 8],
                _ if mode.is_battle() => &[2],
                _ => &[1],
            };
            all.extend(seats.iter().map(|&seats| begun(&plan, seats)));
        }
    }
    all
}

fn begun(plan: &Plan, seats: usize) -> Match {
    let mut played = Match::filled(&plan.setup, seats).unwrap();
    for _ in 0..120 {
        if played.games[0].engine().falling().is_none() {
            played.step();
        }
    }
    played.games[0].press(Action::Hold);
    played
}

struct Case<'a> {
    name: String,
    played: MatchView<'a>,
    arena: &'a Arena,
    cx: &'a Context,
    window: Rect,
    layouts: Vec<BoardLayout>,
}

impl Case<'_> {
    fn draw<T>(&self, draw: impl FnOnce(&mut Painter) -> T) -> (Canvas, T) {
        let mut canvas = Canvas::new(self.window.width, self.window.height);
        let mut painter = Painter::new(&mut canvas, &self.cx.skin);
        painter.clear(self.window);
        let result = draw(&mut painter);
        (canvas, result)
    }

    fn with_shown<T>(&self, seat: usize, look: impl FnOnce(&ShownGame) -> T) -> T {
        let (game, well) = (self.played.game(seat), self.layouts[seat].well);
        look(&self.arena.shown(seat, &game, well, self.cx, Wells::Shown))
    }

    /// With each one's area.
    fn panels(&self, seat: usize) -> Vec<(Shows, Rect)> {
        let game = self.played.game(seat);
        let whose = seat_of(
            self.played,
            seat,
            &game,
            self.arena.front_seats().contains(&seat),
        );
        self.with_shown(seat, |shown| {
            shown.shown_panels(&self.layouts[seat], &self.cx.skin, whose)
        })
    }

    fn assert_that_no_parts_overlap(&self) {
        let mut parts = Vec::new();
        for (seat, layout) in self.layouts.iter().enumerate() {
            let well = layout.well;
            // Rivals may share a wall.
            parts.push(if seat == 0 {
                well.shaft().grown(well.wall, 0)
            } else {
                well.shaft()
            });
            parts.push(well.bar);
            parts.extend(layout.columns.map(|column| column.area));
            parts.extend(self.panels(seat).into_iter().map(|(_, area)| area));
        }
        parts.retain(|part| part.places().next().is_some());
        for (index, &part) in parts.iter().enumerate() {
            assert_eq!(part.overlap(self.window), part, "{}", self.name);
            for other in &parts[..index] {
                assert_eq!(part.overlap(*other).places().next(), None, "{}", self.name);
            }
        }
    }

    /// In the whole picture each well, and the front one's walls, is as it is when drawn alone.
    fn assert_that_wells_are_untouched(&self) {
        let draw_all = |it: &mut Painter| {
            self.arena
                .draw(it, self.window, self.played, self.cx, Wells::Shown)
        };
        let (whole, _) = self.draw(draw_all);
        for (seat, layout) in self.layouts.iter().enumerate() {
            let (alone, ()) = self.draw(|it| self.with_shown(seat, |shown| shown.draw_well(it)));
            let wall = if seat == 0 { layout.well.wall } else { 0 };
            let walled = layout.well.inside.grown(wall, 0);
            let mut shaft = layout.well.shaft();
            // Two who share the keyboard have words above their wells, behind the pieces.
            if self.arena.neighbour.is_some() {
                shaft = shaft.overlap(layout.well.outer());
            }
            for (x, y) in walled.places().chain(shaft.places()) {
                assert_eq!(
                    whole.get(x, y),
                    alone.get(x, y),
                    "{} at {x}, {y}",
                    self.name
                );
            }
        }
    }

    fn assert_that_the_whole_piece_shows(&self) {
        let game = self.played.game(0);
        let (def, piece) = game
            .engine()
            .falling()
            .unwrap_or_else(|| panic!("{}", self.name));
        let well = self.layouts[0].well;
        for cell in def.cells(piece.pose) {
            let area = well.spot(cell).reach();
            assert_eq!(area.overlap(well.shaft()), area, "{}", self.name);
        }
    }

    /// The next piece and the hold box are part of the rules, so they never go.
    fn assert_that_what_matters_most_is_there(&self) {
        let (game, panels) = (self.played.game(0), self.panels(0));
        let has = |shows| panels.iter().any(|(own, _)| *own == shows);
        assert_eq!(
            has(Shows::Next),
            game.engine().rules.previews > 0,
            "{}",
            self.name
        );
        assert_eq!(has(Shows::Hold), game.engine().rules.hold, "{}", self.name);
        assert!(has(Shows::Figures), "{}", self.name);
    }
}

#[test]
fn nothing_overlaps_the_whole_piece_shows_and_what_matters_most_stays() {
    let (mut ui, matches) = (TestWindow::new(), matches());
    for theme in Catalog::built_in().ids(Kind::Theme) {
        let cx = &*ui.use_theme(theme).cx();
        for (played, (width, height)) in
            matches.iter().flat_map(|it| WINDOWS.map(|size| (it, size)))
        {
            let (played, window, arena) = (
                played.view(),
                Rect::new(0, 0, width, height),
                &Arena::default(),
            );
            let game = played.game(0);
            let (mode, rules, seats) = (&game.mode().id, &game.rule_set().id, played.seats());
            let name = format!("{mode}, {rules}, {seats} seats, {theme}, {width}×{height}");
            let Some(layouts) = arrangement::arrange(&arena.board_needs(played), &cx.skin, window)
            else {
                assert!(
                    !USUAL_WINDOW.fits_in(Size::of(window)),
                    "{name} does not fit"
                );
                continue;
            };
            let case = Case {
                name,
                played,
                arena,
                cx,
                window,
                layouts,
            };
            case.assert_that_no_parts_overlap();
            case.assert_that_wells_are_untouched();
            case.assert_that_the_whole_piece_shows();
            case.assert_that_what_matters_most_is_there();
        }
        assert_eq!(cx.skin.fault(), None);
    }
}

#[test]
fn the_window_that_is_asked_for_will_do() {
    let (mut ui, matches) = (TestWindow::new(), matches());
    for theme in Catalog::built_in().ids(Kind::Theme) {
        let cx = &*ui.resize(10, 5).use_theme(theme).cx();
        for played in &matches {
            let arena = Arena::default();
            let Size { width, height } = arena.needs(played.view(), cx, 0);
            let window = Rect::new(0, 0, width, height);
            let layouts = arrangement::arrange(&arena.board_needs(played.view()), &cx.skin, window);
            assert!(
                layouts.is_some(),
                "{} in {theme}",
                played.games[0].mode().id
            );
        }
    }
}

#[test]
fn two_who_share_the_keyboard_get_equal_boards_of_full_size() {
    let (mut ui, mut matches) = (TestWindow::new(), matches());
    matches.retain(|played| !played.is_solo());
    for theme in Catalog::built_in().ids(Kind::Theme) {
        let cx = &*ui.resize(10, 5).use_theme(theme).cx();
        for played in matches.iter().map(Match::view) {
            let arena = &Arena::for_players(&Player::BOTH);
            let least = arena.needs(played, cx, 0);
            for size in [least, USUAL_WINDOW, Size::new(120, 30), Size::new(200, 50)] {
                let window = Rect::new(0, 0, size.width, size.height);
                let (mode, seats) = (played.game(0).mode().id.clone(), played.seats());
                let name = format!("{mode}, {seats} seats, {theme}, {size:?}");
                let needs = arena.board_needs(played);
                let layouts = arrangement::arrange_pair(&needs, &cx.skin, window).expect(&name);
                let scale = layouts[0].well.scale;
                assert_eq!(layouts[1].well.scale, scale, "{name}");
                assert!(scale > SMALL_SCALE || size == least, "{name}");
                let case = Case {
                    name,
                    played,
                    arena,
                    cx,
                    window,
                    layouts,
                };
                case.assert_that_no_parts_overlap();
                case.assert_that_wells_are_untouched();
                case.assert_that_what_matters_most_is_there();
            }
        }
    }
}
