//! Opening a room on a server: which server, and under what name. It leads to the lobby.

use super::lookup::{LONGEST_ADDRESS, Lookup};
use super::{LONGEST_PASSWORD, hidden};
use crate::error::Result;
use crate::net::{Arrangement, Errand, Invitation, MAX_ROOM_NAME, RoomRequest, Visitor, room_name};
use crate::play::Plan;
use crate::script::Role;
use crate::session::online;
use crate::store::Memory;
use crate::term::{KeyCode, Keystroke, Rect};
use crate::ui::context::Context;
use crate::ui::geometry::band;
use crate::ui::painter::Painter;
use crate::ui::screen::{KeyUse, Next, Screen};
use crate::ui::screens::online::OnlineScreen;
use crate::ui::widgets::{BACK, Field, Hint, Selection, TextField, paste_into, type_into};

const SERVER_ROW: usize = 0;
const PASSWORD_ROW: usize = 1;
const NAME_ROW: usize = 2;
const LISTED_ROW: usize = 3;
const ROWS: usize = 4;
const ROW_WIDTH: i32 = 58;
const ABOUT: &str = "Everybody connects to the server, so no router needs setting up. \
                     Anybody can run one with 'moonstack serve'.";

pub struct OpenRoomScreen {
    plan: Plan,
    owner: Visitor,
    server: String,
    name: String,
    is_listed: bool,
    server_password: String,
    lookup: Lookup,
    selection: Selection,
}

impl OpenRoomScreen {
    /// It starts from the room that the player was last in, if that was on a server.
    pub fn new(plan: Plan, owner: Visitor, cx: &mut Context) -> Self {
        let last = cx.home.load::<Memory>().address;
        let (server, name) = last.split_once('/').unwrap_or_default();
        Self {
            plan,
            owner,
            server: server.into(),
            name: name.into(),
            is_listed: true,
            server_password: String::new(),
            lookup: Lookup::default(),
            selection: Selection::default(),
        }
    }

    /// With the most characters that it may have.
    fn chosen_text(&mut self) -> Option<(&mut String, usize)> {
        match self.selection.index {
            SERVER_ROW => Some((&mut self.server, LONGEST_ADDRESS)),
            NAME_ROW => Some((&mut self.name, MAX_ROOM_NAME)),
            PASSWORD_ROW => Some((&mut self.server_password, LONGEST_PASSWORD)),
            _ => None,
        }
    }

    fn confirm(&mut self, cx: &Context) {
        if self.server.trim().is_empty() {
            self.selection.index = SERVER_ROW;
        } else if self.name.trim().is_empty() {
            self.selection.index = NAME_ROW;
        } else {
            self.lookup = Lookup::start(&self.server, cx);
        }
    }

    fn open(&self, server: &Invitation, cx: &mut Context) -> Result<Next> {
        let plan = self.plan.clone().with_seed(cx.fresh_seed());
        let room = RoomRequest {
            name: room_name(&self.name)?,
            password: self.owner.password.clone(),
            is_listed: self.is_listed,
            arrangement: Arrangement::new(&plan, plan.pairing.mode.usual_seats()),
        };
        let errand = Errand {
            room,
            server_password: self.server_password.clone(),
        };
        let driver = online::open_room(server, errand, self.owner.clone(), cx.waker())?;
        online::remember_address(&driver.invitation(), &mut cx.home);
        Ok(Next::push(OnlineScreen::new(driver, None, cx)))
    }
}

impl Screen for OpenRoomScreen {
    fn tick(&mut self, cx: &mut Context) -> Next {
        match self.lookup.take_answer() {
            Some(server) => Next::or_warn(server.and_then(|it| self.open(&it, cx)), cx),
            None => Next::Stay,
        }
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        let code = key.key.code;
        match (code, self.chosen_text()) {
            (KeyCode::Esc, _) => return Next::Back,
            (KeyCode::Enter, _) => self.confirm(cx),
            (KeyCode::Up | KeyCode::Down | KeyCode::Tab, _) => self.selection.key(code, ROWS),
            (_, Some((text, limit))) => type_into(text, key, limit),
            (KeyCode::Left | KeyCode::Right | KeyCode::Char(' '), None) => {
                self.is_listed = !self.is_listed
            }
            _ => {}
        }
        Next::Stay
    }

    fn key_use(&self) -> KeyUse {
        match self.selection.index {
            LISTED_ROW => KeyUse::Commands,
            _ => KeyUse::Text,
        }
    }

    fn paste(&mut self, pasted: &str) {
        if let Some((text, limit)) = self.chosen_text() {
            paste_into(text, pasted, limit);
        }
    }

    fn draw(&mut self, painter: &mut Painter, _: &Context) {
        let body = painter.page(
            "Open a room on a server",
            &[Hint::new("Enter", "Open"), BACK],
        );
        let column = body.centred(ROW_WIDTH, 0);
        painter.paragraph(band(column, body.y + 1, 2), ABOUT, Role::Text);
        let row = |index: usize| -> Rect { band(column, body.y + 5 + 2 * index as i32, 1) };
        let password = hidden(&self.server_password);
        for (index, label, value, placeholder) in [
            (SERVER_ROW, "Server", &self.server, "name or address[:port]"),
            (NAME_ROW, "Room's name", &self.name, "such as friday"),
            (
                PASSWORD_ROW,
                "Its password",
                &password,
                "only if the server asks for one",
            ),
        ] {
            let is_chosen = index == self.selection.index;
            TextField {
                label,
                value,
                placeholder,
                is_chosen,
            }
            .draw(painter, row(index));
        }
        let listed = Field {
            label: "In the server's list",
            value: if self.is_listed { "yes" } else { "no" },
            is_chosen: self.selection.index == LISTED_ROW,
        };
        listed.draw(painter, row(LISTED_ROW));
        let lock = match self.owner.password.is_empty() {
            true => "To lock the room, give a password on the page before.",
            false => "The room is locked with the password of the page before.",
        };
        painter.text(column.x + 2, row(ROWS).y, lock, Role::Faint);
        if self.lookup.is_under_way() {
            painter.centred(body, body.bottom() - 1, "Calling…", Role::Label);
        }
    }
}
