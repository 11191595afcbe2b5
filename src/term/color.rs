//! Colours as a terminal takes them. Themes `parse` and mix them, and on the way out `Depth`
//! reduces them to those that the terminal has.

use super::palette;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Color {
    /// The terminal's own foreground or background.
    #[default]
    Terminal,
    Palette(u8),
    Rgb(u8, u8, u8),
}

impl Color {
    /// Reads `#rgb`, `#rrggbb` or `terminal`.
    pub fn parse(text: &str) -> Option<Self> {
        if text == "terminal" {
            return Some(Self::Terminal);
        }
        let mut digits = Vec::new();
        for digit in text.strip_prefix('#')?.chars() {
            digits.push(digit.to_digit(16)? as u8);
        }
        let byte = |high: u8, low: u8| high * 16 + low;
        match digits[..] {
            [r, g, b] => Some(Self::Rgb(byte(r, r), byte(g, g), byte(b, b))),
            [r, r2, g, g2, b, b2] => Some(Self::Rgb(byte(r, r2), byte(g, g2), byte(b, b2))),
            _ => None,
        }
    }

    /// Red, green and blue. Those of the terminal's own colours are not known.
    pub fn rgb(self) -> Option<[u8; 3]> {
        match self {
            Self::Terminal => None,
            Self::Palette(index) => Some(palette::rgb(index)),
            Self::Rgb(r, g, b) => Some([r, g, b]),
        }
    }

    /// From 0 to 255.
    pub fn brightness(self) -> Option<i32> {
        let [r, g, b] = self.rgb()?.map(i32::from);
        Some((3 * r + 6 * g + b) / 10)
    }

    pub fn is_grey(self) -> bool {
        self.rgb().is_some_and(|[r, g, b]| r == g && g == b)
    }

    /// Up to `fall` steps down the palette's cube, with about this hue. `None` if it has little.
    pub fn darker_in_cube(self, fall: u8) -> Option<Self> {
        palette::darker_in_cube(self.rgb()?, fall).map(Self::Palette)
    }

    /// Whether white is easier to read on it than black.
    pub fn is_dark(self) -> bool {
        self.brightness().is_some_and(|brightness| brightness < 90)
    }

    /// Whether an eye could hardly tell the two apart.
    pub fn is_like(self, other: Self) -> bool {
        let Some((own, others)) = self.rgb().zip(other.rgb()) else {
            return self == other;
        };
        own.iter().zip(others).all(|(a, b)| a.abs_diff(b) < 24)
    }

    /// This colour moved `percent` of the way to another.
    pub fn mixed(self, other: [u8; 3], percent: i32) -> Self {
        let Some(own) = self.rgb() else { return self };
        let mix = |channel: usize| {
            let from = i32::from(own[channel]);
            let to = i32::from(other[channel]);
            (from + (to - from) * percent / 100) as u8
        };
        Self::Rgb(mix(0), mix(1), mix(2))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_three_spellings_are_read() {
        assert_eq!(Color::parse("#1aF"), Some(Color::Rgb(0x11, 0xaa, 0xff)));
        assert_eq!(Color::parse("#12ab9C"), Some(Color::Rgb(0x12, 0xab, 0x9c)));
        assert_eq!(Color::parse("terminal"), Some(Color::Terminal));
        for wrong in ["", "#", "123", "#1234", "#12g", "red"] {
            assert_eq!(Color::parse(wrong), None, "{wrong}");
        }
    }

    #[test]
    fn mixing_moves_each_channel_but_not_the_terminals_own_colour() {
        let towards = [100, 0, 50];
        let mixed = Color::Rgb(0, 200, 50).mixed(towards, 25);
        assert_eq!(mixed, Color::Rgb(25, 150, 50));
        assert_eq!(Color::Terminal.mixed(towards, 25), Color::Terminal);
    }
}
