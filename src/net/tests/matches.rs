//! The course of a match: pauses, rematches, custom modes, bots, and how it ends.

use super::{ASK_TO_START, BAD_LINK, GOOD_LINK, idle, pair, under_way, versus_with};
use crate::engine::Random;
use crate::error::ErrorKind;
use crate::net::participant::Participant;
use crate::net::pretend::{LinkQuality, PretendPlayer, World};
use crate::net::{Readiness, Request, RoomPhase};
use crate::play::Input;
use crate::play::testing::{TestGame, scripted_plan};
use crate::script::Gauge;
use crate::script::options::Choice;

#[test]
fn either_side_pauses_gives_up_and_plays_again() {
    let mut world = under_way(BAD_LINK);
    world.guest_asks(Request::Pause);
    world.within(2, |world| {
        matches!(
            world.guests[0].view().phase,
            RoomPhase::Paused { seat: 1, .. }
        )
    });
    world.host_asks(Request::Resume);
    world.within(5, |world| {
        world.guests[0].view().phase == RoomPhase::Running
    });
    world.guests[0].game().apply(Input::GiveUp);
    assert_eq!(world.finish().winner.as_deref(), Some("Host"));

    world.host_asks(ASK_TO_START);
    world.guest_asks(Request::Ready(Readiness {
        is_ready: true,
        choices: [("level".into(), Choice::Number(9))].into(),
    }));
    world.within(9, |world| world.guests[0].frame() > 9);
    assert_eq!(world.host.game().level(), 1);
    assert_eq!(world.guests[0].game().level(), 9);
    world.host.game().apply(Input::GiveUp);
    assert_eq!(world.finish().winner.as_deref(), Some("Ann"));
}

#[test]
fn a_large_custom_mode_travels_and_bots_fill_the_seats() {
    let mut random = Random::new(1, 1);
    let comment = |_| format!("-- {:x}\n", random.bits());
    let padding: String = (0..9000).map(comment).collect();
    let text = format!("{padding} return {{ name = 'x', extends = 'dig-race' }}");
    let plan = scripted_plan(&text).unwrap();
    let plan = plan.with_option("wins", 1).unwrap().with_option("rows", 5);
    let mut world = World::new(plan.unwrap(), 8, "", BAD_LINK);
    world.host_asks(Request::Ready(Readiness::default()));
    world.arrange(8, |it| (it.bots, it.difficulty) = (7, 29));
    world.add(world.visitor("Ann"));
    world.within(9, |world| world.guests[0].view().lobby.is_some());
    world.host_asks(ASK_TO_START);

    assert!(world.finish().winner.unwrap().starts_with("Bot"));
    let games = &world.guests[0].played().games;
    assert_eq!(games.len(), 8);
    assert!(
        games
            .iter()
            .any(|game| game.gauge("Left") == Gauge::Number(0))
    );
}

fn pressing_at(frame: u32) -> PretendPlayer {
    Box::new(move |game| {
        if game.frame() == frame {
            game.keys("left");
        }
    })
}

#[test]
fn the_earlier_top_out_loses_even_if_it_is_heard_of_later() {
    let plan = versus_with("on_input = function(game) game:lose() end");
    let mut world = pair(plan, LinkQuality::lossless(300));
    world.host.player = pressing_at(101);
    world.guests[0].player = pressing_at(100);
    assert_eq!(world.finish().winner.as_deref(), Some("Host"));
}

#[test]
fn an_error_in_a_script_ends_the_match_with_its_message_but_not_the_room() {
    let plan = versus_with("on_settle = function() error('oops') end");
    let mut world = pair(plan, GOOD_LINK);
    world.host.player = idle();
    world.within(60, |world| world.guests[0].view().failure.is_some());
    let why = world.guests[0].view().failure.clone().unwrap();
    assert!(why.to_string().ends_with("modes/x.lua:1: oops"), "{why}");
    assert_eq!(why.kind(), ErrorKind::Script);
    let on_host = world.host.view().failure.as_ref().unwrap();
    assert_eq!(on_host.kind(), ErrorKind::Script);

    world.plan = super::versus("modern", 1, 1);
    world.arrange(2, |_| {});
    world.start();
    assert!(world.finish().winner.is_some());
}

#[test]
fn a_rematch_after_a_resumed_match_has_new_pieces() {
    let mut world = under_way(GOOD_LINK);
    world.guests[0].player = Box::new(|game| {
        if game.frame().is_multiple_of(9) {
            game.keys("drop");
        }
    });
    world.restart_host();
    world.finish();
    world.host_asks(ASK_TO_START);
    world.guest_asks(ASK_TO_START);
    world.within(5, |world| world.guests[0].view().verdict.is_none());
    world.finish();
    assert_eq!(world.guests[0].played().games[0].setup().seed, 2);
}

#[test]
fn a_host_that_leaves_after_a_match_gives_everybody_the_result_first() {
    let mut world = under_way(BAD_LINK);
    world.host.game().apply(Input::GiveUp);
    world.within(9, |world| world.host.view().verdict.is_some());
    world.host_asks(Request::Leave);
    assert!(!world.host.program.has_said_goodbye(world.now));
    world.within(9, |world| world.host.program.has_said_goodbye(world.now));
    assert_eq!(world.guests[0].winner(), Some("Ann"));
    assert_eq!(
        world.why_closed(0).to_string(),
        "the host has closed the game"
    );
}

#[test]
fn messages_answers_and_styled_garbage_cross_a_bad_link() {
    let plan = versus_with(
        "state = { heard = 0 }, actions = { 'Ask' },
         on_action = function(game) game:ask('Send what?', { 'Nothing', 'Ink' }) end,
         on_answer = function(game, _, choice) game:send({ rows = choice }) end,
         on_message = function(game, message) game:show('Heard', message.rows) end,
         referee = { message = function(match, seat, message)
           match:tell(3 - seat, message)
           match:send(3 - seat, message.rows, { delay = 600, rows = 'xxxxx.xxxx' })
         end }",
    );
    let mut world = pair(plan, BAD_LINK);
    world.host.player = idle();
    world.guests[0].player = idle();
    world.within(20, |world| world.guests[0].frame() > 9);
    world.guests[0].game().keys("special-1");
    world.wait(6);
    world.guests[0].game().answer(1);
    world.host.game().keys("special-1");
    world.host.game().answer(0);
    world.within(5, |world| {
        let waiting = |game: &mut crate::Game| game.engine().waiting.rows();
        waiting(world.host.game()) == 2 && waiting(world.guests[0].game()) == 1
    });
    assert_eq!(world.host.game().gauge("Heard"), Gauge::Number(2));
    world.host.game().apply(Input::GiveUp);
    assert_eq!(world.finish().winner.as_deref(), Some("Ann"));
}
