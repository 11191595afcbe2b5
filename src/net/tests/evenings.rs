//! Seeded evenings of random joins, leaves, kills and commands. Everybody has to agree on every
//! result, and at the end the room has to be able to play again.

use std::collections::HashMap;

use super::{BAD_LINK, GOOD_LINK, NOT_READY, versus};
use crate::error::Error;
use crate::net::participant::Participant;
use crate::net::pretend::{Machine, Venue, World};
use crate::net::{
    Arrangement, OwnerCommand, Place, Request, RoomPhase, RoomView, Rotation, Verdict, Visitor,
};
use crate::play::Placing;

const NAMES: [&str; 7] = ["Ann", "Bob", "Cy", "Dee", "Eve", "Ann", "Host"];
const EVENTS: usize = 60;

struct Evening {
    world: World,
    /// By the match's seed.
    results: HashMap<u64, (Verdict, Vec<Placing>)>,
}

impl Evening {
    fn new(seed: u64) -> Self {
        let link = if seed.is_multiple_of(2) {
            GOOD_LINK
        } else {
            BAD_LINK
        };
        let plan = versus("modern", 1 + (seed % 3 / 2) as u32, seed * 1000);
        let venue = [Venue::PlayersMachine, Venue::Server][(seed / 2 % 2) as usize];
        Self {
            world: World::at(venue, plan, 3, "", link),
            results: HashMap::new(),
        }
    }

    fn views(&self) -> impl Iterator<Item = &RoomView> {
        self.world
            .guests
            .iter()
            .map(Machine::view)
            .chain([self.world.host.view()])
    }

    fn pass(&mut self, frames: usize) {
        for _ in 0..frames {
            self.world.step();
            self.compare_results();
            for view in self.views() {
                let is_fair = |why: &Error| why.to_string().starts_with("the owner has");
                assert!(
                    view.closed.iter().all(is_fair),
                    "{}: {:?}",
                    self.seed(),
                    view.closed
                );
            }
            self.world
                .guests
                .retain(|guest| guest.view().closed.is_none());
            for guest in &mut self.world.guests {
                let notices = std::mem::take(&mut guest.program.view_mut().notices);
                assert!(
                    notices.iter().all(|it| !it.contains("repairing")),
                    "{notices:?}"
                );
            }
        }
    }

    fn seed(&self) -> String {
        format!("seed {}", self.world.plan.setup.seed / 1000)
    }

    fn compare_results(&mut self) {
        let mut results = std::mem::take(&mut self.results);
        for view in self.views() {
            if let (Some(played), Some(verdict)) = (&view.played, &view.verdict) {
                let result = || (verdict.clone(), played.placings());
                let first = results
                    .entry(played.games[0].setup().seed)
                    .or_insert_with(result);
                assert_eq!(*first, result(), "{}", self.seed());
            }
        }
        self.results = results;
    }

    fn one_of(&mut self, count: usize) -> usize {
        self.world.random.index(count)
    }

    /// Of a guest, or one time in so many of the host.
    fn somebody_asks(&mut self, request: Request) {
        match self.one_of(self.world.guests.len() + 1).checked_sub(1) {
            Some(guest) => self.world.asks(guest, request),
            None => self.world.host_asks(request),
        }
    }

    /// Only the owner's counts.
    fn all_ask(&mut self, request: &Request) {
        self.world.host_asks(request.clone());
        for guest in 0..self.world.guests.len() {
            self.world.asks(guest, request.clone());
        }
    }

    fn any_command(&mut self) -> OwnerCommand {
        let name = NAMES[self.one_of(NAMES.len())].to_string();
        match self.one_of(10) {
            0 | 1 => OwnerCommand::StartNow,
            2 => OwnerCommand::EndMatch,
            3 => OwnerCommand::Remove(name),
            4 => OwnerCommand::Ban(name),
            5 => OwnerCommand::LiftBans,
            6 | 7 => OwnerCommand::HandOver(name),
            _ => OwnerCommand::Arrange(Box::new(Arrangement {
                bots: self.one_of(2),
                difficulty: 0,
                rotation: [Rotation::TakeTurns, Rotation::WinnerStays][self.one_of(2)],
                ..Arrangement::new(&self.world.plan.clone(), 2 + self.one_of(3))
            })),
        }
    }

    fn somebody_comes(&mut self) {
        let index = self.one_of(NAMES.len());
        let visitor = Visitor {
            watches: self.one_of(6) == 0,
            secret: [index as u8; 32],
            ..self.world.visitor(NAMES[index])
        };
        self.world.add(visitor);
    }

    fn something_befalls(&mut self, guest: usize) {
        match self.one_of(5) {
            0 => {
                self.world.asks(guest, Request::Leave);
                self.world.step();
                self.world.guests.remove(guest);
            }
            1 => drop(self.world.guests.remove(guest)),
            2 => self.world.guests[guest].address = self.world.fresh_address(),
            _ => {
                let address = self.world.guests[guest].address;
                self.world.guests[guest].is_cut_off = true;
                let frames = self.one_of(500);
                self.pass(frames);
                for guest in self
                    .world
                    .guests
                    .iter_mut()
                    .filter(|it| it.address == address)
                {
                    guest.is_cut_off = false;
                }
            }
        }
    }

    fn something_happens(&mut self) {
        let guests = self.world.guests.len();
        let is_so = self.one_of(2) == 0;
        match self.one_of(20) {
            0..4 if guests < 6 => self.somebody_comes(),
            4..7 if guests > 0 => {
                let guest = self.one_of(guests);
                self.something_befalls(guest);
            }
            7 => self.world.restart_host(),
            8..12 => {
                let command = self.any_command();
                self.all_ask(&Request::Command(command));
            }
            12 => self.somebody_asks(if is_so {
                Request::Pause
            } else {
                Request::Resume
            }),
            13 => self.somebody_asks(Request::OnlyWatch(is_so)),
            14 => self.somebody_asks(NOT_READY),
            15 => self.somebody_asks(Request::Typing(is_so)),
            _ => self.all_ask(&Request::READY),
        }
        let frames = self.one_of(400);
        self.pass(frames);
    }

    #[track_caller]
    fn pass_until(&mut self, seconds: u32, what: &str, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..seconds {
            if is_done(self) {
                return;
            }
            self.pass(60);
        }
        let (seed, view) = (self.seed(), self.world.host.view());
        panic!(
            "{seed}: {what} does not happen, in {:?}: {:#?}",
            view.phase, view.lobby
        );
    }

    /// With no help from an owner, the match that is on ends and everybody sees the same room.
    fn settle(&mut self) {
        for newcomer in 0..4 {
            let visitor = self.world.visitor(&format!("New {newcomer}"));
            self.world.add(Visitor {
                secret: [99; 32],
                ..visitor
            });
        }
        self.all_ask(&NOT_READY);
        self.pass(20 * 60);
        let is_in_lobby = |view: &RoomView| view.phase == RoomPhase::Lobby && view.lobby.is_some();
        self.pass_until(600, "the end", |evening| evening.views().all(is_in_lobby));
        self.pass_until(70, "agreement", |evening| {
            let truth = evening.world.host.lobby();
            let agrees = |view: &RoomView| {
                let lobby = view.lobby.as_ref().unwrap();
                lobby.people == truth.people && lobby.table == truth.table
            };
            let guests =
                truth.people.iter().filter(|it| !it.is_bot).count() - truth.own.iter().count();
            let owners = truth.people.iter().filter(|it| it.is_owner).count();
            evening.views().all(agrees) && guests == evening.world.guests.len() && owners == 1
        });
    }

    fn play_one_more(&mut self) {
        self.all_ask(&Request::OnlyWatch(false));
        let is_full = |lobby: &crate::net::LobbyState| lobby.at(Place::Seat).count() == lobby.seats;
        self.pass_until(20, "seating", |evening| is_full(evening.world.host.lobby()));
        let before = self.results.len();
        self.all_ask(&Request::READY);
        self.pass_until(600, "another result", |evening| {
            evening.results.len() > before
        });
    }
}

fn hold_evenings(seeds: std::ops::Range<u64>) {
    let mut results = 0;
    for seed in seeds.clone() {
        let mut evening = Evening::new(seed);
        for _ in 0..EVENTS {
            evening.something_happens();
        }
        evening.settle();
        evening.play_one_more();
        results += evening.results.len();
    }
    assert!(results > 3 * seeds.count(), "{results}");
}

#[test]
fn everybody_agrees_on_every_result_and_no_room_is_stuck() {
    hold_evenings(0..8);
}

#[test]
#[ignore = "takes minutes"]
fn the_same_in_many_more_evenings() {
    hold_evenings(8..200);
}
