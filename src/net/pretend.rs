//! A host and its guests on a pretend link with a pretend clock, for tests and fuzzers.
//!
//! Make a [`World`], `add` guests, and `step` or `run_until`. Its seed decides what is lost,
//! doubled and delayed, so a run can be repeated.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use super::guest::{Guest, Visitor};
use super::host::{BotThinking, Host, HostSettings, Owner, RoomPolicy, RoomSettings};
use super::invitation::Invitation;
use super::message::{Arrangement, Request};
use super::participant::{Participant, RoomView};
use super::wire::{Cookies, Datagram, PACKET_HEADER};
use crate::engine::{Action, Random};
use crate::play::{FRAME_TIME, Game, Plan};

/// Those of IPv4 and UDP.
const IP_AND_UDP_HEADERS: usize = 28;
const PRETEND_HOST_PORT: u16 = 1;
const PRETEND_GUEST_PORT: u16 = 2;
/// Keeps these draws apart from the games', which have the same seed.
const KEYS_STREAM: u64 = 7;
const LINK_STREAM: u64 = 8;

/// Presses a machine's keys before each frame.
pub type PretendPlayer = Box<dyn FnMut(&mut Game)>;

#[derive(Clone, Debug)]
pub struct LinkQuality {
    /// The share of datagrams that are lost.
    pub loss: f64,
    /// The share that arrive twice.
    pub duplicates: f64,
    /// In milliseconds, each way.
    pub delay: RangeInclusive<i64>,
}

impl LinkQuality {
    pub const fn lossless(delay: i64) -> Self {
        Self {
            loss: 0.0,
            duplicates: 0.0,
            delay: delay..=delay,
        }
    }
}

pub struct Machine<P> {
    pub program: P,
    pub address: SocketAddr,
    pub player: PretendPlayer,
    /// It runs, but nothing reaches it or leaves it.
    pub is_cut_off: bool,
    pub bytes_sent: usize,
    /// A guest's stays empty.
    pub journal: Vec<u8>,
}

impl<P: Participant> Machine<P> {
    fn new(mut program: P, address: SocketAddr, seed: u64, now: Instant) -> Self {
        program.request(Request::READY, now);
        Self {
            program,
            address,
            player: clumsy(seed),
            is_cut_off: false,
            bytes_sent: 0,
            journal: Vec::new(),
        }
    }

    pub fn view(&self) -> &RoomView {
        self.program.view()
    }

    pub fn receive(&mut self, from: SocketAddr, bytes: Vec<u8>, now: Instant) {
        self.program.receive(&Datagram { peer: from, bytes }, now);
    }

    fn tick(&mut self, now: Instant, posted: &mut Vec<Parcel>) {
        self.program.tick(now, &mut self.player);
        let outbox = self.program.take_outbox();
        if let Some(change) = outbox.journal {
            change.apply_to(&mut self.journal);
        }
        for Datagram { peer: to, bytes } in outbox.datagrams {
            self.bytes_sent += bytes.len() + IP_AND_UDP_HEADERS;
            if !self.is_cut_off {
                let from = self.address;
                posted.push(Parcel { from, to, bytes });
            }
        }
    }
}

/// A datagram on its way.
#[derive(Clone)]
pub struct Parcel {
    pub from: SocketAddr,
    pub to: SocketAddr,
    pub bytes: Vec<u8>,
}

/// The order is that of delivery.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct DeliveryTime {
    at: Instant,
    serial: u32,
}

#[derive(Clone, Copy)]
pub enum Venue {
    PlayersMachine,
    /// The host has no player, and whoever opened the room never comes.
    Server,
}

pub struct World {
    pub now: Instant,
    pub plan: Plan,
    pub host: Machine<Host>,
    pub guests: Vec<Machine<Guest>>,
    /// How many datagrams have reached an address that nobody has.
    pub strays: usize,
    pub random: Random,
    quality: LinkQuality,
    venue: Venue,
    seats: usize,
    password: String,
    in_flight: BTreeMap<DeliveryTime, Parcel>,
    serial: u32,
}

/// Presses keys at random, and tops out within seconds.
pub fn clumsy(seed: u64) -> PretendPlayer {
    const FRAMES_A_KEY: usize = 4;
    /// The keys after these are a mode's own.
    const CLUMSY_KEYS: usize = 10;
    let mut random = Random::new(seed, KEYS_STREAM);
    Box::new(move |game| {
        if random.index(FRAMES_A_KEY) == 0 {
            let (_, action) = Action::NAMED[random.index(CLUMSY_KEYS)];
            game.press(action);
        }
    })
}

fn new_host(plan: &Plan, seats: usize, password: &str, venue: Venue, now: Instant) -> Host {
    let owner = match venue {
        Venue::PlayersMachine => Owner::Host("Host".into()),
        Venue::Server => Owner::Guest([0; 32]),
    };
    let settings = HostSettings {
        room: RoomSettings {
            arrangement: Arrangement::new(plan, seats),
            owner,
            policy: RoomPolicy {
                bot_thinking: BotThinking::AtOnce,
                ..RoomPolicy::default()
            },
        },
        password: password.into(),
        salt: [1; 16],
    };
    let host = match venue {
        Venue::PlayersMachine => Host::new(settings, now),
        Venue::Server => Host::behind_door(settings, Cookies::new(now), now),
    };
    host.expect("the plan is a battle")
}

impl World {
    /// The host has a seat, and is ready.
    pub fn new(plan: Plan, seats: usize, password: &str, quality: LinkQuality) -> Self {
        Self::at(Venue::PlayersMachine, plan, seats, password, quality)
    }

    pub fn at(
        venue: Venue,
        plan: Plan,
        seats: usize,
        password: &str,
        quality: LinkQuality,
    ) -> Self {
        let now = Instant::now();
        let seed = plan.setup.seed;
        let address = SocketAddr::new(Ipv4Addr::LOCALHOST.into(), PRETEND_HOST_PORT);
        Self {
            now,
            host: Machine::new(
                new_host(&plan, seats, password, venue, now),
                address,
                seed,
                now,
            ),
            plan,
            guests: Vec::new(),
            strays: 0,
            random: Random::new(seed, LINK_STREAM),
            quality,
            venue,
            seats,
            password: password.into(),
            in_flight: BTreeMap::new(),
            serial: 0,
        }
    }

    pub fn visitor(&self, name: &str) -> Visitor {
        Visitor {
            name: name.into(),
            password: self.password.clone(),
            watches: false,
            secret: [2; 32],
        }
    }

    /// Starts a guest at a new address, ready to play, and returns its index.
    pub fn add(&mut self, visitor: Visitor) -> usize {
        let guest = Guest::new(Invitation::to_host(self.host.address), visitor, self.now);
        let address = self.fresh_address();
        let seed = self.random.bits();
        self.guests
            .push(Machine::new(guest, address, seed, self.now));
        self.guests.len() - 1
    }

    pub fn fresh_address(&mut self) -> SocketAddr {
        let [_, b, c, d] = self.next_serial().to_be_bytes();
        SocketAddr::new(Ipv4Addr::new(127, b, c, d).into(), PRETEND_GUEST_PORT)
    }

    fn next_serial(&mut self) -> u32 {
        self.serial = self.serial.wrapping_add(1);
        self.serial
    }

    /// Kills the host, and starts it again from its journal.
    pub fn restart_host(&mut self) {
        let mut host = new_host(&self.plan, self.seats, &self.password, self.venue, self.now);
        // Without a journal it starts afresh.
        let _ = host.resume(&self.host.journal, self.now);
        if host.view().played.is_none() {
            host.request(Request::READY, self.now);
        }
        self.host.program = host;
    }

    pub fn in_flight(&self) -> impl Iterator<Item = &Parcel> {
        self.in_flight.values()
    }

    /// Has these bytes arrive as a datagram, and as a message from a peer that means harm.
    pub fn inject(&mut self, bytes: &[u8]) {
        let datagram = [&PACKET_HEADER, bytes].concat();
        for guest in &mut self.guests {
            guest.receive(self.host.address, datagram.clone(), self.now);
            self.host.receive(guest.address, datagram.clone(), self.now);
            if let Ok(message) = postcard::from_bytes(bytes) {
                guest.program.send_raw(&message);
            }
        }
        if let Ok(message) = postcard::from_bytes(bytes) {
            self.host.program.send_raw(&message);
        }
    }

    pub fn is_match_on(&self) -> bool {
        let mut views = self.guests.iter().map(Machine::view);
        views.all(|view| view.closed.is_none() && view.played.is_some() && view.verdict.is_none())
    }

    /// Lets a frame pass.
    pub fn step(&mut self) {
        self.now += FRAME_TIME;
        while let Some(next) = self.in_flight.first_entry()
            && next.key().at <= self.now
        {
            let parcel = next.remove();
            self.deliver(parcel);
        }
        let mut posted = Vec::new();
        self.host.tick(self.now, &mut posted);
        for guest in &mut self.guests {
            guest.tick(self.now, &mut posted);
        }
        for parcel in posted {
            self.post(parcel);
        }
    }

    /// Runs until `is_done`, and tells how long that took; `None` if it was more than `seconds`.
    pub fn run_until(
        &mut self,
        seconds: u64,
        mut is_done: impl FnMut(&mut Self) -> bool,
    ) -> Option<Duration> {
        let start = self.now;
        while !is_done(self) {
            if self.now - start > Duration::from_secs(seconds) {
                return None;
            }
            self.step();
        }
        Some(self.now - start)
    }

    fn post(&mut self, parcel: Parcel) {
        if self.random.fraction() < self.quality.loss {
            return;
        }
        if self.random.fraction() < self.quality.duplicates {
            self.launch(parcel.clone());
        }
        self.launch(parcel);
    }

    fn launch(&mut self, parcel: Parcel) {
        let range = &self.quality.delay;
        let delay = self.random.between(*range.start(), *range.end());
        let time = DeliveryTime {
            at: self.now + Duration::from_millis(delay as u64),
            serial: self.next_serial(),
        };
        self.in_flight.insert(time, parcel);
    }

    fn deliver(&mut self, Parcel { from, to, bytes }: Parcel) {
        if to == self.host.address {
            if !self.host.is_cut_off {
                self.host.receive(from, bytes, self.now);
            }
            return;
        }
        match self.guests.iter_mut().find(|guest| guest.address == to) {
            Some(guest) if guest.is_cut_off => {}
            Some(guest) => guest.receive(from, bytes, self.now),
            None => self.strays += 1,
        }
    }
}
