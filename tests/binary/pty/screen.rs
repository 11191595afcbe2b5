//! Looking at what a [`Pty`] shows, and waiting until it shows something.

use std::time::Duration;

use super::snapshot::{Appearance, Snapshot, is_updating, stored_picture};
use super::{PATIENCE, Pty};

/// While pictures are being rewritten, the screen gets this long to settle.
const SETTLING_TIME: Duration = Duration::from_secs(3);

/// A cell's place, counting from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScreenCell {
    pub column: u16,
    pub row: u16,
}

impl Pty {
    /// Waits until the whole screen, colours included, is `src/ui/tests/pictures/NAME.txt`.
    #[track_caller]
    pub fn see_picture(&mut self, name: &str) -> &mut Self {
        let expected = stored_picture(name);
        let patience = if is_updating() {
            SETTLING_TIME
        } else {
            PATIENCE
        };
        if !self.wait_for(patience, |pty| pty.snapshot().picture() == expected) {
            self.snapshot().assert_is(name);
        }
        self
    }

    #[track_caller]
    pub fn see(&mut self, words: &str) -> &mut Self {
        self.until(words, |pty| pty.shows(words))
    }

    #[track_caller]
    pub fn see_no(&mut self, words: &str) -> &mut Self {
        self.until(&format!("the end of {words}"), |pty| !pty.shows(words))
    }

    /// Waits for a countdown, and then for its end.
    #[track_caller]
    pub fn await_go(&mut self) -> &mut Self {
        self.until("the countdown", |pty| pty.is_counting_down());
        self.until("its end", |pty| !pty.is_counting_down())
    }

    fn is_counting_down(&self) -> bool {
        let text = self.text();
        (1..=3).any(|number| text.contains(&format!("│   {number}    │")))
    }

    /// Runs of spaces count as one.
    pub fn shows(&self, words: &str) -> bool {
        let squeezed = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
        self.text()
            .lines()
            .any(|line| squeezed(line).contains(words))
    }

    pub fn text(&self) -> String {
        let rows: Vec<String> = self.screen().rows(0, 1000).collect();
        rows.join("\n")
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    /// The cells with this palette colour behind them, the leftmost first.
    pub fn cells_on(&self, color: u8) -> Vec<ScreenCell> {
        let mut found = Vec::new();
        for (row, cells) in (0..).zip(self.rows_of_cells()) {
            for (column, cell) in (0..).zip(cells) {
                if cell.bgcolor() == vt100::Color::Idx(color) {
                    found.push(ScreenCell { column, row });
                }
            }
        }
        found.sort_by_key(|cell| cell.column);
        found
    }

    fn rows_of_cells(&self) -> impl Iterator<Item = Vec<&vt100::Cell>> {
        let cells_of = move |row| (0..).map_while(move |column| self.screen().cell(row, column));
        let rows = (0..).map(move |row| cells_of(row).collect::<Vec<_>>());
        rows.take_while(|cells| !cells.is_empty())
    }

    fn snapshot(&self) -> Snapshot {
        let mut snapshot = Snapshot::default();
        for cells in self.rows_of_cells() {
            for cell in cells {
                let is_untouched = !cell.has_contents() && !cell.is_wide_continuation();
                let text = if is_untouched { " " } else { cell.contents() };
                snapshot.push(text, &appearance_of(cell));
            }
            snapshot.end_row();
        }
        snapshot
    }
}

fn appearance_of(cell: &vt100::Cell) -> Appearance {
    let name = |color| match color {
        vt100::Color::Default => "terminal".into(),
        vt100::Color::Idx(index) => index.to_string(),
        vt100::Color::Rgb(red, green, blue) => format!("#{red:02x}{green:02x}{blue:02x}"),
    };
    Appearance {
        ink: name(cell.fgcolor()),
        paper: name(cell.bgcolor()),
        is_bold: cell.bold(),
        is_reversed: cell.inverse(),
    }
}
