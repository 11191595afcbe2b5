//! Columns of figures, set to the right of a list's rows.

use crate::play::{Match, Placing};
use crate::script::Role;
use crate::term::Rect;
use crate::text;
use crate::ui::painter::Painter;

/// A column's heading, and what it has for a row.
pub type Column<Row> = (&'static str, fn(&Row) -> String);

pub struct Figures<Row: 'static> {
    pub columns: &'static [Column<Row>],
    /// Of each column.
    pub width: usize,
}

/// For the results of a battle.
pub const PLACINGS: Figures<Placing> = Figures {
    columns: &[
        ("Wins", |it| it.wins.to_string()),
        ("Lines", |it| text::grouped(it.lines)),
        ("Attack", |it| it.attack.to_string()),
        ("PPS", |it| format!("{:.2}", it.pieces_a_second())),
        ("APM", |it| format!("{:.1}", it.attack_a_minute())),
    ],
    width: 7,
};

impl<Row> Figures<Row> {
    pub fn headings(&self) -> String {
        self.line(|(heading, _)| (*heading).into())
    }

    pub fn cells(&self, row: &Row) -> String {
        self.line(|(_, cell)| cell(row))
    }

    fn line(&self, cell: impl Fn(&Column<Row>) -> String) -> String {
        let padded = |column| format!("{:>1$}", cell(column), self.width);
        self.columns.iter().map(padded).collect()
    }

    /// One by one, since a theme may have other words for them.
    pub fn draw_headings(&self, painter: &mut Painter, area: Rect) {
        for (from_right, (heading, _)) in (0..).zip(self.columns.iter().rev()) {
            let right = area.right() - from_right * self.width as i32;
            painter.text_right(right, area.y, heading, Role::Label);
        }
    }

    pub fn draw_cells(&self, painter: &mut Painter, area: Rect, row: &Row, role: Role) {
        painter.text_right(area.right(), area.y, &self.cells(row), role);
    }
}

/// The title for the results of a battle.
pub fn who_wins(played: &Match) -> String {
    match played.winning_names() {
        None => "Nobody wins".into(),
        Some(names) if played.log.winners.count() > 1 => format!("{names} win!"),
        Some(name) => format!("{name} wins!"),
    }
}
