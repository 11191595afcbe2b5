//! A leaderboard as a table, for the Leaderboards screen and for scenes.
//!
//! Each row has a place, initials, the figures that the mode ranks by and, with room, a date.

use super::geometry::band;
use super::painter::Painter;
use crate::script::{Column, Role};
use crate::store::{Leaderboard, Record, Span, today};
use crate::term::Rect;
use crate::text;

const SHOWN_PLACES: i32 = 10;
/// The lines above the first place: a heading, and the columns' labels.
const HEADING_LINES: i32 = 2;
/// Where the place ends, and where the initials begin and end.
const PLACE_END: i32 = 4;
const INITIALS_START: i32 = 6;
const INITIALS_END: i32 = 9;
/// The columns before each figure, and before the date.
const COLUMN_GAP: i32 = 2;
const DATE_WIDTH: i32 = 10;
/// The columns between two tables.
const TABLE_GAP: i32 = 4;

/// All time beside today, under the board's title; only the first where both do not fit.
pub fn draw_both(painter: &mut Painter, area: Rect, board: Option<&Leaderboard>) {
    let Some(board) = board else {
        return painter.centred(area, area.y + 5, "No records yet", Role::Label);
    };
    painter.heading(area, area.y, &board.title, Role::Accent);
    let width = width_without_dates(board);
    let table_at = |x| Rect {
        x,
        y: area.y + 2,
        width,
        ..area
    };
    let width_of_both = 2 * width + TABLE_GAP;
    if width_of_both > area.width {
        return draw(
            painter,
            table_at(area.centred(width, 0).x),
            board,
            Span::AllTime,
        );
    }
    let both = area.centred(width_of_both, 0);
    draw(painter, table_at(both.x), board, Span::AllTime);
    draw(
        painter,
        table_at(both.right() - width),
        board,
        Span::Day(&today()),
    );
}

pub fn width_with_dates(board: &Leaderboard) -> i32 {
    let margin = 1;
    width_without_dates(board) + COLUMN_GAP + DATE_WIDTH + margin
}

fn width_without_dates(board: &Leaderboard) -> i32 {
    let columns = board.columns();
    let widths = columns.iter().map(|column| column_width(board, column));
    INITIALS_END + widths.sum::<i32>()
}

/// The same for both lists, so that the table keeps its shape.
fn column_width(board: &Leaderboard, column: &Column) -> i32 {
    let mut widest = text::width(&column.label());
    for span in [Span::AllTime, Span::Day(&today())] {
        for record in board.top(span) {
            widest = widest.max(text::width(&figure_text(record, column)));
        }
    }
    COLUMN_GAP + widest
}

fn figure_text(record: &Record, column: &Column) -> String {
    match record.figure(column) {
        Some(value) => column.format(value),
        None => "-".into(),
    }
}

/// The line of a table in `area` for the record with this index.
pub fn row_of(area: Rect, index: usize) -> Rect {
    band(area, area.y + HEADING_LINES + index as i32, 1)
}

/// Dates are shown if `area` is wide enough.
pub fn draw(painter: &mut Painter, area: Rect, board: &Leaderboard, span: Span) {
    let heading = match span {
        Span::AllTime => "All time",
        Span::Day(_) => "Today",
    };
    painter.centred(area, area.y, heading, Role::Text);
    for place in 1..=SHOWN_PLACES {
        let y = row_of(area, place as usize - 1).y;
        painter.text_right(area.x + PLACE_END, y, &place.to_string(), Role::Faint);
    }
    let records = board.top(span);
    let mut right = area.x + INITIALS_END;
    for column in board.columns() {
        right += column_width(board, &column);
        painter.text_right(right, area.y + 1, &column.label(), Role::Label);
        for (index, record) in records.iter().enumerate() {
            let figure = figure_text(record, &column);
            painter.text_right(right, row_of(area, index).y, &figure, role_of(index));
        }
    }
    let has_room_for_dates = right + COLUMN_GAP + DATE_WIDTH <= area.right();
    for (index, record) in records.iter().enumerate() {
        let y = row_of(area, index).y;
        let initials = format!("{:.3}", record.initials);
        painter.bold(area.x + INITIALS_START, y, &initials, role_of(index));
        if has_room_for_dates {
            let date = format!("{:.*}", DATE_WIDTH as usize, record.date);
            painter.text(right + COLUMN_GAP, y, &date, Role::Label);
        }
    }
}

/// The best record stands out.
fn role_of(index: usize) -> Role {
    if index == 0 { Role::Accent } else { Role::Text }
}
