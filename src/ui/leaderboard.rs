//! A list of records, as a table.

use super::painter::Painter;
use crate::script::{Column, Role};
use crate::store::{Leaderboard, Record, Span, today};
use crate::term::Rect;

/// A heading, a line of labels and ten places.
pub const HEIGHT: i32 = 12;
const LEAD: i32 = 9;

/// All time beside today, under the board's title; only the first where both do not fit.
pub fn draw_both(painter: &mut Painter, area: Rect, board: Option<&Leaderboard>) {
    let Some(board) = board else {
        return painter.centred(area, area.y + 5, "No records yet", Role::Label);
    };
    painter.heading(area, area.y, &board.title, Role::Accent);
    let (width, day) = (width(board, false), today());
    let spans = [Span::AllTime, Span::Day(&day)];
    let count = if 2 * width + 4 <= area.width { 2 } else { 1 };
    let left = area.centred(count * (width + 4) - 4, 0).x;
    for (index, span) in (0..count).zip(spans) {
        draw(
            painter,
            Rect::new(left + index * (width + 4), area.y + 2, width, HEIGHT),
            board,
            span,
            None,
        );
    }
}

fn column_width(board: &Leaderboard, column: &Column) -> i32 {
    let day = today();
    let records = [Span::AllTime, Span::Day(&day)]
        .map(|span| board.top(span))
        .concat();
    let values = records
        .iter()
        .filter_map(|record| record.figure(column))
        .map(|value| column.format(value).len());
    values.fold(column.label().len(), usize::max) as i32 + 2
}

pub fn width(board: &Leaderboard, has_dates: bool) -> i32 {
    LEAD + board
        .columns()
        .iter()
        .map(|column| column_width(board, column))
        .sum::<i32>()
        + if has_dates { 13 } else { 0 }
}

/// Dates are shown if `area` is wide enough.
pub fn draw(
    painter: &mut Painter,
    area: Rect,
    board: &Leaderboard,
    span: Span,
    chosen: Option<usize>,
) {
    painter.centred(
        area,
        area.y,
        if span == Span::AllTime {
            "All time"
        } else {
            "Today"
        },
        Role::Text,
    );
    let (top, mut right) = (board.top(span), area.x + LEAD);
    let role = |place: usize| if place == 0 { Role::Accent } else { Role::Text };
    let rows = || (area.y + 2..).zip(top.iter().copied().enumerate());
    for column in board.columns() {
        right += column_width(board, &column);
        painter.text_right(right, area.y + 1, &column.label(), Role::Label);
        let value = |record: &Record| {
            record
                .figure(&column)
                .map_or("-".into(), |value| column.format(value))
        };
        rows().for_each(|(y, (place, record))| {
            painter.text_right(right, y, &value(record), role(place))
        });
    }
    (1..=10).for_each(|place| {
        painter.text_right(
            area.x + 4,
            area.y + 1 + place,
            &place.to_string(),
            Role::Faint,
        )
    });
    for (y, (place, record)) in rows() {
        painter.canvas.text(
            area.x + 6,
            y,
            &format!("{:.3}", record.initials),
            painter.skin.style(role(place)).bold(),
        );
        if area.right() >= right + 12 {
            painter.text(right + 2, y, &format!("{:.10}", record.date), Role::Label);
        }
    }
    if let Some(index) = chosen.filter(|&index| index < top.len()) {
        painter.select(Rect {
            y: area.y + 2 + index as i32,
            ..area
        });
    }
}
