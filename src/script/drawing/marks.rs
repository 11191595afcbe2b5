//! The methods of `screen` that draw. Each reads its arguments into a mark.

use mlua::{Result, Value};

use super::paint::{Paint, Role};
use super::part::TileName;
use super::picture::Picture;
use super::screen::{LONGEST_ID, PEN_KEYS, ScreenCommand};
use super::sheet::{Mark, Pen, Sheet, Surface};
use crate::engine::Offset;
use crate::script::sandbox::objects::Arguments;
use crate::script::sandbox::values::{self, Fields, amount, fail, named, optional, whole, words};
use crate::term::Rect;

const FURTHEST: i64 = 100_000;
/// No window is larger.
const LARGEST_FRAME: i32 = 1000;

pub const DRAWING: &[(&str, ScreenCommand)] = &[
    ("text", write),
    ("fill", fill),
    ("block", block),
    ("picture", picture),
    ("leaderboard", leaderboard),
    ("pixel", pixel),
    ("letters", letters),
    ("frame", frame),
    ("piece", piece),
    ("cell", cell),
    ("glow", glow),
];

fn write(sheet: &mut Sheet, arguments: &Arguments) -> Result<()> {
    sheet.add(Mark::Text {
        text: words(&arguments[2], 1000)?,
        x: column_or_centre(&arguments[0])?,
        y: place("y", &arguments[1])?,
        pen: pen(&arguments[3])?,
    })
}

fn fill(sheet: &mut Sheet, arguments: &Arguments) -> Result<()> {
    sheet.add(Mark::Fill {
        width: length("width", &arguments[2])?,
        height: length("height", &arguments[3])?,
        x: place("x", &arguments[0])?,
        y: place("y", &arguments[1])?,
        paint: Paint::read(&arguments[4])?,
    })
}

fn block(sheet: &mut Sheet, arguments: &Arguments) -> Result<()> {
    sheet.add(Mark::Block {
        x: place("x", &arguments[0])?,
        y: place("y", &arguments[1])?,
        letter: values::letter(&arguments[2])?,
        zoom: zoom(&arguments[3])?,
    })
}

fn picture(sheet: &mut Sheet, arguments: &Arguments) -> Result<()> {
    sheet.add(Mark::Picture {
        picture: Picture::read(&arguments[2])?,
        zoom: zoom(&arguments[3])?,
        x: column_or_centre(&arguments[0])?,
        y: place("y", &arguments[1])?,
    })
}

fn leaderboard(sheet: &mut Sheet, arguments: &Arguments) -> Result<()> {
    sheet.add(Mark::Leaderboard {
        y: place("y", &arguments[0])?,
        mode: words(&arguments[1], LONGEST_ID)?,
        rules: words(&arguments[2], LONGEST_ID)?,
    })
}

fn pixel(sheet: &mut Sheet, arguments: &Arguments) -> Result<()> {
    let line = values::number(&arguments[1], -FURTHEST as f64..=FURTHEST as f64);
    sheet.add(Mark::Pixel {
        x: place("x", &arguments[0])?,
        y: ((named("y", line)? - 1.0) * 2.0).floor() as i32,
        paint: Paint::read(&arguments[2])?,
    })
}

fn letters(sheet: &mut Sheet, arguments: &Arguments) -> Result<()> {
    sheet.add(Mark::Letters {
        x: column_or_centre(&arguments[0])?,
        y: place("y", &arguments[1])?,
        text: words(&arguments[2], 40)?,
        paint: optional(&arguments[3], Paint::read)?.unwrap_or(Paint::Role(Role::Text)),
        zoom: zoom(&arguments[4])?,
    })
}

fn frame(sheet: &mut Sheet, arguments: &Arguments) -> Result<()> {
    let area = Rect {
        x: place("x", &arguments[0])?,
        y: place("y", &arguments[1])?,
        width: length("width", &arguments[2])?.clamp(0, LARGEST_FRAME),
        height: length("height", &arguments[3])?.clamp(0, LARGEST_FRAME),
    };
    let paint = optional(&arguments[4], Paint::read)?.unwrap_or(Paint::Role(Role::Frame));
    sheet.add(Mark::Frame { area, paint })
}

fn piece(sheet: &mut Sheet, arguments: &Arguments) -> Result<()> {
    if sheet.surface < Surface::Panel {
        return fail("only a panel or an effect has a game whose pieces it could draw");
    }
    let unit = named("size", optional(&arguments[3], |size| whole(size, 1..=8)))?;
    sheet.add(Mark::Piece {
        x: place("x", &arguments[0])?,
        y: place("y", &arguments[1])?,
        letter: values::letter(&arguments[2])?,
        unit: unit.unwrap_or(2),
    })
}

fn cell(sheet: &mut Sheet, arguments: &Arguments) -> Result<()> {
    sheet.add(Mark::Cell {
        at: cell_of_well(sheet, arguments)?,
        tile: TileName::read(&arguments[2])?,
        paint: optional(&arguments[3], Paint::read)?,
    })
}

fn glow(sheet: &mut Sheet, arguments: &Arguments) -> Result<()> {
    let part = named("amount", values::number(&arguments[3], f64::MIN..=f64::MAX))?;
    sheet.add(Mark::Glow {
        at: cell_of_well(sheet, arguments)?,
        paint: Paint::read(&arguments[2])?,
        percent: (part.clamp(0.0, 1.0) * 100.0) as i32,
    })
}

fn cell_of_well(sheet: &Sheet, arguments: &Arguments) -> Result<Offset> {
    if sheet.surface != Surface::Well {
        return fail("only an effect can draw in the well; see board:animate");
    }
    Ok((
        place("column", &arguments[0])?,
        place("row", &arguments[1])?,
    ))
}

fn length(name: &str, value: &Value) -> Result<i32> {
    named(name, amount(value, -FURTHEST..=FURTHEST))
}

/// Counting from 0.
fn place(name: &str, value: &Value) -> Result<i32> {
    Ok(length(name, value)? - 1)
}

fn column_or_centre(value: &Value) -> Result<Option<i32>> {
    if value.as_string().is_some_and(|word| word == "center") {
        return Ok(None);
    }
    place("x", value).map(Some)
}

fn zoom(value: &Value) -> Result<i32> {
    let zoom = named("zoom", optional(value, |zoom| whole(zoom, 1..=8)))?;
    Ok(zoom.unwrap_or(1))
}

fn pen(value: &Value) -> Result<Pen> {
    let mut pen = Pen {
        ink: Paint::Role(Role::Text),
        paper: None,
        bold: false,
    };
    if value.is_table() {
        let fields = Fields::new(value, "key", PEN_KEYS)?;
        fields.update("ink", &mut pen.ink, Paint::read)?;
        fields.update("bold", &mut pen.bold, values::boolean)?;
        pen.paper = fields.get("paper", Paint::read)?;
    } else if !value.is_nil() {
        pen.ink = Paint::read(value)?;
    }
    Ok(pen)
}
