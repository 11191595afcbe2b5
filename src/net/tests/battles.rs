//! Aiming, teams, items and sudden death come out the same on every machine.

use super::{BAD_LINK, GOOD_LINK, idle, pair, versus_with};
use crate::bot::{Bot, Brain, Effort};
use crate::net::pretend::{PretendPlayer, World};
use crate::play::testing::{TestGame, plan_of};
use crate::play::{Match, Plan, Ruling};

const GUESTS: [&str; 3] = ["Ann", "Bob", "Cy"];

fn one_round(mode: &str) -> Plan {
    let plan = plan_of(mode, "modern").with_option("wins", 1);
    plan.unwrap().with_seed(3)
}

/// It follows the mode's hints, and so aims and uses items. The slower ones soon lose.
fn bot(difficulty: u32) -> PretendPlayer {
    let mut bot = Bot::with_brain(Some(difficulty), Brain::Here(Effort::Width(1)));
    Box::new(move |game| bot.act(game))
}

/// The host and three guests on a bad link, each with the player for that machine's number.
fn four(plan: Plan, player: impl Fn(u32) -> PretendPlayer) -> World {
    let mut world = World::new(plan, 4, "", BAD_LINK);
    world.host.player = player(0);
    for (name, machine) in GUESTS.into_iter().zip(1..) {
        let mut visitor = world.visitor(name);
        visitor.secret[0] = machine as u8;
        let guest = world.add(visitor);
        world.guests[guest].player = player(machine);
    }
    world
}

/// Runs to the end, and gives the host's match once every guest's is seen to be the same.
#[track_caller]
fn finish_alike(world: &mut World) -> &Match {
    world.finish();
    let on_host = world.host.played();
    for guest in &world.guests {
        let played = guest.played();
        assert_eq!(played.checksum(), on_host.checksum());
        assert_eq!(played.log.rulings, on_host.log.rulings);
        assert_eq!(played.log.winners, on_host.log.winners);
    }
    on_host
}

fn targets(played: &Match) -> Vec<Option<usize>> {
    Vec::from_iter(played.games.iter().map(|game| game.view().target()))
}

fn messages_about(played: &Match, topic: &str) -> usize {
    let is_about = |ruling: &&Ruling| match ruling {
        Ruling::Message { told, .. } => told.message.to_json()["topic"] == topic,
        _ => false,
    };
    played.log.rulings.iter().filter(is_about).count()
}

#[test]
fn every_machine_shows_who_aims_at_whom() {
    let picking = |_| -> PretendPlayer {
        Box::new(|game| {
            if game.frame() == 30 {
                game.keys("special-2 special-2");
            }
        })
    };
    let mut world = four(one_round("versus"), picking);
    let across_the_table = [Some(2), Some(3), Some(0), Some(1)];
    world.within(30, |world| {
        let guests = world.guests.iter().map(|guest| guest.view());
        let mut views = guests.chain([world.host.view()]);
        views.all(|view| view.played.as_ref().map(targets) == Some(across_the_table.into()))
    });
}

#[test]
fn aimed_attacks_come_out_alike() {
    let mut world = four(one_round("versus"), |machine| bot(29 - 4 * machine));
    let played = finish_alike(&mut world);
    assert!(messages_about(played, "aim") > 4);
    assert_eq!(played.log.winners.count(), 1);
}

#[test]
fn a_whole_team_wins_on_every_machine() {
    let mut world = four(one_round("teams"), |machine| match machine {
        0 => bot(29),
        _ => idle(),
    });
    let played = finish_alike(&mut world);
    let badge_of = |seat: usize| played.games[seat].view().badge().unwrap().text.clone();
    assert_eq!([0, 1, 2, 3].map(badge_of), ["A", "B", "A", "B"]);
    assert_eq!(Vec::from_iter(played.log.winners.iter()), [0, 2]);
    let hits_own_team = |ruling: &Ruling| matches!(ruling, Ruling::Garbage { to: 0 | 2, .. });
    assert!(!played.log.rulings.iter().any(hits_own_team));
}

#[test]
fn items_come_out_alike() {
    let plan = one_round("items").with_option("item_lines", 2).unwrap();
    let mut world = four(plan, |machine| bot(29 - 4 * machine));
    let played = finish_alike(&mut world);
    assert!(messages_about(played, "item") > 5);
    assert_eq!(played.log.winners.count(), 1);
}

#[test]
fn sudden_death_ends_a_round_between_two_without_any_message() {
    let plan =
        versus_with("rules = { attack = { 0 }, levelling = false }").with_option("sudden_death", 1);
    let mut world = pair(plan.unwrap(), GOOD_LINK);
    world.host.player = bot(20);
    world.guests[0].player = bot(15);
    let played = finish_alike(&mut world);
    assert!((played.games.iter()).all(|game| game.engine().board.floor() > 0));
    let is_message = |ruling: &Ruling| matches!(ruling, Ruling::Message { .. });
    assert!(!played.log.rulings.iter().any(is_message));
}
