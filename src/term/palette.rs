//! xterm's 256 colours: sixteen basic ones, a cube with six steps to a side, and a ramp of greys.
//!
//! `Color` asks what an index looks like, and `Depth` which index is nearest to a colour.

pub const FIRST_BRIGHT: u8 = 8;
pub const FIRST_OF_CUBE: u8 = 16;
const FIRST_GREY: u8 = 232;
const GREYS: u8 = 24;
const CUBE_SIDE: u8 = 6;

#[rustfmt::skip]
const BASIC_COLORS: [u32; 16] = [
    0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
    0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
];
const BASIC_BLACK: u8 = 0;
const BASIC_LIGHT_GREY: u8 = 7;
const BASIC_DARK_GREY: u8 = 8;
const BASIC_WHITE: u8 = 15;

/// A level, or a difference between levels, that is less than this is hardly seen.
const LEAST_VISIBLE: u8 = 48;
const LIGHT_GREY_FROM: u8 = 140;
const WHITE_FROM: u8 = 230;
const BRIGHT_FROM: u8 = 221;

pub fn rgb(index: u8) -> [u8; 3] {
    match index {
        ..FIRST_OF_CUBE => {
            let [_, r, g, b] = BASIC_COLORS[usize::from(index)].to_be_bytes();
            [r, g, b]
        }
        FIRST_OF_CUBE..FIRST_GREY => {
            let place = index - FIRST_OF_CUBE;
            let red = place / (CUBE_SIDE * CUBE_SIDE);
            let green = place / CUBE_SIDE % CUBE_SIDE;
            let blue = place % CUBE_SIDE;
            [red, green, blue].map(cube_level)
        }
        FIRST_GREY.. => [8 + 10 * (index - FIRST_GREY); 3],
    }
}

/// 0, 95, 135, 175, 215 or 255.
fn cube_level(step: u8) -> u8 {
    if step == 0 { 0 } else { 55 + 40 * step }
}

/// The step whose [`cube_level`] is nearest.
fn cube_step(level: u8) -> u8 {
    match level {
        ..48 => 0,
        48..115 => 1,
        115.. => (level - 35) / 40,
    }
}

/// The square of how far a colour is from one of the palette's.
pub fn distance(color: [u8; 3], index: u8) -> i32 {
    let pairs = color.into_iter().zip(rgb(index));
    pairs.map(|(a, b)| i32::from(a.abs_diff(b)).pow(2)).sum()
}

/// Every channel goes down by `fall` steps, or by fewer if the strongest would go out. `None` for
/// a colour that is nearly grey.
pub fn darker_in_cube(color: [u8; 3], fall: u8) -> Option<u8> {
    let steps = color.map(cube_step);
    let (weakest, strongest) = (steps.into_iter().min()?, steps.into_iter().max()?);
    let darker = |step: u8| step.saturating_sub(fall.min(strongest - 1));
    (strongest - weakest > 1).then(|| index_in_cube(steps.map(darker)))
}

fn index_in_cube([red, green, blue]: [u8; 3]) -> u8 {
    FIRST_OF_CUBE + (red * CUBE_SIDE + green) * CUBE_SIDE + blue
}

/// Leaves out the basic colours, which people change to their taste.
pub fn nearest_of_256(color: [u8; 3]) -> u8 {
    let in_cube = index_in_cube(color.map(cube_step));
    let mean = (color.into_iter().map(u16::from).sum::<u16>() / 3) as u8;
    let grey = FIRST_GREY + (mean.saturating_sub(3) / 10).min(GREYS - 1);
    if distance(color, grey) < distance(color, in_cube) {
        grey
    } else {
        in_cube
    }
}

/// By hue, because by distance nearly every soft colour comes out grey.
pub fn nearest_of_16(color: [u8; 3]) -> u8 {
    let [r, g, b] = color;
    let least = r.min(g).min(b);
    let most = r.max(g).max(b);
    let spread = most - least;
    if spread < LEAST_VISIBLE {
        return match most {
            ..LEAST_VISIBLE => BASIC_BLACK,
            LEAST_VISIBLE..LIGHT_GREY_FROM => BASIC_DARK_GREY,
            LIGHT_GREY_FROM..WHITE_FROM => BASIC_LIGHT_GREY,
            WHITE_FROM.. => BASIC_WHITE,
        };
    }
    // A basic colour's index has one bit for each of red, green and blue.
    let bit = |level: u8| u8::from(level - least > spread / 2);
    let hue = bit(r) | bit(g) << 1 | bit(b) << 2;
    if most >= BRIGHT_FROM {
        FIRST_BRIGHT + hue
    } else {
        hue
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_colours_are_xterms() {
        assert_eq!(rgb(12), [0x5c, 0x5c, 0xff]);
        assert_eq!(rgb(16), [0, 0, 0]);
        assert_eq!(rgb(67), [0x5f, 0x87, 0xaf]);
        assert_eq!(rgb(231), [0xff; 3]);
        assert_eq!(rgb(232), [0x08; 3]);
        assert_eq!(rgb(255), [0xee; 3]);
    }

    #[test]
    fn no_colour_of_the_cube_or_the_greys_is_nearer_than_the_nearest() {
        let levels = || (0..=255).step_by(17);
        for red in levels() {
            for green in levels() {
                for blue in levels() {
                    let color = [red, green, blue];
                    let all = (FIRST_OF_CUBE..=255).map(|index| distance(color, index));
                    let found = distance(color, nearest_of_256(color));
                    assert_eq!(Some(found), all.min(), "{color:?}");
                }
            }
        }
    }
}
