//! Opening, keeping and closing a port at mock routers on loopback.

mod mock;

use std::time::Instant;

use self::mock::Protocol::{NatPmp, Upnp};
use self::mock::{Mapping, MockRouter};
use super::refusal::check_is_public;
use super::*;

const PORT: u16 = 7460;
/// From a range that is kept for examples. Nothing is sent to it.
const OUTSIDE: Ipv4Addr = Ipv4Addr::new(203, 0, 113, 7);
const OWN_MAPPING: Mapping = Mapping {
    inside_port: PORT,
    seconds: 1200,
};
const DEADLINE: Duration = Duration::from_secs(30);
/// For a router that will not answer.
const BRIEF: Duration = Duration::from_millis(100);

struct Watched {
    opening: PortOpening,
    wakes: Receiver<()>,
}

impl Watched {
    fn start(asking: Asking) -> Self {
        let (wake, wakes) = mpsc::channel();
        let opening = PortOpening::start_with(asking, PORT, move || wake.send(()).unwrap_or(()));
        Self { opening, wakes }
    }

    /// Looks only when it has been woken, as a screen does.
    fn wait_for(&self, is_wanted: impl Fn(&PortStatus) -> bool) -> PortStatus {
        loop {
            let woken = self.wakes.recv_timeout(DEADLINE);
            let status = self.opening.status();
            assert!(woken.is_ok(), "it stays {status:?}");
            if is_wanted(&status) {
                return status;
            }
        }
    }

    fn wait_until_open_at(&self, ip: Ipv4Addr, port: u16) {
        let address = (ip, port).into();
        self.wait_for(|status| *status == PortStatus::Open { address });
    }

    fn failure(&self) -> String {
        match self.wait_for(|status| matches!(status, PortStatus::Failed(_))) {
            PortStatus::Failed(error) => error.to_string(),
            _ => unreachable!(),
        }
    }
}

fn each_router() -> [MockRouter; 2] {
    [NatPmp, Upnp].map(|protocol| MockRouter::speaking(&[protocol], OUTSIDE))
}

fn mappings(router: &MockRouter) -> Vec<(u16, Mapping)> {
    router.state().mappings.clone().into_iter().collect()
}

#[test]
fn the_port_is_leased_and_closed_afterwards() {
    for router in each_router() {
        let watched = Watched::start(router.asking());
        watched.wait_until_open_at(OUTSIDE, PORT);
        assert_eq!(mappings(&router), [(PORT, OWN_MAPPING)]);
        drop(watched);
        assert_eq!(mappings(&router), []);
    }
}

#[test]
fn another_machines_port_is_left_to_it() {
    let theirs = Mapping {
        inside_port: 1,
        seconds: 0,
    };
    for router in each_router() {
        router.state().mappings.insert(PORT, theirs);
        let watched = Watched::start(router.asking());
        watched.wait_until_open_at(OUTSIDE, PORT + 1);
        drop(watched);
        assert_eq!(mappings(&router), [(PORT, theirs)]);
    }
}

#[test]
fn renewing_restores_the_port_and_notices_a_new_address() {
    let new_ip = Ipv4Addr::new(203, 0, 113, 8);
    for router in each_router() {
        let watched = Watched::start(router.asking());
        watched.wait_until_open_at(OUTSIDE, PORT);
        let mut restarted = router.state();
        restarted.mappings.clear();
        restarted.outside_ip = new_ip;
        drop(restarted);
        watched.wait_until_open_at(new_ip, PORT);
        assert_eq!(mappings(&router), [(PORT, OWN_MAPPING)]);
    }
}

#[test]
fn a_port_that_is_lost_is_said_to_be_and_may_come_back() {
    for router in each_router() {
        let watched = Watched::start(router.asking());
        watched.wait_until_open_at(OUTSIDE, PORT);
        router.state().outside_ip = Ipv4Addr::UNSPECIFIED;
        assert!(watched.failure().contains("has no public address"));
        router.state().outside_ip = OUTSIDE;
        watched.wait_until_open_at(OUTSIDE, PORT);
    }
}

#[test]
fn a_router_that_stops_answering_is_looked_for_afresh() {
    let router = MockRouter::speaking(&[NatPmp], OUTSIDE);
    let watched = Watched::start(router.asking());
    watched.wait_until_open_at(OUTSIDE, PORT);
    let new_ip = Ipv4Addr::new(203, 0, 113, 9);
    let mut changed = router.state();
    (changed.speaks, changed.outside_ip) = (vec![Upnp], new_ip);
    drop(changed);
    watched.wait_until_open_at(new_ip, PORT);
}

#[test]
fn upnp_is_tried_when_nat_pmp_refuses() {
    let router = MockRouter::speaking(&[NatPmp, Upnp], OUTSIDE);
    router.state().refusal = Some((NatPmp, 2));
    let watched = Watched::start(router.asking());
    watched.wait_until_open_at(OUTSIDE, PORT);
    assert_eq!(mappings(&router), [(PORT, OWN_MAPPING)]);
}

#[test]
fn no_port_is_opened_at_an_address_that_the_internet_cannot_reach() {
    for (ip, why) in [
        ([192, 168, 1, 2], "192.168.1.2, is a private one"),
        ([100, 72, 0, 9], "carrier-grade NAT, 100.72.0.9"),
    ] {
        for router in each_router() {
            router.state().outside_ip = ip.into();
            let watched = Watched::start(router.asking());
            assert!(watched.failure().contains(why), "{why}");
            assert_eq!(mappings(&router), []);
        }
    }
}

#[test]
fn the_shared_range_ends_where_it_should() {
    let is_public = |second| check_is_public(Ipv4Addr::new(100, second, 0, 1)).is_ok();
    assert_eq!(
        [63, 64, 127, 128].map(is_public),
        [true, false, false, true]
    );
}

#[test]
fn each_refusal_has_its_reason() {
    let cases = [
        (
            606,
            "does not let programs open this port; forward UDP port 7460",
        ),
        (718, "has given port 7460 away"),
        (725, "only open the port for ever"),
        (501, "refused, with error 501"),
    ];
    for (code, why) in cases {
        let router = MockRouter::speaking(&[Upnp], OUTSIDE);
        router.state().refusal = Some((Upnp, code));
        assert!(
            Watched::start(router.asking()).failure().contains(why),
            "{why}"
        );
    }
}

#[test]
fn a_refusal_by_nat_pmp_says_more_than_silence_by_upnp() {
    let router = MockRouter::speaking(&[NatPmp], OUTSIDE);
    router.state().refusal = Some((NatPmp, 2));
    let asking = Asking {
        patience: Duration::from_secs(1),
        ..router.asking()
    };
    assert!(
        Watched::start(asking)
            .failure()
            .contains("does not let programs")
    );
}

#[test]
fn nonsense_is_not_passed_on() {
    let router = MockRouter::speaking(&[NatPmp, Upnp], OUTSIDE);
    router.state().nonsense = Some("\x1b[2J<oops");
    assert_eq!(
        Watched::start(router.asking()).failure(),
        "the router's answer makes no sense; forward UDP port 7460 in its settings"
    );
}

#[test]
fn silence_is_reported() {
    let router = MockRouter::speaking(&[], OUTSIDE);
    router.state().is_dead = true;
    let asking = Asking {
        patience: BRIEF,
        ..router.asking()
    };
    assert!(
        Watched::start(asking)
            .failure()
            .starts_with("no router answers")
    );
}

#[test]
fn a_dead_router_does_not_hold_up_the_end() {
    let router = MockRouter::speaking(&[NatPmp], OUTSIDE);
    let asking = Asking {
        closing: BRIEF,
        renewal: DEADLINE,
        ..router.asking()
    };
    let watched = Watched::start(asking);
    watched.wait_until_open_at(OUTSIDE, PORT);
    router.state().is_dead = true;
    let start = Instant::now();
    drop(watched);
    assert!(start.elapsed() < asking.patience / 2);
}
