//! Choosing a game: by its invitation, from those on the local network, or from a server's rooms.
//!
//! The versus screen opens it with the player's name and password, and it leads to the lobby.

use std::time::{Duration, Instant};

use super::lookup::{LONGEST_ADDRESS, Lookup};
use super::{LONGEST_PASSWORD, hidden};
use crate::error::{Error, Result};
use crate::net::{Discovery, Found, FoundGame, Invitation, Visitor};
use crate::script::Role;
use crate::session::online;
use crate::store::Memory;
use crate::term::{KeyCode, Keystroke, Rect};
use crate::text;
use crate::ui::context::Context;
use crate::ui::geometry::band;
use crate::ui::painter::Painter;
use crate::ui::screen::{KeyUse, Next, Screen};
use crate::ui::screens::online::OnlineScreen;
use crate::ui::widgets::{BACK, Dialog, Field, Hint, Selection, TextField, paste_into, type_into};

const ADDRESS_ROW: usize = 0;
const WATCH_ROW: usize = 1;
const FIRST_GAME_ROW: usize = 2;
const JOIN_ROW_WIDTH: i32 = 68;
const TIME_FOR_ANSWER: Duration = Duration::from_secs(8);

pub struct JoinScreen {
    visitor: Visitor,
    /// The password that came with the visitor is tried once without asking.
    has_tried_password: bool,
    address: String,
    lookup: Lookup,
    /// What was typed, until it has answered.
    call: Option<Call>,
    /// The local network, or else the server that was called.
    listed: Option<Discovery>,
    lists_server: bool,
    prompt: Option<PasswordPrompt>,
    selection: Selection,
}

struct Call {
    discovery: Discovery,
    since: Instant,
}

struct PasswordPrompt {
    invitation: Invitation,
    typed: String,
}

impl JoinScreen {
    pub fn new(visitor: Visitor, cx: &mut Context) -> Self {
        Self {
            has_tried_password: visitor.password.is_empty(),
            visitor,
            address: cx.home.load::<Memory>().address,
            lookup: Lookup::default(),
            call: None,
            listed: None,
            lists_server: false,
            prompt: None,
            selection: Selection::default(),
        }
    }

    fn games(&self) -> &[FoundGame] {
        self.listed.as_ref().map_or(&[], Discovery::games)
    }

    fn rows(&self) -> usize {
        FIRST_GAME_ROW + self.games().len()
    }

    fn chosen_game(&self) -> Option<usize> {
        self.selection.index.checked_sub(FIRST_GAME_ROW)
    }

    fn choose(&mut self, cx: &mut Context) -> Result<Next> {
        if let Some(game) = self.chosen_game().and_then(|index| self.games().get(index)) {
            return self.go_to(game.invitation.clone(), game.has_password, cx);
        }
        if !self.address.trim().is_empty() {
            self.lookup = Lookup::start(&self.address, cx);
        } else if self.games().is_empty() {
            cx.tell("Type the address that the host's lobby shows");
        } else {
            self.selection.index = FIRST_GAME_ROW;
        }
        Ok(Next::Stay)
    }

    fn go_to(
        &mut self,
        invitation: Invitation,
        has_password: bool,
        cx: &mut Context,
    ) -> Result<Next> {
        if has_password && std::mem::replace(&mut self.has_tried_password, true) {
            self.prompt = Some(PasswordPrompt {
                invitation,
                typed: String::new(),
            });
            return Ok(Next::Stay);
        }
        self.join(&invitation, self.visitor.clone(), cx)
    }

    fn join(
        &mut self,
        invitation: &Invitation,
        visitor: Visitor,
        cx: &mut Context,
    ) -> Result<Next> {
        let driver = online::join(invitation, visitor, cx.waker())?;
        self.address = invitation.to_string();
        online::remember_address(&self.address, &mut cx.home);
        Ok(Next::push(OnlineScreen::new(driver, None, cx)))
    }

    /// Finds out what is at the address that was typed, and goes there or lists its rooms.
    fn follow_call(&mut self, cx: &mut Context) -> Result<Next> {
        if let Some(invitation) = self.lookup.take_answer() {
            let discovery = Discovery::start(invitation?, cx.waker(), cx.now)?;
            self.call = Some(Call {
                discovery,
                since: cx.now,
            });
        }
        let Some(mut call) = self.call.take() else {
            return Ok(Next::Stay);
        };
        call.discovery.poll(cx.now);
        let called = call.discovery.target().clone();
        match call.discovery.found().cloned() {
            Some(Found::Game { has_password }) => return self.go_to(called, has_password, cx),
            Some(Found::Refusal(why)) => return Err(why),
            Some(Found::Server) => {
                online::remember_address(&self.address, &mut cx.home);
                self.listed = Some(call.discovery);
                self.lists_server = true;
            }
            None if cx.now - call.since > TIME_FOR_ANSWER => {
                return Err(Error::new(format!("no answer from {}", called.address)));
            }
            None => self.call = Some(call),
        }
        Ok(Next::Stay)
    }

    fn prompt_key(
        &mut self,
        mut prompt: PasswordPrompt,
        key: &Keystroke,
        cx: &mut Context,
    ) -> Result<Next> {
        match key.key.code {
            KeyCode::Esc => {}
            KeyCode::Enter => {
                let visitor = Visitor {
                    password: prompt.typed,
                    ..self.visitor.clone()
                };
                return self.join(&prompt.invitation, visitor, cx);
            }
            _ => {
                type_into(&mut prompt.typed, key, LONGEST_PASSWORD);
                self.prompt = Some(prompt);
            }
        }
        Ok(Next::Stay)
    }

    fn draw_fields(&self, painter: &mut Painter, column: Rect) {
        let address = TextField {
            label: "Address",
            value: &self.address,
            placeholder: "a host, a server, or server/room",
            is_chosen: self.selection.index == ADDRESS_ROW,
        };
        address.draw(painter, band(column, column.y, 1));
        let purpose = Field {
            label: "Come to",
            value: if self.visitor.watches {
                "watch"
            } else {
                "play"
            },
            is_chosen: self.selection.index == WATCH_ROW,
        };
        purpose.draw(painter, band(column, column.y + 2, 1));
    }

    fn draw_games(&self, painter: &mut Painter, list: Rect, listed: &Discovery) {
        let (heading, nothing) = match self.lists_server {
            true => (
                format!("Rooms at {}", listed.target()),
                "None is listed just now.",
            ),
            false => ("On the local network".into(), "Looking…"),
        };
        painter.text(list.x, list.y - 1, &heading, Role::Accent);
        let games = listed.games();
        if games.is_empty() {
            painter.text(list.x + 2, list.y, nothing, Role::Faint);
        }
        let chosen = self.chosen_game();
        let visible = Selection::at(chosen.unwrap_or(0)).visible(games.len(), list.height);
        for (y, index) in (list.y..).zip(visible.clone()) {
            draw_game(painter, band(list, y, 1), &games[index]);
            if chosen == Some(index) {
                painter.select(band(list, y, 1));
            }
        }
        painter.scroll_marks(list, &visible, games.len());
    }
}

fn draw_game(painter: &mut Painter, row: Rect, game: &FoundGame) {
    let summary = &game.summary;
    let lock = if game.has_password { "locked  " } else { "" };
    let doing = if summary.is_playing { "playing  " } else { "" };
    let state = format!("{lock}{doing}{}/{}", summary.players, summary.seats);
    painter.text_right(row.right() - 1, row.y, &state, Role::Label);
    let mut x = row.x + 2;
    if !game.invitation.room.is_empty() {
        x = painter.bold(x, row.y, &game.invitation.room, Role::Key) + 2;
    }
    let room_left = row.right() - 3 - text::width(&state) - x;
    painter.verbatim(
        x,
        row.y,
        &text::shorten(&summary.title, room_left),
        Role::Text,
    );
}

/// `None` if the player has turned it off.
fn look_nearby(cx: &Context) -> Result<Option<Discovery>> {
    let config = &cx.home.config;
    if config.discovery.is_empty() {
        return Ok(None);
    }
    let target = Invitation::resolve(&config.discovery, config.port)?;
    Discovery::start(target, cx.waker(), cx.now).map(Some)
}

impl Screen for JoinScreen {
    fn enter(&mut self, cx: &mut Context) {
        if !self.lists_server {
            self.listed = look_nearby(cx)
                .inspect_err(|error| cx.warn(error))
                .ok()
                .flatten();
        }
    }

    /// Unlike `enter`, this leaves the list as it is.
    fn files_changed(&mut self, _: &mut Context) {}

    fn tick(&mut self, cx: &mut Context) -> Next {
        if let Some(listed) = &mut self.listed {
            listed.poll(cx.now);
        }
        self.selection.index = self.selection.index.min(self.rows() - 1);
        Next::or_warn(self.follow_call(cx), cx)
    }

    fn wake_at(&self, _: &Context) -> Option<Instant> {
        let called = self.call.iter().map(|call| &call.discovery);
        called.chain(&self.listed).map(Discovery::wake_at).min()
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        if let Some(prompt) = self.prompt.take() {
            return Next::or_warn(self.prompt_key(prompt, key, cx), cx);
        }
        let code = key.key.code;
        let row = self.selection.index;
        match code {
            KeyCode::Esc => return Next::Back,
            KeyCode::Enter => return Next::or_warn(self.choose(cx), cx),
            KeyCode::Left | KeyCode::Right | KeyCode::Char(' ') if row == WATCH_ROW => {
                self.visitor.watches = !self.visitor.watches;
            }
            KeyCode::Up | KeyCode::Down | KeyCode::Tab => self.selection.key(code, self.rows()),
            _ if row == ADDRESS_ROW => type_into(&mut self.address, key, LONGEST_ADDRESS),
            _ => self.selection.key(code, self.rows()),
        }
        Next::Stay
    }

    fn key_use(&self) -> KeyUse {
        if self.prompt.is_some() || self.selection.index == ADDRESS_ROW {
            KeyUse::Text
        } else {
            KeyUse::Commands
        }
    }

    fn paste(&mut self, text: &str) {
        match &mut self.prompt {
            Some(prompt) => paste_into(&mut prompt.typed, text, LONGEST_PASSWORD),
            None => paste_into(&mut self.address, text, LONGEST_ADDRESS),
        }
    }

    fn draw(&mut self, painter: &mut Painter, _: &Context) {
        let hints = [Hint::new("Enter", "Join"), Hint::new("Del", "Clear"), BACK];
        let body = painter.page("Join a game", &hints);
        let column = Rect {
            y: body.y + 1,
            ..body.centred(JOIN_ROW_WIDTH.min(body.width - 2), 1)
        };
        self.draw_fields(painter, column);
        if let Some(listed) = &self.listed {
            self.draw_games(painter, band(column, column.y + 6, body.height - 8), listed);
        }
        if self.lookup.is_under_way() || self.call.is_some() {
            painter.centred(body, body.bottom() - 1, "Calling…", Role::Label);
        }
        if let Some(prompt) = &self.prompt {
            Dialog::new("This game needs a password", Role::Accent)
                .line(format!("{}_", hidden(&prompt.typed)))
                .hints([Hint::new("Enter", "Join"), BACK])
                .draw(painter, body);
        }
    }
}
