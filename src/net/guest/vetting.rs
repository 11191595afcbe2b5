//! A host is not trusted either. The follower passes what it is sent through here before using it.

use crate::error::{Error, ErrorKind, Result};
use crate::net::feed::brings_scripts;
use crate::net::message::{LobbyState, MAX_NAME, MatchSnapshot};
use crate::play::{Match, Replay, Ruling};
use crate::script::{MAX_MESSAGE_SIZE, MAX_PLAYERS};
use crate::text;

const LONGEST_LOBBY_TITLE: usize = 60;
const LONGEST_LOBBY_ABOUT: usize = 200;
/// The host may have added a number to a name.
const LONGEST_SEAT_NAME: usize = 2 * MAX_NAME;
/// The most rulings in a match, and the most entries on a tape.
const LONGEST_FOLLOWED_LIST: usize = 1 << 20;

pub fn nonsense() -> Error {
    Error::new("the host sent something that makes no sense")
}

pub fn printable_name(name: &str) -> String {
    text::printable(name, LONGEST_SEAT_NAME)
}

pub fn vet_lobby(mut lobby: LobbyState) -> Result<LobbyState> {
    let fits = lobby.players.len() <= MAX_PLAYERS && lobby.seats <= MAX_PLAYERS;
    let has_own_seat = lobby.own.is_none() || lobby.own_player().is_some();
    let has_levels = lobby.levels.is_none_or(|it| it.lowest <= it.highest);
    if !(fits && has_own_seat && has_levels) {
        return Err(nonsense());
    }
    lobby.title = text::printable(&lobby.title, LONGEST_LOBBY_TITLE);
    lobby.about = text::printable(&lobby.about, LONGEST_LOBBY_ABOUT);
    for player in &mut lobby.players {
        player.name = printable_name(&player.name);
    }
    Ok(lobby)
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
