//! Choosing a host: by its address, or from those on the local network.

use std::net::SocketAddr;
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use super::online::Online;
use crate::error::Result;
use crate::net::{Discovery, Guest, Link, Station, Visitor, resolve};
use crate::script::Role;
use crate::store::Memory;
use crate::term::{KeyCode, Keystroke, Rect};
use crate::ui::context::Context;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{BACK, Field, Hint, Selection, TextField, type_into};

const ADDRESS: usize = 0;
const WATCH: usize = 1;
const FIRST_GAME: usize = 2;

pub struct Join {
    visitor: Visitor,
    address: String,
    discovery: Option<Discovery>,
    /// A name is looked up on another thread, since that can take seconds.
    lookup: Option<Receiver<Result<SocketAddr>>>,
    selection: Selection,
}

pub fn call(host: SocketAddr, visitor: Visitor, cx: &Context) -> Result<Station> {
    Ok(Station::new(
        Guest::new(host, visitor, Instant::now()),
        Link::towards(host, cx.waker())?,
        None,
    ))
}

impl Join {
    pub fn new(visitor: Visitor, cx: &mut Context) -> Self {
        Self {
            visitor,
            address: cx.home.load::<Memory>().address,
            discovery: None,
            lookup: None,
            selection: Selection::default(),
        }
    }

    fn games(&self) -> usize {
        self.discovery
            .as_ref()
            .map_or(0, |discovery| discovery.games.len())
    }

    fn look_up(&mut self, cx: &Context) {
        let found = self
            .selection
            .index
            .checked_sub(FIRST_GAME)
            .and_then(|index| self.discovery.as_ref()?.games.get(index));
        self.address = found.map_or(self.address.clone(), |game| game.0.to_string());
        let ((answer, lookup), address, port, wake) = (
            mpsc::channel(),
            self.address.clone(),
            cx.home.config.port,
            cx.waker(),
        );
        std::thread::spawn(move || answer.send(resolve(&address, port)).map(|()| wake()));
        self.lookup = Some(lookup);
    }

    fn draw_games(&mut self, painter: &mut Painter, list: Rect) {
        let Some(discovery) = &self.discovery else {
            return;
        };
        painter.text(list.x, list.y - 1, "On the local network", Role::Accent);
        if discovery.games.is_empty() {
            painter.text(list.x + 2, list.y, "Looking…", Role::Faint);
        }
        let chosen = self.selection.index.checked_sub(FIRST_GAME);
        for (y, index) in (list.y..)
            .zip(Selection::at(chosen.unwrap_or(0)).visible(discovery.games.len(), list.height))
        {
            let card = &discovery.games[index].1;
            painter.text(list.x + 2, y, &card.title, Role::Text);
            let seats = format!(
                "{}{}/{}",
                if card.has_password { "locked  " } else { "" },
                card.players.0,
                card.players.1
            );
            painter.text_right(list.right() - 1, y, &seats, Role::Label);
            if chosen == Some(index) {
                painter.select(Rect::new(list.x, y, list.width, 1));
            }
        }
    }
}

impl Screen for Join {
    fn enter(&mut self, cx: &mut Context) {
        let (target, port, wake, now) = (
            cx.home.config.discovery.clone(),
            cx.home.config.port,
            cx.waker(),
            cx.now,
        );
        self.discovery = (!target.is_empty())
            .then(|| {
                cx.home
                    .attempt(|_, _| Discovery::start(resolve(&target, port)?, wake, now))
            })
            .flatten();
    }

    fn files_changed(&mut self, _: &mut Context) {}

    fn tick(&mut self, cx: &mut Context) -> Next {
        self.discovery
            .iter_mut()
            .for_each(|discovery| discovery.poll(cx.now));
        self.selection.index = self.selection.index.min(FIRST_GAME + self.games() - 1);
        let Some(host) = self
            .lookup
            .as_ref()
            .and_then(|lookup| lookup.try_recv().ok())
        else {
            return Next::Stay;
        };
        self.lookup = None;
        let station = host.and_then(|host| call(host, self.visitor.clone(), cx));
        if station.is_ok() {
            self.discovery = None;
            cx.home
                .update(|memory: &mut Memory| memory.address.clone_from(&self.address));
        }
        Next::or_warn(
            station.map(|station| Next::push(Online::new(station, None, cx))),
            cx,
        )
    }

    fn wake_at(&self, _: &Context) -> Option<Instant> {
        self.discovery
            .as_ref()
            .map(|discovery| discovery.next_knock)
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        match (key.key.code, self.selection.index) {
            (KeyCode::Esc, _) => return Next::Back,
            (KeyCode::Enter, _) => self.look_up(cx),
            (KeyCode::Left | KeyCode::Right | KeyCode::Char(' '), WATCH) => {
                self.visitor.watches = !self.visitor.watches
            }
            (code @ (KeyCode::Up | KeyCode::Down | KeyCode::Tab), _) => {
                self.selection.key(code, FIRST_GAME + self.games())
            }
            (_, ADDRESS) => type_into(&mut self.address, key, 200),
            _ => {}
        }
        Next::Stay
    }

    fn takes_text(&self) -> bool {
        self.selection.index == ADDRESS
    }

    fn draw(&mut self, painter: &mut Painter, _: &Context) {
        let body = painter.page(
            "Join a game",
            &[Hint::new("Enter", "Join"), Hint::new("Del", "Clear"), BACK],
        );
        let list = Rect {
            y: body.y + 1,
            ..body.centred(58, 1)
        };
        TextField {
            label: "Address",
            value: &self.address,
            placeholder: "name or address[:port]",
            is_chosen: self.selection.index == ADDRESS,
        }
        .draw(painter, list);
        Field {
            label: "Come to",
            value: if self.visitor.watches {
                "watch"
            } else {
                "play"
            },
            is_chosen: self.selection.index == WATCH,
        }
        .draw(
            painter,
            Rect {
                y: list.y + 2,
                ..list
            },
        );
        self.draw_games(
            painter,
            Rect {
                y: list.y + 6,
                height: body.height - 8,
                ..list
            },
        );
        if self.lookup.is_some() {
            painter.centred(body, body.bottom() - 1, "Looking it up…", Role::Label);
        }
    }
}
