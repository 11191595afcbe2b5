//! Before a network match: who is there, and what the host has chosen.

use super::setup::{FormRow, PlanForm};
use crate::bot::{DEFAULT_DIFFICULTY, MAX_DIFFICULTY};
use crate::net::{Host, Room, Station, Wish, own_addresses};
use crate::script::{Info, Kind, Role};
use crate::term::{KeyCode, Rect};
use crate::ui::context::Context;
use crate::ui::painter::Painter;
use crate::ui::widgets::{Hint, cycled, sideways};

const ROSTER_WIDTH: i32 = 30;
const MODE: usize = 0;
const SEATS: usize = 1;
const BOTS: usize = 2;

/// What only the host can change.
struct Controls {
    form: PlanForm,
    modes: Vec<String>,
    seats: usize,
    bots: usize,
    difficulty: u32,
    addresses: String,
}

#[derive(Default)]
pub struct Lobby {
    controls: Option<Controls>,
    /// A guest's own starting level, once it differs from the host's.
    level: Option<i64>,
}

fn is_ready(room: &Room) -> bool {
    room.lobby
        .as_ref()
        .is_some_and(|lobby| lobby.own.is_some_and(|own| lobby.players[own].is_ready))
}

impl Controls {
    fn change(&mut self, row: usize, steps: i64, cx: &mut Context) {
        let (crate::script::Players { fewest, most }, own) = (
            self.form.plan.pairing.mode.players,
            &self.form.plan.setup.mode,
        );
        match row {
            MODE if !self.modes.is_empty() => {
                let at = self.modes.iter().position(|mode| mode == own).unwrap_or(0);
                match PlanForm::new(&self.modes[cycled(at, steps, self.modes.len())], cx) {
                    Ok(form) => self.form = form,
                    Err(error) => cx.warn(&error),
                }
            }
            SEATS => {
                self.seats =
                    fewest + cycled(self.seats.saturating_sub(fewest), steps, most - fewest + 1)
            }
            BOTS => self.bots = cycled(self.bots, steps, self.seats),
            _ => {
                self.difficulty =
                    cycled(self.difficulty as usize, steps, MAX_DIFFICULTY as usize + 1) as u32
            }
        }
    }

    fn apply(&mut self, host: &mut Host, cx: &mut Context) {
        let (crate::script::Players { fewest, most }, seed) =
            (self.form.plan.pairing.mode.players, host.plan().setup.seed);
        host.set_bots(0, 0, cx.now);
        if let Err(error) = host.set_plan(
            self.form.plan.clone().with_seed(seed),
            self.seats.clamp(fewest, most),
        ) {
            cx.warn(&error);
        }
        self.seats = host.seats();
        self.bots = self.bots.min(self.seats - 1);
        host.set_bots(self.bots, self.difficulty, cx.now);
        let lead = [
            FormRow::new("Mode", &self.form.plan.pairing.mode.name),
            FormRow::new("Seats", self.seats),
            FormRow::new("Bots", self.bots),
            FormRow::new("Bot difficulty", self.difficulty),
        ];
        self.form.lead = lead.into();
    }
}

impl Lobby {
    pub fn new(station: &mut Station, cx: &mut Context) -> Self {
        let addresses: Vec<String> = own_addresses(station.link.address())
            .iter()
            .take(2)
            .map(ToString::to_string)
            .collect();
        let controls = station.node.as_host().map(|host| {
            let (form, seats, addresses) = (
                PlanForm::of(host.plan().clone(), cx),
                host.seats(),
                addresses.join("  or  "),
            );
            Controls {
                form,
                modes: Vec::new(),
                seats,
                bots: 0,
                difficulty: DEFAULT_DIFFICULTY,
                addresses,
            }
        });
        let mut lobby = Self {
            controls,
            level: None,
        };
        lobby.refresh(station, cx);
        lobby
    }

    /// Takes up scripts that have been saved. A match that is on keeps those that it began with.
    pub fn refresh(&mut self, station: &mut Station, cx: &mut Context) {
        if let (Some(controls), Some(host)) = (&mut self.controls, station.node.as_host()) {
            controls.modes = Info::load_all(&cx.home.catalog, Kind::Mode)
                .0
                .into_iter()
                .filter(Info::is_battle)
                .map(|mode| mode.id)
                .collect();
            controls.form.refresh(cx);
            controls.apply(host, cx);
        }
    }

    pub fn say_ready(&self, station: &mut Station, is_ready: bool, cx: &mut Context) {
        self.controls
            .iter()
            .filter(|_| is_ready)
            .for_each(|controls| controls.form.remember(cx));
        station.node.wish(
            Wish::Ready {
                is_ready,
                level: self.level,
            },
            cx.now,
        );
    }

    pub fn key(&mut self, code: KeyCode, station: &mut Station, cx: &mut Context) {
        if code == KeyCode::Enter {
            return self.say_ready(station, !is_ready(station.node.room()), cx);
        }
        if let (Some(controls), Some(host)) = (&mut self.controls, station.node.as_host()) {
            match sideways(code)
                .filter(|_| controls.form.selection.index < controls.form.lead.len())
            {
                Some(steps) => controls.change(controls.form.selection.index, steps, cx),
                None => controls.form.key(code, cx),
            }
            return controls.apply(host, cx);
        }
        let lobby = station.node.room().lobby.as_ref();
        let level = lobby.and_then(|lobby| {
            Some((
                self.level.or(lobby.players[lobby.own?].level)?,
                lobby.levels?,
            ))
        });
        if let (Some(steps), Some((level, (lowest, highest)))) = (sideways(code), level) {
            self.level = Some(level.saturating_add(steps).clamp(lowest, highest));
            self.say_ready(station, false, cx);
        }
    }

    pub fn draw(&mut self, painter: &mut Painter, room: &Room) {
        let Some(lobby) = &room.lobby else {
            let body = painter.page("Lobby", &[Hint::new("Esc", "Leave")]);
            return painter.centred(body, body.y + 5, "Calling the host…", Role::Label);
        };
        let hints = [
            Hint::new("Esc", "Leave"),
            Hint::new("Enter", if is_ready(room) { "Not ready" } else { "Ready" }),
            Hint::new(
                "← →",
                if self.controls.is_some() {
                    "Change"
                } else {
                    "Level"
                },
            ),
        ];
        let body = painter.page(
            &lobby.title,
            &hints[..if lobby.own.is_some() { 3 } else { 1 }],
        );
        let roster = Rect {
            y: body.y + 3,
            width: ROSTER_WIDTH,
            ..body
        };
        let Some(controls) = &mut self.controls else {
            painter.centred(body, body.y + 1, &lobby.about, Role::Text);
            return draw_roster(
                painter,
                Rect {
                    x: body.centred(ROSTER_WIDTH, 0).x,
                    ..roster
                },
                room,
            );
        };
        painter.heading(
            body,
            body.y + 1,
            &format!(
                "{} {}",
                painter.skin.word("Others join at"),
                controls.addresses
            ),
            Role::Good,
        );
        draw_roster(painter, roster, room);
        controls.form.draw(
            painter,
            Rect::new(
                roster.right() + 1,
                roster.y,
                body.width - ROSTER_WIDTH - 1,
                body.height - 3,
            ),
        );
    }
}

fn draw_roster(painter: &mut Painter, area: Rect, room: &Room) {
    let Some(lobby) = &room.lobby else { return };
    painter.text(area.x + 1, area.y, "Players", Role::Accent);
    painter.text_right(area.x + 21, area.y, "Level", Role::Faint);
    for (y, seat) in (area.y + 1..).zip(0..lobby.seats) {
        let Some(player) = lobby.players.get(seat) else {
            painter.text(area.x + 1, y, "waiting for a player…", Role::Faint);
            continue;
        };
        let style = painter.skin.style(Role::Key);
        painter.canvas.text(
            area.x + 1,
            y,
            &player.name,
            if lobby.own == Some(seat) {
                style.bold()
            } else {
                painter.skin.style(Role::Text)
            },
        );
        painter.text_right(
            area.x + 21,
            y,
            &player
                .level
                .map_or(String::new(), |level| level.to_string()),
            Role::Text,
        );
        painter.text(
            area.x + 23,
            y,
            if player.is_ready { "ready" } else { "…" },
            if player.is_ready {
                Role::Good
            } else {
                Role::Faint
            },
        );
    }
    if lobby.watchers > 0 {
        painter.text(
            area.x + 1,
            area.y + lobby.seats as i32 + 2,
            &format!("{} watching", lobby.watchers),
            Role::Label,
        );
    }
}
