use super::*;
use crate::engine::{Action, Stroke};
use crate::net::message::{Feed, ToHost};
use crate::play::Entry;

fn dropped_for(cheat: impl FnOnce(&mut World)) -> String {
    let mut world = under_way(CLEAR);
    cheat(&mut world);
    let why = closed(&mut world, 0);
    world
        .run_until(5, |world| world.host.node.room().verdict.is_some())
        .unwrap();
    assert_eq!(
        world
            .host
            .node
            .room()
            .verdict
            .as_ref()
            .unwrap()
            .winner
            .as_deref(),
        Some("Host")
    );
    why.rsplit("because ").next().unwrap().into()
}

#[test]
fn a_guest_that_cheats_is_dropped_with_the_reason() {
    let steering =
        |steer: fn(&mut Game)| move |world: &mut World| world.guests[0].steer = Box::new(steer);
    assert_eq!(
        dropped_for(|world| world.guests[0]
            .node
            .room_mut()
            .game()
            .unwrap()
            .steps_on(400)),
        "it ran too fast"
    );
    assert_eq!(
        dropped_for(steering(|game| game.keys("left right left"))),
        "it flooded the game with keys"
    );
    assert_eq!(
        dropped_for(steering(
            |game| game.apply(Input::Ruling(SeatRuling::Cancel(4)))
        )),
        "it made up what the referee said"
    );
    assert_eq!(
        dropped_for(|world| world.guests[0].node.room_mut().seat = None),
        "it ran too slowly"
    );
    let entries = vec![Entry {
        frame: 3,
        input: Input::Key(Action::Left, Stroke::Press),
    }];
    let rewrite = ToHost::Feed(Feed {
        seat: 1,
        entries,
        steps: 70,
        check: None,
    });
    assert_eq!(
        dropped_for(|world| world.guests[0].node.send(&rewrite)),
        "it rewrote its past"
    );
}

#[test]
fn a_guest_that_will_not_take_its_garbage_is_dropped() {
    let why = dropped_for(|world| {
        world.guests[0]
            .node
            .room_mut()
            .game()
            .unwrap()
            .ignore_rulings();
        let own = world.host.node.room_mut().played.as_mut().unwrap();
        own.log.push(Ruling::Garbage { to: 1, rows: 4 });
    });
    assert_eq!(why, "it would not take its garbage");
}

#[test]
fn a_mismatch_is_repaired_aloud_and_one_that_keeps_coming_back_ends_the_match() {
    for seat in [0, 1] {
        let mut world = under_way(CLEAR);
        world.guests[0]
            .node
            .room_mut()
            .played
            .as_mut()
            .unwrap()
            .games[seat]
            .set_stack(&["G........."]);
        wait(&mut world, 5);
        let room = world.guests[0].node.room();
        assert!(
            room.notices
                .iter()
                .any(|notice| notice.contains("repairing"))
                && room.phase == Phase::Running
        );
        assert!(room.played.as_ref().unwrap().games[seat].stack().is_empty());
    }
    let why = dropped_for(|world| {
        world.guests[0].steer = Box::new(|game| game.set_stack(&["G........."]))
    });
    assert_eq!(why, "its game keeps coming out differently from the host's");
}
