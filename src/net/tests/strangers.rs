use super::*;
use crate::engine::Random;
use crate::net::channel::Channel;
use crate::net::message::{ToGuest, ToHost};
use crate::net::packet::Packet;

#[test]
fn each_refusal_has_its_own_words() {
    let mut world = World::new(versus("modern", 3, 1), 2, "sesame", STORM);
    let wrong = world.add(Visitor {
        password: "open".into(),
        watches: true,
        ..world.visitor("Eve")
    });
    let none = world.add(Visitor {
        password: String::new(),
        ..world.visitor("Eve")
    });
    assert_eq!(
        [wrong, none].map(|guest| closed(&mut world, guest)),
        ["wrong password", "this game needs a password"]
    );
    let ann = world.add(world.visitor("Ann"));
    world.run_until(9, |world| {
        assert!(
            world
                .in_flight
                .values()
                .all(|(.., bytes)| !bytes.windows(6).any(|part| part == b"sesame"))
        );
        world.guests[ann].node.room().played.is_some()
    });
    world.guests.remove(ann);
    let thief = world.add(Visitor {
        secret: [9; 32],
        ..world.visitor("Ann")
    });
    assert_eq!(
        closed(&mut world, thief),
        "the game is full; you can still watch it"
    );

    world.host.is_cut_off = true;
    let (unheard, outdated) = (
        world.add(world.visitor("Bob")),
        world.add(world.visitor("Cy")),
    );
    world.guests[outdated]
        .node
        .receive(world.host.address, b"Mo\x09\x09", world.now);
    assert!(closed(&mut world, outdated).contains("another version"));
    assert_eq!(closed(&mut world, unheard), "no answer from 127.0.0.1:1");
}

#[test]
fn two_players_with_the_same_name_and_files_get_a_seat_each() {
    let mut world = World::new(versus("modern", 1, 1), 3, "", CLEAR);
    world.add(world.visitor("\x1b[2JAnn"));
    wait(&mut world, 1);
    world.add(world.visitor("\x1b[2JAnn"));
    finish(&mut world);
    assert_eq!(
        world.host.node.room().played.as_ref().unwrap().names,
        ["Host", "?[2JAnn", "?[2JAnn 2"]
    );
}

fn mangled(random: &mut Random, samples: &[Vec<u8>]) -> Vec<u8> {
    let mut bytes = samples[random.index(samples.len())].clone();
    match random.index(5) {
        0 => bytes.truncate(random.index(bytes.len() + 1)),
        1 => bytes.resize(random.index(3000), 0xff),
        2 => bytes
            .iter_mut()
            .skip(4)
            .for_each(|byte| *byte = random.bits() as u8),
        3 if !bytes.is_empty() => {
            let at = random.index(bytes.len());
            bytes[at] = random.bits() as u8;
        }
        _ => {}
    }
    bytes
}

#[test]
fn junk_and_replays_from_anywhere_disturb_nothing_and_get_no_more_than_they_sent() {
    let mut world = World::new(versus("modern", 2, 1), 2, "", CLEAR);
    world.add(world.visitor("Ann"));
    let (mut random, mut samples) = (Random::new(1, 1), vec![Packet::knock(1).encode()]);
    let (host, guest) = (world.host.address, world.guests[0].address);
    while world.guests[0].node.room().verdict.is_none() {
        samples.extend(
            world
                .in_flight
                .values()
                .map(|(.., bytes)| bytes.clone())
                .filter(|_| samples.len() < 300)
                .collect::<Vec<_>>(),
        );
        let mut sent = std::collections::HashMap::new();
        for _ in 0..20 {
            let (stranger, junk) = (world.fresh_address(), mangled(&mut random, &samples));
            sent.insert(stranger, junk.len());
            world.host.node.receive(stranger, &junk, world.now);
            if world.guests[0].node.room().lobby.is_some() {
                world
                    .host
                    .node
                    .receive(guest, &mangled(&mut random, &samples), world.now);
                world.guests[0]
                    .node
                    .receive(host, &mangled(&mut random, &samples), world.now);
            }
        }
        world.step();
        let answers = world
            .in_flight
            .values()
            .filter_map(|(_, to, bytes)| Some((bytes.len(), *sent.get(to)?)));
        answers.for_each(|(answer, question)| assert!(answer <= question));
        assert_eq!(world.guests[0].node.room().closed, None);
    }
    assert_eq!(finish(&mut world).rejoins, 0);
    assert!(world.host.node.connections() <= 3 && world.strays.len() > 100);
}

#[test]
fn a_channel_delivers_everything_once_and_in_order_whatever_the_link_does() {
    let (now, mut random) = (std::time::Instant::now(), Random::new(2, 2));
    let [mut near, mut far] = [[[1; 32], [2; 32]], [[2; 32], [1; 32]]]
        .map(|keys| Channel::new([0; 4], keys, 1 << 20, now));
    let messages: Vec<Vec<u8>> = (0..60)
        .map(|n| {
            (0..random.index(if n % 9 == 0 { 90_000 } else { 50 }))
                .map(|_| random.bits() as u8)
                .collect()
        })
        .collect();
    messages.iter().for_each(|message| near.send(message));
    let (mut received, mut in_flight) = (Vec::<Vec<u8>>::new(), Vec::new());
    while near.backlog() > 0 {
        in_flight.extend(
            near.datagrams(&(), now)
                .into_iter()
                .map(|bytes| (true, bytes)),
        );
        in_flight.extend(
            far.datagrams(&(), now)
                .into_iter()
                .map(|bytes| (false, bytes)),
        );
        random.shuffle(&mut in_flight);
        for (is_outward, bytes) in in_flight.split_off(in_flight.len() / 2) {
            let Ok(Packet::Sealed { counter, body, .. }) = Packet::decode(&bytes) else {
                panic!("too long: {}", bytes.len())
            };
            (0..random.index(3)).for_each(|_| {
                _ = if is_outward { &mut far } else { &mut near }.open::<()>(counter, &body, now)
            });
        }
        received.extend(std::iter::from_fn(|| far.receive().unwrap()));
    }
    assert!(received == messages);
}

#[test]
fn whatever_decodes_encodes_to_the_same_again() {
    let (mut random, mut decoded) = (Random::new(3, 3), 0);
    for _ in 0..100_000 {
        let bytes: Vec<u8> = (0..random.index(40))
            .map(|_| {
                if random.index(3) == 0 {
                    random.bits() as u8
                } else {
                    random.index(7) as u8
                }
            })
            .collect();
        if let Ok(packet) =
            Packet::decode(&[&crate::net::packet::bare_header(), &bytes[..]].concat())
        {
            assert_eq!(Packet::decode(&packet.encode()), Ok(packet));
            decoded += 1;
        }
        if let Ok(message) = postcard::from_bytes::<ToHost>(&bytes) {
            assert_eq!(
                postcard::from_bytes(&postcard::to_stdvec(&message).unwrap()),
                Ok(message)
            );
        }
        if let Ok(message) = postcard::from_bytes::<ToGuest>(&bytes) {
            assert_eq!(
                postcard::from_bytes(&postcard::to_stdvec(&message).unwrap()),
                Ok(message)
            );
        }
    }
    assert!(decoded > 5000);
}

#[test]
fn addresses_are_read_in_every_usual_form() {
    for (text, address) in [
        ("127.0.0.1", "127.0.0.1:7"),
        (" 127.0.0.1:9 ", "127.0.0.1:9"),
        ("::1", "[::1]:7"),
        ("[::1]", "[::1]:7"),
        ("[::1]:9", "[::1]:9"),
        ("localhost:9", "127.0.0.1:9"),
    ] {
        assert_eq!(resolve(text, 7).unwrap().to_string(), address);
    }
    assert!(resolve("127.0.0.1:99999", 7).is_err());
}
