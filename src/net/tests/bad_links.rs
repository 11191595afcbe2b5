//! Matches with real attacks, over links that lose, double and delay, and machines that crash.

use std::time::Duration;

use super::{BAD_LINK, GOOD_LINK, has_notice, pair, under_way, versus};
use crate::bot::{Bot, Brain, Effort};
use crate::engine::Event;
use crate::net::pretend::{LinkQuality, Machine, PretendPlayer, World, clumsy};
use crate::net::{Interrupted, Request, Resuming, RoomPhase, RoomView, Visitor};
use crate::play::testing::{TestGame, catalog_with, reader_of};
use crate::play::{Game, Input, Plan, Replay, Ruling, SeatRuling};

/// Every other piece is given a row to clear, so that players who press keys at random attack.
const BRAWL: &str = "return {
    name = 'Brawl',
    extends = 'versus',
    rules = { attack = function() return 1 end },
    on_lock = function(game)
        local y = game.stack_height + 1
        if game.placed % 2 == 1 or y > game.height then return end
        for x = 1, game.width do game:set_cell(x, y, 'G') end
    end,
}";

/// Rows of garbage at each stage of their way.
#[derive(Debug, Default)]
struct GarbageCount {
    sent: u32,
    routed: u32,
    cancelled: u32,
    /// On the tape, at the machine of the player who was hit.
    taken: u32,
    cancels_taken: u32,
    risen: u32,
}

impl GarbageCount {
    fn of(world: &World) -> Self {
        let mut count = Self::default();
        for ruling in &world.host.played().log.rulings {
            match ruling {
                Ruling::Garbage { rows, .. } => count.routed += rows,
                Ruling::Cancel { rows, .. } => count.cancelled += rows,
                _ => {}
            }
        }
        for view in views(world) {
            count.add_game(&view.played.as_ref().unwrap().games[view.seat.unwrap()]);
        }
        count
    }

    fn add_game(&mut self, game: &Game) {
        for entry in game.tape() {
            match entry.input {
                Input::Ruling(SeatRuling::Garbage(rows)) => self.taken += rows,
                Input::Ruling(SeatRuling::Cancel(rows)) => self.cancels_taken += rows,
                _ => {}
            }
        }
        let mut again = game.spare().unwrap();
        let mut events = reader_of(&again);
        again.feed(game.tape(), game.steps());
        for timed in events.read(&again) {
            match timed.event {
                Event::Attacked { rows } => self.sent += rows,
                Event::Rose { .. } => self.risen += 1,
                _ => {}
            }
        }
    }

    #[track_caller]
    fn assert_all_arrived(&self, seed: u64) {
        let context = format!("seed {seed}: {self:?}");
        assert!(self.routed > 0, "{context}");
        // What is sent as a round ends hits nobody.
        assert!(self.sent >= self.routed + self.cancelled, "{context}");
        assert_eq!(self.taken, self.routed, "{context}");
        assert_eq!(self.cancels_taken, self.cancelled, "{context}");
    }
}

fn views(world: &World) -> impl Iterator<Item = &RoomView> {
    let guests = world.guests.iter().map(Machine::view);
    guests.chain([world.host.view()])
}

fn is_running(world: &mut World) -> bool {
    views(world).all(|view| view.phase == RoomPhase::Running && view.played.is_some())
}

#[derive(Clone, Copy)]
enum Mishap {
    GuestRestarts,
    HostRestarts,
    GuestMoves,
    HostIsCutOff,
    GuestIsCutOff,
}

impl Mishap {
    fn any(world: &mut World) -> Self {
        let all = [
            Self::GuestRestarts,
            Self::HostRestarts,
            Self::GuestMoves,
            Self::HostIsCutOff,
            Self::GuestIsCutOff,
        ];
        all[world.random.index(all.len())]
    }

    fn is_rejoin(self) -> bool {
        matches!(self, Self::GuestRestarts | Self::HostRestarts)
    }

    fn strike(self, world: &mut World) {
        let guest = world.random.index(world.guests.len());
        match self {
            Self::GuestRestarts => {
                let seat = world.guests.remove(guest).view().seat.unwrap();
                let name = world.host.played().names[seat].clone();
                world.add(world.visitor(&name));
            }
            Self::HostRestarts => world.restart_host(),
            Self::GuestMoves => world.guests[guest].address = world.fresh_address(),
            Self::HostIsCutOff => world.host.is_cut_off = true,
            Self::GuestIsCutOff => world.guests[guest].is_cut_off = true,
        }
        if matches!(self, Self::HostIsCutOff | Self::GuestIsCutOff) {
            let seconds = world.random.between(1, 8) as u64;
            world.wait(seconds);
            world.host.is_cut_off = false;
            world.guests[guest].is_cut_off = false;
        }
    }
}

/// Has up to so many strike in the first round, and tells how many of them were rejoins.
fn suffer_mishaps(world: &mut World, mishaps: u64) -> u32 {
    let mut rejoins = 0;
    for _ in 0..mishaps {
        world.within(60, is_running);
        for _ in 0..world.random.index(40) {
            world.step();
        }
        let mishap = Mishap::any(world);
        mishap.strike(world);
        rejoins += u32::from(mishap.is_rejoin());
        // A move that is mended within a second stops nothing.
        world.run_until(3, |world| !is_running(world));
        if world.host.played().log.wins.contains(&1) {
            break;
        }
    }
    rejoins
}

/// Plays fifty matches, and tells how many rows were cancelled on the wire.
fn brawl_through_mishaps(rules: &str, first_seed: u64) -> u32 {
    let (_folder, catalog) = catalog_with(&[("modes/brawl.lua", BRAWL)]);
    let plan = Plan::new(&catalog, "brawl", rules).unwrap();
    let plan = plan.with_option("wins", 2).unwrap();
    let mut cancelled = 0;
    let mut risen = 0;
    for seed in first_seed..first_seed + 50 {
        let seats = if seed % 10 == 0 { 4 } else { 2 };
        let mut world = World::new(plan.clone().with_seed(seed), seats, "", BAD_LINK);
        for seat in 1..seats {
            world.add(world.visitor(&format!("Guest {seat}")));
        }
        let rejoins = suffer_mishaps(&mut world, seed % 3);
        let verdict = world.finish();
        assert!(verdict.winner.is_some(), "seed {seed}");
        assert!(verdict.rounds >= 2, "seed {seed}");
        assert_eq!(verdict.rejoins, rejoins, "seed {seed}");
        let was_repaired = views(&world).any(|view| has_notice(view, "repairing"));
        assert!(!was_repaired, "seed {seed}");
        let garbage = GarbageCount::of(&world);
        garbage.assert_all_arrived(seed);
        cancelled += garbage.cancelled;
        risen += garbage.risen;
    }
    assert!(risen > 0);
    cancelled
}

#[test]
fn brawls_in_which_attacks_cancel_survive_loss_outages_and_restarts() {
    assert!(brawl_through_mishaps("modern", 0) > 0);
}

#[test]
fn brawls_in_which_attacks_do_not_cancel_survive_loss_outages_and_restarts() {
    assert_eq!(brawl_through_mishaps("brisk", 50), 0);
    assert_eq!(brawl_through_mishaps("office", 100), 0);
    assert_eq!(brawl_through_mishaps("cement", 150), 0);
}

fn skilled(difficulty: u32) -> PretendPlayer {
    let mut bot = Bot::with_brain(Some(difficulty), Brain::Here(Effort::Width(2)));
    Box::new(move |game| bot.act(game))
}

#[test]
fn a_hard_fought_match_on_a_bad_link_is_light_and_never_moves_a_piece_back() {
    const SECONDS_MEASURED: u64 = 30;
    const MOST_BYTES_A_SECOND: usize = 3500;
    /// Mostly the scripts, each part of which goes several times over such a link.
    const MOST_BYTES_TO_START: usize = 80_000;
    for rules in ["modern", "classic"] {
        let mut world = pair(versus(rules, 2, 3), BAD_LINK);
        world.host.player = skilled(18);
        world.guests[0].player = skilled(29);
        let bytes_sent = |world: &World| [world.host.bytes_sent, world.guests[0].bytes_sent];
        world.within(10, |world| world.guests[0].frame() > 0);
        let to_start = bytes_sent(&world);
        let mut tape = Vec::new();
        world.run_until(SECONDS_MEASURED, |world| {
            if world.guests[0].frame() > 0 {
                let now = world.guests[0].game().tape();
                assert!(now.starts_with(&tape));
                tape.clone_from(now);
            }
            false
        });
        assert!(!tape.is_empty());
        for (to_start, in_all) in to_start.into_iter().zip(bytes_sent(&world)) {
            assert!(to_start < MOST_BYTES_TO_START, "{to_start}");
            let sent = in_all - to_start;
            assert!(
                sent < MOST_BYTES_A_SECOND * SECONDS_MEASURED as usize,
                "{sent}"
            );
        }
        assert_eq!(world.finish().winner.as_deref(), Some("Ann"));
        let garbage = GarbageCount::of(&world);
        garbage.assert_all_arrived(3);
        assert!(garbage.risen > 0);
        let played = world.guests[0].played();
        let replayed = Replay::of(played, true).play().unwrap();
        assert_eq!(replayed[1].checksum(), played.games[1].checksum());
    }
}

#[test]
fn attacks_that_cross_on_the_wire_cancel() {
    let mut plan = versus("modern", 1, 1);
    plan.setup.pieces = "I".into();
    plan.setup.board = Some(vec![".GGGGGGGGG".into(); 5]);
    let mut world = pair(plan, LinkQuality::lossless(200));
    let clear_four = |game: &mut Game| {
        if game.frame() == 30 {
            game.keys("cw slide-left drop");
        }
    };
    world.host.player = Box::new(clear_four);
    world.guests[0].player = Box::new(clear_four);
    world.within(20, |world| world.guests[0].frame() > 120);
    let garbage = GarbageCount::of(&world);
    assert_eq!(garbage.sent, 8);
    assert_eq!(garbage.taken, 4);
    assert_eq!(garbage.cancels_taken, 4);
    for game in &world.host.played().games {
        assert_eq!(game.engine().waiting.rows(), 0);
    }
}

#[test]
fn silence_pauses_the_match_and_a_restarted_guest_is_counted_in_within_two_seconds() {
    let mut world = under_way(GOOD_LINK);
    world.guests.clear();
    let paused_after = world.within(5, |world| {
        matches!(world.host.view().phase, RoomPhase::Waiting { seat: 1, .. })
    });
    assert!(paused_after < Duration::from_millis(1200));
    let stopped_at = world.host.frame();
    world.wait(10);
    world.add(world.visitor("Ann"));
    world.within(2, |world| {
        matches!(world.guests[0].view().phase, RoomPhase::Countdown { .. })
    });
    assert_eq!(world.host.frame(), stopped_at);
}

#[test]
fn whoever_stays_away_forfeits_but_a_spectator_holds_nobody_up() {
    let mut world = under_way(GOOD_LINK);
    let watcher = world.add(Visitor {
        watches: true,
        ..world.visitor("Eve")
    });
    world.within(2, |world| world.guests[watcher].view().played.is_some());
    world.guests[watcher].is_cut_off = true;
    let held_up = world.run_until(8, |world| world.host.view().phase != RoomPhase::Running);
    assert_eq!(held_up, None);

    world.guests[watcher].is_cut_off = false;
    world.guests[0].is_cut_off = true;
    let waited = world.within(36, |world| world.guests[watcher].view().verdict.is_some());
    assert!(waited >= Duration::from_secs(30), "{waited:?}");
    assert_eq!(world.guests[watcher].winner(), Some("Host"));
}

#[test]
fn a_guest_whose_host_starts_afresh_is_back_in_the_lobby() {
    let mut world = under_way(GOOD_LINK);
    world.guests[0].player = clumsy(1);
    world.host.journal.clear();
    world.restart_host();
    world.within(5, |world| world.guests[0].view().played.is_none());
    world.guest_asks(super::ASK_TO_START);
    assert_eq!(world.finish().rejoins, 0);
}

#[test]
fn no_guest_ever_knows_more_than_the_journal() {
    let mut world = pair(versus("modern", 1, 1), LinkQuality::lossless(0));
    for frame in [20, 21, 22, 23] {
        world.within(20, |world| world.guests[0].frame() >= frame);
        world.restart_host();
        let recovered = world.host.played().games[0].steps();
        // What was on its way still arrives.
        world.step();
        let known = world.guests[0].played().games[0].steps();
        assert!(0 < known && known <= recovered, "{known} of {recovered}");
    }
}

#[test]
fn the_journal_stays_fresh_and_usable_through_a_pause() {
    let mut world = under_way(GOOD_LINK);
    world.host_asks(Request::Pause);
    world.wait(2);
    let length = world.host.journal.len();
    world.wait(2);
    let host = &world.host;
    assert!(host.journal.len() > length);
    let left = host.program.would_resume(&host.journal, Resuming::SameGame);
    assert_eq!(left, Some(Interrupted::Match));
}
