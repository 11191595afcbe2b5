//! Making a game's pieces from the `rotation`, `pieces` and `kicks` settings.
//!
//! Each is checked alone as it is declared. Once all three are known, [`build`] makes the pieces.

use mlua::{Result, Value};

use crate::engine::rotation::{Kicks, SYSTEMS, System};
use crate::engine::{EMPTY, GARBAGE, MAX_PIECE_SIZE, Offset, PieceDef, PieceSet, SOLID};
use crate::script::sandbox::values::{self, Fields, fail, list};

pub const PIECE_KEYS: &[&str] = &["shape", "turns", "kicks", "cycles"];
const MAX_KICKS: usize = 24;

pub fn system(value: &Value) -> Result<&'static System> {
    let named: Vec<_> = SYSTEMS.iter().map(|system| (system.name, system)).collect();
    values::choice(value, &named)
}

/// Any rotation system will do for this, since all have the same letters.
pub fn check_pieces(value: &Value) -> Result<()> {
    read_pieces(&SYSTEMS[0], value, &SharedKicks::default())?;
    Ok(())
}

pub fn build(rotation: &Value, pieces: &Value, kicks: &Value) -> Result<PieceSet> {
    read_pieces(system(rotation)?, pieces, &SharedKicks::read(kicks)?)
}

/// The `kicks` setting.
#[derive(Default)]
pub struct SharedKicks {
    is_asked: bool,
    for_all: Option<Kicks>,
    by_letter: Vec<(u8, Kicks)>,
}

impl SharedKicks {
    pub fn read(value: &Value) -> Result<Self> {
        let mut shared = Self {
            is_asked: value.is_function(),
            ..Self::default()
        };
        if shared.is_asked || values::is_false(value) {
            return Ok(shared);
        }
        if is_list(value)? {
            shared.for_all = Some(kicks(value)?);
            return Ok(shared);
        }
        for (key, item) in values::map(value, |key, item| Ok((key.to_owned(), item.clone())))? {
            values::named(&key, shared.add(&key, &item))?;
        }
        if shared.by_letter.is_empty() {
            shared.for_all.get_or_insert_default();
        }
        Ok(shared)
    }

    /// `key` is a piece's letter, or a turn of every piece.
    fn add(&mut self, key: &str, item: &Value) -> Result<()> {
        if let &[letter] = key.as_bytes() {
            self.by_letter.push((letter, kicks(item)?));
        } else {
            let [from, to] = facings(key)?;
            self.for_all.get_or_insert_default()[from][to] = offsets(item)?;
        }
        Ok(())
    }

    fn give_to(&self, piece: &mut PieceDef) {
        let own = self
            .by_letter
            .iter()
            .find(|(letter, _)| *letter == piece.letter);
        if let Some(kicks) = own.map(|(_, kicks)| kicks).or(self.for_all.as_ref()) {
            piece.replace_kicks(kicks);
        } else if self.is_asked {
            piece.ask_for_kicks();
        }
    }
}

fn read_pieces(system: &System, value: &Value, shared_kicks: &SharedKicks) -> Result<PieceSet> {
    let mut standard = system.standard_pieces();
    for piece in &mut standard.0 {
        shared_kicks.give_to(piece);
    }
    let pieces = match value {
        Value::Boolean(false) => return Ok(standard),
        Value::String(_) => pick(&standard, &values::string(value, 64)?)?,
        _ => values::map(value, |name, piece| {
            let letter = letter_of(name)?;
            match standard.get(letter) {
                Some(known) if piece.as_boolean() == Some(true) => Ok(known.clone()),
                _ => read_piece(system, letter, piece, shared_kicks),
            }
        })?,
    };
    if pieces.is_empty() {
        return fail("there has to be at least one piece");
    }
    Ok(PieceSet(pieces))
}

fn pick(standard: &PieceSet, letters: &str) -> Result<Vec<PieceDef>> {
    values::checked(standard.check_letters(letters))?;
    Ok(letters
        .bytes()
        .filter_map(|letter| standard.get(letter).cloned())
        .collect())
}

fn letter_of(name: &str) -> Result<u8> {
    let is_free =
        |letter: u8| letter.is_ascii_graphic() && ![EMPTY, GARBAGE, SOLID].contains(&letter);
    match *name.as_bytes() {
        [letter] if is_free(letter) => Ok(letter),
        _ => fail("a piece is named by a single letter or sign, other than G, # and the full stop"),
    }
}

fn read_piece(
    system: &System,
    letter: u8,
    value: &Value,
    shared_kicks: &SharedKicks,
) -> Result<PieceDef> {
    let own = OwnPiece::read(value)?;
    let mut piece = system.pictured_piece(letter, &own.pictures);
    match &own.kicks {
        Some(kicks) => piece.replace_kicks(kicks),
        None => shared_kicks.give_to(&mut piece),
    }
    if own.cycles && !piece.cycle_blocks() {
        return fail("cycles: a piece that cycles has two to four blocks");
    }
    Ok(piece)
}

/// A piece as a script describes it.
struct OwnPiece {
    pictures: Vec<Vec<String>>,
    kicks: Option<Kicks>,
    cycles: bool,
}

impl OwnPiece {
    fn read(value: &Value) -> Result<Self> {
        if is_list(value)? {
            return Ok(Self {
                pictures: vec![picture(value)?],
                kicks: None,
                cycles: false,
            });
        }
        let fields = Fields::new(value, "key", PIECE_KEYS)?;
        let pictures = match fields.get("turns", |turns| list(turns, 2..=4, picture))? {
            Some(turns) => turns,
            None => vec![fields.require("shape", picture)?],
        };
        Ok(Self {
            pictures,
            kicks: fields.get("kicks", kicks)?,
            cycles: fields.get("cycles", values::boolean)?.unwrap_or(false),
        })
    }
}

fn is_list(value: &Value) -> Result<bool> {
    Ok(values::table(value)?.raw_len() > 0)
}

fn picture(value: &Value) -> Result<Vec<String>> {
    let rows = list(value, 1..=MAX_PIECE_SIZE, |row| {
        values::string(row, MAX_PIECE_SIZE)
    })?;
    let marks = rows.concat().into_bytes();
    let has_blocks = marks.iter().any(|&mark| mark != EMPTY);
    if !has_blocks || !marks.iter().all(u8::is_ascii_graphic) {
        return fail(
            "a picture has . for an empty cell, and a letter for each of one or more blocks",
        );
    }
    Ok(rows)
}

/// One list for every turn, or a list for each, as in `["0>1"]`.
fn kicks(value: &Value) -> Result<Kicks> {
    if is_list(value)? {
        return Ok(for_every_turn(&offsets(value)?));
    }
    let turns = values::map(value, |turn, list| Ok((facings(turn)?, offsets(list)?)))?;
    let mut kicks = Kicks::default();
    for ([from, to], offsets) in turns {
        kicks[from][to] = offsets;
    }
    Ok(kicks)
}

/// Mirrored for the counter-clockwise ones.
fn for_every_turn(offsets: &[Offset]) -> Kicks {
    let mirrored: Vec<Offset> = offsets.iter().map(|&(x, y)| (-x, y)).collect();
    let for_turn = |from: usize, to: usize| {
        let is_counter_clockwise = (to + 1) % 4 == from;
        if is_counter_clockwise {
            mirrored.clone()
        } else {
            offsets.to_vec()
        }
    };
    std::array::from_fn(|from| std::array::from_fn(|to| for_turn(from, to)))
}

/// The orientations before and after a turn.
fn facings(turn: &str) -> Result<[usize; 2]> {
    match *turn.as_bytes() {
        [from @ b'0'..=b'3', b'>', to @ b'0'..=b'3'] => {
            Ok([from, to].map(|digit| usize::from(digit - b'0')))
        }
        _ => fail("a turn is written as \"0>1\", with orientations from 0 to 3"),
    }
}

pub fn offsets(value: &Value) -> Result<Vec<Offset>> {
    list(value, 0..=MAX_KICKS, |offset| {
        let pair = list(offset, 2..=2, |part| values::whole(part, -8..=8))?;
        Ok((pair[0], pair[1]))
    })
}
