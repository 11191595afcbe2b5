//! The debug panel: `game.state` and what has been printed.

use crate::script::{Owner, Role};
use crate::session::Session;
use crate::store::Command;
use crate::term::Rect;
use crate::text;
use crate::ui::context::Context;
use crate::ui::painter::{FrameSize, Painter};
use crate::ui::widgets::Hint;

/// Draws the panel at the right, and returns what is left of the window.
pub fn draw(painter: &mut Painter, session: &Session, cx: &Context) -> Rect {
    let area = painter.area();
    let width = (area.width / 2).min(50);
    let panel = Rect {
        x: area.width - width,
        width,
        ..area
    };
    painter.canvas.fill(panel, painter.skin.blank());
    painter.frame(panel, FrameSize::Small, Role::Faint);
    let (inner, game) = (panel.grown(-2, -1), session.game());
    painter.text(
        inner.x,
        panel.y,
        &format!(" Frame {} · seed {} ", game.frame(), game.setup().seed),
        Role::Label,
    );
    painter.hints(
        inner,
        panel.bottom() - 1,
        &[
            Hint::new(".", "Step"),
            cx.hint_for(Command::Pause, "Run"),
            cx.hint_for(Command::Debug, "Close"),
        ],
    );

    let wrapped = |lines: Vec<String>| {
        lines
            .iter()
            .flat_map(|line| text::wrap(&text::printable(line, 200), inner.width))
            .collect::<Vec<_>>()
    };
    let of_rules = game
        .state_lines(Owner::RuleSet)
        .into_iter()
        .map(|line| format!("(rules) {line}"));
    let state = wrapped(
        game.state_lines(Owner::Mode)
            .into_iter()
            .chain(of_rules)
            .take(60)
            .collect(),
    );
    let below = section(
        painter,
        inner,
        "game.state",
        &state[..state.len().min(inner.height.max(0) as usize / 2)],
    );
    let printed = wrapped([cx.skin.theme.printed(), game.printed()].concat());
    let room = (inner.bottom() - below - 2).max(0) as usize;
    section(
        painter,
        Rect {
            y: below + 1,
            ..inner
        },
        "print",
        &printed[printed.len().saturating_sub(room)..],
    );
    Rect {
        width: area.width - width,
        ..area
    }
}

/// Returns the row below it.
fn section(painter: &mut Painter, area: Rect, title: &str, lines: &[String]) -> i32 {
    painter.text(area.x, area.y, title, Role::Accent);
    for (y, line) in (area.y + 1..).zip(lines) {
        painter
            .canvas
            .text(area.x, y, line, painter.skin.style(Role::Text));
    }
    area.y + 1 + lines.len() as i32
}
