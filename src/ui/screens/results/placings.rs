//! The results of a match for two: who has won, and a table of every seat.

use crate::play::{Match, Placing};
use crate::script::Role;
use crate::term::Rect;
use crate::text::{self, ordinal};
use crate::ui::painter::Painter;
use crate::ui::widgets::Hint;

const TABLE_WIDTH: i32 = 58;
const NAME_COLUMN: i32 = 5;
const FIGURE_WIDTH: i32 = 8;

/// A column's heading, and what it has for a seat.
type Column = (&'static str, fn(&Placing) -> String);

const COLUMNS: [Column; 5] = [
    ("Wins", |it| it.wins.to_string()),
    ("Lines", |it| text::grouped(it.lines)),
    ("Attack", |it| it.attack.to_string()),
    ("PPS", |it| format!("{:.2}", it.pieces_a_second())),
    ("APM", |it| format!("{:.1}", it.attack_a_minute())),
];

/// A whole page.
pub fn draw(painter: &mut Painter, played: &Match, hints: &[Hint]) {
    let title = match played.winning_names() {
        None => "Nobody wins".into(),
        Some(names) if played.log.winners.iter().count() > 1 => format!("{names} win!"),
        Some(name) => format!("{name} wins!"),
    };
    let body = painter.page(&title, hints);
    let game = played.games[0].view();
    let subtitle = format!("{} · {}", game.mode().name, game.rule_set().name);
    painter.centred(body, body.y, &subtitle, Role::Label);

    let placings = played.placings();
    let pitch = if 2 * placings.len() as i32 + 4 <= body.height {
        2
    } else {
        1
    };
    let headings = Rect {
        y: body.y + 3,
        ..body.centred(TABLE_WIDTH, 1)
    };
    draw_figures(
        painter,
        headings,
        COLUMNS.map(|it| it.0.into()),
        Role::Label,
    );
    for (number, placing) in (1..).zip(&placings) {
        let row = headings.moved(0, number * pitch);
        let has_won = played.log.winners.contains(placing.seat);
        let role = if has_won { Role::Good } else { Role::Text };
        painter.text(row.x, row.y, &ordinal(placing.place), role);
        painter.verbatim(
            row.x + NAME_COLUMN,
            row.y,
            &played.names[placing.seat],
            role,
        );
        draw_figures(painter, row, COLUMNS.map(|it| it.1(placing)), role);
    }
}

fn draw_figures(painter: &mut Painter, row: Rect, cells: [String; COLUMNS.len()], role: Role) {
    for (from_right, cell) in (0..).zip(cells.iter().rev()) {
        painter.text_right(row.right() - from_right * FIGURE_WIDTH, row.y, cell, role);
    }
}
