//! Drawing pictures, and the marks that scenes and backdrops leave.

use super::Painter;
use crate::script::{Mark, Paint, Pen, Picture, Role};
use crate::term::{CanvasCell, Color, Depth, Rect, Style};
use crate::text;
use crate::ui::skin::Spot;

/// Shades from dark to bright, for where there are no colours.
const RAMP: [char; 6] = ['.', ':', '+', 'o', '#', '@'];

impl Painter<'_> {
    fn resolve(&self, paint: Paint) -> Color {
        self.skin.paint(paint, self.skin.color(Role::Text))
    }

    /// At zoom 1 a pixel is one character wide and half a character high.
    pub fn picture(&mut self, left: i32, top: i32, picture: &Picture, zoom: i32) {
        let ((width, height), area) = (picture.size(), self.area());
        for y in (-top).max(0)..((height * zoom + 1) / 2).min(area.height - top) {
            for x in (-left).max(0)..(width * zoom).min(area.width - left) {
                let halves = [2 * y, 2 * y + 1].map(|half| picture.pixel(x / zoom, half / zoom));
                match halves {
                    [None, None] => {}
                    [Some(Paint::Block(letter)), _] if zoom % 2 == 0 => {
                        self.pixel_as_block((left, top), (x, y), letter, zoom)
                    }
                    _ => self.canvas.set(
                        left + x,
                        top + y,
                        self.pixel_pair(halves, self.canvas.paper_at(left + x, top + y)),
                    ),
                }
            }
        }
    }

    fn pixel_as_block(
        &mut self,
        (left, top): (i32, i32),
        (x, y): (i32, i32),
        letter: u8,
        zoom: i32,
    ) {
        if x % zoom == 0 && 2 * y % zoom == 0 {
            self.skin.draw_block(
                self.canvas,
                Spot::at(left + x, top + y, zoom),
                letter,
                self.skin.block_color(letter),
            );
        }
    }

    fn pixel_pair(&self, halves: [Option<Paint>; 2], ground: Color) -> CanvasCell {
        let [top, bottom] = halves.map(|half| half.map(|paint| self.resolve(paint)));
        match top.and(bottom).and_then(Color::rgb) {
            Some(rgb) if self.skin.depth == Depth::None => {
                let brightness: usize = rgb.into_iter().map(usize::from).sum();
                CanvasCell::new(RAMP[brightness * RAMP.len() / 766], Style::default())
            }
            _ => self.skin.pixels(top, bottom, ground),
        }
    }

    /// Everything but a leaderboard, which needs the records.
    pub fn mark(&mut self, mark: &Mark) {
        let centred = |x: Option<i32>, width| x.unwrap_or(self.area().centred(width, 0).x);
        match *mark {
            Mark::Text {
                x,
                y,
                ref text,
                pen,
            } => {
                let text = self.skin.word(text);
                self.write(centred(x, text::width(text)), y, text, pen);
            }
            Mark::Fill {
                x,
                y,
                width,
                height,
                paint,
            } => {
                self.canvas.fill(
                    Rect::new(x, y, width, height),
                    CanvasCell::blank(self.resolve(paint)),
                );
            }
            Mark::Block { x, y, letter, zoom } => {
                self.skin.draw_block(
                    self.canvas,
                    Spot::at(x, y, 2 * zoom),
                    letter,
                    self.skin.block_color(letter),
                );
            }
            Mark::Picture {
                x,
                y,
                ref picture,
                zoom,
            } => self.picture(centred(x, picture.size().0 * zoom), y, picture, zoom),
            Mark::Leaderboard { .. } => {}
        }
    }

    fn write(&mut self, x: i32, y: i32, text: &str, pen: Pen) {
        let paper = pen.paper.map_or_else(
            || self.canvas.paper_at(x.max(0), y),
            |paper| self.resolve(paper),
        );
        self.canvas.text(
            x,
            y,
            text,
            Style {
                ink: self.resolve(pen.ink),
                paper,
                bold: pen.bold,
                reverse: false,
            },
        );
    }
}
