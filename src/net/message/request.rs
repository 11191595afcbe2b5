//! What people ask of a room. It is the same for a guest and for the player at the host's machine.

use std::mem;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::bot::DEFAULT_DIFFICULTY;
use crate::play::Plan;
use crate::script::options::Choices;
use crate::script::{Bundle, Setup};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    Ready(Readiness),
    Pause,
    Resume,
    /// In mid-round the seat is kept, so that the player can come back.
    Leave,
    Say(String),
    /// The break between two rounds waits a little for a player who is typing.
    Typing(bool),
    /// Whether to stay out of the seats and the queue.
    OnlyWatch(bool),
    Command(OwnerCommand),
}

impl Request {
    pub const READY: Self = Self::Ready(Readiness {
        is_ready: true,
        choices: Choices::new(),
    });
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Readiness {
    pub is_ready: bool,
    /// For personal options. Any that is missing stays as it was.
    pub choices: Choices,
}

/// People are named as the lobby shows them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum OwnerCommand {
    Arrange(Box<Arrangement>),
    /// With those who are ready.
    StartNow,
    EndMatch,
    Remove(String),
    Ban(String),
    LiftBans,
    HandOver(String),
}

/// All that a room's owner chooses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrangement {
    pub setup: Setup,
    pub seats: usize,
    /// Up to this many of the seats that no person wants are bots'.
    pub bots: usize,
    pub difficulty: u32,
    pub rotation: Rotation,
}

impl Arrangement {
    pub fn new(plan: &Plan, seats: usize) -> Self {
        Self {
            setup: plan.setup.clone(),
            seats,
            bots: 0,
            difficulty: DEFAULT_DIFFICULTY,
            rotation: Rotation::default(),
        }
    }
}

/// For a room on a server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomRequest {
    pub name: String,
    pub password: String,
    pub is_listed: bool,
    pub arrangement: Arrangement,
}

/// Who makes way for the queue after a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rotation {
    /// Whoever has played the most matches in a row.
    #[default]
    TakeTurns,
    /// Whoever was placed lowest, but never a winner.
    WinnerStays,
}

impl Rotation {
    pub fn label(self) -> &'static str {
        match self {
            Self::TakeTurns => "take turns",
            Self::WinnerStays => "winner stays",
        }
    }
}

/// The scripts that last crossed a channel. Each end keeps one, so that an owner who only changes
/// an option does not send them all again.
#[derive(Default)]
pub struct ScriptsMemo(Arc<Bundle>);

impl ScriptsMemo {
    pub fn abridge(&mut self, setup: &mut Setup) {
        if mem::replace(&mut self.0, setup.bundle.clone()) == setup.bundle {
            setup.bundle = Arc::default();
        }
    }

    pub fn restore(&mut self, setup: &mut Setup) {
        if setup.bundle.iter().next().is_none() {
            setup.bundle = self.0.clone();
        }
        self.0 = setup.bundle.clone();
    }
}
