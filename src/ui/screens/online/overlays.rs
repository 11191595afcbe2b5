//! What the online screen draws over the boards: why the match is not running, its results, and
//! how the connection is.

use std::cmp::Reverse;
use std::time::Duration;

use crate::net::{RoomPhase, RoomView};
use crate::play::Match;
use crate::script::Role;
use crate::store::Command;
use crate::ui::context::Context;
use crate::ui::screens::lobby::LEAVE_HINT;
use crate::ui::widgets::{Caption, Dialog, Hint};

/// From here on, the ping is no longer shown as good.
const SLOW_PING: Duration = Duration::from_millis(150);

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
        RoomPhase::Reconnecting { seconds } => {
            let line = format!("No word from the host. Trying for {seconds} s more.");
            let leave = cx.hint_for(Command::GiveUp, "Leave");
            Dialog::new("Paused", Role::Danger)
                .line(line)
                .hints([leave])
        }
        _ => return None,
    };
    Some(dialog)
}

pub fn results_dialog(view: &RoomView, played: &Match) -> Dialog {
    let winner = view.verdict.as_ref().and_then(|it| it.winner.as_ref());
    let title = match winner {
        Some(names) if played.log.winners.count() > 1 => format!("{names} win!"),
        Some(name) => format!("{name} wins!"),
        None => "Nobody wins".into(),
    };
    let mut seats: Vec<usize> = (0..played.games.len()).collect();
    seats.sort_by_key(|&seat| Reverse(played.log.wins[seat]));
    let rematch = view.seat.map(|_| Hint::new("Enter", "Rematch"));
    Dialog::new(title, Role::Good)
        .line(format!("{:14} Wins  Lines Attack", ""))
        .lines(seats.into_iter().map(|seat| results_row(played, seat)))
        .hints(
            rematch
                .into_iter()
                .chain([Hint::new("L", "Lobby"), LEAVE_HINT]),
        )
}

fn results_row(played: &Match, seat: usize) -> String {
    let game = played.games[seat].view();
    let name = &played.names[seat];
    let wins = played.log.wins[seat];
    let lines = game.engine().lines;
    let attack = game.engine().stats.attack;
    format!("{name:14} {wins:>4} {lines:>6} {attack:>6}")
}

pub fn connection_caption(view: &RoomView) -> Caption {
    match (view.phase, view.ping) {
        (RoomPhase::Reconnecting { .. }, _) => Caption::new("reconnecting", Role::Danger),
        (RoomPhase::Waiting { .. }, _) => Caption::new("waiting", Role::Danger),
        (_, Some(ping)) => {
            let role = if ping < SLOW_PING {
                Role::Good
            } else {
                Role::Accent
            };
            Caption::new(format!("online {} ms", ping.as_millis()), role)
        }
        _ if view.lobby.is_some() => Caption::new("listening", Role::Label),
        _ => Caption::new("calling", Role::Label),
    }
}
