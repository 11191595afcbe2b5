//! The lobby as it is shown. It is made only when something has changed, and each member is sent
//! each [`Edition`] once.

use super::company::{Company, Person};
use super::rules::RoomRules;
use crate::net::message::{LobbyPerson, LobbyState, Place};

#[derive(Default)]
pub struct Edition {
    pub number: u64,
    lobby: LobbyState,
    /// For each of the lobby's people, their index in the company.
    indices: Vec<usize>,
}

impl Edition {
    /// True if this has made a new one.
    pub fn revise(&mut self, rules: &RoomRules, company: &Company, starts_in: Option<u16>) -> bool {
        let people = company.people();
        let indices = Vec::from_iter((0..people.len()).filter(|&it| !people[it].has_left()));
        let shown = |&index: &usize| shown(&people[index], index < company.seats().len(), rules);
        let lobby = LobbyState {
            title: rules.title(),
            shared: rules.shared_options(),
            personal: rules.personal_options().cloned().collect(),
            seats: rules.arrangement().seats,
            rotation: rules.arrangement().rotation,
            people: indices.iter().map(shown).collect(),
            table: company.table(),
            has_bans: company.has_bans(),
            starts_in,
            own: None,
        };
        let is_new = lobby != self.lobby;
        self.number += u64::from(is_new);
        self.lobby = lobby;
        self.indices = indices;
        is_new
    }

    pub fn starts_in(&self) -> Option<u16> {
        self.lobby.starts_in
    }

    /// `person` is the reader's index in the company.
    pub fn for_reader(&self, person: Option<usize>) -> LobbyState {
        LobbyState {
            own: self.indices.iter().position(|&index| Some(index) == person),
            ..self.lobby.clone()
        }
    }
}

fn shown(person: &Person, has_seat: bool, rules: &RoomRules) -> LobbyPerson {
    let place = match (has_seat, person.record.only_watches) {
        (true, _) => Place::Seat,
        (false, false) => Place::Queue,
        (false, true) => Place::Gallery,
    };
    LobbyPerson {
        name: person.name().into(),
        place,
        choices: rules.personal_choices(&person.record.choices),
        is_ready: person.says_ready || person.is_bot(),
        is_bot: person.is_bot(),
        is_owner: person.record.is_owner,
        is_typing: person.is_typing,
    }
}
