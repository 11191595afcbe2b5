//! The debug panel: `game.state` and what scripts have printed.
//!
//! [`DebugPanel::of`] copies the lines out of the game, so that drawing sees only those.

use crate::play::Game;
use crate::script::{Owner, Role};
use crate::store::Command;
use crate::term::Rect;
use crate::text;
use crate::ui::context::Context;
use crate::ui::geometry::band;
use crate::ui::painter::{FrameSize, Painter};
use crate::ui::widgets::Hint;

const WIDEST_PANEL: i32 = 50;
const MOST_STATE_LINES: usize = 60;
/// In characters, before it is wrapped.
const LONGEST_DEBUG_LINE: usize = 200;

pub struct DebugPanel {
    title: String,
    state: Vec<String>,
    /// Oldest first.
    printed: Vec<String>,
}

impl DebugPanel {
    pub fn of(game: &Game, cx: &Context) -> Self {
        let mut state = game.state_lines(Owner::Mode);
        for line in game.state_lines(Owner::RuleSet) {
            state.push(format!("(rules) {line}"));
        }
        state.truncate(MOST_STATE_LINES);
        Self {
            title: format!(" Frame {} · seed {} ", game.frame(), game.setup().seed),
            state,
            printed: [cx.skin.theme.printed(), game.printed()].concat(),
        }
    }

    /// Draws the panel at the right, and returns what is left of the window.
    pub fn draw(&self, painter: &mut Painter, cx: &Context) -> Rect {
        let area = painter.area();
        let width = (area.width / 2).min(WIDEST_PANEL);
        let rest = Rect {
            width: area.width - width,
            ..area
        };
        let panel = Rect {
            x: rest.right(),
            width,
            ..area
        };
        let inner = panel.grown(-2, -1);
        let hints = [
            Hint::new(".", "Step"),
            cx.hint_for(Command::Pause, "Run"),
            cx.hint_for(Command::Debug, "Close"),
        ];
        painter.clear(panel);
        painter.frame(panel, FrameSize::Small, Role::Faint);
        painter.text(inner.x, panel.y, &self.title, Role::Label);
        painter.hints(inner, panel.bottom() - 1, &hints);
        self.draw_lines(painter, inner);
        rest
    }

    /// The start of the state in up to half of `area`, and the latest printing in the rest.
    fn draw_lines(&self, painter: &mut Painter, area: Rect) {
        let mut state = wrapped(&self.state, area.width);
        state.truncate(area.height.max(0) as usize / 2);
        draw_section(painter, area, "game.state", &state);

        let title_and_gap = 2;
        let top = area.y + state.len() as i32 + title_and_gap;
        let lower = band(area, top, area.bottom() - top);
        let printed = wrapped(&self.printed, area.width);
        let room = (lower.height - 1).max(0) as usize;
        draw_section(
            painter,
            lower,
            "print",
            &printed[printed.len().saturating_sub(room)..],
        );
    }
}

fn wrapped(lines: &[String], width: i32) -> Vec<String> {
    let wrap = |line: &String| text::wrap(&text::printable(line, LONGEST_DEBUG_LINE), width);
    lines.iter().flat_map(wrap).collect()
}

fn draw_section(painter: &mut Painter, area: Rect, title: &str, lines: &[String]) {
    painter.text(area.x, area.y, title, Role::Accent);
    for (y, line) in (area.y + 1..).zip(lines) {
        painter.verbatim(area.x, y, line, Role::Text);
    }
}
