//! What stands beside the well: hold, previews, figures, the attack bar, call-outs and the legend.

use super::well::BoardView;
use crate::engine::{FRAMES_A_SECOND, GARBAGE, PieceDef};
use crate::script::{Gauge, Part, Readout, Role};
use crate::term::{CanvasCell, Rect};
use crate::text;
use crate::ui::painter::{FrameSize, Painter};
use crate::ui::skin::Spot;
use crate::ui::widgets::Hint;

const STANDARD: [&str; 5] = ["Score", "Time", "Level", "Lines", "Wins"];

type Figure<'a> = (&'a str, Gauge);

impl BoardView<'_> {
    /// The well and both panels. `legend` has keys and what they do; it is left out where there is no room.
    pub fn draw(&self, painter: &mut Painter, is_battle: bool, legend: &[Hint]) {
        painter.skin.theme.top_up();
        let layout = &self.layout;
        [layout.left, layout.right]
            .into_iter()
            .for_each(|panel| painter.canvas.fill(panel, painter.skin.blank()));
        self.draw_well(painter);
        if layout.right.width == 0 {
            return;
        }
        self.draw_bar(painter);
        let (mut figures, own) = (self.standard_figures(is_battle), self.own_figures());
        let below_hold = self.draw_hold(painter);
        if layout.has_wide_panels() {
            self.draw_left_panel(painter, below_hold, &own, legend);
        } else {
            figures.extend(own);
            self.draw_call_outs(
                painter,
                Rect {
                    y: layout.well.y + 2,
                    ..layout.well
                },
            );
        }
        self.draw_right_panel(painter, &figures);
    }

    fn standard_figures(&self, is_battle: bool) -> Vec<Figure<'static>> {
        let (view, engine) = (self.view, self.view.engine());
        let time = Gauge::Text(text::clock(view.frames()));
        let values = [
            Gauge::Number(engine.score),
            time,
            Gauge::Number(engine.level),
            Gauge::Number(engine.lines),
            Gauge::Number(view.wins().into()),
        ];
        let overridden = |(label, value)| {
            (
                label,
                view.readouts()
                    .iter()
                    .find(|own| own.label == label)
                    .map_or(value, |own| own.gauge.clone()),
            )
        };
        let figures = STANDARD
            .into_iter()
            .zip(values)
            .take(if is_battle { 5 } else { 4 })
            .map(overridden);
        figures.filter(|figure| figure.1 != Gauge::Hidden).collect()
    }

    /// What the mode shows besides the standard figures.
    pub fn own_figures(&self) -> Vec<Figure<'_>> {
        let own = self
            .view
            .readouts()
            .iter()
            .filter(|Readout { label, gauge }| {
                !STANDARD.contains(&label.as_str()) && *gauge != Gauge::Hidden
            });
        own.map(|Readout { label, gauge }| (label.as_str(), gauge.clone()))
            .collect()
    }

    pub fn gauge_text(&self, gauge: &Gauge, width: i32) -> String {
        match gauge {
            Gauge::Number(number) if text::width(&text::grouped(*number)) > width => {
                number.to_string()
            }
            Gauge::Number(number) => text::grouped(*number),
            Gauge::Text(text) => text.clone(),
            Gauge::Timer(name) => {
                text::clock(self.view.timer(name).unwrap_or(0) + FRAMES_A_SECOND - 1)
            }
            Gauge::Bar(full) => (0..width.min(10))
                .map(|at| {
                    if at < full * width.min(10) / 1000 {
                        '█'
                    } else {
                        '·'
                    }
                })
                .collect(),
            Gauge::Hidden => String::new(),
        }
    }

    /// Each takes `rows`: with one the value stands beside the label, with more under it.
    fn draw_figures(&self, painter: &mut Painter, area: Rect, figures: &[Figure], rows: i32) {
        for (y, (label, gauge)) in (area.y..area.bottom()).step_by(rows as usize).zip(figures) {
            let after = painter.text(area.x, y, label, Role::Label);
            let value = self.gauge_text(
                gauge,
                if rows == 1 {
                    area.right() - after - 1
                } else {
                    area.width
                },
            );
            let (x, y) = if rows == 1 {
                ((area.right() - text::width(&value)).max(after + 1), y)
            } else {
                (area.x, y + 1)
            };
            let role = if matches!(gauge, Gauge::Bar(_)) {
                Role::Accent
            } else {
                Role::Key
            };
            painter
                .canvas
                .text(x, y, &value, painter.skin.style(role).bold());
        }
    }

    /// The room that any piece fits in, in blocks.
    fn piece_box(&self) -> (i32, i32) {
        let shapes = self
            .view
            .engine()
            .rules
            .pieces
            .0
            .iter()
            .map(|piece| &piece.shapes[0]);
        shapes.fold((1, 1), |(width, height), shape| {
            (width.max(shape.width), height.max(shape.height))
        })
    }

    /// The widest block for which `count` pieces fit one above the other, and the rows that each then takes.
    fn piece_scale(&self, area: Rect, count: i32) -> (i32, i32) {
        let (width, height) = self.piece_box();
        let scales = [4, 2, 1]
            .into_iter()
            .filter(|&unit| unit <= self.layout.scale.max(2));
        let mut choices = scales.map(|unit| (unit, (height * unit + 1) / 2 + (unit / 2).max(1)));
        choices
            .find(|&(unit, rows)| width * unit <= area.width && rows * count <= area.height)
            .unwrap_or((1, (height + 1) / 2 + 1))
    }

    fn draw_piece(
        &self,
        painter: &mut Painter,
        (x, y): (i32, i32),
        piece: &PieceDef,
        unit: i32,
        is_greyed: bool,
    ) {
        let (shape, letter) = (
            piece.shapes[0],
            if is_greyed { GARBAGE } else { piece.letter },
        );
        let color = self.letter_color(painter.skin, letter, None);
        let cells: Vec<_> = shape
            .cells()
            .map(|(x, y)| (x - shape.left, shape.height - 1 - (y - shape.bottom)))
            .collect();
        for &(column, row) in &cells {
            if unit > 1 {
                self.draw_block(
                    painter,
                    Spot {
                        x: x + column * unit,
                        y: y + row * unit / 2,
                        unit,
                        column,
                        row,
                    },
                    letter,
                    color,
                );
            } else {
                let [upper, lower] =
                    [row & !1, row | 1].map(|row| cells.contains(&(column, row)).then_some(color));
                painter.canvas.set(
                    x + column,
                    y + row / 2,
                    painter
                        .skin
                        .pixels(upper, lower, painter.skin.color(Role::Background)),
                );
            }
        }
    }

    fn draw_right_panel(&self, painter: &mut Painter, figures: &[Figure]) {
        let (panel, engine) = (self.layout.right, self.view.engine());
        let area = Rect {
            width: panel.width.min(16),
            height: panel.height - 1,
            ..panel
        };
        let rows = match self.layout.scale {
            4 if figures.len() <= 4 => 3,
            1 | 2 if self.layout.has_wide_panels() => 1,
            _ => 2,
        };
        let height = (figures.len() as i32 * rows - i32::from(rows == 3)).min(area.height);
        self.draw_figures(
            painter,
            Rect {
                y: area.bottom() - height,
                height,
                ..area
            },
            figures,
            rows,
        );
        let previews = Rect {
            y: area.y + 1,
            height: area.height - height - 1,
            ..area
        };
        if engine.rules.previews == 0 || previews.height <= 0 {
            return;
        }
        painter.text(area.x, area.y, "Next", Role::Label);
        let (unit, pitch) = self.piece_scale(
            Rect {
                height: previews.height + 1,
                ..previews
            },
            engine.rules.previews as i32,
        );
        let pitch = if pitch * engine.rules.previews as i32 > previews.height + 1 && unit > 1 {
            pitch - 1
        } else {
            pitch
        };
        let pieces = engine
            .previews()
            .filter_map(|letter| engine.rules.pieces.get(letter))
            .filter(|_| !self.is_hidden);
        for (y, piece) in (previews.y..=previews.bottom() - pitch + 1)
            .step_by(pitch as usize)
            .zip(pieces)
        {
            self.draw_piece(painter, (area.x, y), piece, unit, false);
        }
    }

    /// Returns the row below it.
    fn draw_hold(&self, painter: &mut Painter) -> i32 {
        let (panel, engine, is_boxed) = (
            self.layout.left,
            self.view.engine(),
            self.layout.has_wide_panels(),
        );
        if !engine.rules.hold {
            return panel.y + 1;
        }
        let (unit, _) = self.piece_scale(panel.grown(if is_boxed { -2 } else { 0 }, -2), 1);
        let (width, height) = (
            self.piece_box().0 * unit,
            (self.piece_box().1 * unit + 1) / 2,
        );
        let inner = Rect::new(
            panel.right() - width - if is_boxed { 2 } else { 0 },
            panel.y + 1,
            width,
            height,
        );
        if is_boxed {
            painter.frame(inner.grown(2, 1), FrameSize::Small, Role::Faint);
        }
        painter.centred(inner, panel.y, "Hold", Role::Label);
        if let Some(piece) = engine
            .held
            .and_then(|letter| engine.rules.pieces.get(letter))
            .filter(|_| !self.is_hidden)
        {
            let at = inner.centred(
                piece.shapes[0].width * unit,
                (piece.shapes[0].height * unit + 1) / 2,
            );
            self.draw_piece(painter, (at.x, at.y), piece, unit, !engine.can_hold());
        }
        inner.bottom() + 2
    }

    fn draw_left_panel(
        &self,
        painter: &mut Painter,
        top: i32,
        figures: &[Figure],
        legend: &[Hint],
    ) {
        let panel = self.layout.left;
        let area = Rect::new(panel.right() - 16, top, 16, panel.bottom() - 1 - top);
        self.draw_figures(painter, area, figures, 1);
        let free = top + figures.len() as i32 + i32::from(!figures.is_empty());
        let legend = &legend[..legend.len().min((area.bottom() - free).max(0) as usize)];
        let legend_top = area.bottom() - legend.len() as i32;
        for (y, Hint { key: keys, label }) in (legend_top..).zip(legend) {
            painter.text_right(panel.right() - 10, y, keys, Role::Label);
            painter.text(panel.right() - 9, y, label, Role::Faint);
        }
        let rows = self.effects.call_outs.len() as i32;
        let is_clear = free + rows <= legend_top;
        self.draw_call_outs(
            painter,
            if is_clear {
                Rect { y: free, ..area }
            } else {
                Rect {
                    y: self.layout.well.y + 2,
                    ..self.layout.well
                }
            },
        );
    }

    fn draw_call_outs(&self, painter: &mut Painter, area: Rect) {
        for (y, call_out) in (area.y..)
            .zip(&self.effects.call_outs)
            .filter(|_| !self.is_hidden)
        {
            painter.heading(
                area,
                y,
                &painter.skin.word(&call_out.text).to_uppercase(),
                call_out.role,
            );
        }
    }

    fn draw_bar(&self, painter: &mut Painter) {
        let (bar, skin) = (self.layout.bar, painter.skin);
        painter.canvas.fill(bar, skin.blank());
        let height =
            ((self.view.engine().waiting.rows() as i32 * self.layout.unit + 1) / 2).min(bar.height);
        let glyph = |x, y| {
            skin.part(Part::Attack).map(|tile| {
                if bar.width > 1 {
                    &tile.large
                } else {
                    &tile.small
                }
                .at(x, y)
            })
        };
        for (x, y) in (0..height).flat_map(|y| (0..bar.width).map(move |x| (x, y))) {
            let cell = glyph(x, y).map_or(CanvasCell::blank(skin.color(Role::Attack)), |glyph| {
                skin.cell(glyph, skin.color(Role::Attack))
            });
            painter.canvas.set(bar.x + x, bar.bottom() - 1 - y, cell);
        }
    }
}
