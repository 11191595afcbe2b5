//! Whole matches between a host and its guests, on the pretend link. The parts have tests of their
//! own beside them.

mod bad_links;
mod battles;
mod cheats;
mod matches;
mod strangers;

use super::participant::Participant;
use super::pretend::{LinkQuality, Machine, PretendPlayer, World};
use super::{Readiness, Request, RoomView, Verdict};
use crate::error::Error;
use crate::play::testing::{plan_of, scripted_plan};
use crate::play::{Game, Match, Plan};

const GOOD_LINK: LinkQuality = LinkQuality::lossless(1);
const BAD_LINK: LinkQuality = LinkQuality {
    loss: 0.25,
    duplicates: 0.05,
    delay: 60..=180,
};
const ASK_TO_START: Request = Request::Ready(Readiness::AT_HOSTS_LEVEL);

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
