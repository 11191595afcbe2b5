//! Handshakes and channels alone, on a pretend clock.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use super::channel::ChannelKeys;
use super::{
    Channel, ConnectionId, Cookies, GameSummary, GuestHandshake, Hello, HostHandshake, Origin,
    Packet, Salt, SignedSession,
};
use crate::engine::Random;

fn address(port: u16) -> SocketAddr {
    SocketAddr::new(Ipv4Addr::LOCALHOST.into(), port)
}

struct HandshakeBench {
    host: HostHandshake,
    start: Instant,
}

impl HandshakeBench {
    fn new() -> Self {
        let start = Instant::now();
        let host = HostHandshake::new("", Salt::default(), Cookies::new(start), start);
        Self { host, start }
    }

    fn at(&self, milliseconds: u64) -> Instant {
        self.start + Duration::from_millis(milliseconds)
    }

    /// What a guest at port 1 says to the offer that it gets at this time.
    fn hello_at(&self, milliseconds: u64) -> Hello {
        let now = self.at(milliseconds);
        let mut guest = GuestHandshake::new("", now);
        let &Packet::Knock { nonce, .. } = guest.packet() else {
            panic!("a guest knocks first");
        };
        let offer = self
            .host
            .offer(address(1), nonce, GameSummary::default(), now);
        guest.receive(&Packet::Offer(offer), "", now);
        let Packet::Hello(hello) = guest.packet() else {
            panic!("a guest answers an offer");
        };
        hello.clone()
    }

    fn accepts(&mut self, hello: &Hello, milliseconds: u64) -> bool {
        let now = self.at(milliseconds);
        self.host.accept(address(1), hello, now).is_some()
    }

    /// Of a hundred hellos that come all at once.
    fn accepted_at(&mut self, milliseconds: u64) -> usize {
        let hello = self.hello_at(milliseconds);
        (0..100)
            .filter(|_| self.accepts(&hello, milliseconds))
            .count()
    }
}

#[test]
fn a_cookie_is_good_for_at_least_ten_seconds_and_at_most_twenty() {
    let mut bench = HandshakeBench::new();
    let early = bench.hello_at(0);
    let late = bench.hello_at(9_999);
    for hello in [&early, &late] {
        assert!(bench.accepts(hello, 19_999));
    }
    for hello in [&early, &late] {
        assert!(!bench.accepts(hello, 20_000));
    }
}

#[test]
fn a_cookie_is_good_only_for_its_own_address_nonce_and_host() {
    let mut bench = HandshakeBench::new();
    let hello = bench.hello_at(0);
    assert!(bench.host.accept(address(2), &hello, bench.start).is_none());
    let other_nonce = Hello {
        nonce: hello.nonce ^ 1,
        ..hello.clone()
    };
    assert!(!bench.accepts(&other_nonce, 0));
    assert!(!HandshakeBench::new().accepts(&hello, 0));
    assert!(bench.accepts(&hello, 0));
}

#[test]
fn one_address_gets_64_key_exchanges_at_once_and_then_20_a_second() {
    let mut bench = HandshakeBench::new();
    assert_eq!(bench.accepted_at(0), 64);
    assert_eq!(bench.accepted_at(1_000), 20);
    assert_eq!(bench.accepted_at(1_500), 10);
    assert_eq!(bench.accepted_at(60_000), 64);
}

#[test]
fn an_address_that_uses_up_its_key_exchanges_keeps_nobody_else_out() {
    let mut bench = HandshakeBench::new();
    bench.accepted_at(0);
    let other = SocketAddr::new(Ipv4Addr::new(127, 0, 0, 2).into(), 1);
    let mut hello = bench.hello_at(0);
    let summary = GameSummary::default();
    hello.cookie = bench
        .host
        .offer(other, hello.nonce, summary, bench.start)
        .cookie;
    assert!(bench.host.accept(other, &hello, bench.start).is_some());
}

#[test]
fn one_customers_addresses_are_one_origin() {
    let origin = |address: &str| Origin::of(address.parse().unwrap());
    assert_eq!(
        origin("[2001:db8:0:1::5]:1"),
        origin("[2001:db8:0:1:9::6]:2")
    );
    assert_ne!(origin("[2001:db8:0:1::5]:1"), origin("[2001:db8:0:2::5]:1"));
    assert_eq!(origin("[::ffff:192.0.2.1]:1"), origin("192.0.2.1:2"));
    assert_ne!(
        origin("[::ffff:192.0.2.1]:1"),
        origin("[::ffff:192.0.2.2]:1")
    );
}

#[test]
fn what_a_guest_shows_one_host_proves_nothing_on_another_channel() {
    let (secret, salt) = ([1; 32], [2; 16]);
    let first = SignedSession::new(&secret, salt, &[3; 32]);
    let player = first.signer(&[3; 32]).unwrap();
    assert_eq!(first.signer(&[4; 32]), None);
    let signer_at = |salt| SignedSession::new(&secret, salt, &[4; 32]).signer(&[4; 32]);
    assert_eq!(signer_at(salt), Some(player));
    assert_ne!(signer_at([5; 16]), Some(player));
}

#[test]
fn hellos_with_a_bad_cookie_use_up_no_key_exchanges() {
    let mut bench = HandshakeBench::new();
    let mut forged = bench.hello_at(0);
    forged.cookie[15] ^= 1;
    for _ in 0..100 {
        assert!(!bench.accepts(&forged, 0));
    }
    assert_eq!(bench.accepted_at(0), 64);
}

/// One way of a link that reorders, doubles and loses.
#[derive(Default)]
struct ShuffledLink {
    in_flight: Vec<Vec<u8>>,
}

impl ShuffledLink {
    fn carry(&mut self, from: &mut Channel, to: &mut Channel, random: &mut Random, now: Instant) {
        self.in_flight.extend(from.datagrams(&(), now));
        random.shuffle(&mut self.in_flight);
        for datagram in self.in_flight.split_off(self.in_flight.len() / 2) {
            let Ok(Packet::Sealed(sealed)) = Packet::decode(&datagram) else {
                panic!("too long: {}", datagram.len());
            };
            for _ in 0..random.index(3) {
                to.open::<()>(&sealed, now);
            }
        }
    }
}

fn channel(sealing: u8, opening: u8, now: Instant) -> Channel {
    let keys = ChannelKeys {
        sealing: [sealing; 32],
        opening: [opening; 32],
        session: [0; 32],
    };
    Channel::new(ConnectionId([0; 4]), keys, 1 << 20, now)
}

#[test]
fn a_channel_delivers_everything_once_and_in_order_whatever_the_link_does() {
    const MOST_HEARTBEATS: u32 = 2000;
    let now = Instant::now();
    let mut random = Random::new(2, 2);
    let mut near = channel(1, 2, now);
    let mut far = channel(2, 1, now);
    let mut sent = Vec::new();
    for number in 0..60 {
        let longest = if number % 9 == 0 { 90_000 } else { 50 };
        let mut message = vec![0u8; random.index(longest)];
        message.fill_with(|| random.bits() as u8);
        near.send(&message);
        sent.push(message);
    }

    let mut outward = ShuffledLink::default();
    let mut back = ShuffledLink::default();
    let mut received = Vec::<Vec<u8>>::new();
    let mut heartbeats = 0;
    while !near.is_delivered() {
        heartbeats += 1;
        assert!(heartbeats < MOST_HEARTBEATS, "the channel has stalled");
        outward.carry(&mut near, &mut far, &mut random, now);
        back.carry(&mut far, &mut near, &mut random, now);
        while let Some(message) = far.next_message().unwrap() {
            received.push(message);
        }
    }
    assert!(received == sent);
}

#[test]
fn a_message_that_cannot_be_encoded_is_an_error_and_not_an_empty_message() {
    struct Unwritable;
    impl serde::Serialize for Unwritable {
        fn serialize<S: serde::Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
            Err(serde::ser::Error::custom("on purpose"))
        }
    }
    let keys = ChannelKeys {
        session: [0; 32],
        sealing: [1; 32],
        opening: [2; 32],
    };
    let mut channel = Channel::new(ConnectionId([0; 4]), keys, 100, Instant::now());
    channel.send(&Unwritable);
    channel.send(&"what follows the hole");
    assert!(channel.is_delivered(), "nothing was queued");
    assert!(channel.next_message::<()>().is_err());
}
