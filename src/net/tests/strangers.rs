//! Those who should not get in, and datagrams that should do nothing.

use std::collections::HashMap;

use super::{BAD_LINK, GOOD_LINK, pair, versus};
use crate::engine::Random;
use crate::net::address::resolve;
use crate::net::message::{ToGuest, ToHost};
use crate::net::pretend::World;
use crate::net::wire::{PACKET_HEADER, Packet};
use crate::net::{Place, Visitor};

const SESAME: &str = "sesame";

fn locked_world() -> World {
    World::new(versus("modern", 3, 1), 2, SESAME, BAD_LINK)
}

#[track_caller]
fn refusal(world: &mut World, visitor: Visitor) -> String {
    let guest = world.add(visitor);
    world.why_closed(guest).to_string()
}

#[test]
fn the_wrong_password_and_none_are_refused_in_their_own_words() {
    let mut world = locked_world();
    let mut eve = world.visitor("Eve");
    eve.password.clear();
    assert_eq!(
        refusal(&mut world, eve.clone()),
        "this game needs a password"
    );
    eve.password = "open".into();
    eve.watches = true;
    assert_eq!(refusal(&mut world, eve), "wrong password");
}

#[test]
fn the_password_never_crosses_the_wire_and_a_name_takes_no_seat() {
    let mut world = locked_world();
    world.add(world.visitor("Ann"));
    world.within(9, |world| {
        for parcel in world.in_flight() {
            let mut parts = parcel.bytes.windows(SESAME.len());
            assert!(parts.all(|part| part != SESAME.as_bytes()));
        }
        world.guests[0].view().played.is_some()
    });
    world.guests.clear();
    let thief = Visitor {
        secret: [9; 32],
        ..world.visitor("Ann")
    };
    let thief = world.add(thief);
    world.within(9, |world| world.guests[thief].view().played.is_some());
    assert_eq!(world.guests[thief].view().seat, None);
    assert_eq!(world.host.names_at(Place::Queue), ["Ann (2)"]);
}

#[test]
fn a_silent_host_and_one_of_another_version_are_told_apart() {
    let mut world = locked_world();
    world.host.is_cut_off = true;
    let unheard = world.add(world.visitor("Bob"));
    let outdated = world.add(world.visitor("Cy"));
    world.guests[outdated].receive(world.host.address, b"Mo\x09\x09".to_vec(), world.now);
    assert!(
        world
            .why_closed(outdated)
            .to_string()
            .contains("another version")
    );
    assert_eq!(
        world.why_closed(unheard).to_string(),
        "no answer from 127.0.0.1:1"
    );
}

#[test]
fn two_players_with_the_same_name_and_files_get_a_seat_each() {
    let mut world = World::new(versus("modern", 1, 1), 3, "", GOOD_LINK);
    world.add(world.visitor("\x1b[2JAnn"));
    world.wait(1);
    world.add(world.visitor("\x1b[2JAnn"));
    world.finish();
    assert_eq!(
        world.host.played().names,
        ["Host", "?[2JAnn", "?[2JAnn (2)"]
    );
}

/// Records real datagrams, and gives them back damaged or as they were.
struct Mangler {
    random: Random,
    samples: Vec<Vec<u8>>,
}

impl Mangler {
    const MAX_SAMPLES: usize = 300;

    fn listen(&mut self, world: &World) {
        let room = Self::MAX_SAMPLES - self.samples.len();
        let heard = world.in_flight().take(room);
        self.samples
            .extend(heard.map(|parcel| parcel.bytes.clone()));
    }

    fn junk(&mut self) -> Vec<u8> {
        let random = &mut self.random;
        let mut bytes = self.samples[random.index(self.samples.len())].clone();
        match random.index(5) {
            0 => bytes.truncate(random.index(bytes.len() + 1)),
            1 => bytes.resize(random.index(3000), 0xff),
            2 => bytes[PACKET_HEADER.len()..].fill_with(|| random.bits() as u8),
            3 => {
                let index = random.index(bytes.len());
                bytes[index] = random.bits() as u8;
            }
            _ => {}
        }
        bytes
    }

    /// Sends junk from strangers, and in each side's name to the other; then lets a frame pass.
    fn pester(&mut self, world: &mut World) {
        let host = world.host.address;
        let guest = world.guests[0].address;
        let mut questions = HashMap::new();
        for _ in 0..20 {
            let stranger = world.fresh_address();
            let junk = self.junk();
            questions.insert(stranger, junk.len());
            world.host.receive(stranger, junk, world.now);
            // Until it has its keys, a guest has to believe what seems to come from the host.
            if world.guests[0].view().lobby.is_some() {
                world.host.receive(guest, self.junk(), world.now);
                world.guests[0].receive(host, self.junk(), world.now);
            }
        }
        world.step();
        for answer in world.in_flight() {
            if let Some(&question) = questions.get(&answer.to) {
                assert!(answer.bytes.len() <= question);
            }
        }
    }
}

#[test]
fn junk_and_replays_from_anywhere_disturb_nothing_and_get_no_more_than_they_sent() {
    const MOST_FRAMES: u32 = 120 * 60;
    let mut world = pair(versus("modern", 2, 1), GOOD_LINK);
    let mut mangler = Mangler {
        random: Random::new(1, 1),
        samples: vec![Packet::knock(1, "").encode().unwrap()],
    };
    let mut frames = 0;
    while world.guests[0].view().verdict.is_none() {
        frames += 1;
        assert!(frames < MOST_FRAMES, "the match does not end");
        mangler.listen(&world);
        mangler.pester(&mut world);
        assert_eq!(world.guests[0].view().closed, None);
    }
    assert_eq!(world.finish().rejoins, 0);
    assert!(world.host.program.connections() <= 3);
    assert!(world.strays > 100);
}

/// Mostly small numbers, as variants and lengths are.
fn plausible_bytes(random: &mut Random) -> Vec<u8> {
    let mut bytes = vec![0; random.index(40)];
    bytes.fill_with(|| match random.index(3) {
        0 => random.bits() as u8,
        _ => random.index(7) as u8,
    });
    bytes
}

#[test]
fn no_request_from_an_owner_and_no_word_from_a_host_causes_a_panic() {
    const ROOM_REQUEST: [u8; 2] = [1, 0];
    let mut random = Random::new(5, 5);
    let mut requests = 0;
    for _ in 0..4000 {
        let mut bytes = plausible_bytes(&mut random);
        if random.index(4) > 0 {
            bytes.splice(..0, ROOM_REQUEST);
        }
        requests += u32::from(matches!(postcard::from_bytes(&bytes), Ok(ToHost::Room(_))));
        crate::internals::fuzz::room(&bytes);
    }
    assert!(requests > 1000, "{requests}");
}

#[test]
fn a_lobby_whose_options_no_script_could_declare_is_nonsense() {
    let mut world = super::gathered(versus("modern", 1, 1), 2, &["Ann"]);
    let mut lobby = world.guests[0].lobby().clone();
    lobby.personal[0].domain = crate::script::options::Domain::List(Vec::new());
    world.host.program.send_raw(&ToGuest::Lobby(lobby));
    assert!(world.why_closed(0).to_string().contains("makes no sense"));
}

/// True if the bytes are a message of this type.
fn survives_encoding<M>(bytes: &[u8]) -> bool
where
    M: serde::Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug,
{
    let Ok(message) = postcard::from_bytes::<M>(bytes) else {
        return false;
    };
    let encoded = postcard::to_stdvec(&message).unwrap();
    assert_eq!(postcard::from_bytes(&encoded), Ok(message));
    true
}

#[test]
fn whatever_decodes_encodes_to_the_same_again() {
    let mut random = Random::new(3, 3);
    let mut packets = 0;
    let mut to_host = 0;
    let mut to_guest = 0;
    for _ in 0..100_000 {
        let bytes = plausible_bytes(&mut random);
        if let Ok(packet) = Packet::decode(&[&PACKET_HEADER, &bytes[..]].concat()) {
            assert_eq!(Packet::decode(&packet.encode().unwrap()), Ok(packet));
            packets += 1;
        }
        to_host += u32::from(survives_encoding::<ToHost>(&bytes));
        to_guest += u32::from(survives_encoding::<ToGuest>(&bytes));
    }
    assert!(packets > 5000, "{packets}");
    assert!(to_host > 1000, "{to_host}");
    assert!(to_guest > 1000, "{to_guest}");
}

#[test]
fn addresses_are_read_in_every_usual_form() {
    let read = |text| resolve(text, 7).unwrap().to_string();
    assert_eq!(read("127.0.0.1"), "127.0.0.1:7");
    assert_eq!(read(" 127.0.0.1:9 "), "127.0.0.1:9");
    assert_eq!(read("::1"), "[::1]:7");
    assert_eq!(read("[::1]"), "[::1]:7");
    assert_eq!(read("[::1]:9"), "[::1]:9");
    assert_eq!(read("localhost:9"), "127.0.0.1:9");
    assert!(resolve("127.0.0.1:99999", 7).is_err());
}
