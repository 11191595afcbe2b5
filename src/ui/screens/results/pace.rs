//! Pieces a second over the course of a game, as a bar chart for the results.

use crate::engine::{FRAMES_A_SECOND, Stats};
use crate::play::View;
use crate::script::Role;
use crate::term::{CanvasCell, Rect, Style};
use crate::ui::painter::Painter;

const TALLEST_CHART: i32 = 5;
const EIGHTHS: i32 = 8;
/// By how many eighths of a character they fill.
const PART_BARS: [char; EIGHTHS as usize] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇'];
/// The bars take the colour of this piece.
const BAR_PIECE: u8 = b'I';

/// A title, and the bars under it. Nothing if there is no room, or no piece was placed.
pub fn draw(painter: &mut Painter, area: Rect, game: &View) {
    let lines = (area.height - 1).min(TALLEST_CHART);
    let paces = paces(game, area.width as usize);
    let peak = paces.iter().copied().fold(0.0, f64::max);
    if lines < 1 || peak <= 0.0 {
        return;
    }
    painter.text(area.x, area.y, "Pace", Role::Label);
    painter.text_right(
        area.right(),
        area.y,
        &format!("peak {peak:.1}/s"),
        Role::Faint,
    );
    let style = Style {
        ink: painter.skin.block_color(BAR_PIECE),
        ..painter.skin.style(Role::Text)
    };
    for (x, pace) in (area.x..).zip(paces) {
        let eighths = ((pace / peak * f64::from(lines * EIGHTHS)) as i32).max(1);
        for line in 0..lines {
            let cell = piece_of_bar(eighths - line * EIGHTHS, style);
            painter.canvas.set(x, area.y + lines - line, cell);
        }
    }
}

/// The game cut into so many parts of equal length, and the pace in each.
fn paces(game: &View, parts: usize) -> Vec<f64> {
    let counts = &game.engine().stats.pace;
    let stretches = game.frames().div_ceil(Stats::PACE_FRAMES).max(1) as usize;
    let pace_of = |part: usize| {
        let from = part * stretches / parts;
        let to = ((part + 1) * stretches / parts).max(from + 1);
        let pieces: u32 = counts
            .iter()
            .take(to)
            .skip(from)
            .copied()
            .map(u32::from)
            .sum();
        let frames = (to - from) as u32 * Stats::PACE_FRAMES;
        f64::from(pieces * FRAMES_A_SECOND) / f64::from(frames)
    };
    (0..parts).map(pace_of).collect()
}

fn piece_of_bar(eighths: i32, style: Style) -> CanvasCell {
    match PART_BARS.get(eighths.max(0) as usize) {
        Some(&character) => CanvasCell::new(character, style),
        // A reversed space leaves no seam between lines, as a full block would.
        None => CanvasCell::new(
            ' ',
            Style {
                reverse: true,
                ..style
            },
        ),
    }
}
