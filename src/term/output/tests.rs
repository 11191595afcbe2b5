//! Sends updates to an emulated terminal, and compares every cell that it shows with the canvas.

use super::changes::whole_cell;
use super::*;
use crate::engine::Random;
use crate::term::Rect;

const COLUMNS: u16 = 20;
const ROWS: u16 = 6;
const DRAWINGS: usize = 800;

/// Some of each kind, on both sides of every boundary in the palette.
const SOME_COLORS: [Color; 10] = [
    Color::Terminal,
    Color::Palette(0),
    Color::Palette(7),
    Color::Palette(8),
    Color::Palette(15),
    Color::Palette(16),
    Color::Palette(208),
    Color::Palette(255),
    Color::Rgb(10, 120, 250),
    Color::Rgb(200, 60, 30),
];
const SOME_TEXTS: [&str; 6] = ["ab", " ", "     ", "日本", "é─█", "\x1b[2J"];

/// What can be seen of one cell.
#[derive(Debug, PartialEq)]
struct SeenCell {
    character: char,
    ink: vt100::Color,
    paper: vt100::Color,
    bold: bool,
    reverse: bool,
}

impl SeenCell {
    /// The ink and weight of a plain space cannot be seen, so they are whatever saves bytes.
    fn without_the_invisible(mut self) -> Self {
        if self.character == ' ' && !self.reverse {
            self.ink = vt100::Color::Default;
            self.bold = false;
        }
        self
    }
}

struct Emulation {
    canvas: Canvas,
    output: Output,
    terminal: vt100::Parser,
}

impl Emulation {
    fn new(output: Output) -> Self {
        Self {
            canvas: Canvas::new(COLUMNS.into(), ROWS.into()),
            output,
            terminal: vt100::Parser::new(ROWS.try_into().unwrap(), COLUMNS.try_into().unwrap(), 0),
        }
    }

    fn update_and_compare(&mut self) {
        let bytes = self.output.update(&mut self.canvas).clone();
        assert!(bytes.is_ascii() || !self.output.ascii);
        self.terminal.process(&bytes);
        let depth = self.output.depth;
        for y in 0..ROWS {
            for x in 0..COLUMNS {
                assert_eq!(
                    self.seen(x, y),
                    self.expected(x, y),
                    "{x}, {y} at {depth:?}"
                );
            }
        }
    }

    /// `None` for the second half of a wide character, which looks as the first does.
    fn seen(&self, x: u16, y: u16) -> Option<SeenCell> {
        let cell = self.terminal.screen().cell(y, x).unwrap();
        let seen = SeenCell {
            character: cell.contents().chars().next().unwrap_or(' '),
            ink: cell.fgcolor(),
            paper: cell.bgcolor(),
            bold: cell.bold(),
            reverse: cell.inverse(),
        };
        (!cell.is_wide_continuation()).then(|| seen.without_the_invisible())
    }

    fn expected(&self, x: u16, y: u16) -> Option<SeenCell> {
        let CanvasCell { character, style } = whole_cell(self.canvas.row(y.into()), x.into());
        let character = match character {
            'é' | '日' | '本' | WIDE_TAIL if self.output.ascii => '?',
            '─' if self.output.ascii => '-',
            '█' if self.output.ascii => '#',
            WIDE_TAIL => return None,
            _ => character,
        };
        let emulated = |color| match self.output.depth.reduce(color) {
            Color::Terminal => vt100::Color::Default,
            Color::Palette(index) => vt100::Color::Idx(index),
            Color::Rgb(r, g, b) => vt100::Color::Rgb(r, g, b),
        };
        let expected = SeenCell {
            character,
            ink: emulated(style.ink),
            paper: emulated(style.paper),
            bold: style.bold,
            reverse: style.reverse,
        };
        Some(expected.without_the_invisible())
    }
}

fn draw_at_random(canvas: &mut Canvas, random: &mut Random) {
    let style = Style {
        ink: SOME_COLORS[random.index(SOME_COLORS.len())],
        paper: SOME_COLORS[random.index(SOME_COLORS.len())],
        bold: random.index(2) == 0,
        reverse: random.index(3) == 0,
    };
    let x = random.between(-2, COLUMNS.into()) as i32;
    let y = random.between(-1, ROWS.into()) as i32;
    if random.index(8) == 0 {
        let width = random.between(1, 8) as i32;
        canvas.fill(Rect::new(x, y, width, 3), CanvasCell::new(' ', style));
    } else {
        canvas.text(x, y, SOME_TEXTS[random.index(SOME_TEXTS.len())], style);
    }
}

fn compare_random_pictures_at_every_depth(ascii: bool) {
    let mut random = Random::new(1, 0);
    for depth in [Depth::None, Depth::Sixteen, Depth::Palette, Depth::True] {
        let mut emulation = Emulation::new(Output::new(depth, ascii));
        for _ in 0..DRAWINGS {
            draw_at_random(&mut emulation.canvas, &mut random);
            if random.index(2) == 0 {
                emulation.update_and_compare();
            }
        }
    }
}

#[test]
fn a_terminal_that_takes_the_updates_shows_the_canvas() {
    compare_random_pictures_at_every_depth(false);
}

#[test]
fn a_terminal_that_has_only_ascii_shows_stand_ins_in_the_same_styles() {
    compare_random_pictures_at_every_depth(true);
}

#[test]
fn a_screen_that_was_written_over_is_mended_once_it_is_forgotten() {
    let mut emulation = Emulation::new(Output::new(Depth::True, false));
    emulation
        .canvas
        .text(2, 1, "Score", Style::default().bold());
    emulation.update_and_compare();
    emulation
        .terminal
        .process(b"\x1b[H\x1b[1;7;31;42m$ fg\r\nmoonstack");
    emulation.output.forget_screen();
    emulation.update_and_compare();
}

#[test]
fn half_a_wide_character_is_shown_as_a_space() {
    let mut emulation = Emulation::new(Output::new(Depth::True, false));
    emulation.canvas.text(-1, 0, "日日本日", Style::default());
    emulation.update_and_compare();
    emulation.canvas.text(2, 0, "ab", Style::default());
    emulation.update_and_compare();
    assert_eq!(emulation.terminal.screen().contents(), "  ab 日");
}

/// The emulator takes every form of a colour, but a terminal with few colours does not.
#[test]
fn each_depth_is_written_in_its_own_codes() {
    let style = Style {
        ink: Color::Rgb(255, 135, 0),
        paper: Color::Palette(4),
        bold: true,
        reverse: true,
    };
    for (depth, codes) in [
        (Depth::True, "1;7;38;2;255;135;0;44"),
        (Depth::Palette, "1;7;38;5;208;44"),
        (Depth::Sixteen, "1;7;93;44"),
        (Depth::None, "1;7"),
    ] {
        let mut canvas = Canvas::new(3, 1);
        canvas.text(0, 0, "ab", style);
        let bytes = Output::new(depth, false).update(&mut canvas).clone();
        let expected = format!("\x1b[m\x1b[2J\x1b[1;1H\x1b[{codes}mab");
        assert_eq!(String::from_utf8(bytes).unwrap(), expected);
    }
}

#[test]
fn only_changed_cells_are_written() {
    let mut canvas = Canvas::new(80, 24);
    let mut output = Output::new(Depth::Palette, false);
    canvas.text(0, 0, "Score 100", Style::default());
    output.update(&mut canvas);
    canvas.text(0, 0, "Score 100", Style::default());
    assert!(output.update(&mut canvas).is_empty());
    canvas.text(0, 0, "Score 200", Style::default());
    assert_eq!(output.update(&mut canvas), b"\x08\x08\x082");
}

#[test]
fn a_shape_that_moves_names_one_colour_however_tall_it_is() {
    let mut emulation = Emulation::new(Output::new(Depth::Palette, false));
    let mut colours_named_with_shape_at = |x| {
        let Emulation { canvas, output, .. } = &mut emulation;
        canvas.fill(canvas.area(), CanvasCell::blank(Color::Palette(16)));
        canvas.fill(Rect::new(x, 1, 2, 4), CanvasCell::blank(Color::Palette(51)));
        let bytes = output.update(canvas);
        bytes.iter().filter(|&&byte| byte == b'm').count()
    };
    colours_named_with_shape_at(4);
    assert_eq!([6, 8, 6].map(colours_named_with_shape_at), [1, 1, 1]);
}

#[test]
fn the_space_after_a_block_element_that_goes_is_written_again() {
    let mut canvas = Canvas::new(8, 1);
    let mut output = Output::new(Depth::Sixteen, false);
    canvas.text(0, 0, "▄", Style::default());
    output.update(&mut canvas);
    canvas.fill(Rect::new(0, 0, 1, 1), CanvasCell::blank(Color::Palette(1)));
    assert_eq!(output.update(&mut canvas), b" \x08\x08\x1b[41m ");
}
