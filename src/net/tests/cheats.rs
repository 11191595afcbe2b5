//! Guests whose programs have been tampered with, and games that fall out of step.

use super::{GOOD_LINK, has_notice, under_way};
use crate::engine::{Action, Stroke};
use crate::net::RoomPhase;
use crate::net::feed::Feed;
use crate::net::message::{ToHost, ToRoom};
use crate::net::participant::Participant;
use crate::net::pretend::{PretendPlayer, World};
use crate::play::testing::TestGame;
use crate::play::{Entry, Game, Input, Ruling, SeatRuling};

/// The reason that the guest is given. It also loses the match.
#[track_caller]
fn dropped_for(cheat: impl FnOnce(&mut World)) -> String {
    let mut world = under_way(GOOD_LINK);
    cheat(&mut world);
    let why = world.why_closed(0).to_string();
    world.within(5, |world| world.host.view().verdict.is_some());
    assert_eq!(world.host.winner(), Some("Host"));
    why.replace("the host dropped this machine because ", "")
}

#[track_caller]
fn dropped_for_doing_each_frame(cheat: fn(&mut Game)) -> String {
    dropped_for(|world| world.guests[0].player = Box::new(cheat))
}

#[test]
fn a_guest_that_runs_too_fast_or_too_slowly_is_dropped() {
    let why = dropped_for(|world| world.guests[0].game().steps_on(400));
    assert_eq!(why, "it ran too fast");
    let why = dropped_for(|world| world.guests[0].program.view_mut().seat = None);
    assert_eq!(why, "it ran too slowly");
}

#[test]
fn a_guest_that_floods_the_game_with_keys_is_dropped() {
    let why = dropped_for_doing_each_frame(|game| {
        game.ration = None;
        game.keys("left right left");
    });
    assert_eq!(why, "it flooded the game with keys");
}

#[test]
fn an_honest_guest_is_never_dropped_however_fast_its_keys_repeat() {
    let mut world = under_way(GOOD_LINK);
    let mashing = || -> PretendPlayer {
        Box::new(|game| {
            for stroke in [Stroke::Press, Stroke::Repeat, Stroke::Release].repeat(5) {
                game.apply(Input::Key(Action::Left, stroke));
            }
        })
    };
    for _ in 0..2 {
        world.guests[0].player = mashing();
        world.wait(6);
        assert_eq!(world.guests[0].view().closed, None);
        // Nor does it get a fresh ration by starting again.
        world.guests.clear();
        world.add(world.visitor("Ann"));
    }
    assert!(world.host.played().games[1].tape().len() > 1000);
}

#[test]
fn a_guest_that_makes_up_rulings_is_dropped() {
    let why = dropped_for_doing_each_frame(|game| game.apply(Input::Ruling(SeatRuling::Cancel(4))));
    assert_eq!(why, "it made up what the referee said");
}

#[test]
fn a_guest_that_rewrites_its_past_is_dropped() {
    let long_ago = Entry {
        frame: 3,
        input: Input::Key(Action::Left, Stroke::Press),
    };
    let rewrite = ToHost::Room(ToRoom::Feed(Feed {
        seat: 1,
        entries: vec![long_ago],
        steps: 70,
        checksum: None,
    }));
    let why = dropped_for(|world| world.guests[0].program.send_raw(&rewrite));
    assert_eq!(why, "it rewrote its past");
}

#[test]
fn a_guest_that_will_not_take_its_garbage_is_dropped() {
    let why = dropped_for(|world| {
        world.guests[0].game().ignore_rulings();
        let log = &mut world.host.played_mut().log;
        log.push(Ruling::Garbage { to: 1, rows: 4 });
    });
    assert_eq!(why, "it would not take its garbage");
}

/// The number after "at frame".
#[track_caller]
fn frame_named_in(words: &str) -> u32 {
    let (_, rest) = words.split_once("at frame ").expect(words);
    rest.split(':').next().unwrap().parse().unwrap()
}

#[test]
fn a_mismatch_is_repaired_aloud_with_its_frame() {
    // The guest notices it in the host's game, and the host in the guest's.
    for seat in [0, 1] {
        let mut world = under_way(GOOD_LINK);
        world.within(1, |world| world.guests[0].frame() > 80);
        world.guests[0].played_mut().games[seat].set_stack(&["G........."]);
        world.wait(5);
        let guest = &world.guests[0];
        assert!(has_notice(guest.view(), "repairing"));
        let frame = frame_named_in(guest.view().notices.last().unwrap());
        assert!((120..126).contains(&frame), "{frame}");
        assert_eq!(guest.view().phase, RoomPhase::Running);
        assert!(guest.played().games[seat].stack().is_empty());
    }
}

#[test]
fn a_mismatch_that_keeps_coming_back_ends_the_match() {
    let why = dropped_for_doing_each_frame(|game| game.set_stack(&["G........."]));
    assert!(why.starts_with("its game keeps coming out differently from the host's"));
    // One checksum a second: the first three mismatches are repaired.
    assert!((240..246).contains(&frame_named_in(&why)), "{why}");
}
