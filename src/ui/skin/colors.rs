//! A skin's colours: the theme's, reduced once to what the terminal has, and shades of them.
//!
//! `Skin::new` fills the two tables, so that asking for a colour while drawing is one look-up.

use std::collections::HashMap;

use super::Skin;
use crate::script::{BlockFacts, Look, Paint, Role};
use crate::term::{Color, Depth};

/// For blocks that neither the theme nor the mode gives a colour.
pub const STAND_INS: &[u8] = b"IJLOSTZ";
/// With few colours these hit their own best, so they choose first.
const FIRST_TO_CHOOSE: &[u8] = b"IOSTZJG";
const MOST_CACHED_COLORS: usize = 20_000;
const ASCII_CODES: usize = 128;

const WHITE: [u8; 3] = [255; 3];
const BLACK: [u8; 3] = [0; 3];
/// How far each shade is from the block's own colour, in percent.
const LIGHT_SHADE: i32 = 45;
const DARK_SHADE: i32 = 40;
const DIM_SHADE: i32 = 58;
const TINT: i32 = 6;
/// The dark shade, in steps of the palette's cube.
const DARK_STEPS: u8 = 2;

/// By role.
pub type RoleColors = [Color; Role::NAMED.len()];
/// By letter.
pub type BlockColors = [Option<Color>; ASCII_CODES];

impl Skin {
    pub fn color(&self, role: Role) -> Color {
        self.roles[role as usize]
    }

    /// `None` if the theme names no colour for this letter.
    pub fn own_block_color(&self, letter: u8) -> Option<Color> {
        *self.blocks.get(usize::from(letter))?
    }

    pub fn block_color(&self, letter: u8) -> Color {
        let stand_in = STAND_INS[usize::from(letter) % STAND_INS.len()];
        self.own_block_color(letter)
            .or_else(|| self.own_block_color(stand_in))
            .unwrap_or_default()
    }

    /// What the theme's `block_color` makes of a block that would otherwise be `own`.
    pub fn recolor(&self, facts: BlockFacts, own: Color) -> Color {
        let mut answers = self.recolored.borrow_mut();
        if answers.len() > MOST_CACHED_COLORS {
            answers.clear();
        }
        let ask = || self.guarded(|theme| theme.block_color(facts)).flatten();
        match *answers.entry(facts).or_insert_with(ask) {
            Some(paint) => self.paint(paint, own),
            None => own,
        }
    }

    /// The terminal's own colours stay as they are.
    pub fn blend(color: Color, towards: Color, percent: i32) -> Color {
        towards
            .rgb()
            .map_or(color, |rgb| shade(color, rgb, percent))
    }

    fn mix_tint(&self) -> Color {
        let well = self.color(Role::Well);
        match self.color(Role::Text).rgb() {
            Some(text) if self.can_shade() => shade(well, text, TINT),
            _ => well,
        }
    }

    /// The palette's nearest dark shade is often a grey, which a whole edge or ghost should not be.
    pub(super) fn paint_pixel(&self, paint: Paint, own: Color) -> Color {
        let painted = self.paint(paint, own);
        let fall = match paint {
            Paint::Dark => DARK_STEPS,
            Paint::Dim if self.color(Role::Well).is_dark() => u8::MAX,
            _ => return painted,
        };
        let hued = own.darker_in_cube(fall).filter(|_| painted.is_grey());
        hued.unwrap_or(painted)
    }

    /// `own` is the colour of the thing that is being painted.
    #[inline]
    pub fn paint(&self, paint: Paint, own: Color) -> Color {
        match paint {
            Paint::Fixed(color) => color,
            Paint::Role(role) => self.color(role),
            Paint::Block(letter) => self.block_color(letter),
            Paint::Own => own,
            Paint::Light => shade(own, WHITE, LIGHT_SHADE),
            Paint::Dark => shade(own, BLACK, DARK_SHADE),
            Paint::Dim => shade(
                own,
                self.color(Role::Well).rgb().unwrap_or(BLACK),
                DIM_SHADE,
            ),
            Paint::Tint => *self.tint.get_or_init(|| self.mix_tint()),
        }
    }
}

/// A shade of a palette colour is a palette colour.
fn shade(color: Color, towards: [u8; 3], percent: i32) -> Color {
    let mixed = color.mixed(towards, percent);
    match color {
        Color::Palette(_) => Depth::Palette.reduce(mixed),
        _ => mixed,
    }
}

/// The colours that other things are drawn on, and must differ from.
fn grounds(look: &Look, depth: Depth) -> Vec<Color> {
    let reduced = |role: Role| depth.reduce(look.roles[role as usize]);
    vec![reduced(Role::Background), reduced(Role::Well)]
}

pub fn of_roles(look: &Look, depth: Depth) -> RoleColors {
    let grounds = grounds(look, depth);
    Role::NAMED.map(|(_, role)| {
        let color = look.roles[role as usize];
        match role {
            Role::Background | Role::Well | Role::Grid | Role::Selected => depth.reduce(color),
            _ => depth.reduce_avoiding(color, &grounds),
        }
    })
}

/// Blocks whose colours differ in the theme still differ with fewer colours.
pub fn of_blocks(look: &Look, depth: Depth) -> BlockColors {
    let mut blocks = [None; ASCII_CODES];
    let mut taken = grounds(look, depth);
    let mut chosen_for = HashMap::new();
    let first = FIRST_TO_CHOOSE
        .iter()
        .filter_map(|letter| look.blocks.get_key_value(letter));
    for (&letter, &color) in first.chain(&look.blocks) {
        let basic = look
            .basic_blocks
            .get(&letter)
            .filter(|_| depth == Depth::Sixteen);
        let color = basic.copied().unwrap_or(color);
        let choose = || depth.reduce_avoiding(color, &taken);
        let reduced = *chosen_for.entry(color).or_insert_with(choose);
        taken.push(reduced);
        blocks[usize::from(letter) % ASCII_CODES] = Some(reduced);
    }
    blocks
}
