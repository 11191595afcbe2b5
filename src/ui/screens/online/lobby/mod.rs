//! Between matches: who is there, what will be played, and the talk.
//!
//! The online screen holds a [`LobbyPage`], and gives it the keys and the drawing whenever no match
//! is shown. Its form has the owner's rows, if any, around those that everybody has.

mod own_rows;
mod owner_form;
mod roster;

use std::mem;

use own_rows::OwnRows;
use owner_form::{OwnerForm, ROOM_ROWS};
use roster::ROSTER_WIDTH;

use super::LEAVE;
use super::chat::{Chat, TALK, TYPING_HINTS};
use super::people::PEOPLE;
use crate::net::{Driver, LobbyState, OwnerCommand, Place, Request, RoomPhase};
use crate::script::Role;
use crate::term::{KeyCode, Rect};
use crate::text::ordinal;
use crate::ui::context::Context;
use crate::ui::geometry::band;
use crate::ui::painter::Painter;
use crate::ui::screens::setup::{FormRow, draw_rows};
use crate::ui::widgets::{Field, Hint, Selection, sideways};

/// A heading, eight seats, the queue and the spectators.
const ROSTER_ROWS: i32 = 11;
const FEWEST_CHAT_ROWS: i32 = 4;

#[derive(Default)]
pub struct LobbyPage {
    own: OwnRows,
    owner: Option<OwnerForm>,
    /// The owner's form has changed since the room was told.
    is_rearranged: bool,
    selection: Selection,
}

impl LobbyPage {
    /// Takes up scripts that have been saved. A match that is on keeps those that it began with.
    pub fn refresh(&mut self, cx: &Context) {
        if let Some(owner) = &mut self.owner {
            owner.refresh(cx);
            self.is_rearranged = true;
        }
    }

    /// Keeps the owner's form and the room in step.
    pub fn tick(&mut self, driver: &mut Driver, cx: &mut Context) {
        if let Some(arrangement) = driver.view_mut().arrangement.take() {
            self.owner = OwnerForm::new(arrangement, cx)
                .inspect_err(|error| cx.warn(error))
                .ok();
            self.is_rearranged = false;
        }
        let view = driver.view();
        if view.phase == RoomPhase::Lobby
            && let Some(owner) = view
                .lobby
                .as_ref()
                .and_then(|lobby| self.owners_form(lobby))
        {
            let arrangement = owner.arrangement();
            if mem::take(&mut self.is_rearranged) {
                driver.request(
                    Request::Command(OwnerCommand::Arrange(arrangement.into())),
                    cx.now,
                );
            }
        }
    }

    fn owners_form(&self, lobby: &LobbyState) -> Option<&OwnerForm> {
        self.owner.as_ref().filter(|_| lobby.is_own_room())
    }

    pub fn say_ready(&self, driver: &mut Driver, cx: &mut Context) {
        if let Some(owner) = driver
            .view()
            .lobby
            .as_ref()
            .and_then(|it| self.owners_form(it))
        {
            owner.form.remember(cx);
        }
        self.own.say_ready(true, driver, cx);
    }

    pub fn key(&mut self, code: KeyCode, driver: &mut Driver, cx: &mut Context) {
        let Some(lobby) = driver.view().lobby.clone() else {
            return;
        };
        match code {
            KeyCode::Enter if is_ready(&lobby) => self.own.say_ready(false, driver, cx),
            KeyCode::Enter if !is_watching(&lobby) => self.say_ready(driver, cx),
            KeyCode::Char('s') if lobby.is_own_room() => {
                self.say_ready(driver, cx);
                driver.request(Request::Command(OwnerCommand::StartNow), cx.now);
            }
            _ => self.form_key(code, &lobby, driver, cx),
        }
    }

    fn form_key(
        &mut self,
        code: KeyCode,
        lobby: &LobbyState,
        driver: &mut Driver,
        cx: &mut Context,
    ) {
        let own_rows = self.own.rows(lobby, driver).len();
        let row = self.selection.index;
        let Some(owner) = self.owner.as_mut().filter(|_| lobby.is_own_room()) else {
            return match sideways(code) {
                Some(steps) => self.own.change(row, steps, driver, cx),
                None => self.selection.key(code, own_rows),
            };
        };
        let before = owner.arrangement();
        match sideways(code) {
            Some(steps) if row < ROOM_ROWS.len() => {
                if let Err(error) = owner.change(ROOM_ROWS[row], steps, lobby, cx) {
                    cx.warn(&error);
                }
            }
            Some(steps) if row < ROOM_ROWS.len() + own_rows => {
                self.own.change(row - ROOM_ROWS.len(), steps, driver, cx);
            }
            _ => {
                lay_out(owner, self.own.rows(lobby, driver), self.selection);
                owner.form.key(code, cx);
                self.selection = owner.form.selection;
            }
        }
        self.is_rearranged |= owner.arrangement() != before;
    }

    pub fn draw(&mut self, painter: &mut Painter, driver: &Driver, chat: &Chat) {
        let Some(lobby) = &driver.view().lobby else {
            let body = painter.page("Lobby", &[LEAVE]);
            return painter.centred(body, body.y + 5, "Calling the host…", Role::Label);
        };
        let hints = match driver.view().phase {
            _ if chat.is_typing() => TYPING_HINTS.into(),
            RoomPhase::Reconnecting { .. } => vec![LEAVE, PEOPLE],
            _ => hints(lobby),
        };
        let body = painter.page(&lobby.title, &hints);
        draw_news(painter, band(body, body.y, 2), lobby, &driver.invitation());
        let height = (body.height - 3 - FEWEST_CHAT_ROWS).min(2 * ROSTER_ROWS - 4);
        let roster = Rect::new(body.x, body.y + 2, ROSTER_WIDTH, height);
        roster::draw(painter, roster, lobby);
        let width = body.width - roster.width - 1;
        self.draw_form(
            painter,
            Rect {
                x: roster.right(),
                width,
                ..roster
            },
            lobby,
            driver,
        );
        painter.rule(body, roster.bottom());
        let talk = band(
            body,
            roster.bottom() + 1,
            body.bottom() - roster.bottom() - 1,
        );
        chat.draw(painter, talk.grown(-1, 0));
    }

    fn draw_form(
        &mut self,
        painter: &mut Painter,
        area: Rect,
        lobby: &LobbyState,
        driver: &Driver,
    ) {
        if let Some(owner) = self.owner.as_mut().filter(|_| lobby.is_own_room()) {
            lay_out(owner, self.own.rows(lobby, driver), self.selection);
            owner.form.draw(painter, area);
            self.selection = owner.form.selection;
            return;
        }
        let rows = self.own.rows(lobby, driver);
        let height = (rows.len() as i32 + 2).min(area.height);
        draw_rows(painter, Rect { height, ..area }, &rows, &mut self.selection);
        draw_shared(
            painter,
            band(area, area.y + height, area.height - height),
            lobby,
        );
    }
}

/// What the owner has chosen, as far as there is room.
fn draw_shared(painter: &mut Painter, area: Rect, lobby: &LobbyState) {
    let options = lobby
        .shared
        .iter()
        .map(|(label, value)| (label.as_str(), value.as_str()));
    let rows = options.chain([("Queue", lobby.rotation.label())]);
    for (y, (label, value)) in (area.y..area.bottom()).zip(rows) {
        Field {
            label,
            value,
            is_chosen: false,
        }
        .draw(painter, band(area, y, 1));
    }
}

fn lay_out(owner: &mut OwnerForm, own_rows: Vec<FormRow>, selection: Selection) {
    owner.form.lead = ROOM_ROWS.map(|row| owner.row(row)).into();
    owner.form.lead.extend(own_rows);
    owner.form.selection = selection;
}

fn is_ready(lobby: &LobbyState) -> bool {
    lobby.own_person().is_some_and(|own| own.is_ready)
}

fn is_watching(lobby: &LobbyState) -> bool {
    lobby
        .own_person()
        .is_none_or(|own| own.place == Place::Gallery)
}

fn hints(lobby: &LobbyState) -> Vec<Hint> {
    let mut hints = vec![LEAVE];
    if !is_watching(lobby) {
        hints.push(Hint::new(
            "Enter",
            if is_ready(lobby) {
                "Not ready"
            } else {
                "Ready"
            },
        ));
    }
    if lobby.is_own_room() {
        hints.push(Hint::new("S", "Start now"));
    }
    hints.extend([TALK, PEOPLE]);
    hints
}

/// The invitation, and under it what is being waited for.
fn draw_news(painter: &mut Painter, area: Rect, lobby: &LobbyState, invitation: &str) {
    if !invitation.is_empty() {
        let line = format!("{} {invitation}", painter.skin.word("Others join at"));
        painter.heading(area, area.y, &line, Role::Good);
    }
    let queued_as = lobby.own.and_then(|own| lobby.number_in_queue(own));
    let owner = lobby
        .people
        .iter()
        .find(|it| it.is_owner && !lobby.is_own_room());
    let (line, role) = match (lobby.starts_in, queued_as, owner) {
        (Some(seconds), ..) => (
            format!("Starting in {seconds} s with those who are ready"),
            Role::Accent,
        ),
        (_, Some(number), _) => (
            format!("You are {} in the queue", ordinal(number)),
            Role::Accent,
        ),
        (_, _, Some(owner)) => (format!("{}'s room", owner.name), Role::Label),
        _ => return,
    };
    painter.centred(area, area.y + 1, &line, role);
}
