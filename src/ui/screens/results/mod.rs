//! How a game went: its last well beside a summary, and the ways to play again.
//!
//! `play::finish` opens it. The session is kept only to start again or to watch the replay.

mod comparison;
mod figures;
mod pace;
mod placings;

use std::convert::identity;

pub use comparison::compare_with_best;

use super::congratulations::CongratulationsScreen;
use super::play::{PlayScreen, try_again};
use super::viewer::ViewerScreen;
use crate::error::Result;
use crate::play::{MatchView, View};
use crate::script::Role;
use crate::session::Session;
use crate::store::{Command, Leaderboard, Memory, Record, Span};
use crate::term::{KeyCode, Keystroke, Rect};
use crate::text::ordinal;
use crate::ui::announcements::verdict;
use crate::ui::board::{Blueprint, BoardNeeds, ShownGame, WellLayout};
use crate::ui::context::Context;
use crate::ui::geometry::band;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::skin::Skin;
use crate::ui::widgets::{BACK, Caption, Hint};

const SUMMARY_WIDTH: i32 = 44;
const SUMMARY_HEIGHT: i32 = 21;
/// The columns between the well and the summary.
const SUMMARY_GAP: i32 = 4;
const RESULTS_HINTS: [Hint; 4] = [
    Hint::new("R", "Retry"),
    Hint::new("S", "Same pieces"),
    Hint::new("W", "Watch"),
    BACK,
];

pub struct ResultsScreen {
    session: Session,
    /// Why the game sets no record, or how it stands beside the best.
    footnote: Option<Caption>,
    /// A record that has had no congratulations, so as not to hold up the next try.
    placed: Option<(Leaderboard, Record)>,
}

impl ResultsScreen {
    pub fn new(session: Session, comparison: Option<Caption>) -> Self {
        let has_records = session.game().mode().records.is_some();
        let footnote = match session.unranked().filter(|_| has_records) {
            Some(why) => Some(Caption::new(
                format!("{why}: no record is kept"),
                Role::Label,
            )),
            None => comparison,
        };
        Self {
            session,
            footnote,
            placed: None,
        }
    }

    pub fn with_place(self, board: Leaderboard, record: Record) -> Self {
        Self {
            placed: Some((board, record)),
            ..self
        }
    }

    /// Such as "2nd today · ANN".
    fn place(&self) -> Option<String> {
        let (board, record) = self.placed.as_ref()?;
        let place_in =
            |span, words| Some(format!("{} {words}", ordinal(board.place(record, span)?)));
        let place = place_in(Span::AllTime, "of all time")
            .or_else(|| place_in(Span::Day(&record.date), "today"))?;
        Some(if record.initials.is_empty() {
            place
        } else {
            format!("{place} · {}", record.initials)
        })
    }

    fn sign(&self, cx: &mut Context) -> Next {
        let open = |(board, record): &(Leaderboard, Record)| {
            Next::push(CongratulationsScreen::new(board, record.clone(), None, cx))
        };
        self.placed.as_ref().map_or(Next::Stay, open)
    }

    fn watch(&self) -> Result<Next> {
        let viewer = ViewerScreen::loading(self.session.replay(), self.session.seat(), identity)?;
        Ok(Next::push(viewer))
    }
}

impl Screen for ResultsScreen {
    fn enter(&mut self, cx: &mut Context) {
        if let Some((_, record)) = &mut self.placed {
            record.initials = cx.home.load::<Memory>().initials;
        }
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        let is_retry_key = cx.command_of(key) == Some(Command::Retry);
        let next = match key.key.code {
            KeyCode::Esc => Ok(Next::Back),
            KeyCode::Char('w') => self.watch(),
            KeyCode::Char('s') => {
                let again = self.session.again_with_same_pieces(&mut cx.home);
                again.map(|session| Next::replace(PlayScreen::again(session, cx)))
            }
            code if is_retry_key || matches!(code, KeyCode::Enter | KeyCode::Char('r')) => {
                try_again(&mut self.session, false, cx).map(Next::Replace)
            }
            KeyCode::Char('i') => Ok(self.sign(cx)),
            _ => Ok(Next::Stay),
        };
        Next::or_warn(next, cx)
    }

    fn draw(&mut self, painter: &mut Painter, cx: &Context) {
        if self.session.is_shared() {
            return placings::draw(painter, self.session.played(), &RESULTS_HINTS);
        }
        let area = painter.area();
        let played = self.session.played().view();
        let seat = self.session.seat();
        let game = played.game(seat);
        let ResultsLayout { board, summary } = ResultsLayout::fit(&game, painter.skin, area);
        let mut hints_line = summary.bottom() + 1;
        if let Some(board) = board {
            ShownGame::still(&game, board, cx).draw_well(painter);
            hints_line = hints_line.max(board.outer().bottom());
        }
        draw_summary(painter, summary, played, seat);
        if let Some(footnote) = &self.footnote {
            painter.centred(summary, summary.bottom() - 1, &footnote.text, footnote.role);
        }
        let mut hints = Vec::from(RESULTS_HINTS);
        if let Some(place) = self.place() {
            painter.centred(summary, summary.y + 2, &place, Role::Good);
            hints.insert(hints.len() - 1, Hint::new("I", "Initials"));
        }
        painter.hints(area, hints_line.min(area.height - 1), &hints);
    }
}

struct ResultsLayout {
    /// Absent if the well does not fit beside the summary.
    board: Option<WellLayout>,
    summary: Rect,
}

impl ResultsLayout {
    /// The two together are centred, above the window's last line.
    fn fit(game: &View, skin: &Skin, area: Rect) -> Self {
        let well = BoardNeeds::of(game);
        let body = band(area, 0, area.height - 1);
        let fit_into = |x, width| Blueprint::fit_bare(well, skin, Rect { x, width, ..body });
        let beside_summary = match fit_into(0, body.width - SUMMARY_WIDTH - SUMMARY_GAP) {
            Some(board) => board.outer().width + SUMMARY_GAP,
            None => 0,
        };
        let both = body.centred(
            beside_summary + SUMMARY_WIDTH,
            body.height.min(SUMMARY_HEIGHT),
        );
        Self {
            board: fit_into(both.x, beside_summary - SUMMARY_GAP),
            summary: Rect {
                x: both.right() - SUMMARY_WIDTH,
                width: SUMMARY_WIDTH,
                ..both
            },
        }
    }
}

/// Leaves the last line of `area` for a footnote.
fn draw_summary(painter: &mut Painter, area: Rect, played: MatchView, seat: usize) {
    let game = played.game(seat);
    let title = verdict(played, seat);
    let mut subtitle = format!("{} · {}", game.mode().name, game.rule_set().name);
    if !played.is_solo() {
        let wins: Vec<String> = played.wins().iter().map(u32::to_string).collect();
        subtitle = format!("{subtitle} · {}", wins.join("–"));
    }
    painter.clear(area.grown(1, 0));
    painter.heading(area, area.y, &title.text, title.role);
    painter.centred(area, area.y + 1, &subtitle, Role::Label);
    let below = figures::draw(painter, band(area, area.y + 3, area.height - 3), &game);
    pace::draw(
        painter,
        band(area, below + 1, area.bottom() - below - 3),
        &game,
    );
}
