//! The words that no panel has taken: the line under the boards.

use super::Arena;
use crate::play::{MatchView, View};
use crate::script::{Role, Shows};
use crate::term::Rect;
use crate::ui::board::{BoardLayout, DrawnPanels, ShownGame};
use crate::ui::context::Context;
use crate::ui::geometry::band;
use crate::ui::painter::Painter;

/// The columns that the live figures need on one line.
const LIVE_WIDTH: i32 = 37;

impl Arena {
    /// The live figures that no panel has: the front seat's, and an only rival's. They come before
    /// all but a script's note. False if there are none.
    pub(super) fn draw_live_lines(
        &self,
        painter: &mut Painter,
        area: Rect,
        layouts: &[BoardLayout],
        played: MatchView,
        drawn: &[DrawnPanels],
        cx: &Context,
    ) -> bool {
        if !played.game(self.front_seat).note().is_empty() {
            return false;
        }
        let whole = footer_line(area, layouts);
        let mut lines = vec![whole];
        if let [_, rival] = layouts
            && rival.whole.x - whole.x >= LIVE_WIDTH
            && whole.right() - rival.whole.x >= LIVE_WIDTH
        {
            lines[0].width = rival.whole.x - whole.x;
            lines.push(Rect::new(
                rival.whole.x,
                whole.y,
                whole.width - lines[0].width,
                1,
            ));
        }
        let mut is_any_drawn = false;
        for (place, (seat, line)) in self.seats_in_order(played).zip(lines).enumerate() {
            let game = played.game(seat);
            let shown = ShownGame::still(&game, layouts[place].well, cx);
            is_any_drawn |=
                painter.clipped(line, |it| shown.draw_live_line(it, line, drawn[place]));
        }
        is_any_drawn
    }

    /// A script's note, or else the legend if no panel has it, or else what is being played. Only a
    /// note may go over the floor.
    pub(super) fn draw_footer(
        &self,
        painter: &mut Painter,
        area: Rect,
        layouts: &[BoardLayout],
        game: &View,
        drawn: DrawnPanels,
    ) {
        let front = &layouts[0];
        let line = footer_line(area, layouts);
        let skin = painter.skin;
        let wants_legend = self.insists_on_legend
            || front.format.has_footer && skin.design().has_panel_for(Shows::Legend);
        painter.clipped(line, |painter| {
            if !game.note().is_empty() {
                painter.centred(line, line.y, game.note(), Role::Text);
            } else if line.y < front.whole.bottom() {
                // There is no line to spare.
            } else if wants_legend && !drawn.has_legend && !self.legend.is_empty() {
                painter.hints(line, line.y, &self.legend);
            } else if front.format.has_footer {
                let (mode, rules) = (
                    skin.word(&game.mode().name),
                    skin.word(&game.rule_set().name),
                );
                let within = if layouts.len() != 2 {
                    front.well.inside
                } else {
                    line
                };
                painter.centred(within, line.y, &format!("{mode} · {rules}"), Role::Faint);
            }
        });
    }
}

/// Under the front seat's board, as far to the right as no other is in the way.
fn footer_line(area: Rect, layouts: &[BoardLayout]) -> Rect {
    let last = area.bottom() - 1 - layouts[0].format.margin.1;
    let mut line = band(area, layouts[0].whole.bottom().min(last), 1);
    for other in layouts[1..]
        .iter()
        .filter(|other| other.whole.bottom() > line.y)
    {
        line.width = line.width.min(other.whole.x - line.x);
    }
    line
}
