//! The room alone: events in, orders and journal entries out, with no keys or addresses.

use std::mem;
use std::time::{Duration, Instant};

use super::{AutoStart, Owner, Room, RoomOutput, RoomPolicy, RoomSettings};
use crate::engine::{Action, Stroke};
use crate::net::feed::Feed;
use crate::net::host::contact::{
    Applicant, ConnectionEvent, ConnectionHealth, ConnectionNews, ConnectionOrder, ConnectionTask,
    Identity,
};
use crate::net::host::journal::{Holder, JournalEntry};
use crate::net::message::{Arrangement, Request, RoomPhase, ToGuest, ToRoom};
use crate::net::wire::{ConnectionId, HEARTBEAT_INTERVAL, Origin};
use crate::play::testing::plan_of;
use crate::play::{Entry, Input};

const ANN: ConnectionId = ConnectionId([1; 4]);
const BOB: ConnectionId = ConnectionId([2; 4]);
const EVE: ConnectionId = ConnectionId([3; 4]);

/// Stands in for the endpoint of a dedicated server with two seats.
struct RoomBench {
    room: Room,
    now: Instant,
    /// These are heard at every heartbeat.
    lively: Vec<ConnectionId>,
    orders: Vec<ConnectionOrder>,
    journal: Vec<JournalEntry>,
}

fn applicant(name: &str) -> Applicant {
    Applicant {
        name: name.into(),
        watches: false,
        identity: Identity {
            claim: [name.as_bytes()[0]; 32],
            key: [name.as_bytes()[0]; 32],
            origin: Origin::of(([192, 0, 2, name.as_bytes()[0]], 1).into()),
            process: 1,
        },
    }
}

impl RoomBench {
    fn new() -> Self {
        Self::with(Owner::Nobody, RoomPolicy::default())
    }

    fn with(owner: Owner, policy: RoomPolicy) -> Self {
        let now = Instant::now();
        let arrangement = Arrangement::new(&plan_of("versus", "modern"), 2);
        let settings = RoomSettings {
            arrangement,
            owner,
            policy,
        };
        Self {
            room: Room::new(settings, now).unwrap(),
            now,
            lively: Vec::new(),
            orders: Vec::new(),
            journal: Vec::new(),
        }
    }

    /// Ann and Bob have been sent their match, and have not loaded it yet.
    fn with_match() -> Self {
        let mut bench = Self::new();
        bench.arrive(ANN, applicant("Ann"));
        bench.arrive(BOB, applicant("Bob"));
        for id in [ANN, BOB] {
            bench.say(id, ToRoom::Request(Request::READY));
        }
        bench.heartbeat();
        bench
    }

    fn running() -> Self {
        let mut bench = Self::with_match();
        bench.load(ANN);
        bench.load(BOB);
        bench.wait(2);
        assert_eq!(bench.phase(), RoomPhase::Running);
        bench.orders.clear();
        bench.journal.clear();
        bench
    }

    fn report(&mut self, id: ConnectionId, news: ConnectionNews) {
        self.room.handle(ConnectionEvent { id, news }, self.now);
    }

    fn arrive(&mut self, id: ConnectionId, applicant: Applicant) {
        self.lively.push(id);
        self.report(id, ConnectionNews::Applied(applicant));
    }

    fn say(&mut self, id: ConnectionId, message: ToRoom) {
        self.report(id, ConnectionNews::Message(message));
    }

    fn load(&mut self, id: ConnectionId) {
        let latest = self.sent_to(id).filter_map(|message| match message {
            ToGuest::Snapshot(snapshot) => Some(snapshot.number),
            _ => None,
        });
        let snapshot = latest.max().expect("a snapshot");
        self.say(id, ToRoom::Loaded { snapshot });
    }

    fn heartbeat(&mut self) {
        self.now += HEARTBEAT_INTERVAL;
        let health = ConnectionHealth {
            heard_at: self.now,
            ping: None,
            delivered: 0,
            is_backed_up: false,
        };
        for id in self.lively.clone() {
            self.report(id, ConnectionNews::Health(health));
        }
        self.room.run_frames(self.now, &mut |_| {});
        self.room.heartbeat(self.now);
        let output = self.room.take_output();
        self.orders.extend(output.orders);
        self.journal.extend(output.journal);
    }

    fn wait(&mut self, seconds: u64) {
        let end = self.now + Duration::from_secs(seconds);
        while self.now < end {
            self.heartbeat();
        }
    }

    fn phase(&self) -> RoomPhase {
        self.room.view().phase
    }

    fn names(&self) -> Vec<&str> {
        let players = &self.room.view().lobby.as_ref().unwrap().people;
        players.iter().map(|player| &*player.name).collect()
    }

    fn tasks_for(&self, id: ConnectionId) -> impl Iterator<Item = &ConnectionTask> {
        let orders = self.orders.iter().filter(move |order| order.id == id);
        orders.map(|order| &order.task)
    }

    fn sent_to(&self, id: ConnectionId) -> impl Iterator<Item = &ToGuest> {
        self.tasks_for(id).filter_map(|task| match task {
            ConnectionTask::Send(message) => Some(message),
            _ => None,
        })
    }

    fn feeds_sent_to(&self, id: ConnectionId) -> Vec<Feed> {
        let mut feeds = Vec::new();
        for message in self.sent_to(id) {
            if let ToGuest::Update(update) = message {
                feeds.extend(update.feeds.clone());
            }
        }
        feeds
    }

    fn is_closed(&self, id: ConnectionId) -> bool {
        self.tasks_for(id)
            .any(|task| *task == ConnectionTask::Close)
    }
}

fn a_key_for(seat: usize) -> Feed {
    let input = Input::Key(Action::Left, Stroke::Press);
    Feed {
        seat,
        entries: vec![Entry { frame: 2, input }],
        steps: 5,
        checksum: None,
    }
}

#[test]
fn what_goes_in_and_out_can_cross_threads() {
    let mut bench = RoomBench::new();
    let news = ConnectionNews::Applied(applicant("Ann"));
    let event = std::thread::spawn(|| ConnectionEvent { id: ANN, news });
    bench.room.handle(event.join().unwrap(), bench.now);
    bench.room.heartbeat(bench.now);
    let output: RoomOutput = bench.room.take_output();
    let first = std::thread::spawn(move || output.orders.into_iter().next());
    assert_eq!(first.join().unwrap().unwrap().task, ConnectionTask::Keep);
}

#[test]
fn a_match_begins_only_when_every_seat_is_full_and_ready() {
    let mut bench = RoomBench::new();
    // Said before she is let in, it waits for that.
    bench.arrive(ANN, applicant("Ann"));
    bench.say(ANN, ToRoom::Request(Request::READY));
    bench.heartbeat();
    bench.arrive(BOB, applicant("Bob"));
    bench.wait(1);
    assert!(!bench.room.is_match_on());

    bench.say(BOB, ToRoom::Request(Request::READY));
    bench.heartbeat();
    assert!(bench.room.is_match_on());
    assert!(matches!(bench.journal[..], [.., JournalEntry::Begin(_)]));
}

#[test]
fn a_room_with_no_owner_starts_without_somebody_who_is_never_ready() {
    let auto_start = Some(AutoStart {
        fewest: 2,
        wait: Duration::from_secs(10),
    });
    let mut bench = RoomBench::with(
        Owner::Nobody,
        RoomPolicy {
            auto_start,
            ..RoomPolicy::default()
        },
    );
    for (id, name) in [(EVE, "Eve"), (ANN, "Ann"), (BOB, "Bob")] {
        bench.arrive(id, applicant(name));
    }
    for id in [ANN, BOB] {
        bench.say(id, ToRoom::Request(Request::READY));
    }
    bench.wait(9);
    assert_eq!(bench.room.view().lobby.as_ref().unwrap().starts_in, Some(2));
    bench.wait(2);
    assert_eq!(
        bench.room.view().played.as_ref().unwrap().names,
        ["Ann", "Bob"]
    );
}

#[test]
fn a_full_room_refuses_and_a_match_that_goes_on_too_long_is_called_off() {
    let policy = RoomPolicy {
        most_people: 2,
        longest_match: Duration::from_secs(5),
        ..RoomPolicy::default()
    };
    let mut bench = RoomBench::with(Owner::Nobody, policy);
    for (id, name) in [(ANN, "Ann"), (BOB, "Bob"), (EVE, "Eve")] {
        bench.arrive(id, applicant(name));
        bench.say(id, ToRoom::Request(Request::READY));
    }
    bench.wait(17);
    let refusal = ToGuest::Closed("the room is full: it holds 2 people".into());
    assert_eq!(Vec::from_iter(bench.sent_to(EVE)), [&refusal]);
    assert!(bench.room.view().verdict.as_ref().unwrap().was_called_off);
}

#[test]
fn a_ban_goes_by_the_address_too_unless_somebody_else_is_there() {
    let is_bob_kept_out_with_eve = |present: &[(ConnectionId, &str)]| {
        let mut bench = RoomBench::with(Owner::Host("Hal".into()), RoomPolicy::default());
        let at_eves = |name| {
            let mut applicant = applicant(name);
            applicant.identity.origin = self::applicant("Eve").identity.origin;
            applicant
        };
        for &(id, name) in present {
            bench.arrive(id, at_eves(name));
        }
        bench.heartbeat();
        let ban = crate::net::OwnerCommand::Ban("Eve".into());
        bench.room.request(Request::Command(ban), bench.now);
        bench.arrive(BOB, at_eves("Bob"));
        bench.heartbeat();
        bench.is_closed(BOB)
    };
    assert!(is_bob_kept_out_with_eve(&[(EVE, "Eve")]));
    assert!(!is_bob_kept_out_with_eve(&[(EVE, "Eve"), (ANN, "Ann")]));
}

#[test]
fn a_seat_in_the_lobby_is_freed_by_a_goodbye_or_by_silence() {
    let mut bench = RoomBench::new();
    bench.arrive(ANN, applicant("Ann"));
    bench.arrive(BOB, applicant("Bob"));
    bench.heartbeat();
    bench.say(ANN, ToRoom::Request(Request::Leave));
    bench.lively.clear();
    bench.wait(4);
    assert_eq!(bench.names(), ["Bob"]);
    bench.wait(2);
    assert!(bench.names().is_empty());
}

#[test]
fn the_match_waits_until_everybody_has_loaded_it() {
    let mut bench = RoomBench::with_match();
    bench.load(ANN);
    bench.say(BOB, ToRoom::Loaded { snapshot: 99 });
    bench.wait(3);
    assert!(matches!(bench.phase(), RoomPhase::Waiting { seat: 1, .. }));
    bench.load(BOB);
    bench.heartbeat();
    assert!(matches!(bench.phase(), RoomPhase::Countdown { .. }));
}

#[test]
fn a_tape_is_journalled_in_the_heartbeat_that_passes_it_on_and_only_for_the_senders_seat() {
    let mut bench = RoomBench::running();
    bench.say(ANN, ToRoom::Feed(a_key_for(1)));
    bench.heartbeat();
    let [JournalEntry::Feeds(journalled)] = &bench.journal[..] else {
        panic!("one entry of feeds is due");
    };
    assert_eq!(*journalled, [a_key_for(0)]);
    assert_eq!(bench.feeds_sent_to(BOB), [a_key_for(0)]);
    assert_eq!(bench.feeds_sent_to(ANN), []);
}

#[test]
fn a_spectator_can_neither_play_nor_pause() {
    let mut bench = RoomBench::running();
    let mut eve = applicant("Eve");
    eve.watches = true;
    bench.arrive(EVE, eve);
    bench.heartbeat();
    bench.load(EVE);
    bench.say(EVE, ToRoom::Feed(a_key_for(0)));
    bench.say(EVE, ToRoom::Request(Request::Pause));
    bench.heartbeat();
    assert_eq!(bench.phase(), RoomPhase::Running);
    assert!(
        !bench
            .journal
            .iter()
            .any(|it| matches!(it, JournalEntry::Feeds(_)))
    );
}

#[test]
fn a_pause_ends_by_itself_after_two_minutes_however_often_it_is_asked_for() {
    let mut bench = RoomBench::running();
    bench.say(BOB, ToRoom::Request(Request::Pause));
    bench.wait(100);
    bench.say(ANN, ToRoom::Request(Request::Pause));
    bench.wait(19);
    assert_eq!(
        bench.phase(),
        RoomPhase::Paused {
            seat: 1,
            seconds: 1
        }
    );
    bench.wait(2);
    assert!(matches!(bench.phase(), RoomPhase::Countdown { .. }));
}

#[test]
fn a_restarted_player_gets_the_seat_back_once_the_old_connection_is_silent() {
    let mut bench = RoomBench::running();
    let mut ann_again = applicant("Ann");
    ann_again.identity.process = 2;
    bench.lively = vec![BOB];
    bench.arrive(EVE, ann_again);
    bench.heartbeat();
    assert_eq!(bench.sent_to(EVE).count(), 0);

    bench.wait(1);
    assert!(bench.is_closed(ANN) && !bench.is_closed(EVE));
    let restarts = mem::take(&mut bench.journal)
        .into_iter()
        .filter(|entry| matches!(entry, JournalEntry::Rejoined));
    assert_eq!(restarts.count(), 1);
    bench.load(EVE);
    bench.heartbeat();
    assert!(matches!(bench.phase(), RoomPhase::Countdown { .. }));
}

#[test]
fn nonsense_costs_a_player_the_seat_and_the_journal_says_so() {
    let mut bench = RoomBench::running();
    bench.report(BOB, ConnectionNews::Garbled);
    bench.heartbeat();
    assert!(bench.is_closed(BOB));
    let Some(JournalEntry::Company(company)) = bench.journal.last() else {
        panic!("the company has changed");
    };
    assert_eq!(company.people[1].holder, Holder::Nobody);
    let notice = "Bob was dropped because it sent something that makes no sense";
    assert!(
        bench
            .sent_to(ANN)
            .any(|sent| *sent == ToGuest::Notice(notice.into()))
    );
}
