//! Matches against bots.

use super::{COUNTDOWN_MS, ENDING_MS, menu};
use crate::play::{Input, Match, SeatRuling};
use crate::term::Keystroke;
use crate::ui::arena::{Arena, Wells};
use crate::ui::context::Context;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::testing::TestWindow;

/// Shows a match that stands still, so that no bot's moves are in the picture.
struct StillMatch {
    played: Match,
    arena: Arena,
}

impl Screen for StillMatch {
    fn key(&mut self, _: &Keystroke, _: &mut Context) -> Next {
        Next::Stay
    }

    fn draw(&mut self, painter: &mut Painter, cx: &Context) {
        self.arena.draw(
            painter,
            painter.area(),
            self.played.view(),
            cx,
            Wells::Shown,
        );
    }
}

/// Each seat has dropped as many pieces as its number, and has garbage waiting if that is odd.
fn still_match(seats: usize, front_seat: usize) -> TestWindow {
    let mut ui = TestWindow::new();
    let mut played = Match::filled(&ui.plan("versus").setup, seats).unwrap();
    for (seat, game) in played.games.iter_mut().enumerate() {
        for _ in 0..seat {
            game.press(crate::engine::Action::Drop);
            game.step();
        }
        if seat % 2 == 1 {
            game.apply(Input::Ruling(SeatRuling::Garbage(3)));
        }
    }
    let arena = Arena::new(front_seat);
    ui.open(StillMatch { played, arena });
    ui
}

#[test]
fn a_battle_fits_each_size_of_window() {
    let mut ui = menu();
    ui.play("vs-ai")
        .keys("Home Space c")
        .assert_picture("battle");
    ui.resize(60, 14).assert_picture("battle-small");
    ui.resize(200, 50).assert_picture("battle-large");
    ui.resize(80, 24).keys("p").assert_picture("battle-paused");
}

#[test]
fn any_seat_can_be_in_front_of_a_crowd() {
    still_match(3, 1).assert_picture("crowd-of-three");
    still_match(8, 3).assert_picture("crowd-of-eight");
}

#[test]
fn a_lost_round_leads_to_the_next_and_giving_up_to_the_results() {
    let mut ui = menu();
    ui.play("vs-ai").top_out().assert_picture("round-lost");
    ui.wait(ENDING_MS).assert_shows("│   3    │");
    ui.wait(COUNTDOWN_MS)
        .keys("Esc y")
        .assert_picture("battle-results");
}

#[test]
fn boards_show_their_teams_and_who_aims_at_whom() {
    let mut ui = TestWindow::new();
    let mut played = Match::filled(&ui.plan("teams").setup, 6).unwrap();
    for (seat, picks) in [(0, 2), (1, 3), (2, 1), (5, 2)] {
        for _ in 0..picks {
            played.games[seat].press(crate::engine::Action::Special2);
        }
    }
    played.step();
    let arena = Arena::new(0);
    ui.open(StillMatch { played, arena });
    ui.assert_picture("teams-aiming");
}
