//! Choosing a host: by its address, or from those on the local network.
//!
//! The versus screen opens it with the player's name and password, and it leads to the lobby.

use std::net::SocketAddr;
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use super::online::OnlineScreen;
use crate::error::Result;
use crate::net::{Discovery, FoundGame, Visitor, resolve};
use crate::script::Role;
use crate::session::online;
use crate::store::Memory;
use crate::term::{KeyCode, Keystroke, Rect};
use crate::ui::context::Context;
use crate::ui::painter::Painter;
use crate::ui::screen::{KeyUse, Next, Screen};
use crate::ui::widgets::{BACK, Field, Hint, Selection, TextField, paste_into, type_into};

const ADDRESS_ROW: usize = 0;
const WATCH_ROW: usize = 1;
const FIRST_GAME_ROW: usize = 2;
const JOIN_ROW_WIDTH: i32 = 58;
const LONGEST_ADDRESS: usize = 200;

pub struct JoinScreen {
    visitor: Visitor,
    address: String,
    discovery: Option<Discovery>,
    /// A name is looked up on another thread, since that can take seconds.
    lookup: Option<Receiver<Result<SocketAddr>>>,
    selection: Selection,
}

impl JoinScreen {
    pub fn new(visitor: Visitor, cx: &mut Context) -> Self {
        Self {
            visitor,
            address: cx.home.load::<Memory>().address,
            discovery: None,
            lookup: None,
            selection: Selection::default(),
        }
    }

    fn games(&self) -> &[FoundGame] {
        self.discovery.as_ref().map_or(&[], Discovery::games)
    }

    fn rows(&self) -> usize {
        FIRST_GAME_ROW + self.games().len()
    }

    fn chosen_game(&self) -> Option<usize> {
        self.selection.index.checked_sub(FIRST_GAME_ROW)
    }

    fn look_up(&mut self, cx: &Context) {
        if let Some(game) = self.chosen_game().and_then(|index| self.games().get(index)) {
            self.address = game.address.to_string();
        }
        let address = self.address.clone();
        let port = cx.home.config.port;
        let wake = cx.waker();
        let (answer, lookup) = mpsc::channel();
        std::thread::spawn(move || {
            if answer.send(resolve(&address, port)).is_ok() {
                wake();
            }
        });
        self.lookup = Some(lookup);
    }

    fn join(&mut self, host: SocketAddr, cx: &mut Context) -> Result<Next> {
        let driver = online::join(host, self.visitor.clone(), cx.waker())?;
        self.discovery = None;
        online::remember_address(&self.address, &mut cx.home);
        Ok(Next::push(OnlineScreen::new(driver, None, cx)))
    }

    fn draw_fields(&self, painter: &mut Painter, column: Rect) {
        let row = |y| Rect { y, ..column };
        let address = TextField {
            label: "Address",
            value: &self.address,
            placeholder: "name or address[:port]",
            is_chosen: self.selection.index == ADDRESS_ROW,
        };
        address.draw(painter, row(column.y));
        let purpose = Field {
            label: "Come to",
            value: if self.visitor.watches {
                "watch"
            } else {
                "play"
            },
            is_chosen: self.selection.index == WATCH_ROW,
        };
        purpose.draw(painter, row(column.y + 2));
    }

    fn draw_games(&self, painter: &mut Painter, list: Rect) {
        let games = self.games();
        painter.text(list.x, list.y - 1, "On the local network", Role::Accent);
        if games.is_empty() {
            painter.text(list.x + 2, list.y, "Looking…", Role::Faint);
        }
        let chosen = self.chosen_game();
        let visible = Selection::at(chosen.unwrap_or(0)).visible(games.len(), list.height);
        for (y, index) in (list.y..).zip(visible) {
            let row = Rect::new(list.x, y, list.width, 1);
            draw_game(painter, row, &games[index]);
            if chosen == Some(index) {
                painter.select(row);
            }
        }
    }
}

fn draw_game(painter: &mut Painter, row: Rect, game: &FoundGame) {
    let summary = &game.summary;
    painter.text(row.x + 2, row.y, &summary.title, Role::Text);
    let lock = if game.has_password { "locked  " } else { "" };
    let seats = format!("{lock}{}/{}", summary.players, summary.seats);
    painter.text_right(row.right() - 1, row.y, &seats, Role::Label);
}

/// `None` if the player has turned it off.
fn start_discovery(cx: &Context) -> Result<Option<Discovery>> {
    let config = &cx.home.config;
    if config.discovery.is_empty() {
        return Ok(None);
    }
    let target = resolve(&config.discovery, config.port)?;
    Discovery::start(target, cx.waker(), cx.now).map(Some)
}

impl Screen for JoinScreen {
    fn enter(&mut self, cx: &mut Context) {
        self.discovery = None;
        match start_discovery(cx) {
            Ok(discovery) => self.discovery = discovery,
            Err(error) => cx.warn(&error),
        }
    }

    /// Unlike `enter`, this leaves the list as it is.
    fn files_changed(&mut self, _: &mut Context) {}

    fn tick(&mut self, cx: &mut Context) -> Next {
        if let Some(discovery) = &mut self.discovery {
            discovery.poll(cx.now);
        }
        self.selection.index = self.selection.index.min(self.rows() - 1);
        let Some(Ok(found)) = self.lookup.as_ref().map(Receiver::try_recv) else {
            return Next::Stay;
        };
        self.lookup = None;
        Next::or_warn(found.and_then(|host| self.join(host, cx)), cx)
    }

    fn wake_at(&self, _: &Context) -> Option<Instant> {
        self.discovery.as_ref().map(Discovery::wake_at)
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        let code = key.key.code;
        let row = self.selection.index;
        match code {
            KeyCode::Esc => return Next::Back,
            KeyCode::Enter => self.look_up(cx),
            KeyCode::Left | KeyCode::Right | KeyCode::Char(' ') if row == WATCH_ROW => {
                self.visitor.watches = !self.visitor.watches;
            }
            KeyCode::Up | KeyCode::Down | KeyCode::Tab => self.selection.key(code, self.rows()),
            _ if row == ADDRESS_ROW => type_into(&mut self.address, key, LONGEST_ADDRESS),
            _ => {}
        }
        Next::Stay
    }

    fn key_use(&self) -> KeyUse {
        match self.selection.index {
            ADDRESS_ROW => KeyUse::Text,
            _ => KeyUse::Commands,
        }
    }

    fn paste(&mut self, text: &str) {
        paste_into(&mut self.address, text, LONGEST_ADDRESS);
    }

    fn draw(&mut self, painter: &mut Painter, _: &Context) {
        let hints = [Hint::new("Enter", "Join"), Hint::new("Del", "Clear"), BACK];
        let body = painter.page("Join a game", &hints);
        let column = Rect {
            y: body.y + 1,
            ..body.centred(JOIN_ROW_WIDTH, 1)
        };
        self.draw_fields(painter, column);
        if self.discovery.is_some() {
            let list = Rect::new(column.x, column.y + 6, column.width, body.height - 8);
            self.draw_games(painter, list);
        }
        if self.lookup.is_some() {
            painter.centred(body, body.bottom() - 1, "Looking it up…", Role::Label);
        }
    }
}
