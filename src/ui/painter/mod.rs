//! Drawing on a canvas in a theme's colours and words.
//!
//! Every `draw` is handed a [`Painter`]. Text and frames are here, pictures and scripts' marks in
//! `pictures`, large letters in `lettering`, and `ui::widgets` adds the larger parts of screens.

mod lettering;
mod pictures;

pub use lettering::{LETTER_LINES, lettering_width};
pub use pictures::picture_size;

use super::geometry::band;
use super::skin::Skin;
use crate::script::Role;
use crate::term::{Canvas, CanvasCell, Color, Rect, Style};
use crate::text;

pub struct Painter<'a> {
    pub canvas: &'a mut Canvas,
    pub skin: &'a Skin,
    /// Where blocks of falling pieces have been drawn.
    pub piece_areas: Vec<Rect>,
}

/// A theme has two frames: the large one goes round a well of large blocks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FrameSize {
    Small,
    Large,
}

impl<'a> Painter<'a> {
    pub fn new(canvas: &'a mut Canvas, skin: &'a Skin) -> Self {
        Self {
            canvas,
            skin,
            piece_areas: Vec::new(),
        }
    }

    /// Draws with `frame` as the whole area, and keeps only what is in `clip`.
    pub fn within<T>(&mut self, frame: Rect, clip: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.canvas.narrow(frame, clip);
        let result = draw(self);
        self.canvas.restore(before);
        result
    }

    pub fn clipped<T>(&mut self, clip: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.within(self.area(), clip, draw)
    }

    /// Draws over everything but the falling pieces.
    pub fn behind_pieces(&mut self, draw: impl FnOnce(&mut Self)) {
        let places = self.piece_areas.iter().flat_map(|area| area.places());
        let kept = Vec::from_iter(places.map(|(x, y)| (x, y, self.canvas.get(x, y))));
        draw(self);
        for (x, y, cell) in kept {
            self.canvas.set(x, y, cell);
        }
    }

    pub fn area(&self) -> Rect {
        self.canvas.area()
    }

    /// Fills `area` with the theme's background.
    pub fn clear(&mut self, area: Rect) {
        self.canvas.fill(area, self.skin.blank());
    }

    /// In the theme's words. Returns the column after the text.
    pub fn text(&mut self, x: i32, y: i32, text: &str, role: Role) -> i32 {
        self.verbatim(x, y, self.skin.word(text), role)
    }

    /// For what a theme may not reword, such as a player's name. Returns the column after it.
    pub fn verbatim(&mut self, x: i32, y: i32, text: &str, role: Role) -> i32 {
        self.canvas.text(x, y, text, self.skin.style(role))
    }

    /// [`Self::verbatim`], in bold.
    pub fn bold(&mut self, x: i32, y: i32, text: &str, role: Role) -> i32 {
        self.canvas.text(x, y, text, self.skin.style(role).bold())
    }

    /// Verbatim, on the paper that is there.
    pub fn write(&mut self, x: i32, y: i32, text: &str, ink: Color, bold: bool) {
        let style = Style {
            ink,
            paper: self.canvas.paper_at(x, y),
            bold,
            reverse: false,
        };
        self.canvas.text(x, y, text, style);
    }

    /// The columns that text takes in the theme's words.
    pub fn width(&self, text: &str) -> i32 {
        text::width(self.skin.word(text))
    }

    /// Ending just before `right`.
    pub fn text_right(&mut self, right: i32, y: i32, text: &str, role: Role) {
        self.text(right - self.width(text), y, text, role);
    }

    pub fn centred(&mut self, within: Rect, y: i32, text: &str, role: Role) {
        let x = within.centred(self.width(text), 0).x;
        self.text(x, y, text, role);
    }

    /// Centred and bold.
    pub fn heading(&mut self, within: Rect, y: i32, text: &str, role: Role) {
        let x = within.centred(self.width(text), 0).x;
        self.bold(x, y, self.skin.word(text), role);
    }

    /// Centred lines, as many as fit.
    pub fn paragraph(&mut self, within: Rect, text: &str, role: Role) {
        let lines = text::wrap(self.skin.word(text), within.width);
        for (y, line) in (within.y..within.bottom()).zip(&lines) {
            self.centred(within, y, line, role);
        }
    }

    /// A faint line across `within`.
    pub fn rule(&mut self, within: Rect, y: i32) {
        let line = CanvasCell::new('─', self.skin.style(Role::Faint));
        self.canvas.fill(band(within, y, 1), line);
    }

    /// The theme's frame, on the edge of `area`.
    pub fn frame(&mut self, area: Rect, size: FrameSize, role: Role) {
        self.styled_frame(area, size, self.skin.style(role));
    }

    pub fn styled_frame(&mut self, area: Rect, size: FrameSize, style: Style) {
        let parts = self.skin.frame(size);
        let mut put = |x, y, part| self.canvas.set(x, y, CanvasCell::new(part, style));
        let right = area.right() - 1;
        let bottom = area.bottom() - 1;
        for x in area.x..right {
            put(x, area.y, parts.top);
            put(x, bottom, parts.bottom);
        }
        for y in area.y..bottom {
            put(area.x, y, parts.left);
            put(right, y, parts.right);
        }
        put(area.x, area.y, parts.top_left);
        put(right, area.y, parts.top_right);
        put(area.x, bottom, parts.bottom_left);
        put(right, bottom, parts.bottom_right);
    }
}
