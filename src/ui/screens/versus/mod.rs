//! The way into a network match: a name, a password, and whether to host or to join.
//!
//! It is opened with the plan of a battle mode, and leads to the lobby, `join` or `open_room`.

mod join;
mod lookup;
mod open_room;

use super::online::OnlineScreen;
use crate::error::Result;
use crate::net::{Driver, Interrupted, MAX_NAME, Resuming, Visitor};
use crate::play::Plan;
use crate::script::Role;
use crate::session::online::{self, Hosting};
use crate::term::{KeyCode, Keystroke, Rect};
use crate::ui::context::Context;
use crate::ui::painter::Painter;
use crate::ui::screen::{KeyUse, Next, Screen};
use crate::ui::widgets::{
    BACK, Dialog, EXIT, Hint, Reply, Selection, TextField, paste_into, type_into,
};
use join::JoinScreen;
use open_room::OpenRoomScreen;

const HOST_ROW: usize = 0;
const JOIN_ROW: usize = 1;
const SERVER_ROW: usize = 2;
const NAME_ROW: usize = 3;
const PASSWORD_ROW: usize = 4;
const VERSUS_ROWS: usize = 5;
const VERSUS_ROW_WIDTH: i32 = 40;
const LONGEST_PASSWORD: usize = 64;

pub struct VersusScreen {
    plan: Plan,
    name: String,
    password: String,
    selection: Selection,
    /// While the player is asked whether to go on with it.
    interrupted: Option<InterruptedMatch>,
}

struct InterruptedMatch {
    driver: Driver,
    journal: Vec<u8>,
}

impl VersusScreen {
    pub fn new(plan: Plan, cx: &mut Context) -> Self {
        Self {
            plan,
            name: online::visitor(None, "", &mut cx.home).name,
            password: String::new(),
            selection: Selection::default(),
            interrupted: None,
        }
    }

    /// Remembers the name for next time, too.
    fn visitor(&self, cx: &mut Context) -> Visitor {
        let visitor = online::visitor(Some(&self.name), &self.password, &mut cx.home);
        let name = visitor.name.clone();
        cx.home.configure(|config| config.name = name);
        visitor
    }

    fn join(&self, cx: &mut Context) -> Next {
        Next::push(JoinScreen::new(self.visitor(cx), cx))
    }

    fn open_room(&self, cx: &mut Context) -> Next {
        Next::push(OpenRoomScreen::new(
            self.plan_for_all(),
            self.visitor(cx),
            cx,
        ))
    }

    fn host(&mut self, cx: &mut Context) -> Result<Next> {
        let hosting = Hosting {
            plan: self.plan_for_all().with_seed(cx.fresh_seed()),
            seats: self.plan.pairing.mode.usual_seats(),
            owner: self.visitor(cx),
            bind: cx.home.config.bind.clone(),
            port: cx.home.config.port,
        };
        let mut driver = online::host(hosting, &cx.home, cx.waker(), cx.now)?;
        match driver.interrupted_room(Resuming::AnyGame) {
            Some((Interrupted::Match, journal)) => {
                self.interrupted = Some(InterruptedMatch { driver, journal });
                return Ok(Next::Stay);
            }
            // Its guests are waiting, and whatever was to be played can still be changed.
            Some((Interrupted::Lobby, journal)) => driver.resume(&journal, cx.now)?,
            None => {}
        }
        Ok(Next::replace(OnlineScreen::new(driver, None, cx)))
    }

    /// A level that was once chosen for this mode is not the guests' to have.
    fn plan_for_all(&self) -> Plan {
        let mut shared = self.plan.setup.options.clone();
        for option in self
            .plan
            .pairing
            .mode
            .options
            .iter()
            .filter(|it| it.is_personal())
        {
            shared.remove(&option.id);
        }
        self.plan.clone().with_choices(&shared)
    }

    fn answer(
        &mut self,
        mut interrupted: InterruptedMatch,
        key: &Keystroke,
        cx: &mut Context,
    ) -> Result<Next> {
        match Reply::of(key, cx) {
            _ if key.key.code == KeyCode::Esc => return Ok(Next::Stay),
            Some(Reply::Yes) => interrupted.driver.resume(&interrupted.journal, cx.now)?,
            Some(Reply::No) => {}
            None => {
                self.interrupted = Some(interrupted);
                return Ok(Next::Stay);
            }
        }
        let lobby = OnlineScreen::new(interrupted.driver, None, cx);
        Ok(Next::replace(lobby))
    }

    fn draw_choice(&self, painter: &mut Painter, body: Rect, index: usize, hint: &Hint) {
        let row = row_in(body, index);
        painter.hint(row.x + 2, row.y, hint, Role::Text);
        if self.selection.index == index {
            painter.select(row);
        }
    }

    fn draw_fields(&self, painter: &mut Painter, body: Rect) {
        let name = TextField {
            label: "Your name",
            value: &self.name,
            placeholder: "",
            is_chosen: self.selection.index == NAME_ROW,
        };
        name.draw(painter, row_in(body, NAME_ROW));
        let password = TextField {
            label: "Password",
            value: &hidden(&self.password),
            placeholder: "none",
            is_chosen: self.selection.index == PASSWORD_ROW,
        };
        password.draw(painter, row_in(body, PASSWORD_ROW));
    }
}

fn hidden(password: &str) -> String {
    "*".repeat(password.chars().count())
}

/// Every other line, with one more between the choices and the fields.
fn row_in(body: Rect, index: usize) -> Rect {
    let gap = i32::from(index >= NAME_ROW);
    Rect {
        y: body.y + 4 + 2 * index as i32 + gap,
        ..body.centred(VERSUS_ROW_WIDTH, 1)
    }
}

impl Screen for VersusScreen {
    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        let code = key.key.code;
        if let Some(interrupted) = self.interrupted.take() {
            return Next::or_warn(self.answer(interrupted, key, cx), cx);
        }
        let row = self.selection.index;
        match code {
            KeyCode::Esc => return Next::Back,
            KeyCode::Enter if row == HOST_ROW => return Next::or_warn(self.host(cx), cx),
            KeyCode::Enter if row == JOIN_ROW => return self.join(cx),
            KeyCode::Enter if row == SERVER_ROW => return self.open_room(cx),
            KeyCode::Enter => self.selection.key(KeyCode::Down, VERSUS_ROWS),
            KeyCode::Up | KeyCode::Down | KeyCode::Tab => self.selection.key(code, VERSUS_ROWS),
            _ if row == NAME_ROW => type_into(&mut self.name, key, MAX_NAME),
            _ if row == PASSWORD_ROW => type_into(&mut self.password, key, LONGEST_PASSWORD),
            KeyCode::Char('h') => return Next::or_warn(self.host(cx), cx),
            KeyCode::Char('j') => return self.join(cx),
            KeyCode::Char('o') => return self.open_room(cx),
            _ => {}
        }
        Next::Stay
    }

    fn key_use(&self) -> KeyUse {
        match self.selection.index {
            NAME_ROW | PASSWORD_ROW => KeyUse::Text,
            _ => KeyUse::Commands,
        }
    }

    fn paste(&mut self, text: &str) {
        match self.selection.index {
            NAME_ROW => paste_into(&mut self.name, text, MAX_NAME),
            _ => paste_into(&mut self.password, text, LONGEST_PASSWORD),
        }
    }

    fn draw(&mut self, painter: &mut Painter, _: &Context) {
        let mode = &self.plan.pairing.mode;
        let body = painter.page(&mode.name, &[Hint::new("Enter", "Choose"), BACK, EXIT]);
        let about = Rect::new(body.x, body.y + 1, body.width, 2);
        painter.paragraph(about, &mode.about, Role::Text);
        self.draw_choice(painter, body, HOST_ROW, &Hint::new("H", "Host a game"));
        self.draw_choice(painter, body, JOIN_ROW, &Hint::new("J", "Join a game"));
        self.draw_choice(
            painter,
            body,
            SERVER_ROW,
            &Hint::new("O", "Open a room on a server"),
        );
        self.draw_fields(painter, body);
        if self.interrupted.is_some() {
            Dialog::new("Go on with it?", Role::Accent)
                .line("The last match that you hosted was cut short.")
                .hints([Hint::new("Y", "Go on"), Hint::new("N", "New game")])
                .draw(painter, body);
        }
    }
}
