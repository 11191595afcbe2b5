//! What goes round the well: the theme's frame or wall, and the bar of waiting garbage.
//!
//! `draw_well` calls `draw_frame`, and `draw` adds the bar.

use super::ShownGame;
use crate::play::View;
use crate::script::{Part, Role};
use crate::term::{CanvasCell, Style};
use crate::ui::geometry::band;
use crate::ui::painter::{FrameSize, Painter};
use crate::ui::skin::{Skin, rows_for};

/// The frame turns red when the stack is this close to the top, or within a quarter of a low well.
const DANGER_ROWS: usize = 4;

impl ShownGame<'_> {
    pub(super) fn draw_frame(&self, painter: &mut Painter) {
        let skin = painter.skin;
        let well = self.layout.inside;
        let outer = self.layout.outer();
        let style = self.frame_style(skin);
        self.draw_top(painter);
        let Some(wall) = skin.part(Part::Wall) else {
            return painter.styled_frame(outer, self.layout.frame_size(), style);
        };
        let face = match self.layout.frame_size() {
            FrameSize::Large => &wall.large,
            FrameSize::Small => &wall.small,
        };
        for y in well.y..=well.bottom() {
            for x in outer.x..outer.right() {
                let is_inside = y < well.bottom() && (well.x..well.right()).contains(&x);
                if !is_inside {
                    let glyph = face.at(x - outer.x, y - outer.y);
                    painter.canvas.set(x, y, skin.cell(glyph, style.ink));
                }
            }
        }
    }

    /// Clears the headroom, and draws the frame's upper edge. A wall has none.
    pub(super) fn draw_top(&self, painter: &mut Painter) {
        let skin = painter.skin;
        let well = self.layout.inside;
        let headroom = self.layout.headroom;
        painter.clear(band(well, well.y - headroom, headroom));
        if skin.part(Part::Wall).is_none() {
            let top = skin.frame(self.layout.frame_size()).top;
            let edge = CanvasCell::new(top, self.frame_style(skin));
            painter.canvas.fill(band(well, well.y - 1, 1), edge);
        }
        // Blocks of an odd width may leave half of this line over.
        let ground = CanvasCell::blank(skin.color(Role::Well));
        painter.canvas.fill(band(well, well.y, 1), ground);
    }

    fn frame_style(&self, skin: &Skin) -> Style {
        if is_in_danger(self.view) && !self.is_hidden() {
            return skin.style(Role::Danger);
        }
        let mut style = skin.style(Role::Frame);
        if let Some(badge) = self.view.badge() {
            style.ink = self.paint_color(skin, badge.paint);
        }
        style
    }

    pub(super) fn draw_garbage_bar(&self, painter: &mut Painter) {
        let skin = painter.skin;
        let bar = self.layout.bar;
        let tile = skin.part(Part::Attack);
        let face = tile.map(|tile| {
            if bar.width > 1 {
                &tile.large
            } else {
                &tile.small
            }
        });
        let engine = self.view.engine();
        let waiting = engine.waiting.rows() as i32;
        let ready = rows_for(
            engine.waiting.ready_rows(engine.frame) as i32,
            self.layout.unit,
        );
        for y in 0..rows_for(waiting, self.layout.unit).min(bar.height) {
            let color = skin.color(if y < ready { Role::Attack } else { Role::Faint });
            for x in 0..bar.width {
                let cell = match face {
                    Some(face) => skin.cell(face.at(x, y), color),
                    None => CanvasCell::blank(color),
                };
                painter.canvas.set(bar.x + x, bar.bottom() - 1 - y, cell);
            }
        }
    }
}

pub(super) fn is_in_danger(view: &View) -> bool {
    let engine = view.engine();
    let margin = DANGER_ROWS.min(engine.rules.height / 4);
    let is_high = engine.board.stack_height() + margin > engine.rules.height;
    // A warning would give away a stack that cannot be seen.
    is_high && engine.rules.fade.is_none() && !view.is_over()
}
