//! What stands where beside the well.
//!
//! On the right are the previews, over the standard readouts. A wide left panel has the hold box,
//! the scripts' readouts, call-outs and the legend. A narrow one has only the hold box, so the
//! scripts' readouts go to the right and call-outs into the well.

use super::ShownGame;
use super::layout::WIDE_PANEL;
use super::readouts::{
    ReadoutSpacing, Seating, ShownReadout, draw_readouts, own_readouts, standard_readouts,
};
use crate::script::Role;
use crate::term::Rect;
use crate::ui::geometry::band;
use crate::ui::painter::Painter;
use crate::ui::skin::LARGE_SCALE;
use crate::ui::widgets::Hint;

/// The room for a label in the legend.
const LEGEND_LABEL_WIDTH: i32 = 9;
/// Beside large blocks, up to this many readouts have empty lines between them.
const MOST_AIRY_READOUTS: usize = 4;

impl ShownGame<'_> {
    pub(super) fn draw_panels(&self, painter: &mut Painter, seating: Seating, legend: &[Hint]) {
        self.draw_garbage_bar(painter);
        let below_hold = self.draw_hold(painter);
        let mut on_the_right = standard_readouts(self.view, seating);
        if self.layout.has_wide_panels() {
            self.draw_left_panel(painter, below_hold, legend);
        } else {
            on_the_right.extend(own_readouts(self.view));
            self.draw_call_outs_in_well(painter);
        }
        self.draw_right_panel(painter, &on_the_right);
    }

    fn draw_right_panel(&self, painter: &mut Painter, readouts: &[ShownReadout]) {
        let panel = self.layout.right;
        let area = Rect {
            width: panel.width.min(WIDE_PANEL),
            height: panel.height - 1,
            ..panel
        };
        let spacing = self.spacing_for(readouts.len());
        let height = spacing.height_of(readouts.len()).min(area.height);
        let foot = band(area, area.bottom() - height, height);
        draw_readouts(painter, foot, self.view, readouts, spacing);
        self.draw_previews(painter, band(area, area.y, area.height - height));
    }

    fn spacing_for(&self, readouts: usize) -> ReadoutSpacing {
        let is_large = self.layout.scale == LARGE_SCALE;
        if is_large && readouts <= MOST_AIRY_READOUTS {
            ReadoutSpacing::Airy
        } else if !is_large && self.layout.has_wide_panels() {
            ReadoutSpacing::BesideLabel
        } else {
            ReadoutSpacing::UnderLabel
        }
    }

    /// From the line `top` down.
    fn draw_left_panel(&self, painter: &mut Painter, top: i32, legend: &[Hint]) {
        let panel = self.layout.left;
        let area = Rect::new(
            panel.right() - WIDE_PANEL,
            top,
            WIDE_PANEL,
            panel.bottom() - 1 - top,
        );
        let readouts = own_readouts(self.view);
        draw_readouts(
            painter,
            area,
            self.view,
            &readouts,
            ReadoutSpacing::BesideLabel,
        );

        let gap = i32::from(!readouts.is_empty());
        let first_free = top + readouts.len() as i32 + gap;
        let free = band(area, first_free, area.bottom() - first_free);
        let legend_top = draw_legend(painter, free, legend);
        if free.y + self.effects.call_outs().len() as i32 <= legend_top {
            self.draw_call_outs(painter, free);
        } else {
            self.draw_call_outs_in_well(painter);
        }
    }

    fn draw_call_outs_in_well(&self, painter: &mut Painter) {
        let well = self.layout.well;
        self.draw_call_outs(painter, band(well, well.y + 2, well.height - 2));
    }

    fn draw_call_outs(&self, painter: &mut Painter, area: Rect) {
        if self.is_hidden() {
            return;
        }
        for (y, call_out) in (area.y..).zip(self.effects.call_outs()) {
            let words = painter.skin.word(&call_out.text).to_uppercase();
            painter.heading(area, y, &words, call_out.role);
        }
    }
}

/// As much of it as fits, at the foot of `area`. Returns its first line.
fn draw_legend(painter: &mut Painter, area: Rect, legend: &[Hint]) -> i32 {
    let lines = area.height.clamp(0, legend.len() as i32);
    let top = area.bottom() - lines;
    let x = area.right() - LEGEND_LABEL_WIDTH;
    for (y, hint) in (top..area.bottom()).zip(legend) {
        painter.text_right(x - 1, y, &hint.key, Role::Label);
        painter.text(x, y, &hint.label, Role::Faint);
    }
    top
}
