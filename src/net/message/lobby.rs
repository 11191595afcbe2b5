//! What everybody in a room is shown of it, apart from the match.

use serde::{Deserialize, Serialize};

use super::request::Rotation;
use crate::script::options::{Choices, OptionDef};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LobbyState {
    pub title: String,
    /// The options that are the same for everybody: each label, and its value in words.
    pub shared: Vec<(String, String)>,
    /// The options that each player chooses for themselves.
    pub personal: Vec<OptionDef>,
    pub seats: usize,
    pub rotation: Rotation,
    /// Those with a seat, and then the others in the order of the queue.
    pub people: Vec<LobbyPerson>,
    /// The best first.
    pub table: Vec<TableRow>,
    pub has_bans: bool,
    /// The seconds until the match starts without those who are not ready.
    pub starts_in: Option<u16>,
    /// The reader's own index in `people`.
    pub own: Option<usize>,
}

impl LobbyState {
    pub fn own_person(&self) -> Option<&LobbyPerson> {
        self.people.get(self.own?)
    }

    pub fn is_own_room(&self) -> bool {
        self.own_person().is_some_and(|person| person.is_owner)
    }

    pub fn at(&self, place: Place) -> impl Iterator<Item = &LobbyPerson> {
        self.people.iter().filter(move |it| it.place == place)
    }

    /// From 1, if this person is in the queue.
    pub fn number_in_queue(&self, person: usize) -> Option<usize> {
        let is_queued = |person: &&LobbyPerson| person.place == Place::Queue;
        self.people.get(person).filter(is_queued)?;
        Some(self.people[..=person].iter().filter(is_queued).count())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LobbyPerson {
    pub name: String,
    pub place: Place,
    /// For the personal options.
    pub choices: Choices,
    pub is_ready: bool,
    pub is_bot: bool,
    pub is_owner: bool,
    pub is_typing: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    Seat,
    /// Watches until a seat is free.
    Queue,
    /// Has come only to watch.
    Gallery,
}

/// One player's evening so far.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TableRow {
    pub name: String,
    pub played: u32,
    pub won: u32,
    /// One for each player who was placed lower.
    pub points: u32,
    pub lines: i64,
    pub attack: u32,
}

/// A line of chat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub name: String,
    pub text: String,
}
