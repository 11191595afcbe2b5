//! The lines of the history's file, and adding to them. No line is ever changed or removed: a
//! later one takes a game back, takes its place, or gives it other initials.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{GameKind, History, PastGame, Totals};
use crate::error::{Error, Result};
use crate::store::files::lock;
use crate::store::{Paths, Records, Stored, write_atomically};

/// Raised only for a line that this release would misread. It passes over fields that it lacks.
pub const LINE_VERSION: u64 = 1;

/// A reader leaves the kind as text at first, since it has usually seen it before.
#[derive(Serialize, Deserialize)]
pub struct Line<Kind, Game> {
    pub v: u64,
    /// Names a game that may come again, in place of this line or to be taken back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<Game>,
    /// The key of a game that is being played again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub withdraw: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sign: Option<Signature>,
}

#[derive(Serialize, Deserialize)]
pub struct Signature {
    pub record: u64,
    pub initials: String,
}

type NewLine<'a> = Line<&'a GameKind, &'a Totals>;

impl<'a> NewLine<'a> {
    const EMPTY: Self = Self {
        v: LINE_VERSION,
        key: None,
        kind: None,
        game: None,
        withdraw: None,
        sign: None,
    };

    fn of(game: &'a PastGame) -> Self {
        Self {
            kind: Some(&game.kind),
            game: Some(&game.totals),
            ..Self::EMPTY
        }
    }

    fn to_text(&self) -> Result<String> {
        Ok(serde_json::to_string(self).map_err(Error::new)? + "\n")
    }
}

impl History {
    /// It takes the place of any earlier game with the same `key`.
    pub fn add(paths: &Paths, game: &PastGame, key: Option<String>) -> Result<()> {
        let line = NewLine::of(game);
        append(paths, &Line { key, ..line })
    }

    /// Takes back the game with this key, if there is one.
    pub fn withdraw(paths: &Paths, key: String) -> Result<()> {
        let mut line = NewLine::EMPTY;
        line.withdraw = Some(key);
        append(paths, &line)
    }

    /// Gives other initials to the game that set this record.
    pub fn sign(paths: &Paths, record: u64, initials: &str) -> Result<()> {
        let (mut line, initials) = (NewLine::EMPTY, initials.into());
        line.sign = Some(Signature { record, initials });
        append(paths, &line)
    }
}

/// What a history begins with, oldest first.
pub fn games_of_records(paths: &Paths) -> Vec<PastGame> {
    let mut games = Vec::new();
    for board in Records::peek(&paths.data).boards {
        let records = board.records.iter();
        games.extend(records.filter_map(|record| PastGame::of_record(record, &board)));
    }
    games.sort_by_key(|game| game.totals.record);
    games
}

fn append(paths: &Paths, line: &NewLine) -> Result<()> {
    let path = paths.data.join(History::FILE);
    let text = line.to_text()?;
    let _lock = lock(&paths.data)?;
    if !path.exists() {
        let mut games = games_of_records(paths);
        // A game's record is stored before its line.
        games.retain(|game| game.totals.record != line.game.and_then(|totals| totals.record));
        let earlier = games.iter().map(|game| NewLine::of(game).to_text());
        let earlier = earlier.collect::<Result<String>>()?;
        return write_atomically(&path, (earlier + &text).as_bytes());
    }
    append_to_file(&path, text)
        .map_err(|error| Error::new(format!("could not write {}: {error}", path.display())))
}

fn append_to_file(path: &Path, mut text: String) -> io::Result<()> {
    // Opening a pipe could wait for ever.
    if !path.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut file = File::options().read(true).append(true).open(path)?;
    if is_torn(&mut file)? {
        text.insert(0, '\n');
    }
    file.write_all(text.as_bytes())?;
    file.sync_data()
}

/// Whether the last line lacks its end, as after a power cut or on a full disk.
fn is_torn(file: &mut File) -> io::Result<bool> {
    if file.metadata()?.len() == 0 {
        return Ok(false);
    }
    let mut last = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last)?;
    Ok(last != *b"\n")
}
