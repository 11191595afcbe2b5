//! The lobby's list of who has a seat, who is next, and how many are watching.

use crate::net::{LobbyPerson, LobbyState, Place};
use crate::script::Role;
use crate::script::options::Choice;
use crate::term::Rect;
use crate::text;
use crate::ui::geometry::band;
use crate::ui::painter::Painter;

pub const ROSTER_WIDTH: i32 = 32;
/// From the left of the roster.
const CHOICES_COLUMN: i32 = 14;
const READY_COLUMN: i32 = 26;

pub fn draw(painter: &mut Painter, area: Rect, lobby: &LobbyState) {
    let x = area.x + 1;
    painter.text(x, area.y, "Players", Role::Accent);
    if let Some(first) = lobby.personal.first() {
        painter.text(area.x + CHOICES_COLUMN, area.y, &first.label, Role::Faint);
    }
    for (y, seat) in (area.y + 1..).zip(0..lobby.seats) {
        match lobby.people.get(seat).filter(|it| it.place == Place::Seat) {
            Some(player) => draw_player(painter, band(area, y, 1), player, lobby),
            None => _ = painter.text(x, y, "waiting for a player…", Role::Faint),
        }
    }
    let lines = [queue_line(lobby), gallery_line(lobby)];
    let below = (area.y + 2 + lobby.seats as i32).min(area.bottom() - lines.len() as i32);
    for (y, line) in (below..).zip(lines.into_iter().flatten()) {
        painter.text(x, y, &text::shorten(&line, area.width - 1), Role::Label);
    }
}

fn draw_player(painter: &mut Painter, row: Rect, player: &LobbyPerson, lobby: &LobbyState) {
    if lobby.own_person() == Some(player) {
        painter.bold(row.x + 1, row.y, &player.name, Role::Key);
    } else {
        painter.verbatim(row.x + 1, row.y, &player.name, Role::Text);
    }
    let choices = text::shorten(
        &choices_in_brief(player, lobby),
        READY_COLUMN - CHOICES_COLUMN - 1,
    );
    painter.text(row.x + CHOICES_COLUMN, row.y, &choices, Role::Text);
    let (readiness, role) = if player.is_ready {
        ("ready", Role::Good)
    } else {
        ("…", Role::Faint)
    };
    painter.text(row.x + READY_COLUMN, row.y, readiness, role);
}

/// The first personal option, and any other that is not as usual. Words, such as a team's, come
/// before numbers, since the end may be cut off. The page of people has them all in full.
fn choices_in_brief(player: &LobbyPerson, lobby: &LobbyState) -> String {
    let (mut words, mut numbers) = (Vec::new(), Vec::new());
    for (index, option) in lobby.personal.iter().enumerate() {
        let initial = String::from_iter(option.label.to_lowercase().chars().take(1));
        match player.choices.get(&option.id) {
            Some(choice) if index == 0 => words.push(choice.to_string()),
            Some(choice) if *choice == option.default => {}
            Some(Choice::Text(text)) => words.push(text.clone()),
            Some(choice) => numbers.push(format!("{initial}:{choice}")),
            None => {}
        }
    }
    [words, numbers].concat().join(" ")
}

fn queue_line(lobby: &LobbyState) -> Option<String> {
    let names = Vec::from_iter(lobby.at(Place::Queue).map(|it| it.name.as_str()));
    (!names.is_empty()).then(|| format!("Next: {}", names.join(", ")))
}

fn gallery_line(lobby: &LobbyState) -> Option<String> {
    let watchers = lobby.at(Place::Gallery).count();
    (watchers > 0).then(|| format!("{watchers} watching"))
}
