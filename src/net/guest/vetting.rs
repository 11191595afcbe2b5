//! A host is not trusted either. The follower passes what it is sent through here before using it.

use crate::bot::MAX_DIFFICULTY;
use crate::error::{Error, ErrorKind, Result};
use crate::net::feed::brings_scripts;
use crate::net::message::{
    Arrangement, LobbyState, MAX_NAME, MAX_PEOPLE, MAX_REMARK, MAX_TABLE_ROWS, MatchSnapshot,
    Remark,
};
use crate::play::{Match, Replay, Ruling};
use crate::script::options::{self, OptionDef};
use crate::script::{MAX_MESSAGE_SIZE, MAX_PLAYERS};
use crate::text;

const LONGEST_LOBBY_TITLE: usize = 60;
const LONGEST_OPTION_WORD: usize = 24;
const MAX_OPTIONS: usize = 256;
/// The most rulings in a match, and the most entries on a tape.
const LONGEST_FOLLOWED_LIST: usize = 1 << 20;

pub fn nonsense() -> Error {
    Error::new("the host sent something that makes no sense")
}

fn printable_name(name: &str) -> String {
    text::clip(&text::printable(name, MAX_NAME), MAX_NAME as i32).into()
}

pub fn vet_lobby(mut lobby: LobbyState) -> Result<LobbyState> {
    let fits = lobby.people.len() <= MAX_PEOPLE + MAX_PLAYERS
        && lobby.seats <= MAX_PLAYERS
        && lobby.table.len() <= MAX_TABLE_ROWS
        && lobby.personal.len().max(lobby.shared.len()) <= MAX_OPTIONS;
    let is_listed = lobby.own.is_none() || lobby.own_person().is_some();
    if !(fits && is_listed && lobby.personal.iter().all(OptionDef::is_sound)) {
        return Err(nonsense());
    }
    lobby.title = text::printable(&lobby.title, LONGEST_LOBBY_TITLE);
    for words in lobby
        .shared
        .iter_mut()
        .flat_map(|(label, value)| [label, value])
    {
        *words = text::printable(words, LONGEST_OPTION_WORD);
    }
    for person in &mut lobby.people {
        person.name = printable_name(&person.name);
        person.choices = options::fit(&lobby.personal, &person.choices);
    }
    for row in &mut lobby.table {
        row.name = printable_name(&row.name);
    }
    Ok(lobby)
}

pub fn vet_remark(remark: &Remark) -> Remark {
    Remark {
        name: printable_name(&remark.name),
        text: text::printable(&remark.text, MAX_REMARK),
    }
}

pub fn vet_arrangement(arrangement: Arrangement) -> Arrangement {
    Arrangement {
        seats: arrangement.seats.clamp(2, MAX_PLAYERS),
        bots: arrangement.bots.min(MAX_PLAYERS),
        difficulty: arrangement.difficulty.min(MAX_DIFFICULTY),
        setup: arrangement.setup.without_position(),
        ..arrangement
    }
}

/// Plays a snapshot through, and checks that it comes out as on the host.
pub fn play_snapshot(snapshot: &MatchSnapshot) -> Result<Match> {
    let replay = Replay::from_bytes(&snapshot.replay)?;
    let has_own_seat = snapshot.seat.is_none_or(|seat| seat < replay.seats.len());
    if !has_own_seat || replay.seats.iter().any(|seat| brings_scripts(&seat.tape)) {
        return Err(nonsense());
    }
    let mut played = Match::following(replay.entrants()).map_err(not_the_players_fault)?;
    for (game, recorded) in played.games.iter_mut().zip(&replay.seats) {
        game.feed(&recorded.tape, recorded.frames);
    }
    for ruling in replay.log {
        played.log.push(ruling);
    }
    if Some(played.checksum()) != replay.checksum {
        return Err(Error::damaged(format!(
            "the match plays out differently on this machine than on the host's, by frame {}",
            furthest_frame(&played)
        )));
    }
    Ok(played)
}

/// A set-up that cannot be played came from the host, and not from this player's command.
fn not_the_players_fault(error: Error) -> Error {
    match error.kind() {
        ErrorKind::Usage => Error::damaged(error),
        _ => error,
    }
}

pub fn furthest_frame(played: &Match) -> u32 {
    let frames = played.games.iter().map(|game| game.steps());
    frames.max().unwrap_or(0)
}

/// Keeps a host from filling this machine's memory.
pub fn vet_size(played: &Match, new_rulings: &[Ruling]) -> Result<()> {
    let longest_tape = played.games.iter().map(|game| game.tape().len()).max();
    let rulings = played.log.rulings.len() + new_rulings.len();
    let is_too_large = |ruling: &Ruling| ruling.size() > MAX_MESSAGE_SIZE;
    if rulings.max(longest_tape.unwrap_or(0)) > LONGEST_FOLLOWED_LIST
        || new_rulings.iter().any(is_too_large)
    {
        return Err(nonsense());
    }
    Ok(())
}
