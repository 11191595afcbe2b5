//! How many colours the terminal has, and the nearest one among them.
//!
//! `Depth::choose` decides from the settings and the environment, and `Output` then has every
//! colour reduced as it is written.

use super::Color;
use super::palette::{self, FIRST_OF_CUBE};

/// Values of `TERM` that stand for terminals with only the basic colours.
const SIXTEEN_COLOR_TERMS: [&str; 4] = ["linux", "ansi", "screen", "cons25"];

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
        let (name, _) = Self::NAMED[self as usize];
        name
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    None,
    Sixteen,
    Palette,
    True,
}

impl Depth {
    pub fn choose(choice: ColorChoice) -> Self {
        match choice {
            ColorChoice::None => Self::None,
            ColorChoice::Sixteen => Self::Sixteen,
            ColorChoice::Palette => Self::Palette,
            ColorChoice::True => Self::True,
            ColorChoice::Auto => Self::guess(environment_variable),
        }
    }

    /// Goes by the environment, because asking the terminal can take seconds.
    fn guess(variable: impl Fn(&str) -> Option<String>) -> Self {
        let term = variable("TERM").unwrap_or_default();
        if variable("NO_COLOR").is_some() || is_monochrome(&term) {
            return Self::None;
        }
        let says_true = matches!(
            variable("COLORTERM").as_deref(),
            Some("truecolor" | "24bit")
        );
        // GNU screen has only 256, and passes on what the terminal around it has said.
        let says_true = says_true && variable("STY").is_none();
        if says_true || cfg!(windows) || term.contains("direct") {
            return Self::True;
        }
        if SIXTEEN_COLOR_TERMS.contains(&term.as_str()) || term.ends_with("16color") {
            return Self::Sixteen;
        }
        Self::Palette
    }

    #[inline]
    pub fn reduce(self, color: Color) -> Color {
        match self {
            Self::None => Color::Terminal,
            Self::Sixteen => match color {
                Color::Terminal | Color::Palette(..FIRST_OF_CUBE) => color,
                Color::Palette(index) => {
                    Color::Palette(palette::nearest_of_16(palette::rgb(index)))
                }
                Color::Rgb(r, g, b) => Color::Palette(palette::nearest_of_16([r, g, b])),
            },
            Self::Palette => match color {
                Color::Terminal | Color::Palette(_) => color,
                Color::Rgb(r, g, b) => Color::Palette(palette::nearest_of_256([r, g, b])),
            },
            Self::True => color,
        }
    }

    /// The colour nearest to this one that is not taken.
    pub fn reduce_avoiding(self, color: Color, taken: &[Color]) -> Color {
        let reduced = self.reduce(color);
        let substitutes = match self {
            // Neither black nor white, one of which is likely to be the background.
            Self::Sixteen => 1..=14,
            Self::Palette => FIRST_OF_CUBE..=u8::MAX,
            Self::None | Self::True => return reduced,
        };
        if !taken.contains(&reduced) {
            return reduced;
        }
        let Some(rgb) = color.rgb() else {
            return reduced;
        };
        substitutes
            .filter(|&index| !taken.contains(&Color::Palette(index)))
            .min_by_key(|&index| palette::distance(rgb, index))
            .map_or(reduced, Color::Palette)
    }
}

/// DEC's terminals, such as `vt220`, and the entries that say so, such as `xterm-mono`.
fn is_monochrome(term: &str) -> bool {
    let is_model = |rest: &str| rest.starts_with(|first: char| first.is_ascii_digit());
    let is_dec = term.strip_prefix("vt").is_some_and(is_model) && !term.contains("color");
    is_dec || term.ends_with("-mono") || term.ends_with("-m")
}

pub fn locale_is_utf8() -> bool {
    cfg!(windows) || names_utf8(environment_variable)
}

fn names_utf8(variable: impl Fn(&str) -> Option<String>) -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .find_map(variable);
    locale.is_some_and(|locale| locale.replace('-', "").contains("utf8"))
}

/// In lower case, if it is set to anything.
fn environment_variable(name: &str) -> Option<String> {
    let value = std::env::var(name).ok()?;
    (!value.is_empty()).then(|| value.to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    const ORANGE: Color = Color::Rgb(255, 135, 0);

    /// Looks variables up in a text such as "TERM=linux LANG=c".
    fn environment(settings: &str) -> impl Fn(&str) -> Option<String> {
        move |wanted| {
            let mut pairs = settings.split(' ').filter_map(|pair| pair.split_once('='));
            let (_, value) = pairs.find(|&(name, _)| name == wanted)?;
            Some(value.into())
        }
    }

    #[test]
    #[cfg(not(windows))]
    fn the_environment_tells_the_depth() {
        for (settings, depth) in [
            ("", Depth::Palette),
            ("TERM=xterm-256color", Depth::Palette),
            ("TERM=screen-256color COLORTERM=yes", Depth::Palette),
            ("TERM=vte-256color", Depth::Palette),
            ("TERM=vte COLORTERM=truecolor", Depth::True),
            ("TERM=xterm-mono", Depth::None),
            (
                "TERM=screen-256color STY=1.pts COLORTERM=truecolor",
                Depth::Palette,
            ),
            // Terminal.app says no more than this until it has true colour.
            (
                "TERM=xterm-256color TERM_PROGRAM=apple_terminal",
                Depth::Palette,
            ),
            ("TERM=screen", Depth::Sixteen),
            ("TERM=linux", Depth::Sixteen),
            ("TERM=rxvt-16color", Depth::Sixteen),
            ("TERM=xterm-direct", Depth::True),
            ("TERM=screen COLORTERM=truecolor", Depth::True),
            ("COLORTERM=24bit", Depth::True),
            ("TERM=vt100 COLORTERM=truecolor", Depth::None),
            ("NO_COLOR=1 COLORTERM=truecolor", Depth::None),
        ] {
            assert_eq!(Depth::guess(environment(settings)), depth, "{settings}");
        }
    }

    #[test]
    fn a_choice_in_the_settings_holds_in_any_environment() {
        for (name, depth) in [
            ("true-color", Depth::True),
            ("256", Depth::Palette),
            ("16", Depth::Sixteen),
            ("none", Depth::None),
        ] {
            let choice = crate::text::choose("colors", name, &ColorChoice::NAMED).unwrap();
            assert_eq!(Depth::choose(choice), depth);
            assert_eq!(choice.name(), name);
        }
    }

    #[test]
    fn the_first_locale_variable_that_is_set_decides() {
        assert!(names_utf8(environment("LANG=en_gb.utf-8")));
        assert!(names_utf8(environment("LANG=c LC_CTYPE=c.utf8")));
        assert!(!names_utf8(environment("LANG=c.utf8 LC_ALL=c")));
        assert!(!names_utf8(environment("")));
    }

    #[test]
    fn each_depth_keeps_the_colours_that_it_has_and_replaces_the_rest() {
        assert_eq!(Depth::True.reduce(ORANGE), ORANGE);
        assert_eq!(Depth::Palette.reduce(ORANGE), Color::Palette(208));
        assert_eq!(Depth::Sixteen.reduce(ORANGE), Color::Palette(11));
        assert_eq!(Depth::None.reduce(ORANGE), Color::Terminal);

        let pure_blue = Color::Palette(21);
        assert_eq!(Depth::Palette.reduce(pure_blue), pure_blue);
        assert_eq!(Depth::Sixteen.reduce(pure_blue), Color::Palette(12));
        for depth in [Depth::Sixteen, Depth::Palette, Depth::True] {
            assert_eq!(depth.reduce(Color::Terminal), Color::Terminal);
            assert_eq!(depth.reduce(Color::Palette(4)), Color::Palette(4));
        }
    }

    #[test]
    fn among_sixteen_a_soft_colour_keeps_its_hue_and_a_grey_its_lightness() {
        for (color, index) in [
            ("#b07070", 1),
            ("#70b070", 2),
            ("#7070b0", 4),
            ("#90e0f0", 14),
            ("#202028", 0),
            ("#606068", 8),
            ("#b0b0b8", 7),
            ("#f0f0f8", 15),
        ] {
            let reduced = Depth::Sixteen.reduce(Color::parse(color).unwrap());
            assert_eq!(reduced, Color::Palette(index), "{color}");
        }
    }

    #[test]
    fn a_colour_that_is_taken_gives_way_to_the_next_nearest() {
        let avoiding = |depth: Depth, taken| depth.reduce_avoiding(ORANGE, &[taken]);
        assert_eq!(
            avoiding(Depth::Sixteen, Color::Palette(1)),
            Color::Palette(11)
        );
        assert_eq!(
            avoiding(Depth::Sixteen, Color::Palette(11)),
            Color::Palette(3)
        );
        assert_eq!(
            avoiding(Depth::Palette, Color::Palette(208)),
            Color::Palette(172)
        );
        assert_eq!(avoiding(Depth::True, ORANGE), ORANGE);
    }
}
