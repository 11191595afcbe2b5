//! The players of many rooms, all on one thread, each with a socket on loopback.
//!
//! Two players of a room are neighbours here, so the time from one's sending a frame to the other's
//! having it can be read off one clock. It includes whatever this thread adds.

use std::collections::VecDeque;
use std::error::Error;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::os::fd::OwnedFd;
use std::rc::Rc;
use std::time::{Duration, Instant};

use moonstack::Plan;
use moonstack::internals::tape_player::{Recording, TapePlayer};
use rustix::event::{Timespec, epoll};

/// Each player is ticked once in this many milliseconds, and may send a packet then.
const HEARTBEAT_MS: u64 = 50;
/// So many share an address, which keeps within a server's usual limits.
const HOUSEHOLD: usize = 8;

pub struct Player {
    pub caller: TapePlayer,
    socket: UdpSocket,
    /// Frames of its own game that the other player has yet to get, and when each was sent.
    in_flight: VecDeque<(u32, Instant)>,
    is_measured: bool,
}

pub struct Crowd {
    server: SocketAddr,
    /// A room's owner, and then its guest.
    pub players: Vec<Player>,
    poller: OwnedFd,
    began: Instant,
    /// The next millisecond whose players are to be ticked.
    slot: u64,
    pub delays: Vec<Duration>,
}

impl Crowd {
    pub fn new(server: SocketAddr) -> std::io::Result<Self> {
        Ok(Self {
            server,
            players: Vec::new(),
            poller: epoll::create(epoll::CreateFlags::CLOEXEC)?,
            began: Instant::now(),
            slot: 0,
            delays: Vec::new(),
        })
    }

    /// Opens so many more rooms, and has a guest join each.
    pub fn add_rooms(
        &mut self,
        count: usize,
        plan: &Plan,
        tape: &Rc<Recording>,
        is_measured: bool,
    ) -> Result<(), Box<dyn Error>> {
        let first = self.players.len();
        for index in first..first + 2 * count {
            self.add_player(index, plan, tape, is_measured)?;
        }
        self.run_until("opening", |players| {
            players[first..]
                .iter()
                .step_by(2)
                .all(|it| it.caller.is_in_room)
        })?;
        for guest in (first + 1..self.players.len()).step_by(2) {
            self.players[guest].caller =
                TapePlayer::new(self.server, &room_of(guest), None, tape.clone());
        }
        self.run_until("joining", |players| {
            players[first..].iter().all(|it| it.caller.is_in_room)
        })
    }

    /// A guest's first caller comes too early, and is replaced once the room is open.
    fn add_player(
        &mut self,
        index: usize,
        plan: &Plan,
        tape: &Rc<Recording>,
        is_measured: bool,
    ) -> std::io::Result<()> {
        let household = (index / HOUSEHOLD) as u32;
        let socket = UdpSocket::bind((Ipv4Addr::from_bits(0x7f01_0001 + household), 0))?;
        socket.connect(self.server)?;
        socket.set_nonblocking(true)?;
        epoll::add(
            &self.poller,
            &socket,
            epoll::EventData::new_u64(index as u64),
            epoll::EventFlags::IN,
        )?;
        let is_owner = index.is_multiple_of(2);
        let room = if is_owner {
            room_of(index)
        } else {
            "nowhere".into()
        };
        let caller = TapePlayer::new(self.server, &room, is_owner.then_some(plan), tape.clone());
        self.players.push(Player {
            caller,
            socket,
            in_flight: VecDeque::new(),
            is_measured,
        });
        Ok(())
    }

    pub fn run_until(
        &mut self,
        what: &str,
        is_done: impl Fn(&[Player]) -> bool,
    ) -> Result<(), Box<dyn Error>> {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !is_done(&self.players) {
            if Instant::now() > deadline {
                let why = self.players.iter().find_map(|it| it.caller.closed.as_ref());
                return Err(format!("{what} did not finish: {why:?}").into());
            }
            self.run_for(Duration::from_millis(20))?;
        }
        Ok(())
    }

    pub fn run_for(&mut self, time: Duration) -> std::io::Result<()> {
        let end = Instant::now() + time;
        let mut events = Vec::with_capacity(256);
        while Instant::now() < end {
            let due = self.began + Duration::from_millis(self.slot);
            let wait = Timespec::try_from(due.saturating_duration_since(Instant::now())).ok();
            events.clear();
            epoll::wait(
                &self.poller,
                rustix::buffer::spare_capacity(&mut events),
                wait.as_ref(),
            )?;
            for event in &events {
                self.receive(event.data.u64() as usize);
            }
            if Instant::now() >= due {
                self.tick_slot();
            }
        }
        Ok(())
    }

    /// The stride spreads a room's two players over the heartbeat, as chance would.
    fn tick_slot(&mut self) {
        let slot = self.slot % HEARTBEAT_MS;
        self.slot += 1;
        for index in 0..self.players.len() {
            let number = index as u64;
            if (number * 7 + number / HEARTBEAT_MS * (number % 2)) % HEARTBEAT_MS == slot {
                self.players[index].tick(Instant::now());
            }
        }
    }

    fn receive(&mut self, index: usize) {
        let mut buffer = [0; 1500];
        let player = &mut self.players[index];
        let Ok(length) = player.socket.recv(&mut buffer) else {
            return;
        };
        let now = Instant::now();

        player.caller.receive(buffer[..length].to_vec(), now);
        let seen = player.caller.rivals_frame;
        let sender = &mut self.players[index ^ 1];
        while let Some((_, sent_at)) = sender.in_flight.pop_front_if(|(frame, _)| *frame <= seen) {
            self.delays.push(now - sent_at);
        }
    }

    pub fn forget_delays(&mut self) {
        self.delays.clear();
        for player in &mut self.players {
            player.in_flight.clear();
        }
    }
}

impl Player {
    fn tick(&mut self, now: Instant) {
        let before = self.frame();
        let datagrams = self.caller.tick(now);
        if self.is_measured && !datagrams.is_empty() && self.frame() > before {
            self.in_flight.push_back((self.frame(), Instant::now()));
        }
        for datagram in datagrams {
            // While the server is away, this is refused.
            let _ = self.socket.send(&datagram);
        }
    }

    pub fn frame(&self) -> u32 {
        self.caller.frame
    }
}

fn room_of(player: usize) -> String {
    format!("room-{}", player / 2)
}
