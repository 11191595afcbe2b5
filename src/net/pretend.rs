//! A host and its guests on a pretend link with a pretend clock, for tests, benchmarks and fuzzers.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use super::guest::{Guest, Visitor};
use super::host::{Host, Hosting};
use super::node::{Node, Wish};
use super::packet::bare_header;
use crate::engine::{Action, Random};
use crate::play::{FRAME_TIME, Game, Plan};

pub type Steering = Box<dyn FnMut(&mut Game)>;

#[derive(Clone, Copy, Debug, Default)]
pub struct Weather {
    pub loss: f64,
    pub duplicates: f64,
    /// The least and the most milliseconds each way.
    pub delay: (i64, i64),
}

pub struct Machine<N> {
    pub node: N,
    pub address: SocketAddr,
    pub steer: Steering,
    /// It runs, but nothing reaches it or leaves it.
    pub is_cut_off: bool,
    pub sent: usize,
}

pub struct World {
    pub now: Instant,
    pub weather: Weather,
    pub plan: Plan,
    pub host: Machine<Host>,
    pub guests: Vec<Machine<Guest>>,
    pub journal: Vec<u8>,
    /// What has reached an address that nobody has.
    pub strays: Vec<(SocketAddr, Vec<u8>)>,
    pub random: Random,
    seats: usize,
    password: String,
    /// By arrival and number: from, to, and the bytes.
    pub in_flight: BTreeMap<(Instant, u64), (SocketAddr, SocketAddr, Vec<u8>)>,
    numbered: u64,
}

pub fn address(port: u16) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, port).into()
}

/// Presses keys at random, and tops out within seconds.
pub fn clumsy(seed: u64) -> Steering {
    let mut random = Random::new(seed, 7);
    Box::new(move |game| {
        if random.index(4) == 0 {
            game.press(Action::NAMED[random.index(10)].1);
        }
    })
}

fn machine<N>(node: N, port: u16, steer: Steering) -> Machine<N> {
    Machine {
        node,
        address: address(port),
        steer,
        is_cut_off: false,
        sent: 0,
    }
}

fn new_host(plan: &Plan, seats: usize, password: &str, now: Instant) -> Host {
    let hosting = Hosting {
        plan: plan.clone(),
        seats,
        name: Some("Host".into()),
        password: password.into(),
        salt: [1; 16],
        is_real_time: false,
    };
    Host::new(hosting, now).expect("the plan is a battle")
}

impl World {
    /// The host has a seat, and is ready.
    pub fn new(plan: Plan, seats: usize, password: &str, weather: Weather) -> Self {
        let (now, seed) = (Instant::now(), plan.setup.seed);
        let mut host = machine(new_host(&plan, seats, password, now), 1, clumsy(seed));
        host.node.wish(
            Wish::Ready {
                is_ready: true,
                level: None,
            },
            now,
        );
        let (random, password) = (Random::new(seed, 8), password.into());
        Self {
            now,
            weather,
            plan,
            host,
            guests: Vec::new(),
            journal: Vec::new(),
            strays: Vec::new(),
            random,
            seats,
            password,
            in_flight: BTreeMap::new(),
            numbered: 0,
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

    /// Starts a guest at a new address, ready to play.
    pub fn add(&mut self, visitor: Visitor) -> usize {
        let mut guest = machine(
            Guest::new(self.host.address, visitor, self.now),
            0,
            clumsy(self.random.bits()),
        );
        guest.address = self.fresh_address();
        guest.node.wish(
            Wish::Ready {
                is_ready: true,
                level: None,
            },
            self.now,
        );
        self.guests.push(guest);
        self.guests.len() - 1
    }

    pub fn fresh_address(&mut self) -> SocketAddr {
        self.numbered += 1;
        (
            Ipv4Addr::from(0x7f00_0000 + self.numbered as u32 % 0xff_0000),
            2,
        )
            .into()
    }

    /// Kills the host, and starts it again from its journal.
    pub fn restart_host(&mut self) {
        self.host.node = new_host(&self.plan, self.seats, &self.password, self.now);
        if self.host.node.resume(&self.journal, self.now).is_err() {
            self.host.node.wish(
                Wish::Ready {
                    is_ready: true,
                    level: None,
                },
                self.now,
            );
        }
    }

    pub fn post(&mut self, from: SocketAddr, to: SocketAddr, bytes: &[u8]) {
        let copies = usize::from(self.random.fraction() >= self.weather.loss)
            * (1 + usize::from(self.random.fraction() < self.weather.duplicates));
        for _ in 0..copies {
            let delay = Duration::from_millis(
                self.random
                    .between(self.weather.delay.0, self.weather.delay.1) as u64,
            );
            self.numbered += 1;
            self.in_flight.insert(
                (self.now + delay, self.numbered),
                (from, to, bytes.to_vec()),
            );
        }
    }

    /// Has these bytes arrive as a datagram, and as a message from a peer that is let in but means harm.
    pub fn inject(&mut self, bytes: &[u8]) {
        let datagram = [&bare_header(), bytes].concat();
        for guest in &mut self.guests {
            guest.node.receive(self.host.address, &datagram, self.now);
            self.host.node.receive(guest.address, &datagram, self.now);
            postcard::from_bytes(bytes)
                .iter()
                .for_each(|message| guest.node.send(message));
        }
        postcard::from_bytes(bytes)
            .iter()
            .for_each(|message| self.host.node.broadcast(message));
    }

    pub fn is_match_on(&self) -> bool {
        self.guests
            .iter()
            .map(|guest| guest.node.room())
            .all(|room| room.closed.is_none() && room.played.is_some() && room.verdict.is_none())
    }

    fn deliver(&mut self) {
        while let Some(next) = self
            .in_flight
            .first_entry()
            .filter(|next| next.key().0 <= self.now)
        {
            let (from, to, bytes) = next.remove();
            match self.guests.iter_mut().find(|guest| guest.address == to) {
                Some(guest) if !guest.is_cut_off => guest.node.receive(from, &bytes, self.now),
                None if to != self.host.address => self.strays.push((to, bytes)),
                None if !self.host.is_cut_off => self.host.node.receive(from, &bytes, self.now),
                _ => {}
            }
        }
    }

    /// Lets a frame pass.
    pub fn step(&mut self) {
        fn run(
            machine: &mut Machine<impl Node>,
            now: Instant,
            journal: &mut Vec<u8>,
            posted: &mut Vec<(SocketAddr, SocketAddr, Vec<u8>)>,
        ) {
            machine.node.tick(now, &mut machine.steer);
            let outbox = machine.node.take_outbox();
            journal.splice(
                if outbox.restarts_journal {
                    0
                } else {
                    journal.len()
                }..,
                outbox.journal,
            );
            // With the headers of IPv4 and UDP.
            machine.sent += outbox
                .datagrams
                .iter()
                .map(|(_, bytes)| bytes.len() + 28)
                .sum::<usize>();
            posted.extend(
                outbox
                    .datagrams
                    .into_iter()
                    .filter(|_| !machine.is_cut_off)
                    .map(|(to, bytes)| (machine.address, to, bytes)),
            );
        }
        self.now += FRAME_TIME;
        self.deliver();
        let mut posted = Vec::new();
        run(&mut self.host, self.now, &mut self.journal, &mut posted);
        self.guests
            .iter_mut()
            .for_each(|guest| run(guest, self.now, &mut Vec::new(), &mut posted));
        posted
            .iter()
            .for_each(|(from, to, bytes)| self.post(*from, *to, bytes));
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
}
