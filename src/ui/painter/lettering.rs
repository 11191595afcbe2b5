//! Large letters, five pixels high.

use super::Painter;
use crate::term::Color;
use crate::text;

/// The lines that they take at zoom 1.
pub const LETTER_LINES: i32 = 3;

/// The rows of each, from the top.
const LETTERS: &[(char, &str)] = &[
    ('0', "### #.# #.# #.# ###"),
    ('1', ".#. ##. .#. .#. ###"),
    ('2', "### ..# ### #.. ###"),
    ('3', "### ..# .## ..# ###"),
    ('4', "#.# #.# ### ..# ..#"),
    ('5', "### #.. ### ..# ###"),
    ('6', "### #.. ### #.# ###"),
    ('7', "### ..# ..# ..# ..#"),
    ('8', "### #.# ### #.# ###"),
    ('9', "### #.# ### ..# ###"),
    ('A', ".#. #.# ### #.# #.#"),
    ('B', "##. #.# ##. #.# ##."),
    ('C', ".## #.. #.. #.. .##"),
    ('D', "##. #.# #.# #.# ##."),
    ('E', "### #.. ##. #.. ###"),
    ('F', "### #.. ##. #.. #.."),
    ('G', ".## #.. #.# #.# .##"),
    ('H', "#.# #.# ### #.# #.#"),
    ('I', "### .#. .#. .#. ###"),
    ('J', "..# ..# ..# #.# .#."),
    ('K', "#.# #.# ##. #.# #.#"),
    ('L', "#.. #.. #.. #.. ###"),
    ('M', "#...# ##.## #.#.# #...# #...#"),
    ('N', "#..# ##.# #.## #..# #..#"),
    ('O', ".##. #..# #..# #..# .##."),
    ('P', "##. #.# ##. #.. #.."),
    ('Q', ".##. #..# #..# #.#. .#.#"),
    ('R', "##. #.# ##. #.# #.#"),
    ('S', ".## #.. .#. ..# ##."),
    ('T', "### .#. .#. .#. .#."),
    ('U', "#.# #.# #.# #.# ###"),
    ('V', "#.# #.# #.# #.# .#."),
    ('W', "#...# #...# #.#.# ##.## #...#"),
    ('X', "#.# #.# .#. #.# #.#"),
    ('Y', "#.# #.# .#. .#. .#."),
    ('Z', "### ..# .#. #.. ###"),
    ('.', ". . . . #"),
    (',', ". . . # #"),
    (':', ". # . # ."),
    ('!', "# # # . #"),
    ('?', "##. ..# .#. ... .#."),
    ('-', ".. .. ## .. .."),
    ('+', "... .#. ### .#. ..."),
    ('×', "... #.# .#. #.# ..."),
    ('/', "..# ..# .#. #.. #.."),
    ('%', "#.# ..# .#. #.. #.#"),
    (' ', ". . . . ."),
];

fn rows_of(character: char) -> Option<impl Iterator<Item = &'static str>> {
    let capital = character.to_ascii_uppercase();
    let (_, rows) = LETTERS.iter().find(|(own, _)| *own == capital)?;
    Some(rows.split(' '))
}

/// With the space after it.
fn pitch_of(character: char) -> Option<i32> {
    Some(rows_of(character)?.next()?.len() as i32 + 1)
}

/// At zoom 1. `None` if there is no large form of one of its characters.
pub fn lettering_width(words: &str) -> Option<i32> {
    Some(words.chars().map(pitch_of).sum::<Option<i32>>()? - 1)
}

impl Painter<'_> {
    /// Centred without an `x`. Where large letters cannot be drawn or do not fit, it is bold text.
    pub fn lettering(&mut self, x: Option<i32>, y: i32, words: &str, ink: Color, zoom: i32) {
        let area = self.area();
        let start = |width| x.unwrap_or(area.centred(width, 0).x);
        let width = lettering_width(words).filter(|_| self.skin.can_plot());
        let fits = |&(zoom, width): &(i32, i32)| x.is_some() || zoom * width <= area.width;
        let mut sizes = (1..=zoom).rev().filter_map(|zoom| Some((zoom, width?)));
        let Some((zoom, width)) = sizes.find(fits) else {
            return self.write(start(text::width(words)).max(0), y + 1, words, ink, true);
        };
        let mut left = start(width * zoom);
        for character in words.chars() {
            self.letter(left, 2 * y, character, ink, zoom);
            left += pitch_of(character).unwrap_or(0) * zoom;
        }
    }

    fn letter(&mut self, left: i32, top: i32, character: char, ink: Color, zoom: i32) {
        for (row, pixels) in (0..).zip(rows_of(character).into_iter().flatten()) {
            for (column, _) in pixels.match_indices('#') {
                let (x, y) = (left + column as i32 * zoom, top + row * zoom);
                for index in 0..zoom * zoom {
                    self.pixel(x + index % zoom, y + index / zoom, ink);
                }
            }
        }
    }
}
