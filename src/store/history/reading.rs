//! Reading the history's file. Each line is read by itself, so that a bad one costs no other.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::mem;
use std::path::Path;
use std::rc::Rc;

use jiff::Timestamp;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::file::{LINE_VERSION, Line, games_of_records};
use super::{Ending, GameKind, History, PastGame, Totals};
use crate::error::{Error, Result};
use crate::store::Paths;

/// Far more than any game needs.
const LONGEST_LINE: usize = 1 << 16;
/// A byte-order mark and an end-of-file sign from editors, and zeros from a power cut.
const PADDING: [char; 6] = ['\u{feff}', '\x1a', '\0', ' ', '\r', '\n'];

impl History {
    /// Until there is a file, the records stand in for it.
    pub fn read(paths: &Paths) -> Result<Self> {
        let path = paths.data.join(Self::FILE);
        match read_file(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self {
                games: games_of_records(paths),
                ..Self::default()
            }),
            result => result
                .map_err(|error| Error::new(format!("could not read {}: {error}", path.display()))),
        }
    }
}

fn read_file(path: &Path) -> io::Result<History> {
    // Opening a pipe could wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut file = BufReader::with_capacity(LONGEST_LINE, File::open(path)?);
    let mut reader = Reader::default();
    let mut line = Vec::new();
    for number in 1.. {
        line.clear();
        let length = (file.by_ref().take(LONGEST_LINE as u64)).read_until(b'\n', &mut line)?;
        if length == 0 {
            break;
        }
        if length == LONGEST_LINE && !line.ends_with(b"\n") {
            file.skip_until(b'\n')?;
        }
        if reader.take(&line).is_none() {
            reader.history.damaged_lines.push(number);
        }
    }
    reader.history.games = reader.games.into_iter().flatten().collect();
    Ok(reader.history)
}

#[derive(Default)]
struct Reader {
    history: History,
    /// With a gap for each that was taken back or replaced.
    games: Vec<Option<PastGame>>,
    /// By their text.
    kinds: FxHashMap<String, Rc<GameKind>>,
    /// Indices of games.
    by_key: FxHashMap<String, usize>,
    by_record: FxHashMap<u64, usize>,
}

/// All that any release's lines have in common.
#[derive(Deserialize)]
struct AnyLine {
    v: u64,
}

impl Reader {
    /// `None` if the line is damaged.
    fn take(&mut self, bytes: &[u8]) -> Option<()> {
        let text = str::from_utf8(bytes).ok()?.trim_matches(PADDING);
        match serde_json::from_str::<Line<&RawValue, Totals>>(text) {
            Ok(line) if line.v == LINE_VERSION => self.follow(line),
            _ if text.is_empty() => Some(()),
            _ => {
                let line: AnyLine = serde_json::from_str(text).ok()?;
                (line.v > LINE_VERSION).then(|| self.history.newer_lines += 1)
            }
        }
    }

    fn follow(&mut self, line: Line<&RawValue, Totals>) -> Option<()> {
        if let Some(key) = line.withdraw {
            if let Some(index) = self.by_key.remove(&key) {
                self.games[index] = None;
            }
        } else if let Some(signature) = line.sign {
            let index = self.by_record.get(&signature.record);
            if let Some(game) = index.and_then(|&index| self.games[index].as_mut()) {
                game.totals.sign(&signature.initials);
            }
        } else {
            let kind = self.kind_of(line.kind?.get())?;
            let mut totals = line.game?;
            Timestamp::from_second(totals.at).ok()?;
            let initials = mem::take(&mut totals.initials);
            totals.sign(&initials);
            self.add(PastGame { kind, totals }, line.key);
        }
        Some(())
    }

    fn kind_of(&mut self, text: &str) -> Option<Rc<GameKind>> {
        if let Some(known) = self.kinds.get(text) {
            return Some(known.clone());
        }
        let kind = Rc::new(GameKind::made_printable(serde_json::from_str(text).ok()?));
        self.kinds.insert(text.into(), kind.clone());
        Some(kind)
    }

    fn add(&mut self, game: PastGame, key: Option<String>) {
        let index = self.games.len();
        if let Some(earlier) = key.and_then(|key| self.by_key.insert(key, index)) {
            self.games[earlier] = None;
        }
        // Another copy of the game may have begun the history between this one's record and line.
        let record = game.totals.record;
        if let Some(earlier) = record.and_then(|id| self.by_record.insert(id, index)) {
            self.games[earlier].take_if(|it| it.totals.outcome == Ending::Finished);
        }
        self.games.push(Some(game));
    }
}
