//! A theme, fitted to what the terminal can show.

use std::cell::RefCell;
use std::collections::HashMap;

use super::painter::FrameSize;
use crate::error::Error;
use crate::script::{BlockFacts, Glyph, Look, Paint, Part, Role, Theme, Tile};
use crate::term::{Canvas, CanvasCell, Color, Depth, Style};

/// For blocks that neither the theme nor the mode gives a colour.
const STAND_INS: &[u8] = b"IJLOSTZ";
const MAX_CACHED_COLORS: usize = 20_000;

/// Where something of a block's size goes.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub x: i32,
    pub y: i32,
    /// The block's width in characters, which is even; its height is half that.
    pub unit: i32,
    /// Its place among the blocks around it, to line textures up.
    pub column: i32,
    pub row: i32,
}

impl Spot {
    pub fn at(x: i32, y: i32, unit: i32) -> Self {
        Self {
            x,
            y,
            unit,
            column: 0,
            row: 0,
        }
    }
}

/// The characters of a frame.
pub struct FrameParts {
    pub top_left: char,
    pub top: char,
    pub top_right: char,
    pub left: char,
    pub right: char,
    pub bottom_left: char,
    pub bottom: char,
    pub bottom_right: char,
}

pub struct Skin {
    pub theme: Theme,
    pub depth: Depth,
    pub ascii: bool,
    roles: [Color; Role::NAMED.len()],
    blocks: [Option<Color>; 128],
    asked: RefCell<HashMap<BlockFacts, Option<Paint>>>,
    /// The error of one of the theme's functions, which are then no longer called.
    fault: RefCell<Option<Error>>,
}

impl Skin {
    pub fn new(theme: Theme, depth: Depth) -> Self {
        let look = &theme.look;
        let grounds =
            [Role::Background, Role::Well].map(|role| depth.reduce(look.roles[role as usize]));
        let roles = Role::NAMED.map(|(_, role)| match role {
            Role::Background | Role::Well | Role::Grid | Role::Selected => {
                depth.reduce(look.roles[role as usize])
            }
            _ => depth.reduce_avoiding(look.roles[role as usize], &grounds),
        });
        let blocks = distinct_blocks(look, depth, &grounds);
        Self {
            ascii: look.ascii,
            theme,
            depth,
            roles,
            blocks,
            asked: RefCell::default(),
            fault: RefCell::default(),
        }
    }

    pub fn look(&self) -> &Look {
        &self.theme.look
    }

    pub fn color(&self, role: Role) -> Color {
        self.roles[role as usize]
    }

    pub fn style(&self, role: Role) -> Style {
        Style {
            ink: self.color(role),
            paper: self.color(Role::Background),
            ..Style::default()
        }
    }

    pub fn blank(&self) -> CanvasCell {
        CanvasCell::blank(self.color(Role::Background))
    }

    /// The theme's word for one of ours.
    pub fn word<'a>(&'a self, usual: &'a str) -> &'a str {
        self.look().words.get(usual).map_or(usual, String::as_str)
    }

    pub fn own_block_color(&self, letter: u8) -> Option<Color> {
        *self.blocks.get(usize::from(letter))?
    }

    pub fn block_color(&self, letter: u8) -> Color {
        let stand_in = || self.own_block_color(STAND_INS[usize::from(letter) % STAND_INS.len()]);
        self.own_block_color(letter)
            .or_else(stand_in)
            .unwrap_or_default()
    }

    /// What the theme's `block_color` makes of a block that would otherwise be `own`.
    pub fn recolor(&self, facts: BlockFacts, own: Color) -> Color {
        let mut asked = self.asked.borrow_mut();
        if asked.len() > MAX_CACHED_COLORS {
            asked.clear();
        }
        let ask = || self.guarded(|theme| theme.block_color(facts)).flatten();
        asked
            .entry(facts)
            .or_insert_with(ask)
            .map_or(own, |paint| self.paint(paint, own))
    }

    /// Why the theme's functions are no longer called.
    pub fn fault(&self) -> Option<Error> {
        self.fault.borrow().clone()
    }

    /// Calls one of the theme's functions, unless one has failed.
    pub fn guarded<T>(&self, call: impl FnOnce(&Theme) -> Result<T, Error>) -> Option<T> {
        let mut fault = self.fault.borrow_mut();
        if fault.is_some() {
            None
        } else {
            call(&self.theme).map_err(|error| *fault = Some(error)).ok()
        }
    }

    #[inline]
    pub fn paint(&self, paint: Paint, own: Color) -> Color {
        match paint {
            Paint::Fixed(color) => color,
            Paint::Role(role) => self.color(role),
            Paint::Block(letter) => self.block_color(letter),
            Paint::Own => own,
            Paint::Light => shade(own, [255; 3], 45),
            Paint::Dark => shade(own, [0; 3], 40),
            Paint::Dim => shade(own, self.color(Role::Well).rgb().unwrap_or_default(), 58),
        }
    }

    pub fn frame(&self, size: FrameSize) -> FrameParts {
        let [
            top_left,
            top,
            top_right,
            left,
            right,
            bottom_left,
            bottom,
            bottom_right,
        ] = self.look().frames[size as usize];
        FrameParts {
            top_left,
            top,
            top_right,
            left,
            right,
            bottom_left,
            bottom,
            bottom_right,
        }
    }

    pub fn part(&self, part: Part) -> Option<&Tile> {
        self.look().parts[part as usize].as_ref()
    }

    pub fn draw_block(&self, canvas: &mut Canvas, spot: Spot, letter: u8, color: Color) {
        if self.depth == Depth::None {
            let style = Style {
                reverse: true,
                ..Style::default()
            };
            return each_cell(canvas, spot, |x, y| {
                CanvasCell::new(if (x, y) == (0, 0) { letter.into() } else { ' ' }, style)
            });
        }
        if let Some(tile) = self
            .look()
            .block_tiles
            .get(&letter)
            .or(self.part(Part::Block))
        {
            self.draw_tile(canvas, spot, tile, color);
        }
    }

    pub fn draw_tile(&self, canvas: &mut Canvas, spot: Spot, tile: &Tile, own: Color) {
        let (face, size) = if spot.unit >= 4 {
            (&tile.large, 4)
        } else {
            (&tile.small, 2)
        };
        let (left, top) = (spot.column * size, spot.row * size / 2);
        let fitted = |at: i32| {
            if spot.unit == size {
                at
            } else {
                at * size / spot.unit
            }
        };
        each_cell(canvas, spot, |x, y| {
            self.cell(face.at(left + fitted(x), top + fitted(y)), own)
        });
    }

    #[inline]
    pub fn cell(&self, glyph: Glyph, own: Color) -> CanvasCell {
        let mut style = Style {
            paper: self.paint(glyph.paper, own),
            ..Style::default()
        };
        let is_ground = matches!(glyph.paper, Paint::Role(Role::Well | Role::Background));
        match self.depth {
            // There is no faded colour to be had, so a pattern stands in for it.
            Depth::None | Depth::Sixteen if glyph.paper == Paint::Dim => {
                return CanvasCell::new(
                    if self.ascii { ':' } else { '░' },
                    Style {
                        ink: own,
                        paper: self.color(Role::Well),
                        ..style
                    },
                );
            }
            Depth::None => style.reverse = glyph.character == ' ' && !is_ground,
            _ if glyph.character != ' ' => style.ink = self.paint(glyph.ink, own),
            _ => {}
        }
        CanvasCell::new(glyph.character, style)
    }

    /// Two square pixels, one over the other.
    pub fn pixels(&self, top: Option<Color>, bottom: Option<Color>, ground: Color) -> CanvasCell {
        let cell = |character, ink, paper| {
            CanvasCell::new(
                character,
                Style {
                    ink,
                    paper,
                    ..Style::default()
                },
            )
        };
        let [upper, lower, both] = if self.ascii {
            ['"', 'o', '#']
        } else {
            ['▀', '▄', '█']
        };
        match (top, bottom) {
            (None, None) => CanvasCell::blank(ground),
            (Some(top), None) => cell(upper, top, ground),
            (None, Some(bottom)) => cell(lower, bottom, ground),
            (Some(top), Some(_)) if self.depth == Depth::None => cell(both, top, ground),
            (Some(top), Some(bottom)) if top == bottom || self.ascii => CanvasCell::blank(top),
            (Some(top), Some(bottom)) => cell(lower, bottom, top),
        }
    }
}

#[inline]
fn each_cell(canvas: &mut Canvas, spot: Spot, cell: impl Fn(i32, i32) -> CanvasCell) {
    for y in 0..spot.unit / 2 {
        for x in 0..spot.unit {
            canvas.set(spot.x + x, spot.y + y, cell(x, y));
        }
    }
}

/// A shade of a palette colour is a palette colour.
fn shade(color: Color, towards: [u8; 3], percent: i32) -> Color {
    let mixed = color.mixed(towards, percent);
    if matches!(color, Color::Palette(_)) {
        Depth::Palette.reduce(mixed)
    } else {
        mixed
    }
}

/// Blocks whose colours differ in the theme still differ with fewer colours.
fn distinct_blocks(look: &Look, depth: Depth, grounds: &[Color]) -> [Option<Color>; 128] {
    let (mut blocks, mut taken) = ([None; 128], grounds.to_vec());
    let mut reduced = HashMap::new();
    // Those that hit their colour best choose first.
    let first = b"IOSTZJG"
        .iter()
        .filter_map(|letter| look.blocks.get_key_value(letter));
    for (&letter, &color) in first.chain(&look.blocks) {
        let own = *reduced
            .entry(color)
            .or_insert_with(|| depth.reduce_avoiding(color, &taken));
        taken.push(own);
        blocks[usize::from(letter) % 128] = Some(own);
    }
    blocks
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::script::{Catalog, Kind};

    fn looks_of_pieces(id: &str, depth: Depth) -> usize {
        let skin = Skin::new(Theme::load(&Catalog::built_in(), id).unwrap(), depth);
        let look = |&letter: &u8| {
            let mut canvas = Canvas::new(2, 1);
            skin.draw_block(
                &mut canvas,
                Spot::at(0, 0, 2),
                letter,
                skin.block_color(letter),
            );
            let seen = |cell: &CanvasCell| {
                (
                    cell.character,
                    depth.reduce(cell.style.ink),
                    depth.reduce(cell.style.paper),
                )
            };
            canvas.row(0).iter().map(seen).collect::<Vec<_>>()
        };
        STAND_INS.iter().map(look).collect::<HashSet<_>>().len()
    }

    #[test]
    fn pieces_stay_distinct_in_every_theme_at_every_depth() {
        for id in Catalog::built_in().ids(Kind::Theme) {
            for depth in [Depth::True, Depth::Palette, Depth::Sixteen, Depth::None] {
                assert_eq!(looks_of_pieces(id, depth), 7, "{id} at {depth:?}");
            }
        }
    }

    #[test]
    fn the_default_theme_avoids_the_sixteen_colours_that_people_redefine() {
        let look = Theme::load(&Catalog::built_in(), "default").unwrap().look;
        assert!(
            look.roles
                .iter()
                .chain(look.blocks.values())
                .all(|color| matches!(color, Color::Palette(16..)))
        );
    }
}
