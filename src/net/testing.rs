//! For tests of screens: [`showing`] gives a driver whose view stands still.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use super::driver::Driver;
use super::message::Request;
use super::participant::{Outbox, Participant, RoomView};
use super::pretend::Machine;
use super::socket::Socket;
use super::wire::Datagram;
use crate::play::Game;

/// Takes the view away from a pretend machine.
pub fn take_view(machine: &mut Machine<impl Participant>) -> RoomView {
    std::mem::take(machine.program.view_mut())
}

pub fn showing(view: RoomView) -> Driver {
    let loopback = SocketAddr::new(Ipv4Addr::LOCALHOST.into(), 0);
    let socket = Socket::towards(loopback, || {}).unwrap();
    Driver::for_guest(StillParticipant { view }, socket, String::new())
}

struct StillParticipant {
    view: RoomView,
}

impl Participant for StillParticipant {
    fn receive(&mut self, _: &Datagram, _: Instant) {}

    fn tick(&mut self, _: Instant, _: &mut dyn FnMut(&mut Game)) {}

    fn request(&mut self, _: Request, _: Instant) {}

    fn take_outbox(&mut self) -> Outbox {
        Outbox::default()
    }

    fn wake_at(&self) -> Instant {
        Instant::now() + Duration::from_secs(3600)
    }

    fn has_said_goodbye(&self, _: Instant) -> bool {
        true
    }

    fn view(&self) -> &RoomView {
        &self.view
    }

    fn view_mut(&mut self) -> &mut RoomView {
        &mut self.view
    }
}
