//! The results of a match for two: who has won, and a table of every seat.

use crate::play::Match;
use crate::script::Role;
use crate::term::Rect;
use crate::text::ordinal;
use crate::ui::painter::Painter;
use crate::ui::widgets::{Hint, PLACINGS, who_wins};

const TABLE_WIDTH: i32 = 54;
const NAME_COLUMN: i32 = 5;

/// A whole page.
pub fn draw(painter: &mut Painter, played: &Match, hints: &[Hint]) {
    let body = painter.page(&who_wins(played), hints);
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
    PLACINGS.draw_headings(painter, headings);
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
        PLACINGS.draw_cells(painter, row, placing, role);
    }
}
