//! Colours as a terminal takes them.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Color {
    /// The terminal's own foreground or background.
    #[default]
    Terminal,
    Palette(u8),
    Rgb(u8, u8, u8),
}

/// xterm's first sixteen.
#[rustfmt::skip]
const BASIC: [u32; 16] = [
    0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
    0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
];

impl Color {
    /// Reads `#rgb`, `#rrggbb` or `terminal`.
    pub fn parse(text: &str) -> Option<Self> {
        if text == "terminal" {
            return Some(Self::Terminal);
        }
        let digits: Vec<u8> = text
            .strip_prefix('#')?
            .chars()
            .map(|c| Some(c.to_digit(16)? as u8))
            .collect::<Option<_>>()?;
        match digits[..] {
            [r, g, b] => Some(Self::Rgb(r * 17, g * 17, b * 17)),
            [r, r2, g, g2, b, b2] => Some(Self::Rgb(r * 16 + r2, g * 16 + g2, b * 16 + b2)),
            _ => None,
        }
    }

    pub fn rgb(self) -> Option<[u8; 3]> {
        let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
        Some(match self {
            Self::Terminal => return None,
            Self::Rgb(r, g, b) => [r, g, b],
            Self::Palette(index @ ..16) => {
                [16, 8, 0].map(|shift| (BASIC[usize::from(index)] >> shift) as u8)
            }
            Self::Palette(index @ ..232) => [36, 6, 1].map(|unit| level((index - 16) / unit % 6)),
            Self::Palette(index) => [8 + 10 * (index - 232); 3],
        })
    }

    /// This colour moved `percent` of the way to another.
    pub fn mixed(self, other: [u8; 3], percent: i32) -> Self {
        let Some(own) = self.rgb() else { return self };
        let [r, g, b] = [0, 1, 2].map(|i| {
            (i32::from(own[i]) + (i32::from(other[i]) - i32::from(own[i])) * percent / 100) as u8
        });
        Self::Rgb(r, g, b)
    }
}
