use super::*;

/// One of the things that can go wrong in mid-match. Returns how many rejoins it counts for.
fn mishap(world: &mut World) -> u32 {
    let guest = world.random.index(world.guests.len());
    match world.random.index(5) {
        0 => {
            world.guests.remove(guest);
            let names = &world.host.node.room().played.as_ref().unwrap().names;
            let present: Vec<_> = world
                .guests
                .iter()
                .map(|other| other.node.room().seat)
                .collect();
            let name = (1..names.len())
                .find(|&seat| !present.contains(&Some(seat)))
                .map(|seat| names[seat].clone())
                .unwrap();
            world.add(world.visitor(&name));
            1
        }
        1 => {
            world.restart_host();
            1
        }
        2 => {
            world.guests[guest].address = world.fresh_address();
            0
        }
        side => {
            let is_host = side == 3;
            (world.host.is_cut_off, world.guests[guest].is_cut_off) = (is_host, !is_host);
            let seconds = world.random.between(1, 8) as u64;
            wait(world, seconds);
            (world.host.is_cut_off, world.guests[guest].is_cut_off) = (false, false);
            0
        }
    }
}

#[test]
fn hundreds_of_matches_survive_loss_outages_and_restarts() {
    for seed in 0..200 {
        let (rules, seats) = (
            ["modern", "brisk", "office", "cement"][seed as usize % 4],
            if seed % 10 == 0 { 4 } else { 2 },
        );
        let mut world = World::new(versus(rules, 2, seed), seats, "", STORM);
        (1..seats).for_each(|seat| _ = world.add(world.visitor(&format!("Guest {seat}"))));
        let is_running = |world: &mut World| {
            let mut rooms = world
                .guests
                .iter()
                .map(|guest| guest.node.room())
                .chain([world.host.node.room()]);
            rooms.all(|room| room.phase == Phase::Running && room.played.is_some())
        };
        let mut rejoins = 0;
        for _ in 0..seed % 3 {
            world.run_until(60, is_running).unwrap();
            let frames = world.random.index(40);
            (0..frames).for_each(|_| world.step());
            rejoins += mishap(&mut world);
            world.run_until(3, |world| !is_running(world));
            if world
                .host
                .node
                .room()
                .played
                .as_ref()
                .unwrap()
                .log
                .wins
                .contains(&1)
            {
                break;
            }
        }
        let verdict = finish(&mut world);
        assert!(
            verdict.winner.is_some() && verdict.rounds >= 2 && verdict.rejoins == rejoins,
            "seed {seed}: {verdict:?}"
        );
        assert!(
            !world
                .host
                .node
                .room()
                .notices
                .iter()
                .any(|notice| notice.contains("repairing")),
            "seed {seed}"
        );
    }
}

#[test]
fn a_hard_fought_match_in_a_storm_is_light_and_never_moves_a_piece_back() {
    for rules in ["modern", "classic"] {
        let mut world = World::new(versus(rules, 2, 3), 2, "", STORM);
        world.add(world.visitor("Ann"));
        (world.host.steer, world.guests[0].steer) = (skilled(21), skilled(29));
        let (start, mut tape) = (world.now, Vec::new());
        world.run_until(30, |world| {
            if let Some(game) = world.guests[0].node.room_mut().game() {
                assert!(game.tape().starts_with(&tape));
                tape.clone_from(&game.tape());
            }
            false
        });
        let rates = [world.host.sent, world.guests[0].sent]
            .map(|sent| sent as f64 / (world.now - start).as_secs_f64());
        assert!(rates.iter().all(|&rate| rate < 4000.0), "{rates:?}");
        assert_eq!(finish(&mut world).winner.as_deref(), Some("Ann"));
        let played = world.guests[0].node.room().played.as_ref().unwrap();
        assert!(
            played.log.by_seat[0]
                .iter()
                .any(|word| matches!(word, SeatRuling::Garbage(_)))
        );
        assert_eq!(
            Replay::of(played, true).play().unwrap()[1].checksum(),
            played.games[1].checksum()
        );
    }
}

#[test]
fn silence_pauses_the_match_and_a_restarted_guest_is_counted_in_within_two_seconds() {
    let mut world = under_way(CLEAR);
    world.guests.clear();
    let paused = world
        .run_until(5, |world| {
            matches!(world.host.node.room().phase, Phase::Waiting { seat: 1, .. })
        })
        .unwrap();
    assert!(paused < Duration::from_millis(1200));
    let stopped_at = frame(world.host.node.room_mut());
    wait(&mut world, 10);
    world.add(world.visitor("Ann"));
    let resumed = world
        .run_until(5, |world| {
            matches!(world.guests[0].node.room().phase, Phase::Countdown { .. })
        })
        .unwrap();
    assert!(resumed < Duration::from_secs(2) && frame(world.host.node.room_mut()) == stopped_at);
}

#[test]
fn whoever_stays_away_forfeits_but_a_spectator_holds_nobody_up() {
    let mut world = under_way(CLEAR);
    let watcher = world.add(Visitor {
        watches: true,
        ..world.visitor("Eve")
    });
    world
        .run_until(2, |world| {
            world.guests[watcher].node.room().played.is_some()
        })
        .unwrap();
    world.guests[watcher].is_cut_off = true;
    assert!(
        world
            .run_until(8, |world| world.host.node.room().phase != Phase::Running)
            .is_none()
    );
    (world.guests[watcher].is_cut_off, world.guests[0].is_cut_off) = (false, true);
    let waited = world
        .run_until(60, |world| {
            world.guests[watcher].node.room().verdict.is_some()
        })
        .unwrap();
    assert!((30..36).contains(&waited.as_secs()), "{waited:?}");
    assert_eq!(
        world.guests[watcher]
            .node
            .room()
            .verdict
            .as_ref()
            .unwrap()
            .winner
            .as_deref(),
        Some("Host")
    );
}

#[test]
fn either_side_pauses_gives_up_and_plays_again() {
    let mut world = under_way(STORM);
    world.guests[0].node.wish(Wish::Pause(true), world.now);
    world
        .run_until(2, |world| {
            matches!(
                world.guests[0].node.room().phase,
                Phase::Paused { seat: 1, .. }
            )
        })
        .unwrap();
    world.host.node.wish(Wish::Pause(false), world.now);
    world
        .run_until(5, |world| {
            world.guests[0].node.room().phase == Phase::Running
        })
        .unwrap();
    world.guests[0]
        .node
        .room_mut()
        .game()
        .unwrap()
        .apply(Input::GiveUp);
    assert_eq!(finish(&mut world).winner.as_deref(), Some("Host"));

    world.host.node.wish(
        Wish::Ready {
            is_ready: true,
            level: None,
        },
        world.now,
    );
    world.guests[0].node.wish(
        Wish::Ready {
            is_ready: true,
            level: Some(9),
        },
        world.now,
    );
    world
        .run_until(9, |world| frame(world.guests[0].node.room_mut()) > 9)
        .unwrap();
    assert_eq!(
        [world.host.node.room_mut(), world.guests[0].node.room_mut()]
            .map(|room| room.game().unwrap().level()),
        [1, 9]
    );
    world
        .host
        .node
        .room_mut()
        .game()
        .unwrap()
        .apply(Input::GiveUp);
    assert_eq!(finish(&mut world).winner.as_deref(), Some("Ann"));
}

#[test]
fn a_large_custom_mode_travels_and_bots_fill_the_seats() {
    let mut random = crate::engine::Random::new(1, 1);
    let padding: String = (0..9000)
        .map(|_| format!("-- {:x}\n", random.bits()))
        .collect();
    let text = format!(
        "{padding} return {{ name = 'x', extends = 'dig-race', options = {{ {{ id = 'wins', min = 1, max = 1 }} }} }}"
    );
    let mut world = World::new(scripted_plan(&text).unwrap(), 8, "", STORM);
    world.host.node.wish(
        Wish::Ready {
            is_ready: false,
            level: None,
        },
        world.now,
    );
    world.host.node.set_bots(7, 29, world.now);
    world.add(world.visitor("Ann"));
    world
        .run_until(9, |world| world.guests[0].node.room().lobby.is_some())
        .unwrap();
    world.host.node.wish(
        Wish::Ready {
            is_ready: true,
            level: None,
        },
        world.now,
    );
    assert!(finish(&mut world).winner.unwrap().starts_with("Bot"));
    let played = world.guests[0].node.room().played.as_ref().unwrap();
    assert!(
        played.games.len() == 8
            && played
                .games
                .iter()
                .any(|game| game.gauge("Left") == crate::script::Gauge::Number(0))
    );
}

#[test]
fn attacks_that_cross_on_the_wire_cancel() {
    let mut plan = versus("modern", 1, 1);
    (plan.setup.pieces, plan.setup.board) = ("I".into(), Some(vec![".GGGGGGGGG".into(); 5]));
    let mut world = World::new(
        plan,
        2,
        "",
        Weather {
            delay: (200, 200),
            ..CLEAR
        },
    );
    world.add(world.visitor("Ann"));
    let quad = || {
        Box::new(|game: &mut Game| {
            game.keys(if game.frame() == 30 {
                "cw slide-left drop"
            } else {
                ""
            })
        })
    };
    (world.host.steer, world.guests[0].steer) = (quad(), quad());
    world
        .run_until(20, |world| frame(world.guests[0].node.room_mut()) > 120)
        .unwrap();
    let games = &world.host.node.room().played.as_ref().unwrap().games;
    assert!(
        games
            .iter()
            .all(|game| game.lines() == 4 && game.engine().waiting.rows() == 0)
    );
}

#[test]
fn the_earlier_top_out_loses_even_if_it_is_heard_of_later() {
    let text = "return { name = 'x', extends = 'versus', options = { { id = 'wins', min = 1, max = 1 } }, on_input = function(game) game:lose() end }";
    let mut world = World::new(
        scripted_plan(text).unwrap(),
        2,
        "",
        Weather {
            delay: (300, 300),
            ..CLEAR
        },
    );
    world.add(world.visitor("Ann"));
    let at = |frame| {
        Box::new(move |game: &mut Game| game.keys(if game.frame() == frame { "left" } else { "" }))
    };
    (world.host.steer, world.guests[0].steer) = (at(101), at(100));
    assert_eq!(finish(&mut world).winner.as_deref(), Some("Host"));
}

#[test]
fn an_error_in_a_script_ends_the_match_with_its_message() {
    let text =
        "return { name = 'x', extends = 'versus', on_settle = function() error('oops') end }";
    let mut world = World::new(scripted_plan(text).unwrap(), 2, "", CLEAR);
    world.add(world.visitor("Ann"));
    world.host.steer = idle();
    assert!(closed(&mut world, 0).ends_with("modes/x.lua:1: oops"));
}

#[test]
fn a_guest_whose_host_starts_afresh_is_back_in_the_lobby() {
    let mut world = under_way(CLEAR);
    world.guests[0].steer = clumsy(1);
    world.journal.clear();
    world.restart_host();
    world
        .run_until(5, |world| world.guests[0].node.room().played.is_none())
        .unwrap();
    world.guests[0].node.wish(
        Wish::Ready {
            is_ready: true,
            level: None,
        },
        world.now,
    );
    assert_eq!(finish(&mut world).rejoins, 0);
}

#[test]
fn a_rematch_after_a_resumed_match_has_new_pieces() {
    let mut world = under_way(CLEAR);
    world.guests[0].steer = Box::new(|game: &mut Game| {
        game.keys(if game.frame().is_multiple_of(9) {
            "drop"
        } else {
            ""
        })
    });
    world.restart_host();
    finish(&mut world);
    [
        &mut world.host.node as &mut dyn Node,
        &mut world.guests[0].node,
    ]
    .into_iter()
    .for_each(|node| {
        node.wish(
            Wish::Ready {
                is_ready: true,
                level: None,
            },
            world.now,
        )
    });
    world
        .run_until(5, |world| world.guests[0].node.room().verdict.is_none())
        .unwrap();
    finish(&mut world);
    assert_eq!(
        world.guests[0].node.room().played.as_ref().unwrap().games[0]
            .setup()
            .seed,
        2
    );
}

#[test]
fn the_journal_stays_fresh_and_usable_through_a_pause() {
    let mut world = under_way(CLEAR);
    world.host.node.wish(Wish::Pause(true), world.now);
    wait(&mut world, 2);
    let length = world.journal.len();
    wait(&mut world, 2);
    assert!(world.journal.len() > length && world.host.node.can_resume(&world.journal, true));
}
