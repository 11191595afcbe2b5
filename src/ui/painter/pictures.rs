//! Drawing pictures, and the marks that the scripts of scenes and backdrops leave.

use super::{FrameSize, Painter};
use crate::script::{Mark, Paint, Pen, Picture, Role, TileFacts};
use crate::term::{CanvasCell, Color, Depth, Rect, Style};
use crate::text;
use crate::ui::geometry::Size;
use crate::ui::skin::{MEDIUM_SCALE, Spot, rows_for};

/// Shades from dark to bright, for where there are no colours.
const BRIGHTNESS_RAMP: [char; 6] = ['.', ':', '+', 'o', '#', '@'];
/// How many sums of red, green and blue there are.
const BRIGHTNESS_LEVELS: usize = 3 * 255 + 1;

/// In characters. At zoom 1 a pixel is one character wide and half a character high.
pub fn picture_size(picture: &Picture, zoom: i32) -> Size {
    Size::new(picture.width() * zoom, rows_for(picture.height(), zoom))
}

impl Painter<'_> {
    /// At an even zoom, a pixel that is painted as a block takes the theme's tile.
    pub fn picture(&mut self, left: i32, top: i32, picture: &Picture, zoom: i32) {
        let size = picture_size(picture, zoom);
        let area = self.area();
        for y in (-top).max(0)..size.height.min(area.height - top) {
            for x in (-left).max(0)..size.width.min(area.width - left) {
                let upper = picture.pixel(x / zoom, 2 * y / zoom);
                let lower = picture.pixel(x / zoom, (2 * y + 1) / zoom);
                if let Some(Paint::Block(letter)) = upper
                    && zoom % 2 == 0
                {
                    let is_first_cell = x % zoom == 0 && 2 * y % zoom == 0;
                    if is_first_cell {
                        self.block(Spot::at(left + x, top + y, zoom), letter);
                    }
                } else if upper.is_some() || lower.is_some() {
                    self.pixel_pair(left + x, top + y, upper, lower);
                }
            }
        }
    }

    /// Those that need neither the records nor a game. Without an `x` a mark is centred.
    pub fn mark(&mut self, mark: &Mark) {
        let area = self.area();
        match *mark {
            Mark::Text {
                x,
                y,
                ref text,
                pen,
            } => {
                let text = self.skin.word(text);
                let x = x.unwrap_or(area.centred(text::width(text), 0).x);
                self.write_with(pen, x, y, text);
            }
            Mark::Fill {
                x,
                y,
                width,
                height,
                paint,
            } => {
                let cell = CanvasCell::blank(self.color_of(paint));
                self.canvas.fill(Rect::new(x, y, width, height), cell);
            }
            Mark::Block { x, y, letter, zoom } => {
                self.block(Spot::at(x, y, MEDIUM_SCALE * zoom), letter);
            }
            Mark::Picture {
                x,
                y,
                ref picture,
                zoom,
            } => {
                let x = x.unwrap_or(area.centred(picture_size(picture, zoom).width, 0).x);
                self.picture(x, y, picture, zoom);
            }
            Mark::Pixel { x, y, paint } => self.pixel(x, y, self.color_of(paint)),
            Mark::Letters {
                x,
                y,
                ref text,
                paint,
                zoom,
            } => self.lettering(x, y, self.skin.word(text), self.color_of(paint), zoom),
            Mark::Frame { area, paint } => {
                let style = Style {
                    ink: self.color_of(paint),
                    paper: self.canvas.paper_at(area.x, area.y),
                    ..Style::default()
                };
                self.styled_frame(area, FrameSize::Small, style);
            }
            Mark::Leaderboard { .. }
            | Mark::Piece { .. }
            | Mark::Cell { .. }
            | Mark::Glow { .. } => {}
        }
    }

    /// `y` counts half lines.
    pub(super) fn pixel(&mut self, x: i32, y: i32, color: Color) {
        let (line, is_upper) = (y.div_euclid(2), y.rem_euclid(2) == 0);
        let (upper, lower) = (is_upper.then_some(color), (!is_upper).then_some(color));
        if self.skin.can_plot() {
            self.canvas.plot(x, line, upper, lower);
        } else {
            let cell = self
                .skin
                .pixels(upper, lower, self.canvas.paper_at(x, line));
            self.canvas.set(x, line, cell);
        }
    }

    fn color_of(&self, paint: Paint) -> Color {
        self.skin.paint(paint, self.skin.color(Role::Text))
    }

    fn block(&mut self, spot: Spot, letter: u8) {
        let color = self.skin.block_color(letter);
        self.skin
            .draw_block(self.canvas, spot, TileFacts::loose(letter), color);
    }

    fn pixel_pair(&mut self, x: i32, y: i32, upper: Option<Paint>, lower: Option<Paint>) {
        let upper = upper.map(|paint| self.color_of(paint));
        let lower = lower.map(|paint| self.color_of(paint));
        let solid = upper.and(lower).and_then(Color::rgb);
        let cell = match solid {
            Some(rgb) if self.skin.depth == Depth::None => shaded(rgb),
            _ => self.skin.pixels(upper, lower, self.canvas.paper_at(x, y)),
        };
        self.canvas.set(x, y, cell);
    }

    /// A pen without paper writes on what is there.
    fn write_with(&mut self, pen: Pen, x: i32, y: i32, text: &str) {
        let paper = match pen.paper {
            Some(paint) => self.color_of(paint),
            None => self.canvas.paper_at(x.max(0), y),
        };
        let style = Style {
            ink: self.color_of(pen.ink),
            paper,
            bold: pen.bold,
            reverse: false,
        };
        self.canvas.text(x, y, text, style);
    }
}

fn shaded(rgb: [u8; 3]) -> CanvasCell {
    let brightness: usize = rgb.into_iter().map(usize::from).sum();
    let step = brightness * BRIGHTNESS_RAMP.len() / BRIGHTNESS_LEVELS;
    CanvasCell::new(BRIGHTNESS_RAMP[step], Style::default())
}
