//! The result of each match, as a line of JSON, and the file that they are added to.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::error::{Error, Result};
use crate::net::message::Verdict;
use crate::play::{Match, Placing};
use crate::text;

/// A stranger chooses the ids of their scripts.
const LONGEST_ID: usize = 100;

#[derive(Serialize)]
struct ResultLine<'a> {
    time: String,
    room: &'a str,
    mode: String,
    rules: String,
    winner: Option<&'a str>,
    rounds: u32,
    rejoins: u32,
    checksum: String,
    called_off: bool,
    /// The best first.
    players: Vec<PlayerLine<'a>>,
}

#[derive(Serialize)]
struct PlayerLine<'a> {
    name: &'a str,
    place: usize,
    wins: u32,
    lines: i64,
    attack: u32,
    pieces: u32,
    frames: u32,
}

pub fn result_line(room: &str, played: &Match, verdict: &Verdict) -> Result<String> {
    let player = |Placing {
                      seat,
                      place,
                      wins,
                      lines,
                      attack,
                      pieces,
                      frames,
                  }| PlayerLine {
        name: &played.names[seat],
        place,
        wins,
        lines,
        attack,
        pieces,
        frames,
    };
    let setup = played.games[0].setup();
    let line = ResultLine {
        time: format!("{:.0}", jiff::Timestamp::now()),
        room,
        mode: text::printable(&setup.mode, LONGEST_ID),
        rules: text::printable(&setup.rules, LONGEST_ID),
        winner: verdict.winner.as_deref(),
        rounds: verdict.rounds,
        rejoins: verdict.rejoins,
        checksum: verdict.checksum.to_string(),
        called_off: verdict.was_called_off,
        players: played.placings().into_iter().map(player).collect(),
    };
    serde_json::to_string(&line).map_err(Error::new)
}

pub struct ResultsFile {
    path: PathBuf,
    /// In bytes.
    most: u64,
}

impl ResultsFile {
    pub fn in_folder(folder: &Path, most: u64) -> Self {
        Self {
            path: folder.join("results.jsonl"),
            most,
        }
    }

    pub fn add(&mut self, line: &str) -> Result<()> {
        if self.most == 0 {
            return Ok(());
        }
        self.try_add(line)
            .map_err(|error| Error::new(error).within(self.path.display()))
    }

    /// It is opened each time, so that the server's owner can move it away.
    fn try_add(&self, line: &str) -> io::Result<()> {
        let size = fs::metadata(&self.path).map_or(0, |file| file.len());
        if size + line.len() as u64 >= self.most {
            fs::rename(&self.path, self.path.with_extension("old.jsonl"))?;
        }
        let mut file = OpenOptions::new()
            .create(true)
            .append(true)
            .open(&self.path)?;
        file.write_all(format!("{line}\n").as_bytes())
    }
}

#[cfg(test)]
#[test]
fn the_results_never_take_more_than_two_files_of_their_size() {
    let folder = tempfile::tempdir().unwrap();
    let mut results = ResultsFile::in_folder(folder.path(), 10);
    for line in ["one", "two", "three", "four", "five"] {
        results.add(line).unwrap();
    }
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(
        (read("results.old.jsonl"), read("results.jsonl")),
        ("three\n".into(), "four\nfive\n".into())
    );
}
