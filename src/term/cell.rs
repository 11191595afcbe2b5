//! One place on a screen: a character and its style. Drawing puts these on a `Canvas`.

use super::Color;

/// Fills the second column of a wide character.
pub const WIDE_TAIL: char = '\0';

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub ink: Color,
    pub paper: Color,
    pub bold: bool,
    /// Swaps ink and paper, which shows even where there are no colours.
    pub reverse: bool,
}

impl Style {
    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CanvasCell {
    pub character: char,
    pub style: Style,
}

impl CanvasCell {
    /// A space keeps no ink, so that two which look alike are equal.
    #[inline]
    pub fn new(character: char, style: Style) -> Self {
        let cell = Self { character, style };
        if cell.shows_only_paper() {
            Self::blank(style.paper)
        } else {
            cell
        }
    }

    #[inline]
    pub fn blank(paper: Color) -> Self {
        Self {
            character: ' ',
            style: Style {
                paper,
                ..Style::default()
            },
        }
    }

    /// Two square pixels, one over the other. The terminal's own background can only be paper.
    /// Otherwise the lower half is the ink, since many fonts leave a seam above an upper one.
    #[inline]
    pub fn of_halves(upper: Color, lower: Color) -> Self {
        let (character, ink, paper) = match lower {
            _ if upper == lower => return Self::blank(upper),
            Color::Terminal => ('▀', upper, lower),
            _ => ('▄', lower, upper),
        };
        let style = Style {
            ink,
            paper,
            ..Style::default()
        };
        Self { character, style }
    }

    /// The colours of the upper and the lower half, leaving out any writing.
    #[inline]
    pub fn halves(self) -> (Color, Color) {
        let Style { ink, paper, .. } = self.style;
        match self.character {
            '▀' => (ink, paper),
            '▄' => (paper, ink),
            '█' => (ink, ink),
            _ => (paper, paper),
        }
    }

    /// Whether an eye could hardly tell the two apart.
    pub fn is_like(self, other: Self) -> bool {
        let seen = |cell: Self| {
            let Style {
                ink,
                paper,
                reverse,
                ..
            } = cell.style;
            match cell.character {
                '█' => (' ', ink, ink, reverse),
                // The terminal's own ink is not its paper.
                _ if ink.is_like(paper) && ink != Color::Terminal => (' ', paper, paper, reverse),
                ' ' | '\u{a0}' | '\u{2800}' => (' ', paper, paper, reverse),
                character => (character, ink, paper, reverse),
            }
        };
        let (own, other) = (seen(self), seen(other));
        (own.0, own.3) == (other.0, other.3) && own.1.is_like(other.1) && own.2.is_like(other.2)
    }

    /// From 0 to 255, as it seems from afar. The terminal's own colours count as white on black.
    pub fn brightness(self) -> i32 {
        let ink = self.style.ink.brightness().unwrap_or(255);
        let paper = self.style.paper.brightness().unwrap_or(0);
        let quarters_of_ink = match self.character {
            ' ' => 0,
            '▀' | '▄' | '▌' | '▐' | '▒' => 2,
            '▓' => 3,
            '█' => 4,
            _ => 1,
        };
        let (ink, paper) = if self.style.reverse {
            (paper, ink)
        } else {
            (ink, paper)
        };
        paper + (ink - paper) * quarters_of_ink / 4
    }

    #[inline]
    pub(super) fn shows_only_paper(self) -> bool {
        self.character == ' ' && !self.style.reverse
    }
}
