//! Whole matches between a host and its guests, on the pretend link. The parts have tests of their
//! own beside them.

mod bad_links;
mod battles;
mod cheats;
mod company;
mod evenings;
mod matches;
mod owners;
mod pauses;
mod strangers;

use super::participant::Participant;
use super::pretend::{LinkQuality, Machine, PretendPlayer, World};
use super::{
    Arrangement, LobbyState, OwnerCommand, Place, Readiness, Request, RoomPhase, RoomView, Verdict,
    Visitor,
};
use crate::error::Error;
use crate::play::testing::{plan_of, scripted_plan};
use crate::play::{Game, Input, Match, Plan};
use crate::script::options::Choices;

const GOOD_LINK: LinkQuality = LinkQuality::lossless(1);
const BAD_LINK: LinkQuality = LinkQuality {
    loss: 0.25,
    duplicates: 0.05,
    delay: 60..=180,
};
const ASK_TO_START: Request = Request::READY;

const NOT_READY: Request = Request::Ready(Readiness {
    is_ready: false,
    choices: Choices::new(),
});

fn versus(rules: &str, wins: u32, seed: u64) -> Plan {
    let plan = plan_of("versus", rules).with_option("wins", wins);
    plan.unwrap().with_seed(seed)
}

/// One round of `versus`, with these further fields in the mode's table.
fn versus_with(fields: &str) -> Plan {
    let text = format!("return {{ name = 'x', extends = 'versus', {fields} }}");
    let plan = scripted_plan(&text).unwrap();
    plan.with_option("wins", 1).unwrap()
}

/// The host and Ann, both ready.
fn pair(plan: Plan, link: LinkQuality) -> World {
    let mut world = World::new(plan, 2, "", link);
    world.add(world.visitor("Ann"));
    world
}

/// Two who press no keys, a second into their match.
fn under_way(link: LinkQuality) -> World {
    let mut world = pair(versus("modern", 1, 1), link);
    world.host.player = idle();
    world.guests[0].player = idle();
    world.within(20, |world| world.guests[0].frame() > 60);
    world
}

/// The host and these guests in the lobby, in this order. Nobody is ready, or presses keys.
fn gathered(plan: Plan, seats: usize, names: &[&str]) -> World {
    let mut world = World::new(plan, seats, "", GOOD_LINK);
    world.host.player = idle();
    world.host_asks(NOT_READY);
    for name in names {
        world.arrive(world.visitor(name));
    }
    world
}

fn idle() -> PretendPlayer {
    Box::new(|_| {})
}

fn has_notice(view: &RoomView, words: &str) -> bool {
    view.notices.iter().any(|notice| notice.contains(words))
}

impl<P: Participant> Machine<P> {
    fn played(&self) -> &Match {
        self.view().played.as_ref().expect("a match")
    }

    fn played_mut(&mut self) -> &mut Match {
        self.program.view_mut().played.as_mut().expect("a match")
    }

    fn game(&mut self) -> &mut Game {
        self.program.view_mut().own_game().expect("a game")
    }

    /// Of its own game, or 0 without one.
    fn frame(&mut self) -> u32 {
        let game = self.program.view_mut().own_game();
        game.map_or(0, |game| game.frame())
    }

    fn lobby(&self) -> &LobbyState {
        self.view().lobby.as_ref().expect("a lobby")
    }

    fn names_at(&self, place: Place) -> Vec<&str> {
        self.lobby().at(place).map(|it| it.name.as_str()).collect()
    }

    fn winner(&self) -> Option<&str> {
        self.view().verdict.as_ref()?.winner.as_deref()
    }
}

impl World {
    /// Runs until `is_done`, which has to be within so many seconds, and tells how long it took.
    #[track_caller]
    fn within(
        &mut self,
        seconds: u64,
        is_done: impl FnMut(&mut Self) -> bool,
    ) -> std::time::Duration {
        let Some(time) = self.run_until(seconds, is_done) else {
            let phase = self.host.view().phase;
            panic!("seed {}: stuck in {phase:?}", self.plan.setup.seed);
        };
        time
    }

    fn wait(&mut self, seconds: u64) {
        self.run_until(seconds, |_| false);
    }

    fn host_asks(&mut self, request: Request) {
        self.host.program.request(request, self.now);
    }

    fn guest_asks(&mut self, request: Request) {
        self.guests[0].program.request(request, self.now);
    }

    fn asks(&mut self, guest: usize, request: Request) {
        self.guests[guest].program.request(request, self.now);
    }

    /// Has the host do this as the owner, and everybody hear of it.
    fn command(&mut self, command: OwnerCommand) {
        self.host_asks(Request::Command(command));
        self.wait(1);
    }

    fn arrange(&mut self, seats: usize, change: impl FnOnce(&mut Arrangement)) {
        let mut arrangement = Arrangement::new(&self.plan, seats);
        change(&mut arrangement);
        self.command(OwnerCommand::Arrange(arrangement.into()));
    }

    /// Adds a guest who is not ready and presses no keys, and waits for the answer.
    fn arrive(&mut self, visitor: Visitor) -> usize {
        let guest = self.add(visitor);
        self.guests[guest].player = idle();
        self.asks(guest, NOT_READY);
        self.within(5, |world| {
            let view = world.guests[guest].view();
            view.lobby.is_some() || view.closed.is_some()
        });
        guest
    }

    /// Everybody says ready, and the match runs for a second.
    fn start(&mut self) {
        self.host_asks(Request::READY);
        for guest in 0..self.guests.len() {
            self.asks(guest, Request::READY);
        }
        self.within(9, |world| world.host.view().phase == RoomPhase::Running);
        self.wait(1);
    }

    /// These players give up, one after the other.
    fn fall(&mut self, names: &[&str]) {
        for name in names {
            let seat = self.host.played().names.iter().position(|it| it == name);
            match self.guests.iter_mut().find(|it| it.view().seat == seat) {
                Some(guest) => guest.game().apply(Input::GiveUp),
                None => self.host.game().apply(Input::GiveUp),
            }
            self.wait(1);
        }
    }

    /// Runs to the end, on which everybody has to agree.
    #[track_caller]
    fn finish(&mut self) -> Verdict {
        let has_ended = |view: &RoomView| view.verdict.is_some() || view.closed.is_some();
        self.within(900, |world| {
            world.guests.iter().map(Machine::view).all(has_ended)
        });
        let seed = self.plan.setup.seed;
        let verdict = self.host.view().verdict.clone();
        for view in self.guests.iter().map(Machine::view) {
            assert_eq!(view.closed, None, "seed {seed}");
            assert_eq!(view.verdict, verdict, "seed {seed}");
            let has_lost_somebody = has_notice(view, "dropped") || has_notice(view, "forfeits");
            assert!(!has_lost_somebody, "seed {seed}: {:?}", view.notices);
        }
        verdict.unwrap()
    }

    /// Runs until a guest has been sent away, and tells why.
    #[track_caller]
    fn why_closed(&mut self, guest: usize) -> Error {
        self.within(90, |world| world.guests[guest].view().closed.is_some());
        self.guests[guest].view().closed.clone().unwrap()
    }
}
