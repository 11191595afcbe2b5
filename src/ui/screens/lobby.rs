//! Before a network match: who is there, and what the host has chosen.
//!
//! The online screen holds a [`LobbyPage`], and gives it the keys and the drawing whenever no match
//! is shown.

use super::setup::{FormRow, PlanForm};
use crate::bot::{Bot, DEFAULT_DIFFICULTY, MAX_DIFFICULTY};
use crate::net::{
    Driver, LobbyPlayer, LobbyState, Readiness, Request, Room, RoomView, own_addresses,
};
use crate::script::{Info, Kind, Players, Role};
use crate::term::{KeyCode, Rect};
use crate::ui::context::Context;
use crate::ui::painter::Painter;
use crate::ui::widgets::{Hint, cycled, sideways};

const ROSTER_WIDTH: i32 = 30;
/// From the left of the roster: where a level ends, and where "ready" begins.
const ROSTER_LEVEL_END: i32 = 21;
const ROSTER_READY_START: i32 = 23;
const ADDRESSES_SHOWN: usize = 2;
pub const LEAVE_HINT: Hint = Hint::new("Esc", "Leave");

pub struct LobbyPage {
    host_form: Option<HostForm>,
    /// A guest's own starting level, once it differs from the host's.
    level: Option<i64>,
}

impl LobbyPage {
    pub fn new(driver: &mut Driver, cx: &mut Context) -> Self {
        let addresses = own_addresses(driver.address());
        let shown = addresses.iter().take(ADDRESSES_SHOWN);
        let addresses: Vec<String> = shown.map(ToString::to_string).collect();
        let new_form = |room: &mut Room| HostForm::new(room, addresses.join("  or  "), cx);
        let mut page = Self {
            host_form: driver.hosted_room().map(new_form),
            level: None,
        };
        page.refresh(driver, cx);
        page
    }

    /// Takes up scripts that have been saved. A match that is on keeps those that it began with.
    pub fn refresh(&mut self, driver: &mut Driver, cx: &mut Context) {
        if let (Some(form), Some(room)) = (&mut self.host_form, driver.hosted_room()) {
            form.refresh(cx);
            form.apply(room, cx);
        }
    }

    pub fn say_ready(&self, driver: &mut Driver, cx: &mut Context) {
        if let Some(host_form) = &self.host_form {
            host_form.form.remember(cx);
        }
        let readiness = Readiness {
            is_ready: true,
            level: self.level,
        };
        driver.request(Request::Ready(readiness), cx.now);
    }

    fn say_not_ready(&self, driver: &mut Driver, cx: &Context) {
        let readiness = Readiness {
            is_ready: false,
            level: self.level,
        };
        driver.request(Request::Ready(readiness), cx.now);
    }

    pub fn key(&mut self, code: KeyCode, driver: &mut Driver, cx: &mut Context) {
        if code == KeyCode::Enter {
            if driver.view().lobby.as_ref().is_some_and(is_ready) {
                self.say_not_ready(driver, cx);
            } else {
                self.say_ready(driver, cx);
            }
        } else if let (Some(form), Some(room)) = (&mut self.host_form, driver.hosted_room()) {
            form.key(code, cx);
            form.apply(room, cx);
        } else if let Some(level) = self.level_after(code, driver.view()) {
            self.level = Some(level);
            self.say_not_ready(driver, cx);
        }
    }

    fn level_after(&self, code: KeyCode, view: &RoomView) -> Option<i64> {
        let lobby = view.lobby.as_ref()?;
        let level = self.level.or(lobby.own_player()?.level)?;
        Some(lobby.levels?.nearest(level.saturating_add(sideways(code)?)))
    }

    fn hints(&self, lobby: &LobbyState) -> Vec<Hint> {
        if lobby.own.is_none() {
            return vec![LEAVE_HINT];
        }
        let enter = if is_ready(lobby) {
            "Not ready"
        } else {
            "Ready"
        };
        let arrows = match self.host_form {
            Some(_) => "Change",
            None => "Level",
        };
        vec![
            LEAVE_HINT,
            Hint::new("Enter", enter),
            Hint::new("← →", arrows),
        ]
    }

    pub fn draw(&mut self, painter: &mut Painter, view: &RoomView) {
        let Some(lobby) = &view.lobby else {
            let body = painter.page("Lobby", &[LEAVE_HINT]);
            return painter.centred(body, body.y + 5, "Calling the host…", Role::Label);
        };
        let body = painter.page(&lobby.title, &self.hints(lobby));
        let mut roster = Rect::new(body.x, body.y + 3, ROSTER_WIDTH, body.height - 3);
        match &mut self.host_form {
            Some(form) => form.draw(painter, body, roster),
            None => {
                painter.centred(body, body.y + 1, &lobby.about, Role::Text);
                roster.x = body.centred(ROSTER_WIDTH, 0).x;
            }
        }
        draw_roster(painter, roster, lobby);
    }
}

fn is_ready(lobby: &LobbyState) -> bool {
    lobby.own_player().is_some_and(|player| player.is_ready)
}

fn draw_roster(painter: &mut Painter, area: Rect, lobby: &LobbyState) {
    let x = area.x + 1;
    painter.text(x, area.y, "Players", Role::Accent);
    painter.text_right(area.x + ROSTER_LEVEL_END, area.y, "Level", Role::Faint);
    for (y, seat) in (area.y + 1..).zip(0..lobby.seats) {
        let Some(player) = lobby.players.get(seat) else {
            painter.text(x, y, "waiting for a player…", Role::Faint);
            continue;
        };
        let style = if lobby.own == Some(seat) {
            painter.skin.style(Role::Key).bold()
        } else {
            painter.skin.style(Role::Text)
        };
        painter.canvas.text(x, y, &player.name, style);
        draw_readiness(painter, Rect { y, ..area }, player);
    }
    if lobby.watchers > 0 {
        let y = area.y + lobby.seats as i32 + 2;
        painter.text(x, y, &format!("{} watching", lobby.watchers), Role::Label);
    }
}

fn draw_readiness(painter: &mut Painter, row: Rect, player: &LobbyPlayer) {
    if let Some(level) = player.level {
        let end = row.x + ROSTER_LEVEL_END;
        painter.text_right(end, row.y, &level.to_string(), Role::Text);
    }
    let x = row.x + ROSTER_READY_START;
    if player.is_ready {
        painter.text(x, row.y, "ready", Role::Good);
    } else {
        painter.text(x, row.y, "…", Role::Faint);
    }
}

/// The rows above the mode's own options.
#[derive(Clone, Copy)]
enum HostRow {
    Mode,
    Seats,
    Bots,
    Difficulty,
}

const HOST_ROWS: [HostRow; 4] = [
    HostRow::Mode,
    HostRow::Seats,
    HostRow::Bots,
    HostRow::Difficulty,
];

/// What only the host can change.
struct HostForm {
    form: PlanForm,
    battle_modes: Vec<String>,
    seats: usize,
    bots: usize,
    difficulty: u32,
    addresses: String,
}

impl HostForm {
    fn new(room: &Room, addresses: String, cx: &Context) -> Self {
        Self {
            form: PlanForm::of(room.plan().clone(), cx),
            battle_modes: Vec::new(),
            seats: room.seats(),
            bots: 0,
            difficulty: DEFAULT_DIFFICULTY,
            addresses,
        }
    }

    fn refresh(&mut self, cx: &Context) {
        let (modes, _faults) = Info::load_all(&cx.home.catalog, Kind::Mode);
        let battles = modes.into_iter().filter(Info::is_battle);
        self.battle_modes = battles.map(|mode| mode.id).collect();
        self.form.refresh(cx);
    }

    fn key(&mut self, code: KeyCode, cx: &mut Context) {
        match (HOST_ROWS.get(self.form.selection.index), sideways(code)) {
            (Some(&row), Some(steps)) => self.change(row, steps, cx),
            _ => self.form.key(code, cx),
        }
    }

    fn change(&mut self, row: HostRow, steps: i64, cx: &mut Context) {
        match row {
            HostRow::Mode => self.change_mode(steps, cx),
            HostRow::Seats => {
                let Players { fewest, most } = self.form.plan.pairing.mode.players;
                let extra = self.seats.saturating_sub(fewest);
                self.seats = fewest + cycled(extra, steps, most - fewest + 1);
            }
            HostRow::Bots => self.bots = cycled(self.bots, steps, self.seats),
            HostRow::Difficulty => {
                let difficulties = MAX_DIFFICULTY as usize + 1;
                self.difficulty = cycled(self.difficulty as usize, steps, difficulties) as u32;
            }
        }
    }

    fn change_mode(&mut self, steps: i64, cx: &mut Context) {
        let modes = &self.battle_modes;
        if modes.is_empty() {
            return;
        }
        let current = &self.form.plan.setup.mode;
        let index = modes.iter().position(|mode| mode == current).unwrap_or(0);
        match PlanForm::new(&modes[cycled(index, steps, modes.len())], cx) {
            Ok(form) => self.form = form,
            Err(error) => cx.warn(&error),
        }
    }

    /// Gives the room what the form says, and shows what the room has made of that.
    fn apply(&mut self, room: &mut Room, cx: &mut Context) {
        let Players { fewest, most } = self.form.plan.pairing.mode.players;
        let plan = self.form.plan.clone().with_seed(room.plan().setup.seed);
        // Bots must not stand in the way of fewer seats.
        room.set_bots(0, self.difficulty, cx.now);
        if let Err(error) = room.set_plan(plan, self.seats.clamp(fewest, most)) {
            cx.warn(&error);
        }
        self.seats = room.seats();
        self.bots = self.bots.min(self.seats - 1);
        if self.bots > 0
            && let Err(refusal) = Bot::check_mode(&room.plan().pairing.mode)
        {
            cx.warn(&refusal);
            self.bots = 0;
        }
        room.set_bots(self.bots, self.difficulty, cx.now);
        self.form.lead = HOST_ROWS.map(|row| self.describe(row)).into();
    }

    fn describe(&self, row: HostRow) -> FormRow {
        match row {
            HostRow::Mode => FormRow::new("Mode", &self.form.plan.pairing.mode.name),
            HostRow::Seats => FormRow::new("Seats", self.seats),
            HostRow::Bots => FormRow::new("Bots", self.bots),
            HostRow::Difficulty => FormRow::new("Bot difficulty", self.difficulty),
        }
    }

    fn draw(&mut self, painter: &mut Painter, body: Rect, roster: Rect) {
        let invitation = format!("{} {}", painter.skin.word("Others join at"), self.addresses);
        painter.heading(body, body.y + 1, &invitation, Role::Good);
        let beside_roster = Rect {
            x: roster.right() + 1,
            width: body.width - roster.width - 1,
            ..roster
        };
        self.form.draw(painter, beside_roster);
    }
}
