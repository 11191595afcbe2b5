//! The way into a network match: a name, a password, and Host or Join.

use super::join::Join;
use super::online::Online;
use crate::error::Result;
use crate::net::{Host, Hosting, Link, MAX_NAME, Station, Visitor, random_bytes};
use crate::play::{Plan, fresh_seed};
use crate::script::Role;
use crate::store::Memory;
use crate::term::{KeyCode, Keystroke, Rect};
use crate::ui::context::Context;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{BACK, Dialog, EXIT, Hint, Selection, TextField, type_into};

const HOST: usize = 0;
const JOIN: usize = 1;
const NAME: usize = 2;
const PASSWORD: usize = 3;

pub struct Versus {
    plan: Plan,
    name: String,
    password: String,
    selection: Selection,
    /// The station, and the journal of a match that it could go on with, while the player is asked.
    interrupted: Option<(Station, Vec<u8>)>,
}

/// Who this player is to a host.
pub fn visitor(name: Option<&str>, password: &str, watches: bool, cx: &mut Context) -> Visitor {
    let usual = [
        &cx.home.config.name,
        &std::env::var("USER").unwrap_or_default(),
    ]
    .into_iter()
    .find(|name| !name.is_empty())
    .cloned();
    let name = name
        .filter(|name| !name.trim().is_empty())
        .map(String::from)
        .or(usual)
        .unwrap_or("Player".into());
    // Without a place to keep the secret, a seat lasts only as long as this process.
    let secret = cx.home.update(Memory::secret).unwrap_or_else(random_bytes);
    Visitor {
        name: crate::text::printable(name.trim(), MAX_NAME),
        password: password.into(),
        watches,
        secret,
    }
}

/// Opens the port. `visitor` is the host's own player, who may only be watching.
pub fn open_station(
    plan: Plan,
    seats: usize,
    visitor: &Visitor,
    (bind, port): (&str, u16),
    cx: &Context,
) -> Result<Station> {
    let salt = *blake3::keyed_hash(&visitor.secret, b"salt")
        .as_bytes()
        .first_chunk()
        .unwrap_or(&[0; 16]);
    let (name, password) = (
        (!visitor.watches).then(|| visitor.name.clone()),
        visitor.password.clone(),
    );
    let host = Host::new(
        Hosting {
            plan,
            seats,
            name,
            password,
            salt,
            is_real_time: true,
        },
        cx.now,
    )?;
    let link = Link::listen(bind, port, cx.waker())?;
    let journal = cx.home.paths.journal(link.address().port());
    Ok(Station::new(host, link, Some(journal)))
}

impl Versus {
    pub fn new(plan: Plan, cx: &mut Context) -> Self {
        Self {
            plan,
            name: visitor(None, "", false, cx).name,
            password: String::new(),
            selection: Selection::default(),
            interrupted: None,
        }
    }

    fn choose(&mut self, row: usize, cx: &mut Context) -> Result<Next> {
        let visitor = visitor(Some(&self.name), &self.password, false, cx);
        cx.home
            .configure(|config| config.name.clone_from(&visitor.name));
        if row == JOIN {
            return Ok(Next::push(Join::new(visitor, cx)));
        }
        let (plan, seats) = (
            self.plan.clone().with_seed(fresh_seed()),
            self.plan.pairing.mode.players.fewest,
        );
        let mut station = open_station(
            plan,
            seats,
            &visitor,
            (&cx.home.config.bind, cx.home.config.port),
            cx,
        )?;
        let Some(journal) = station.interrupted_match(false) else {
            return Ok(Next::replace(Online::new(station, None, cx)));
        };
        self.interrupted = Some((station, journal));
        Ok(Next::Stay)
    }

    fn answer(&mut self, code: KeyCode, cx: &mut Context) -> Result<Next> {
        let is_answer = matches!(
            code,
            KeyCode::Char('y' | 'n') | KeyCode::Enter | KeyCode::Esc
        );
        let Some((mut station, journal)) = self
            .interrupted
            .take_if(|_| is_answer)
            .filter(|_| code != KeyCode::Esc)
        else {
            return Ok(Next::Stay);
        };
        if code != KeyCode::Char('n') {
            station.resume(&journal, cx.now)?;
        }
        Ok(Next::replace(Online::new(station, None, cx)))
    }
}

impl Screen for Versus {
    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        match (key.key.code, self.selection.index) {
            (code, _) if self.interrupted.is_some() => {
                return Next::or_warn(self.answer(code, cx), cx);
            }
            (KeyCode::Esc, _) => return Next::Back,
            (KeyCode::Enter, row @ (HOST | JOIN)) => {
                return Next::or_warn(self.choose(row, cx), cx);
            }
            (KeyCode::Enter, _) => self.selection.key(KeyCode::Down, PASSWORD + 1),
            (code @ (KeyCode::Up | KeyCode::Down | KeyCode::Tab), _) => {
                self.selection.key(code, PASSWORD + 1)
            }
            (_, NAME) => type_into(&mut self.name, key, MAX_NAME),
            (_, PASSWORD) => type_into(&mut self.password, key, 64),
            (KeyCode::Char('h'), _) => return Next::or_warn(self.choose(HOST, cx), cx),
            (KeyCode::Char('j'), _) => return Next::or_warn(self.choose(JOIN, cx), cx),
            _ => {}
        }
        Next::Stay
    }

    fn takes_text(&self) -> bool {
        self.selection.index >= NAME
    }

    fn draw(&mut self, painter: &mut Painter, _: &Context) {
        let mode = &self.plan.pairing.mode;
        let body = painter.page(&mode.name, &[Hint::new("Enter", "Choose"), BACK, EXIT]);
        painter.paragraph(
            Rect {
                y: body.y + 1,
                height: 2,
                ..body
            },
            &mode.about,
            Role::Text,
        );
        let row = |index: usize| Rect {
            y: body.y + 4 + 2 * index as i32 + i32::from(index >= NAME),
            ..body.centred(40, 1)
        };
        for (index, hint) in [
            (HOST, Hint::new("H", "Host a game")),
            (JOIN, Hint::new("J", "Join a game")),
        ] {
            painter.hint(row(index).x + 2, row(index).y, &hint, Role::Text);
            if self.selection.index == index {
                painter.select(row(index));
            }
        }
        TextField {
            label: "Your name",
            value: &self.name,
            placeholder: "",
            is_chosen: self.selection.index == NAME,
        }
        .draw(painter, row(NAME));
        TextField {
            label: "Password",
            value: &"*".repeat(self.password.chars().count()),
            placeholder: "none",
            is_chosen: self.selection.index == PASSWORD,
        }
        .draw(painter, row(PASSWORD));
        if self.interrupted.is_some() {
            let question = ["The last match that you hosted was cut short.".into()];
            Dialog::new("Go on with it?", Role::Accent)
                .lines(question)
                .hints([Hint::new("Y", "Go on"), Hint::new("N", "New game")])
                .draw(painter, body);
        }
    }
}
