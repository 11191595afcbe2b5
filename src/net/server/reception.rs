//! Where players ask for a room. It takes their scripts but runs none: the new room's own thread
//! does that, and says whether it could open.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::{Duration, Instant};

use super::Shared;
use super::directory::{Directory, Stage};
use super::files::{Deed, Opener};
use super::keeper::{self, Founding};
use super::line::Line;
use crate::error::{Error, Result};
use crate::net::host::contact::{
    Applicant, ConnectionEvent, ConnectionNews, ConnectionOrder, ConnectionTask,
};
use crate::net::host::{Endpoint, OpenedAs};
use crate::net::invitation::room_name;
use crate::net::message::{Arrangement, RoomRequest, ToGuest, ToRoom};
use crate::net::wire::{ConnectionId, GameSummary, HEARTBEAT_INTERVAL, HeartbeatTimer, RECEPTION};
use crate::text::counted;

/// Each may be sending a megabyte.
const MAX_CALLERS: usize = 64;
const MAX_CALLERS_FROM_ONE_ADDRESS: usize = 16;
const TIME_FOR_CALL: Duration = Duration::from_secs(30);
/// In bytes. It keeps a deed small.
const LONGEST_WORD: usize = 1024;

pub struct Reception {
    line: Line,
    endpoint: Endpoint,
    callers: HashMap<ConnectionId, Caller>,
}

struct Caller {
    who: Applicant,
    since: Instant,
    step: Step,
}

enum Step {
    Sending,
    /// For a room of that name to be open, or gone.
    Waiting(Box<Deed>, Box<Arrangement>),
    Opening(Receiver<Result<()>>),
}

/// What becomes of a request.
enum Decision {
    Open,
    /// Its opener has come again, as after a crash.
    IsOpen,
    Wait,
}

impl Reception {
    pub fn new(shared: &Arc<Shared>) -> Self {
        let password = shared.config.opening.password.clone();
        let mut endpoint = Endpoint::new(
            &password,
            shared.salt,
            shared.cookies.clone(),
            Instant::now(),
        );
        endpoint.allows_scripts = true;
        let deed = Deed {
            name: RECEPTION.into(),
            password,
            is_listed: false,
            opener: None,
        };
        let line = Line::install(shared, deed);
        line.publish(Stage::Open, GameSummary::default());
        Self {
            line,
            endpoint,
            callers: HashMap::new(),
        }
    }

    pub fn run(mut self) {
        let mut timer = HeartbeatTimer::due_at(Instant::now());
        while !self.line.shared.is_stopping() {
            let arrived = Vec::from_iter(self.line.wait(timer.wake_at()));
            let now = Instant::now();
            for datagram in &arrived {
                self.endpoint.receive(datagram, GameSummary::default, now);
            }
            let is_heartbeat = timer.fire(now);
            if is_heartbeat {
                self.endpoint.review_connections(now);
            }
            for event in self.endpoint.take_events() {
                self.take(event, now);
            }
            if is_heartbeat {
                self.tend_callers(now);
                self.endpoint.transmit(HEARTBEAT_INTERVAL / 2, now);
            }
            self.line
                .send(self.endpoint.take_routes(), &self.endpoint.take_datagrams());
        }
    }

    fn take(&mut self, ConnectionEvent { id, news }: ConnectionEvent, now: Instant) {
        match news {
            ConnectionNews::Applied(who) => self.greet(id, who, now),
            ConnectionNews::Message(ToRoom::Open(request)) => self.take_request(id, *request, now),
            ConnectionNews::Garbled => {
                self.answer(
                    id,
                    Err(Error::new("the server could not read the request")),
                    now,
                );
            }
            ConnectionNews::Lost => _ = self.callers.remove(&id),
            ConnectionNews::Message(_) | ConnectionNews::Health(_) => {}
        }
    }

    fn take_request(&mut self, id: ConnectionId, request: RoomRequest, now: Instant) {
        let caller = self.callers.get_mut(&id);
        let Some(caller) = caller.filter(|it| matches!(it.step, Step::Sending)) else {
            return;
        };
        match caller.deed_for(&request) {
            Ok(deed) => caller.step = Step::Waiting(deed.into(), request.arrangement.into()),
            Err(why) => self.answer(id, Err(why), now),
        }
    }

    fn greet(&mut self, id: ConnectionId, who: Applicant, now: Instant) {
        let is_neighbour = |it: &&Caller| it.who.identity.origin == who.identity.origin;
        let neighbours = self.callers.values().filter(is_neighbour).count();
        if self.callers.len() >= MAX_CALLERS || neighbours >= MAX_CALLERS_FROM_ONE_ADDRESS {
            return self.answer(
                id,
                Err(Error::new("the server is busy; try again in a moment")),
                now,
            );
        }
        self.endpoint.carry_out(
            ConnectionOrder {
                id,
                task: ConnectionTask::Keep,
            },
            now,
        );
        self.callers.insert(
            id,
            Caller {
                who,
                since: now,
                step: Step::Sending,
            },
        );
    }

    fn tend_callers(&mut self, now: Instant) {
        let mut answers = Vec::new();
        for (&id, caller) in &mut self.callers {
            match caller.go_on(&self.line.shared) {
                Ok(false) if now - caller.since < TIME_FOR_CALL => {}
                Ok(false) => answers.push((id, Err(Error::new("opening the room took too long")))),
                Ok(true) => answers.push((id, Ok(()))),
                Err(why) => answers.push((id, Err(why))),
            }
        }
        for (id, outcome) in answers {
            self.answer(id, outcome, now);
        }
    }

    fn answer(&mut self, id: ConnectionId, outcome: Result<()>, now: Instant) {
        let caller = self.callers.remove(&id);
        if let (Some(Caller { who, .. }), Err(why)) = (caller, &outcome) {
            self.line
                .shared
                .log(format!("no room for {}: {why}", who.identity.origin));
        }
        let message =
            outcome.map_or_else(|why| ToGuest::Closed(why.to_string()), |()| ToGuest::Opened);
        for task in [ConnectionTask::Send(message), ConnectionTask::Close] {
            self.endpoint.carry_out(ConnectionOrder { id, task }, now);
        }
    }
}

impl Caller {
    /// True once the room is open.
    fn go_on(&mut self, shared: &Arc<Shared>) -> Result<bool> {
        let (deed, arrangement) = match &self.step {
            Step::Sending => return Ok(false),
            Step::Waiting(deed, arrangement) => (deed, arrangement),
            Step::Opening(outcome) => {
                return match outcome.try_recv() {
                    Ok(outcome) => outcome.map(|()| true),
                    Err(TryRecvError::Empty) => Ok(false),
                    Err(TryRecvError::Disconnected) => {
                        Err(Error::new("the room could not be opened"))
                    }
                };
            }
        };
        let decision = decide(deed, &shared.directory(), shared)?;
        if let Decision::Open = decision {
            shared.log(format!(
                "{}: opened from {}",
                deed.name, self.who.identity.origin
            ));
            let founding = Founding::Opened(Arrangement {
                setup: arrangement.setup.clone().without_position(),
                ..**arrangement
            });
            self.step = Step::Opening(keeper::spawn(shared, Deed::clone(deed), founding)?);
        }
        Ok(matches!(decision, Decision::IsOpen))
    }

    fn deed_for(&self, request: &RoomRequest) -> Result<Deed> {
        let setup = &request.arrangement.setup;
        if request
            .password
            .len()
            .max(setup.mode.len())
            .max(setup.rules.len())
            > LONGEST_WORD
        {
            return Err(Error::new(
                "the password or the name of a script is too long",
            ));
        }
        Ok(Deed {
            name: room_name(&request.name)?,
            password: request.password.clone(),
            is_listed: request.is_listed,
            opener: Some(Opener {
                claim: self.who.identity.claim,
                origin: self.who.identity.origin,
                opened_as: OpenedAs::of(&request.arrangement),
            }),
        })
    }
}

fn decide(wanted: &Deed, directory: &Directory, shared: &Shared) -> Result<Decision> {
    let name = &wanted.name;
    if let Some(entry) = directory.room(name) {
        let claim = |deed: &Deed| deed.opener.as_ref().map(|opener| opener.claim);
        return match entry.stage {
            Stage::Starting | Stage::Closing => Ok(Decision::Wait),
            Stage::Open if entry.deed.is_same_room_as(wanted) => Ok(Decision::IsOpen),
            Stage::Open if claim(&entry.deed) == claim(wanted) => Err(Error::new(format!(
                "your room '{name}' is still open with other settings; join it, or take a new name"
            ))),
            Stage::Open => Err(Error::new(format!(
                "there is a room '{name}' already; join it, or choose another name"
            ))),
        };
    }
    let limits = &shared.config.limits;
    let origin = wanted.opener.as_ref().map(|opener| opener.origin);
    if directory.openers().count() >= limits.rooms as usize {
        return Err(Error::new(format!(
            "the server is full: its limit is {}",
            counted(limits.rooms as usize, "room")
        )));
    }
    if directory.openers().filter(|&it| Some(it) == origin).count() >= limits.address.rooms as usize
    {
        let most = counted(limits.address.rooms as usize, "room");
        return Err(Error::new(format!(
            "your address has reached this server's limit of {most}"
        )));
    }
    Ok(Decision::Open)
}
