//! What one of the theme's panels has to show in a game, and how much of it it does show.

use super::figures::{Figure, FigureLook, height_of_figure};
use crate::script::{FigureStyle, PanelStack, PanelStyle, Shows};
use crate::term::Rect;
use crate::text;
use crate::ui::board::effects::MOST_CALL_OUTS;
use crate::ui::board::pieces::PieceRoom;
use crate::ui::board::{Seat, ShownGame};
use crate::ui::painter::{LETTER_LINES, lettering_width};
use crate::ui::skin::Skin;
use crate::ui::widgets::Hint;

/// In a frame that is at least this wide, words keep a column's distance from it.
const PADDED_FRAME: i32 = 14;

pub enum Content<'a> {
    Hold(PieceRoom),
    Next(PieceRoom),
    Figures(Vec<Figure<'a>>),
    CallOuts,
    Legend(&'a [Hint]),
    Name(&'a str),
    Drawing,
}

pub struct Panel<'a> {
    pub name: &'a str,
    pub style: &'a PanelStyle,
    /// In the theme's words.
    pub title: &'a str,
    pub content: Content<'a>,
    pub spaces_before: i32,
    /// How many pieces or lines it would show.
    pub wanted: i32,
    /// As far as the terminal allows.
    pub wanted_figure_style: FigureStyle,

    // `fitting` decides the rest.
    pub width: i32,
    pub shown: i32,
    pub figure_style: FigureStyle,
    pub is_framed: bool,
    /// An empty line parts it from the one above.
    pub has_margin: bool,
}

impl Panel<'_> {
    pub fn inner_width(&self) -> i32 {
        let has_pieces = matches!(self.content, Content::Hold(_) | Content::Next(_));
        let is_padded = self.width >= PADDED_FRAME && !has_pieces;
        self.width - i32::from(self.is_framed) * if is_padded { 4 } else { 2 }
    }

    /// What its title and its frame leave of `area`.
    pub fn inside(&self, area: Rect) -> Rect {
        let top = area.y + i32::from(self.is_framed || !self.title.is_empty());
        Rect {
            y: top,
            height: area.bottom() - top - i32::from(self.is_framed),
            ..area.centred(self.inner_width(), 0)
        }
    }

    /// 0 if it shows nothing.
    pub fn height(&self) -> i32 {
        let around = if self.is_framed {
            2
        } else {
            i32::from(!self.title.is_empty())
        };
        match self.shown {
            0 => 0,
            _ => around + self.inner_height(),
        }
    }

    fn inner_height(&self) -> i32 {
        match &self.content {
            Content::Hold(pieces) | Content::Next(pieces) => {
                pieces.size_of(self.shown, self.style.is_across).height
            }
            Content::Figures(figures) => {
                let shown = figures.iter().filter(|figure| figure.is_shown);
                shown
                    .map(|it| height_of_figure(it, self.figure_look()))
                    .sum()
            }
            Content::Name(name) if self.is_lettered(name) => LETTER_LINES,
            Content::Drawing => self.style.height,
            Content::CallOuts | Content::Legend(_) | Content::Name(_) => self.shown,
        }
    }

    /// Whether what it shows fits from side to side.
    pub fn is_wide_enough(&self) -> bool {
        let width = match &self.content {
            _ if self.shown == 0 => return true,
            Content::Hold(pieces) | Content::Next(pieces) => {
                pieces.size_of(self.shown, self.style.is_across).width
            }
            // A frame is not worth cutting words for.
            Content::Figures(figures) if self.is_framed => {
                figures.iter().map(Figure::label_width).max().unwrap_or(1)
            }
            _ => 1,
        };
        let title = if self.is_framed {
            text::width(self.title)
        } else {
            0
        };
        width.max(title) <= self.inner_width()
    }

    pub fn figure_look(&self) -> FigureLook {
        FigureLook {
            width: self.inner_width(),
            style: self.figure_style,
            align: self.style.align,
        }
    }

    pub fn is_lettered(&self, words: &str) -> bool {
        let fits = lettering_width(words).is_some_and(|width| width <= self.inner_width());
        self.figure_style == FigureStyle::Large && fits
    }
}

impl<'a> ShownGame<'a> {
    /// With nothing shown yet.
    pub(super) fn panels_of<'p>(
        &'p self,
        stack: &'p PanelStack,
        skin: &'p Skin,
        seat: Seat<'p>,
        legend: &'p [Hint],
    ) -> Vec<Panel<'p>> {
        let mut panels = Vec::new();
        let mut spaces_before = 0;
        for slot in &stack.slots {
            spaces_before += i32::from(slot.is_none());
            let found = slot
                .as_ref()
                .and_then(|name| skin.design().panels.get_key_value(name));
            let Some((name, style)) = found.filter(|(_, style)| !style.is_hidden) else {
                continue;
            };
            let (content, count) = self.content_of(style, skin, seat, legend);
            panels.push(Panel {
                name,
                style,
                title: skin.word(&style.title),
                content,
                spaces_before,
                wanted: (count as i32).min(style.most),
                wanted_figure_style: match style.style {
                    FigureStyle::Large if !skin.can_plot() => FigureStyle::Under,
                    wanted => wanted,
                },
                width: 0,
                shown: 0,
                figure_style: FigureStyle::Beside,
                is_framed: false,
                has_margin: false,
            });
        }
        panels
    }

    /// With the number of its pieces or lines.
    fn content_of<'p>(
        &'p self,
        style: &PanelStyle,
        skin: &'p Skin,
        seat: Seat<'p>,
        legend: &'p [Hint],
    ) -> (Content<'p>, usize) {
        let rules = &self.view.engine().rules;
        let pieces = || self.piece_room(skin, style.size);
        match style.shows {
            Some(Shows::Hold) => (Content::Hold(pieces()), rules.hold.into()),
            Some(Shows::Next) => (Content::Next(pieces()), rules.previews),
            Some(Shows::Figures) => {
                let figures = self.figures(&style.figures, skin, seat.seating);
                let count = figures.len();
                (Content::Figures(figures), count)
            }
            Some(Shows::CallOuts) => (Content::CallOuts, MOST_CALL_OUTS),
            Some(Shows::Legend) => (Content::Legend(legend), legend.len()),
            Some(Shows::Name) => (Content::Name(seat.name), 1),
            Some(Shows::Drawing) | None => (Content::Drawing, 1),
        }
    }
}
