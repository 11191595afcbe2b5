//! The panels that are only words: the legend, the player's name and call-outs.

use super::content::Panel;
use super::start_of;
use crate::script::{Align, Role};
use crate::term::Rect;
use crate::text;
use crate::ui::board::ShownGame;
use crate::ui::geometry::band;
use crate::ui::painter::{Painter, lettering_width};
use crate::ui::widgets::{Caption, Hint};

/// Keys end where labels begin, as far as the width allows.
pub(super) fn draw_legend(painter: &mut Painter, area: Rect, panel: &Panel, hints: &[Hint]) {
    let skin = painter.skin;
    let hints = &hints[..hints.len().min(panel.shown as usize)];
    let (keys, labels) = Hint::column_widths(hints, painter);
    let left = start_of(keys + 1 + labels, area, panel.style.align);
    for (y, hint) in (area.y..).zip(hints) {
        let label = skin.word(&hint.label);
        let key_width = text::width(&hint.key);
        let middle = (left + keys).min(area.right() - text::width(label) - 1);
        let middle = middle.max(area.x + key_width);
        painter.write(
            middle - key_width,
            y,
            &hint.key,
            skin.color(Role::Label),
            false,
        );
        painter.write(middle + 1, y, label, skin.color(Role::Faint), false);
    }
}

impl ShownGame<'_> {
    pub(super) fn draw_name(&self, painter: &mut Painter, area: Rect, panel: &Panel, name: &str) {
        let ink = self.paint_color(painter.skin, panel.style.ink);
        let start = |width| start_of(width, area, panel.style.align);
        match lettering_width(name).filter(|_| panel.is_lettered(name)) {
            Some(width) => painter.lettering(Some(start(width)), area.y, name, ink, 1),
            None => painter.write(start(text::width(name)), area.y, name, ink, true),
        }
    }

    /// Oldest first.
    pub(super) fn call_outs(&self) -> &[Caption] {
        match self.effects {
            Some(effects) if !self.is_hidden() => effects.call_outs(),
            _ => &[],
        }
    }

    pub(super) fn call_outs_fit(&self, panel: &Panel) -> bool {
        let fits = |call_out: &Caption| text::width(&call_out.text) <= panel.inner_width();
        self.call_outs().len() as i32 <= panel.shown && self.call_outs().iter().all(fits)
    }

    pub(super) fn draw_call_outs(&self, painter: &mut Painter, area: Rect, align: Align) {
        let skin = painter.skin;
        let mut lines = area.y..area.bottom();
        for call_out in self.call_outs() {
            let words = skin.word(&call_out.text).to_uppercase();
            for (line, y) in text::wrap(&words, area.width).iter().zip(&mut lines) {
                let x = start_of(text::width(line), area, align);
                painter.bold(x, y, line, call_out.role);
            }
        }
    }

    /// For want of a panel. They keep out of the piece's way.
    pub fn draw_call_outs_in_well(&self, painter: &mut Painter) {
        if self.call_outs().is_empty() {
            return;
        }
        let well = self.layout.inside;
        // Above the height at which themes put their banners.
        let top = well.y + well.height / 10;
        let area = band(well, top, well.bottom() - top);
        painter.behind_pieces(|painter| self.draw_call_outs(painter, area, Align::Centre));
    }
}
