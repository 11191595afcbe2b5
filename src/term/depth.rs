//! How many colours the terminal has, and the nearest one among them.

use super::Color;

/// What the player has asked for in the settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColorChoice {
    Auto,
    True,
    Palette,
    Sixteen,
    None,
}

impl ColorChoice {
    pub const NAMED: [(&str, Self); 5] = [
        ("auto", Self::Auto),
        ("true-color", Self::True),
        ("256", Self::Palette),
        ("16", Self::Sixteen),
        ("none", Self::None),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    None,
    Sixteen,
    Palette,
    True,
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name)
        .ok()
        .filter(|value| !value.is_empty())
        .map(|value| value.to_lowercase())
}

pub fn locale_is_utf8() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .find_map(variable);
    cfg!(windows) || locale.is_some_and(|locale| locale.replace('-', "").contains("utf8"))
}

impl Depth {
    /// Goes by the environment, because asking the terminal can take seconds.
    pub fn choose(choice: ColorChoice) -> Self {
        let term = variable("TERM").unwrap_or_default();
        let has_true_color =
            variable("COLORTERM").is_some_and(|value| value == "truecolor" || value == "24bit");
        match choice {
            ColorChoice::None => Self::None,
            ColorChoice::Sixteen => Self::Sixteen,
            ColorChoice::Palette => Self::Palette,
            ColorChoice::True => Self::True,
            ColorChoice::Auto if variable("NO_COLOR").is_some() || term.starts_with("vt") => {
                Self::None
            }
            ColorChoice::Auto if has_true_color || cfg!(windows) || term.contains("direct") => {
                Self::True
            }
            ColorChoice::Auto
                if ["linux", "ansi", "screen", "cons25"].contains(&&*term)
                    || term.ends_with("16color") =>
            {
                Self::Sixteen
            }
            ColorChoice::Auto => Self::Palette,
        }
    }

    #[inline]
    pub fn reduce(self, color: Color) -> Color {
        match (self, color) {
            (Self::None, _) => Color::Terminal,
            (Self::True, _)
            | (Self::Palette, Color::Palette(_))
            | (_, Color::Terminal | Color::Palette(..16)) => color,
            (Self::Palette, _) => color
                .rgb()
                .map_or(color, |rgb| Color::Palette(nearest_of_palette(rgb))),
            (Self::Sixteen, _) => color
                .rgb()
                .map_or(color, |rgb| Color::Palette(nearest_of_sixteen(rgb))),
        }
    }

    /// The colour nearest to this one that is not taken.
    pub fn reduce_avoiding(self, color: Color, taken: &[Color]) -> Color {
        let choices = match self {
            Self::Sixteen => 1..=14,
            Self::Palette => 16..=255,
            Self::None | Self::True => return self.reduce(color),
        };
        let reduced = self.reduce(color);
        let Some(rgb) = color.rgb().filter(|_| taken.contains(&reduced)) else {
            return reduced;
        };
        choices
            .map(Color::Palette)
            .filter(|other| !taken.contains(other))
            .min_by_key(|&other| distance(rgb, other))
            .unwrap_or(reduced)
    }
}

fn distance(rgb: [u8; 3], other: Color) -> i32 {
    rgb.into_iter()
        .zip(other.rgb().unwrap_or_default())
        .map(|(a, b)| (i32::from(a) - i32::from(b)).pow(2))
        .sum()
}

fn nearest_of_palette(rgb: [u8; 3]) -> u8 {
    let [r, g, b] = rgb.map(|level| {
        if level < 48 {
            0
        } else {
            ((level - 35) / 40).max(1)
        }
    });
    let mean = (rgb.into_iter().map(u16::from).sum::<u16>() / 3) as u8;
    let (cube, grey) = (
        16 + 36 * r + 6 * g + b,
        232 + (mean.saturating_sub(3) / 10).min(23),
    );
    if distance(rgb, Color::Palette(grey)) < distance(rgb, Color::Palette(cube)) {
        grey
    } else {
        cube
    }
}

/// By hue, because by distance nearly every soft colour comes out grey.
fn nearest_of_sixteen(rgb: [u8; 3]) -> u8 {
    let (least, most) = (
        rgb.into_iter().min().unwrap_or(0),
        rgb.into_iter().max().unwrap_or(0),
    );
    match most {
        ..48 => 0,
        ..140 if most - least < 48 => 8,
        ..230 if most - least < 48 => 7,
        _ if most - least < 48 => 15,
        _ => {
            let [r, g, b] = rgb.map(|level| u8::from(level - least > (most - least) / 2));
            r + 2 * g + 4 * b + if most > 220 { 8 } else { 0 }
        }
    }
}
