//! What the online screen draws over the boards: why the match is not running, its results, and
//! how the connection is.

use std::time::Duration;

use super::LEAVE;
use crate::net::{LobbyState, MAX_NAME, Place, RoomPhase, RoomView};
use crate::play::{Match, Placing};
use crate::script::Role;
use crate::store::Command;
use crate::text::{self, ordinal};
use crate::ui::context::Context;
use crate::ui::widgets::{Caption, Dialog, Hint, PLACINGS, who_wins};

/// From here on, the ping is no longer shown as good.
const SLOW_PING: Duration = Duration::from_millis(150);
const NAME_COLUMNS: i32 = MAX_NAME as i32;
const RESULTS_WIDTH: i32 = 48;

/// If the match is being held up.
pub fn pause_dialog(view: &RoomView, played: &Match, cx: &Context) -> Option<Dialog> {
    let name = |seat: usize| played.names.get(seat).map_or("Somebody", String::as_str);
    let dialog = match view.phase {
        RoomPhase::Paused { seat, seconds } => Dialog::new("Paused", Role::Accent)
            .line(format!("{} has paused, for up to {seconds} s.", name(seat)))
            .hints(view.seat.map(|_| cx.hint_for(Command::Pause, "Resume"))),
        RoomPhase::Waiting { seat, seconds } => {
            let line = format!("Waiting for {}, who forfeits in {seconds} s.", name(seat));
            Dialog::new("Paused", Role::Accent).line(line)
        }
        RoomPhase::Reconnecting { .. } => {
            let leave = if view.seat.is_some() {
                cx.hint_for(Command::GiveUp, "Leave")
            } else {
                LEAVE
            };
            silence_dialog(view)?.hints([leave])
        }
        _ => return None,
    };
    Some(dialog)
}

/// If the host is not to be heard.
pub fn silence_dialog(view: &RoomView) -> Option<Dialog> {
    let RoomPhase::Reconnecting { seconds } = view.phase else {
        return None;
    };
    let line = if view.has_host_stopped {
        format!("The host has stopped. Waiting {seconds} s for it to start again.")
    } else {
        format!("No word from the host. Trying for {seconds} s more.")
    };
    Some(Dialog::new("Waiting", Role::Danger).line(line))
}

pub fn results_dialog(view: &RoomView, played: &Match) -> Dialog {
    let was_called_off = view.verdict.as_ref().is_some_and(|it| it.was_called_off);
    let title = if was_called_off {
        "The match was ended".into()
    } else {
        who_wins(played)
    };
    let own = view.lobby.as_ref().and_then(LobbyState::own_person);
    let enter = match own.map(|own| own.place) {
        Some(Place::Seat) if view.seat.is_some() => Some("Rematch"),
        Some(Place::Seat) => Some("Take your seat"),
        Some(Place::Queue) => Some("Wait for your turn"),
        _ => None,
    };
    let table = Dialog::new(title, Role::Good)
        .line(format!("{:17}{}", "", PLACINGS.headings()))
        .lines(
            played
                .placings()
                .iter()
                .map(|it| results_row(played, it, was_called_off)),
        );
    if let Some(why) = &view.closed {
        let lines = text::wrap(&format!("Disconnected: {why}"), RESULTS_WIDTH);
        return table.line("").lines(lines).hints([LEAVE]);
    }
    let enter = enter.map(|label| Hint::new("Enter", label));
    table.hints(enter.into_iter().chain([Hint::new("L", "Lobby"), LEAVE]))
}

fn results_row(played: &Match, placing: &Placing, was_called_off: bool) -> String {
    let name = text::clip(&played.names[placing.seat], NAME_COLUMNS);
    let gap = " ".repeat((NAME_COLUMNS - text::width(name)) as usize);
    let place = if was_called_off {
        String::new()
    } else {
        ordinal(placing.place)
    };
    format!("{place:4} {name}{gap}{}", PLACINGS.cells(placing))
}

pub fn connection_caption(view: &RoomView) -> Caption {
    match (view.phase, view.ping) {
        _ if view.closed.is_some() => Caption::new("disconnected", Role::Danger),
        _ if view.has_host_stopped => Caption::new("host stopped", Role::Danger),
        (RoomPhase::Reconnecting { .. }, _) => Caption::new("reconnecting", Role::Danger),
        (RoomPhase::Waiting { .. }, _) => Caption::new("waiting", Role::Danger),
        (_, Some(ping)) => {
            let role = if ping < SLOW_PING {
                Role::Good
            } else {
                Role::Accent
            };
            Caption::new(
                format!("online {} ms{}", ping.as_millis(), place_in_queue(view)),
                role,
            )
        }
        _ if view.lobby.is_some() => Caption::new("listening", Role::Label),
        _ => Caption::new("calling", Role::Label),
    }
}

/// For a latecomer who is watching a match. The lobby says it by itself.
fn place_in_queue(view: &RoomView) -> String {
    let lobby = view
        .lobby
        .as_ref()
        .filter(|_| view.phase != RoomPhase::Lobby);
    let number = lobby.and_then(|lobby| lobby.number_in_queue(lobby.own?));
    number
        .map(|number| format!(" · {} in the queue", ordinal(number)))
        .unwrap_or_default()
}

/// Whom the next round is waiting for.
pub fn typist(view: &RoomView) -> Option<&str> {
    let lobby = view
        .lobby
        .as_ref()
        .filter(|_| view.phase == RoomPhase::RoundOver)?;
    let mut others = lobby
        .at(Place::Seat)
        .filter(|&it| lobby.own_person() != Some(it));
    others.find(|it| it.is_typing).map(|it| it.name.as_str())
}
