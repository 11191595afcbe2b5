//! Everybody in the room with the evening's table, and what can be done about each of them.

use super::chat::Chat;
use crate::net::{
    Driver, LobbyPerson, LobbyState, OwnerCommand, Place, Request, RoomView, TableRow,
};
use crate::script::Role;
use crate::term::{KeyCode, Keystroke, Rect};
use crate::text;
use crate::ui::context::Context;
use crate::ui::geometry::band;
use crate::ui::painter::Painter;
use crate::ui::widgets::{BACK, Dialog, Figures, Hint, Reply, Selection};

pub const PEOPLE: Hint = Hint::new("Tab", "People");
const LIST_WIDTH: i32 = 70;
const STATUS_COLUMN: i32 = 16;
/// Under the list: a word on the chosen person, and the owner's keys.
const FOOT_ROWS: i32 = 4;

const TABLE: Figures<TableRow> = Figures {
    columns: &[
        ("Won", |row| row.won.to_string()),
        ("Played", |row| row.played.to_string()),
        ("Points", |row| row.points.to_string()),
        ("Lines", |row| text::grouped(row.lines)),
        ("Attack", |row| row.attack.to_string()),
    ],
    width: 8,
};

/// Somebody who is in the room, in the table, or both.
struct Entry<'a> {
    name: &'a str,
    /// Among the lobby's people.
    index: Option<usize>,
    row: Option<&'a TableRow>,
}

/// In the order of the table, and then those who have yet to play.
fn entries(lobby: &LobbyState) -> Vec<Entry<'_>> {
    let index_of = |name: &str| lobby.people.iter().position(|person| person.name == name);
    let ranked = lobby.table.iter().map(|row| Entry {
        name: &row.name,
        index: index_of(&row.name),
        row: Some(row),
    });
    let mut entries = Vec::from_iter(ranked);
    for (index, person) in lobby.people.iter().enumerate() {
        if entries.iter().all(|entry| entry.index != Some(index)) {
            entries.push(Entry {
                name: &person.name,
                index: Some(index),
                row: None,
            });
        }
    }
    entries
}

#[derive(Default)]
pub struct PeoplePage {
    selection: Selection,
    /// It names its person, since the list may change while it is asked.
    question: Option<(String, OwnerCommand)>,
}

impl PeoplePage {
    /// False once the page is to close.
    pub fn key(
        &mut self,
        key: &Keystroke,
        chat: &mut Chat,
        driver: &mut Driver,
        cx: &mut Context,
    ) -> bool {
        if let Some((question, command)) = self.question.take() {
            match Reply::of(key, cx) {
                Some(Reply::Yes) => driver.request(Request::Command(command), cx.now),
                Some(Reply::No) => {}
                None => self.question = Some((question, command)),
            }
            return true;
        }
        let Some(lobby) = &driver.view().lobby else {
            return false;
        };
        let other = self.chosen_other(lobby).map(|person| person.name.as_str());
        match (key.key.code, other) {
            (KeyCode::Esc | KeyCode::Tab, _) => return false,
            (KeyCode::Char('m'), Some(name)) => chat.toggle_mute(name),
            (KeyCode::Char('a'), _) => chat.is_all_muted = !chat.is_all_muted,
            (KeyCode::Char('e'), _) if can_end_match(driver.view(), driver.is_host()) => {
                self.question = Some(("End the match?".into(), OwnerCommand::EndMatch));
            }
            (KeyCode::Char(letter), other) if lobby.is_own_room() => {
                self.question = owners_question(letter, other);
            }
            (code, _) => self.selection.key(code, entries(lobby).len()),
        }
        true
    }

    fn chosen<'a>(&self, lobby: &'a LobbyState) -> Option<(usize, &'a LobbyPerson)> {
        let index = entries(lobby).get(self.selection.index)?.index?;
        Some((index, &lobby.people[index]))
    }

    /// Unless that is oneself, or a bot.
    fn chosen_other<'a>(&self, lobby: &'a LobbyState) -> Option<&'a LobbyPerson> {
        let (index, person) = self.chosen(lobby)?;
        (lobby.own != Some(index) && !person.is_bot).then_some(person)
    }

    pub fn draw(&mut self, painter: &mut Painter, driver: &Driver, chat: &Chat) {
        let Some(lobby) = &driver.view().lobby else {
            return;
        };
        let body = painter.page("The evening", &self.hints(lobby, driver, chat));
        let column = body.centred(LIST_WIDTH.min(body.width), 0);
        TABLE.draw_headings(painter, band(column, body.y, 1).grown(-1, 0));
        let entries = entries(lobby);
        let list = band(column, body.y + 1, body.height - 1 - FOOT_ROWS);
        self.selection
            .draw_list(painter, list, entries.len(), |painter, row, index| {
                draw_entry(painter, row, &entries[index], lobby, chat);
            });
        if let Some((_, person)) = self.chosen(lobby).filter(|it| it.1.place != Place::Gallery) {
            painter.centred(
                body,
                list.bottom() + 1,
                &describe_choices(person, lobby),
                Role::Label,
            );
        }
        if lobby.is_own_room() {
            painter.hints(body, body.bottom(), &self.owners_hints(lobby));
        }
        if let Some((question, _)) = &self.question {
            Dialog::yes_or_no(question).draw(painter, body);
        }
    }

    fn hints(&self, lobby: &LobbyState, driver: &Driver, chat: &Chat) -> Vec<Hint> {
        let mut hints = vec![BACK];
        if can_end_match(driver.view(), driver.is_host()) {
            hints.push(Hint::new("E", "End the match"));
        }
        if let Some(other) = self.chosen_other(lobby) {
            let is_muted = chat.is_muted(&other.name);
            hints.push(Hint::new("M", if is_muted { "Unmute" } else { "Mute" }));
        }
        let all = if chat.is_all_muted {
            "Unmute all"
        } else {
            "Mute all"
        };
        hints.push(Hint::new("A", all));
        hints
    }

    fn owners_hints(&self, lobby: &LobbyState) -> Vec<Hint> {
        let mut hints = Vec::new();
        if self.chosen_other(lobby).is_some() {
            hints.extend([
                Hint::new("R", "Remove"),
                Hint::new("X", "Ban"),
                Hint::new("O", "Make owner"),
            ]);
        }
        if lobby.has_bans {
            hints.push(Hint::new("U", "Lift all bans"));
        }
        hints
    }
}

fn can_end_match(view: &RoomView, is_host: bool) -> bool {
    let is_on = view.played.is_some() && view.verdict.is_none();
    is_on && (is_host || view.lobby.as_ref().is_some_and(LobbyState::is_own_room))
}

fn owners_question(letter: char, other: Option<&str>) -> Option<(String, OwnerCommand)> {
    Some(match (letter, other) {
        ('u', _) => ("Lift all bans?".into(), OwnerCommand::LiftBans),
        ('r', Some(name)) => (format!("Remove {name}?"), OwnerCommand::Remove(name.into())),
        ('x', Some(name)) => (format!("Ban {name}?"), OwnerCommand::Ban(name.into())),
        ('o', Some(name)) => (
            format!("Hand the room to {name}?"),
            OwnerCommand::HandOver(name.into()),
        ),
        _ => return None,
    })
}

fn draw_entry(painter: &mut Painter, row: Rect, entry: &Entry, lobby: &LobbyState, chat: &Chat) {
    let role = if entry.index.is_some() {
        Role::Text
    } else {
        Role::Faint
    };
    if entry.index.is_some() && entry.index == lobby.own {
        painter.bold(row.x + 2, row.y, entry.name, Role::Key);
    } else {
        painter.verbatim(row.x + 2, row.y, entry.name, role);
    }
    painter.text(
        row.x + STATUS_COLUMN,
        row.y,
        &status(entry, lobby, chat),
        Role::Label,
    );
    if let Some(figures) = entry.row {
        TABLE.draw_cells(painter, row.grown(-1, 0), figures, role);
    }
}

fn status(entry: &Entry, lobby: &LobbyState, chat: &Chat) -> String {
    let Some(index) = entry.index else {
        return "has left".into();
    };
    let person = &lobby.people[index];
    let place = match (person.place, lobby.number_in_queue(index)) {
        (_, Some(number)) => format!("queue {number}"),
        (Place::Seat, _) => "seated".into(),
        _ => "watching".into(),
    };
    match (person.is_owner, chat.is_muted(&person.name)) {
        (_, true) => format!("{place}, muted"),
        (true, _) => format!("{place}, owner"),
        _ => place,
    }
}

fn describe_choices(person: &LobbyPerson, lobby: &LobbyState) -> String {
    let chosen = lobby.personal.iter().filter_map(|option| {
        Some(format!(
            "{} {}",
            option.label,
            person.choices.get(&option.id)?
        ))
    });
    text::shorten(&Vec::from_iter(chosen).join(" · "), LIST_WIDTH)
}
