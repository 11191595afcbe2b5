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

    #[inline]
    pub(super) fn shows_only_paper(self) -> bool {
        self.character == ' ' && !self.style.reverse
    }
}
