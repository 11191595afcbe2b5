//! Labelled values in a panel: which there are, how many lines each takes, and drawing them.

use super::content::{Content, Panel};
use super::start_of;
use crate::play::View;
use crate::script::{Align, FigureName, FigureStyle, Gauge, Role};
use crate::term::{Color, Rect};
use crate::text;
use crate::ui::board::readouts::{ShownReadout, named_readout};
use crate::ui::board::{Seating, ShownGame, gauge_text, own_readouts};
use crate::ui::geometry::band;
use crate::ui::painter::{LETTER_LINES, Painter, lettering_width};
use crate::ui::skin::Skin;

/// A value that needs more is cut.
const MOST_LINES: usize = 4;

/// The most important first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Importance {
    /// Without these a player may not know the goal.
    OfMode,
    /// A panel's first, and the wins in a battle.
    Leading,
    /// The player has asked for these. They are shown all together, or left to the footer.
    Live,
    Other,
}

pub struct Figure<'a> {
    view: &'a View<'a>,
    /// In the theme's words.
    label: &'a str,
    gauge: Gauge,
    pub importance: Importance,
    /// `OfMode` for any of the scripts' own.
    pub name: FigureName,
    pub is_shown: bool,
}

#[derive(Clone, Copy)]
pub struct FigureLook {
    pub width: i32,
    pub style: FigureStyle,
    pub align: Align,
}

impl<'a> Figure<'a> {
    pub fn new(readout: ShownReadout<'a>, view: &'a View<'a>, skin: &'a Skin) -> Self {
        Self {
            view,
            label: skin.word(readout.label),
            gauge: readout.gauge,
            importance: Importance::OfMode,
            name: FigureName::OfMode,
            is_shown: false,
        }
    }

    pub fn label_width(&self) -> i32 {
        text::width(self.label)
    }

    /// `None` if it does not stand beside its label.
    fn value_beside(&self, look: FigureLook) -> Option<String> {
        let is_compact = look.style == FigureStyle::Beside
            || self.is_words() && look.style == FigureStyle::Large;
        if !is_compact {
            return None;
        }
        let room = look.width - text::width(self.label) - 1;
        let value = gauge_text(self.view, &self.gauge, room);
        let fits = room > 2 * i32::from(matches!(self.gauge, Gauge::Bar(_)))
            && text::width(&value) <= room;
        fits.then_some(value)
    }

    fn is_words(&self) -> bool {
        matches!(self.gauge, Gauge::Bar(_) | Gauge::Text(_))
            && self.importance == Importance::OfMode
    }

    /// It keeps its lines when it has grown too wide for large letters, so that nothing jumps.
    fn is_large(&self, look: FigureLook) -> bool {
        look.style == FigureStyle::Large && !self.is_words()
    }

    fn lines_under(&self, look: FigureLook) -> Vec<String> {
        let mut lines = text::wrap(&gauge_text(self.view, &self.gauge, look.width), look.width);
        lines.truncate(if self.is_large(look) {
            LETTER_LINES as usize
        } else {
            MOST_LINES
        });
        lines
    }

    /// With its commas if they fit.
    fn lettered_value(&self, look: FigureLook) -> Option<(String, i32)> {
        [i32::MAX, 0].into_iter().find_map(|room| {
            let value = gauge_text(self.view, &self.gauge, room);
            let width = lettering_width(&value).filter(|&width| width <= look.width)?;
            self.is_large(look).then_some((value, width))
        })
    }
}

pub fn height_of_figure(figure: &Figure, look: FigureLook) -> i32 {
    if figure.value_beside(look).is_some() {
        1
    } else if figure.is_large(look) {
        1 + LETTER_LINES
    } else {
        1 + figure.lines_under(look).len().max(1) as i32
    }
}

/// From the top of `area`.
pub fn draw_figure(
    painter: &mut Painter,
    area: Rect,
    figure: &Figure,
    look: FigureLook,
    ink: Color,
) {
    let skin = painter.skin;
    let is_bar = matches!(figure.gauge, Gauge::Bar(_));
    let ink = if is_bar {
        skin.color(Role::Accent)
    } else {
        ink
    };
    let label = text::clip(figure.label, area.width);
    if let Some(value) = figure.value_beside(look) {
        painter.write(area.x, area.y, label, skin.color(Role::Label), false);
        return painter.write(
            area.right() - text::width(&value),
            area.y,
            &value,
            ink,
            true,
        );
    }
    let start = |width| start_of(width, area, look.align);
    painter.write(
        start(text::width(label)),
        area.y,
        label,
        skin.color(Role::Label),
        false,
    );
    if let Some((value, width)) = figure.lettered_value(look) {
        return painter.lettering(Some(start(width)), area.y + 1, &value, ink, 1);
    }
    for (y, line) in (area.y + 1..).zip(figure.lines_under(look)) {
        painter.write(start(text::width(&line)), y, &line, ink, true);
    }
}

impl ShownGame<'_> {
    pub(super) fn figures<'p>(
        &'p self,
        names: &[FigureName],
        skin: &'p Skin,
        seating: Seating,
    ) -> Vec<Figure<'p>> {
        let mut figures = Vec::new();
        let mut is_first = true;
        for &name in names {
            if name == FigureName::OfMode {
                let own = own_readouts(self.view).into_iter();
                figures.extend(own.map(|readout| Figure::new(readout, self.view, skin)));
            } else if let Some(readout) = named_readout(self.view, name, seating) {
                let is_leading = std::mem::take(&mut is_first) || name == FigureName::Wins;
                figures.push(Figure {
                    importance: if is_leading {
                        Importance::Leading
                    } else {
                        Importance::Other
                    },
                    name,
                    ..Figure::new(readout, self.view, skin)
                });
            }
        }
        figures
    }

    /// Gives the live figures that none of a format's panels names to the one with the mode's.
    pub(super) fn add_live_figures<'p>(&'p self, stacks: &mut [Vec<Panel<'p>>], skin: &'p Skin) {
        let has = |panel: &Panel, name| {
            matches!(panel.content, Content::Figures(_)) && panel.style.figures.contains(&name)
        };
        let mut live = Vec::new();
        for &name in self.live_figures() {
            if !stacks.iter().flatten().any(|panel| has(panel, name))
                && let Some(readout) = named_readout(self.view, name, Seating::Solo)
            {
                live.push(Figure {
                    importance: Importance::Live,
                    name,
                    ..Figure::new(readout, self.view, skin)
                });
            }
        }
        let mut panels = stacks.iter_mut().flatten();
        if let Some(panel) = panels.find(|panel| has(panel, FigureName::OfMode))
            && let Content::Figures(figures) = &mut panel.content
        {
            figures.extend(live);
            panel.wanted = (figures.len() as i32).min(panel.style.most);
        }
    }

    pub(super) fn draw_figures(
        &self,
        painter: &mut Painter,
        area: Rect,
        panel: &Panel,
        figures: &[Figure],
    ) {
        let look = panel.figure_look();
        let ink = self.paint_color(painter.skin, panel.style.ink);
        let mut y = area.y;
        for figure in figures.iter().filter(|figure| figure.is_shown) {
            let height = height_of_figure(figure, look);
            draw_figure(painter, band(area, y, height), figure, look, ink);
            y += height;
        }
    }
}
