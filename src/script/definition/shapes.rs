//! Making a game's pieces from the `rotation`, `pieces` and `kicks` settings.

use mlua::{Result, Value};

use crate::engine::rotation::{Kicks, SYSTEMS, System};
use crate::engine::{EMPTY, GARBAGE, MAX_PIECE_SIZE, Offset, PieceDef, PieceSet, SOLID};
use crate::script::sandbox::values::{self, Fields, fail, list, unless_false};

pub const PIECE_KEYS: &[&str] = &["shape", "turns", "kicks"];

pub fn system(value: &Value) -> Result<&'static System> {
    values::choice(
        value,
        &SYSTEMS
            .iter()
            .map(|system| (system.name, system))
            .collect::<Vec<_>>(),
    )
}

pub fn check_pieces(value: &Value) -> Result<()> {
    read_pieces(&SYSTEMS[0], value, None).map(drop)
}

pub fn build(rotation: &Value, pieces: &Value, own_kicks: &Value) -> Result<PieceSet> {
    read_pieces(
        system(rotation)?,
        pieces,
        unless_false(own_kicks, kicks)?.as_ref(),
    )
}

fn read_pieces(system: &System, value: &Value, kicks: Option<&Kicks>) -> Result<PieceSet> {
    let mut standard = system.standard_pieces();
    if let Some(kicks) = kicks {
        standard
            .0
            .iter_mut()
            .for_each(|piece| piece.replace_kicks(kicks));
    }
    let pieces = match value {
        Value::Boolean(false) => return Ok(standard),
        Value::String(_) => {
            let letters = values::string(value, 64)?;
            values::checked(standard.check_letters(&letters))?;
            letters
                .bytes()
                .filter_map(|letter| standard.get(letter).cloned())
                .collect()
        }
        _ => values::map(value, |name, piece| {
            match (standard.get(letter_of(name)?), piece) {
                (Some(known), Value::Boolean(true)) => Ok(known.clone()),
                _ => read_piece(system, letter_of(name)?, piece, kicks),
            }
        })?,
    };
    if pieces.is_empty() {
        fail("there has to be at least one piece")
    } else {
        Ok(PieceSet(pieces))
    }
}

fn letter_of(name: &str) -> Result<u8> {
    match *name.as_bytes() {
        [letter] if letter.is_ascii_graphic() && ![EMPTY, GARBAGE, SOLID].contains(&letter) => {
            Ok(letter)
        }
        _ => fail("a piece is named by a single letter or sign, other than G, # and the full stop"),
    }
}

fn read_piece(
    system: &System,
    letter: u8,
    value: &Value,
    shared: Option<&Kicks>,
) -> Result<PieceDef> {
    let (pictures, own) = if values::table(value)?.raw_len() > 0 {
        (vec![picture(value)?], None)
    } else {
        let fields = Fields::new(value, "key", PIECE_KEYS)?;
        let turns = fields.get("turns", |turns| list(turns, 2..=4, picture))?;
        (
            turns.map_or_else(
                || fields.require("shape", picture).map(|only| vec![only]),
                Ok,
            )?,
            fields.get("kicks", kicks)?,
        )
    };
    let mut piece = system.pictured_piece(letter, &pictures);
    if let Some(kicks) = own.as_ref().or(shared) {
        piece.replace_kicks(kicks);
    }
    Ok(piece)
}

fn picture(value: &Value) -> Result<Vec<String>> {
    let rows = list(value, 1..=MAX_PIECE_SIZE, |row| {
        values::string(row, MAX_PIECE_SIZE)
    })?;
    let marks = || rows.iter().flat_map(|row| row.bytes());
    if !marks().all(|mark| mark.is_ascii_graphic()) || marks().all(|mark| mark == EMPTY) {
        return fail(
            "a picture has . for an empty cell, and a letter for each of one or more blocks",
        );
    }
    Ok(rows)
}

/// One list for every turn, mirrored for counter-clockwise ones; or a list for each, as in `["0>1"]`.
pub fn kicks(value: &Value) -> Result<Kicks> {
    if values::table(value)?.raw_len() > 0 {
        let offsets = offsets(value)?;
        let for_turn = |flip: i32| offsets.iter().map(|&(x, y)| (x * flip, y)).collect();
        return Ok(std::array::from_fn(|from| {
            std::array::from_fn(|to| for_turn(if (to + 1) % 4 == from { -1 } else { 1 }))
        }));
    }
    let turns = values::map(value, |turn, list| match *turn.as_bytes() {
        [from @ b'0'..=b'3', b'>', to @ b'0'..=b'3'] => {
            Ok((from - b'0', to - b'0', offsets(list)?))
        }
        _ => fail("a turn is written as \"0>1\", with orientations from 0 to 3"),
    })?;
    let mut kicks = Kicks::default();
    for (from, to, offsets) in turns {
        kicks[usize::from(from)][usize::from(to)] = offsets;
    }
    Ok(kicks)
}

fn offsets(value: &Value) -> Result<Vec<Offset>> {
    list(value, 0..=24, |pair| {
        list(pair, 2..=2, |part| values::whole(part, -8..=8)).map(|pair| (pair[0], pair[1]))
    })
}
