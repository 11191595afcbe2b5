//! The coach: a [`Review`] that runs while the replay plays, and the screen that shows what it has
//! found, with the player's move and the bot's side by side.

use std::cell::Cell;
use std::rc::Rc;

use super::practise;
use crate::bot::coach::{Coach, Finding, Target};
use crate::engine::{GARBAGE, Offset};
use crate::error::Result;
use crate::play::Replay;
use crate::script::Role;
use crate::term::{KeyCode, Keystroke, Rect};
use crate::text;
use crate::ui::context::Context;
use crate::ui::geometry::{Size, band};
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::skin::{LARGE_SCALE, MEDIUM_SCALE};
use crate::ui::widgets::{BACK, Hint, Selection, Sketch};

const LIST_WIDTH: i32 = 27;
const LINES_A_FINDING: i32 = 3;
const COST_BAR_WIDTH: f32 = 8.0;
/// With room for fewer rows of large blocks, the boards have small ones.
const FEWEST_LARGE_ROWS: i32 = 12;
/// The rows that show above the higher of the two pieces.
const HEADROOM: i32 = 1;
/// Those that show under a piece which has a view of its own.
const FOOTROOM: i32 = 3;
const REVIEW_HINTS: [Hint; 4] = [
    Hint::new("↑ ↓", "Select"),
    Hint::new("Enter", "Watch"),
    Hint::new("O", "Practise"),
    BACK,
];

#[derive(Default)]
pub struct Review {
    coach: Option<Coach>,
    findings: Option<Vec<Finding>>,
    /// Which of them the player has last asked to see in the replay.
    chosen: Rc<Cell<Choice>>,
}

#[derive(Clone, Copy, Default)]
struct Choice {
    index: usize,
    is_to_be_shown: bool,
}

impl Review {
    /// Unless it is on its way.
    pub fn start(&mut self, replay: &Replay, seat: usize, cx: &Context) -> Result<()> {
        if self.coach.is_none() {
            self.coach = Some(Coach::start(replay.clone(), seat, cx.waker())?);
        }
        Ok(())
    }

    pub fn follow(&mut self, cx: &mut Context) {
        let Some(result) = self.coach.as_ref().and_then(Coach::take_result) else {
            return;
        };
        self.coach = None;
        match result {
            Ok(findings) => {
                self.findings = Some(findings);
                cx.announce("The coach is ready: press C");
            }
            Err(error) => cx.warn(&error.within("there is no review")),
        }
    }

    /// Only while it is on its way.
    pub fn percent_done(&self) -> Option<u32> {
        self.coach.as_ref().map(Coach::percent_done)
    }

    pub fn is_done(&self) -> bool {
        self.findings.is_some()
    }

    pub fn findings(&self) -> &[Finding] {
        self.findings.as_deref().unwrap_or_default()
    }

    pub fn take_wanted_position(&self) -> Option<u32> {
        let Choice {
            index,
            is_to_be_shown,
        } = self.chosen.get();
        self.chosen.set(Choice {
            index,
            is_to_be_shown: false,
        });
        Some(
            self.findings()
                .get(index)
                .filter(|_| is_to_be_shown)?
                .position,
        )
    }
}

pub struct ReviewScreen {
    findings: Vec<Finding>,
    selection: Selection,
    chosen: Rc<Cell<Choice>>,
    replay: Replay,
    seat: usize,
}

impl ReviewScreen {
    pub fn new(review: &Review, replay: Replay, seat: usize) -> Self {
        Self {
            findings: review.findings().into(),
            selection: Selection::at(review.chosen.get().index),
            chosen: review.chosen.clone(),
            replay,
            seat,
        }
    }

    fn draw_list(&self, painter: &mut Painter, list: Rect) {
        let highest_cost = self.findings[0].cost;
        for (index, finding) in self.findings.iter().enumerate() {
            let row = band(list, list.y + LINES_A_FINDING * index as i32, 1);
            let title = format!(
                "{}  {} {}",
                index + 1,
                painter.skin.word("Piece"),
                finding.piece
            );
            painter.bold(row.x + 2, row.y, &title, Role::Key);
            painter.text_right(
                row.right() - 1,
                row.y,
                &text::clock(finding.position),
                Role::Label,
            );
            let length = (COST_BAR_WIDTH * finding.cost / highest_cost)
                .ceil()
                .max(1.0);
            let end = painter.text(row.x + 5, row.y + 1, "Cost ", Role::Faint);
            painter.text(end, row.y + 1, &"━".repeat(length as usize), Role::Danger);
            if index == self.selection.index {
                painter.select(row);
            }
        }
    }
}

/// The two moves side by side, each under its heading.
fn draw_moves(painter: &mut Painter, area: Rect, finding: &Finding) {
    let half = Size::new(area.width / 2, area.height - 1);
    let moves = [
        ("You", &finding.played, Role::Danger),
        ("The bot", &finding.better, Role::Good),
    ];
    for (x, (heading, Target { letter, cells, .. }, role)) in
        [area.x, area.x + half.width].into_iter().zip(moves)
    {
        let sketch = sketch_of(finding, cells, half);
        let side = Rect {
            x,
            width: half.width,
            ..area
        };
        let corner = (side.centred(sketch.outer_size().width, 0).x, side.y + 1);
        painter.heading(side, side.y, heading, role);
        painter.clipped(side, |painter| {
            sketch.draw(painter, corner, |_| GARBAGE);
            sketch.draw_piece(painter, corner, *letter, cells);
        });
    }
}

/// As large as fits, and of the rows round the two pieces. Where those are too far apart, it is of
/// the rows round `own`.
fn sketch_of<'a>(finding: &'a Finding, own: &[Offset], room: Size) -> Sketch<'a> {
    let width = finding.width as i32;
    let rows_at = |unit| (room.height - 2) * 2 / unit;
    let is_roomy =
        width * LARGE_SCALE + 2 <= room.width && rows_at(LARGE_SCALE) >= FEWEST_LARGE_ROWS;
    let unit = if is_roomy { LARGE_SCALE } else { MEDIUM_SCALE };
    let cells = finding.played.cells.iter().chain(&finding.better.cells);
    let top = cells.map(|&(_, y)| y + 1).max().unwrap_or(0) + HEADROOM;
    let own_bottom = own.iter().map(|&(_, y)| y).min().unwrap_or(0);
    let lowest_row = top - rows_at(unit);
    let is_below_view = own_bottom < lowest_row;
    Sketch {
        rows: &finding.board,
        size: Size::new(width, rows_at(unit)),
        lowest_row: if is_below_view {
            own_bottom - FOOTROOM
        } else {
            lowest_row
        }
        .max(0),
        unit,
    }
}

impl Screen for ReviewScreen {
    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        let code = key.key.code;
        self.selection.key(code, self.findings.len());
        if let KeyCode::Char(digit @ '1'..='9') = code {
            self.selection.index =
                (digit as usize - '1' as usize).min(self.findings.len().saturating_sub(1));
        }
        let index = self.selection.index;
        self.chosen.set(Choice {
            index,
            is_to_be_shown: code == KeyCode::Enter,
        });
        match (code, self.findings.get(index)) {
            (KeyCode::Esc | KeyCode::Enter | KeyCode::Char('c'), _) => Next::Back,
            (KeyCode::Char('o'), Some(finding)) => {
                Next::or_warn(practise(&self.replay, self.seat, finding.position), cx)
            }
            _ => Next::Stay,
        }
    }

    fn draw(&mut self, painter: &mut Painter, _: &Context) {
        let Some(finding) = self.findings.get(self.selection.index) else {
            let body = painter.page("Coach", &[BACK]);
            return painter.centred(
                body,
                body.y + 4,
                "The bot has no fault to find.",
                Role::Good,
            );
        };
        let large_boards = 2 * (finding.width as i32 * LARGE_SCALE + 3);
        let body = painter.page_for(
            LIST_WIDTH + large_boards,
            "Your costliest placements",
            &REVIEW_HINTS,
        );
        let small_boards = 2 * (finding.width as i32 * MEDIUM_SCALE + 2);
        let list_width = LIST_WIDTH.min(body.width - small_boards).max(0);
        let list = Rect {
            width: list_width,
            y: body.y + 1,
            ..body
        };
        painter.clipped(list, |painter| self.draw_list(painter, list));
        let boards = Rect::new(
            list.right(),
            body.y,
            body.width - list_width,
            body.height - 1,
        );
        draw_moves(painter, boards, finding);
        painter.centred(boards, boards.bottom(), &finding.reason, Role::Text);
    }
}
