//! A network match, from its lobby to its results, for the host and for a guest alike.

use std::time::{Duration, Instant};

use super::lobby::Lobby;
use crate::bot::Bot;
use crate::engine::Stroke;
use crate::net::{Phase, Room, Station, Verdict, Wish};
use crate::play::{Input, Match, Replay};
use crate::script::Role;
use crate::store::{Command, ReplayFolder};
use crate::term::{KeyCode, Keystroke, Rect};
use crate::ui::announcements::{countdown, verdict};
use crate::ui::arena::{self, Arena, Wells};
use crate::ui::bell::Bell;
use crate::ui::context::Context;
use crate::ui::controls::Controls;
use crate::ui::geometry::Size;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{Dialog, Hint};

const GOODBYE: Duration = Duration::from_millis(300);

pub struct Online {
    station: Station,
    lobby: Lobby,
    arena: Arena,
    bell: Bell,
    controls: Controls,
    /// Plays this machine's seat, with `--bot`.
    bot: Option<Bot>,
    /// The last verdict whose replay has been stored.
    concluded: Option<Verdict>,
    shows_results: bool,
    is_asking: bool,
    /// The last key only steered the piece of a running game.
    has_steered: bool,
}

impl Online {
    pub fn new(mut station: Station, bot: Option<Bot>, cx: &mut Context) -> Self {
        let lobby = Lobby::new(&mut station, cx);
        if bot.is_some() {
            lobby.say_ready(&mut station, true, cx);
        }
        Self {
            station,
            lobby,
            arena: Arena::default(),
            bell: Bell::default(),
            controls: Controls::default(),
            bot,
            concluded: None,
            shows_results: false,
            is_asking: false,
            has_steered: false,
        }
    }

    fn room(&self) -> &Room {
        self.station.node.room()
    }

    /// The match, unless the lobby is what is shown.
    fn shown(&self) -> Option<&Match> {
        self.room()
            .played
            .as_ref()
            .filter(|_| self.room().verdict.is_none() || self.shows_results)
    }

    fn leave(&mut self) -> Next {
        self.station.leave(GOODBYE);
        Next::Back
    }

    fn follow_verdict(&mut self, cx: &mut Context) {
        let room = self.station.node.room();
        if room.verdict != self.concluded {
            (self.concluded, self.shows_results, self.is_asking) =
                (room.verdict.clone(), room.verdict.is_some(), false);
            if let Some(played) = room.played.as_ref().filter(|_| self.shows_results) {
                cx.home
                    .attempt(|paths, _| ReplayFolder::recent(paths).add(&Replay::of(played, true)));
                cx.rings_bell = true;
            }
            self.bot.iter_mut().for_each(Bot::reset);
        }
    }

    fn results_key(&mut self, code: KeyCode, cx: &mut Context) -> Next {
        match code {
            KeyCode::Esc => return self.leave(),
            KeyCode::Enter => self.lobby.say_ready(&mut self.station, true, cx),
            KeyCode::Char('l') => {}
            _ => return Next::Stay,
        }
        self.shows_results = false;
        Next::Stay
    }

    fn match_key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        let (command, is_host) = (
            cx.home.config.keys.command(key.key),
            self.station.node.as_host().is_some(),
        );
        let room = self.station.node.room_mut();
        let (phase, seats) = (
            room.phase,
            room.played.as_ref().map_or(1, |played| played.games.len()),
        );
        let Some(game) = room.game().filter(|game| !game.has_given_up()) else {
            // The host has to stay for the others' sake.
            match key.key.code {
                KeyCode::Esc if !is_host => return self.leave(),
                KeyCode::Left | KeyCode::Right | KeyCode::Tab => {
                    self.arena.front_seat = (self.arena.front_seat + 1) % seats
                }
                _ => {}
            }
            return Next::Stay;
        };
        let is_running = phase == Phase::Running && self.bot.is_none();
        let was_asking = std::mem::take(&mut self.is_asking);
        self.has_steered = is_running && !was_asking && command.is_some_and(Command::steers);
        match (command, key.key.code) {
            (_, KeyCode::Char('y') | KeyCode::Enter) if was_asking => game.apply(Input::GiveUp),
            _ if was_asking => {}
            (Some(Command::Play(action)), code) if cx.reports_releases => {
                self.controls
                    .press(code, action, is_running.then_some(game))
            }
            (Some(Command::Play(action)), _) if is_running => {
                self.controls.typed(action, cx.now, game)
            }
            (Some(Command::Pause), _) => self
                .station
                .node
                .wish(Wish::Pause(!matches!(phase, Phase::Paused { .. })), cx.now),
            (Some(Command::GiveUp), _) if matches!(phase, Phase::Reconnecting { .. }) => {
                return self.leave();
            }
            (Some(Command::GiveUp), _) => self.is_asking = true,
            _ => {}
        }
        Next::Stay
    }

    fn draw_dialog(&self, painter: &mut Painter, well: Rect, played: &Match, cx: &Context) {
        let (room, area) = (self.room(), painter.area());
        let name = |seat: usize| played.names.get(seat).map_or("Somebody", String::as_str);
        match room.phase {
            _ if self.shows_results => draw_results(painter, played, room),
            _ if self.is_asking => Dialog::yes_or_no("Give up?").draw(painter, well),
            Phase::Countdown { milliseconds } => {
                countdown(Duration::from_millis(milliseconds.into())).draw(painter, well)
            }
            Phase::Paused { seat, seconds } => {
                let lines = [format!("{} has paused, for up to {seconds} s.", name(seat))];
                Dialog::new("Paused", Role::Accent)
                    .lines(lines)
                    .hints(
                        [cx.hint_for(Command::Pause, "Resume")][..room.seat.iter().len()].to_vec(),
                    )
                    .draw(painter, area);
            }
            Phase::Waiting { seat, seconds } => {
                Dialog::new("Paused", Role::Accent)
                    .lines([format!(
                        "Waiting for {}, who forfeits in {seconds} s.",
                        name(seat)
                    )])
                    .draw(painter, area);
            }
            Phase::Reconnecting { seconds } => {
                let lines = [format!(
                    "No word from the host. Trying for {seconds} s more."
                )];
                Dialog::new("Paused", Role::Danger)
                    .lines(lines)
                    .hints([cx.hint_for(Command::GiveUp, "Leave")])
                    .draw(painter, area);
            }
            Phase::RoundOver if played.log.is_between_rounds && room.seat.is_some() => {
                Dialog::from(verdict(played.view(), self.arena.front_seat)).draw(painter, well)
            }
            _ => {}
        }
    }

    fn draw_connection(&self, painter: &mut Painter) {
        let (words, role) = match (
            self.room().phase,
            self.room().ping.map(|ping| ping.as_millis()),
        ) {
            (Phase::Reconnecting { .. }, _) => ("reconnecting".into(), Role::Danger),
            (Phase::Waiting { .. }, _) => ("waiting".into(), Role::Danger),
            (_, Some(ping)) => (
                format!("online {ping} ms"),
                if ping < 150 { Role::Good } else { Role::Accent },
            ),
            _ if self.room().lobby.is_some() => ("listening".into(), Role::Label),
            _ => ("calling".into(), Role::Label),
        };
        painter.text(1, 0, &words, role);
    }
}

fn draw_results(painter: &mut Painter, played: &Match, room: &Room) {
    let winner = room
        .verdict
        .as_ref()
        .and_then(|verdict| verdict.winner.as_ref())
        .map_or("Nobody wins".into(), |name| format!("{name} wins!"));
    let mut seats: Vec<usize> = (0..played.games.len()).collect();
    seats.sort_by_key(|&seat| std::cmp::Reverse(played.log.wins[seat]));
    let row = |seat: usize| {
        let (name, engine) = (&played.names[seat], &played.games[seat].engine());
        format!(
            "{name:14} {:>4} {:>6} {:>6}",
            played.log.wins[seat], engine.lines, engine.stats.attack
        )
    };
    let lines: Vec<String> = [format!("{:14} Wins  Lines Attack", "")]
        .into_iter()
        .chain(seats.into_iter().map(row))
        .collect();
    let hints = [
        Hint::new("Enter", "Rematch"),
        Hint::new("L", "Lobby"),
        Hint::new("Esc", "Leave"),
    ];
    Dialog::new(&winner, Role::Good)
        .lines(lines)
        .hints(hints[usize::from(room.seat.is_none())..].to_vec())
        .draw(painter, painter.area());
}

impl Screen for Online {
    fn tick(&mut self, cx: &mut Context) -> Next {
        let (controls, bot) = (&mut self.controls, &mut self.bot);
        self.station.poll(cx.now, &mut |game| match bot {
            Some(bot) => bot.act(game),
            None => controls.frame(game, &cx.home.config, cx.now),
        });
        self.follow_verdict(cx);
        let room = self.station.node.room_mut();
        room.notices.drain(..).for_each(|notice| cx.tell(&notice));
        if let Some(played) = &mut room.played {
            let own = room.seat.filter(|&seat| !played.games[seat].has_given_up());
            self.arena.front_seat = own.unwrap_or(self.arena.front_seat % played.games.len());
            self.arena.legend = own.map_or(vec![Hint::new("← →", "Player")], |seat| {
                arena::legend(&played.games[seat].view(), cx)
            });
            self.arena.update(played.view(), cx);
            self.bell.listen(played.view(), self.arena.front_seat, cx);
        }
        let Some(why) = room.closed.clone().filter(|_| !self.shows_results) else {
            return Next::Stay;
        };
        cx.warn(&why);
        self.leave()
    }

    fn wake_at(&self, cx: &Context) -> Option<Instant> {
        self.arena
            .wake_at(cx.now)
            .into_iter()
            .chain([self.station.node.wake_at()])
            .min()
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        match key.key.code {
            code if self.shows_results => self.results_key(code, cx),
            _ if self.shown().is_some() && key.stroke == Stroke::Repeat => Next::Stay,
            _ if self.shown().is_some() => self.match_key(key, cx),
            KeyCode::Esc => self.leave(),
            code => {
                self.lobby.key(code, &mut self.station, cx);
                Next::Stay
            }
        }
    }

    fn release(&mut self, key: &Keystroke) {
        match self.station.node.room_mut().game() {
            Some(game) => self.controls.release(key.key.code, game),
            None => self.controls = Controls::default(),
        }
    }

    fn files_changed(&mut self, cx: &mut Context) {
        self.lobby.refresh(&mut self.station, cx);
    }

    fn interrupt(&mut self, _: &mut Context) {
        self.station
            .node
            .room_mut()
            .game()
            .into_iter()
            .for_each(|game| self.controls.release_all(game));
    }

    fn hide(&mut self, cx: &mut Context) {
        self.interrupt(cx);
        if matches!(self.room().phase, Phase::Running | Phase::Countdown { .. })
            && self.bot.is_none()
        {
            self.station.node.wish(Wish::Pause(true), cx.now);
        }
    }

    fn quit(&mut self, _: &mut Context) {
        self.leave();
    }

    fn needs(&self, cx: &Context) -> Size {
        self.shown().map_or(Size::new(72, 20), |played| {
            self.arena.needs(played.view(), cx, 0)
        })
    }

    fn patch(&mut self, painter: &mut Painter, cx: &Context) -> bool {
        std::mem::take(&mut self.has_steered)
            && self
                .shown()
                .is_some_and(|played| self.arena.patch(painter, played.view(), cx))
    }

    fn draw(&mut self, painter: &mut Painter, cx: &Context) {
        self.has_steered = false;
        match self.shown() {
            Some(played) => {
                let wells = match self.room().phase {
                    Phase::Paused { .. } => Wells::Hidden,
                    _ => Wells::Shown,
                };
                let well = self
                    .arena
                    .draw(painter, painter.area(), played.view(), cx, wells);
                self.draw_dialog(painter, well, played, cx);
            }
            None => self.lobby.draw(painter, self.station.node.room()),
        }
        self.draw_connection(painter);
    }
}
