//! Handling, figures, effects, sound and colours. The menu opens it, and each change is stored at
//! once.
//!
//! The `rows` are on the left and the `trial` well on the right. Both want the arrows, so Tab
//! passes the keys from one to the other; digits, `-` and `+` change the chosen row from either.
//! The times are one player's, and P goes on to those of the two who share the keyboard.

mod rows;
#[cfg(test)]
mod tests;
mod trial;

use std::time::{Duration, Instant};

use self::rows::{ROWS, SettingRow};
use self::trial::TrialWell;
use crate::engine::Stroke;
use crate::error::Error;
use crate::script::Role;
use crate::store::{Command, Config, LONGEST_DELAY_MS, Player};
use crate::term::{KeyCode, Keystroke, Rect};
use crate::ui::context::Context;
use crate::ui::geometry::band;
use crate::ui::keyboard::REPEAT_GAP;
use crate::ui::painter::Painter;
use crate::ui::screen::{KeyUse, Next, Screen};
use crate::ui::widgets::{BACK, FORM_WIDTH, Field, Hint, NEXT_PLAYER, Selection, title_for};

/// With its walls, in any theme.
const WELL_WIDTH: i32 = 26;
/// The form is as narrow as this before the well gives way.
const NARROWEST_FORM: i32 = 38;
/// The window's lines that the well needs, with its caption and the page round it.
const LINES_FOR_WELL: i32 = 23;
/// In a tall window the well stays level with the rows.
const WELL_HEIGHT: i32 = 19;
/// After so many steps of a held key, each is [`FAST_STEP_MS`].
const SLOW_STEPS: u32 = 12;
const FAST_STEP_MS: i64 = 5;
/// A digit that comes later than this begins a new number.
const TYPING_GAP: Duration = Duration::from_millis(1500);

const WITH_RELEASES: &str = "This terminal reports key releases, so held keys repeat as set here.";
const WITHOUT_RELEASES: &str = "This terminal does not report key releases, so the four times \
    have no effect: held keys repeat as your system is set to.";
const SHARED_WITHOUT_RELEASES: &str = "This terminal does not report key releases, so the two \
    rates count only for a key that the game carries on.";

const TIME_HINTS: &[Hint] = &[
    Hint::new("← →", "Change"),
    Hint::new("0-9", "Type"),
    Hint::new("Tab", "Try it"),
    NEXT_PLAYER,
    BACK,
];
const CHOICE_HINTS: &[Hint] = &[
    Hint::new("← →", "Change"),
    Hint::new("Tab", "Try it"),
    NEXT_PLAYER,
    BACK,
];
const WELL_HINTS: &[Hint] = &[Hint::new("- +", "Change"), Hint::new("Esc", "Settings")];

#[derive(Default)]
pub struct SettingsScreen {
    player: Player,
    selection: Selection,
    well: Option<TrialWell>,
    latest: Option<LatestChange>,
}

#[derive(Clone, Copy)]
struct LatestChange {
    at: Instant,
    row: usize,
    kind: ChangeKind,
}

#[derive(Clone, Copy)]
enum ChangeKind {
    /// The key has come so many times running.
    Stepped {
        direction: i64,
        count: u32,
    },
    Typed(i64),
}

impl SettingsScreen {
    pub fn of(player: Player) -> Self {
        Self {
            player,
            ..Self::default()
        }
    }

    fn chosen(&self) -> &'static SettingRow {
        &ROWS[self.selection.index]
    }

    fn running_well(&mut self) -> Option<&mut TrialWell> {
        self.well.as_mut().filter(|well| well.is_running())
    }

    fn is_trying(&self) -> bool {
        self.well.as_ref().is_some_and(TrialWell::is_running)
    }

    /// The last change, if it was to this row and no longer ago than `gap`.
    fn change_within(&self, gap: Duration, now: Instant) -> Option<ChangeKind> {
        let is_recent = |it: &LatestChange| it.row == self.selection.index && now - it.at < gap;
        Some(self.latest.filter(is_recent)?.kind)
    }

    fn step(&mut self, direction: i64, cx: &mut Context) {
        let count = match self.change_within(REPEAT_GAP, cx.now) {
            Some(ChangeKind::Stepped {
                direction: last,
                count,
            }) if last == direction => count.saturating_add(1),
            _ => 1,
        };
        let size = if count > SLOW_STEPS { FAST_STEP_MS } else { 1 };
        let (row, player) = (self.chosen(), self.player);
        let kind = ChangeKind::Stepped { direction, count };
        self.change(kind, cx, |config| {
            row.change(config, player, direction * size)
        });
    }

    /// A digit that would make the time too long begins a new one.
    fn type_digit(&mut self, digit: i64, cx: &mut Context) {
        let longer = match self.change_within(TYPING_GAP, cx.now) {
            Some(ChangeKind::Typed(time)) => Some(10 * time + digit),
            _ => None,
        };
        let fitting = longer.filter(|&time| time <= LONGEST_DELAY_MS.into());
        let (row, time) = (self.chosen(), fitting.unwrap_or(digit));
        let player = self.player;
        self.change(ChangeKind::Typed(time), cx, |it| {
            row.set_time(it, player, time)
        });
    }

    fn change(&mut self, kind: ChangeKind, cx: &mut Context, change: impl FnOnce(&mut Config)) {
        let (at, row) = (cx.now, self.selection.index);
        self.latest = Some(LatestChange { at, row, kind });
        let loudness = |config: &Config| (config.sound, config.volume);
        let before = loudness(&cx.home.config);
        cx.home.configure(change);
        if !self.chosen().is_time() {
            cx.restyle();
        }
        if loudness(&cx.home.config) != before {
            cx.play_sample();
        }
    }

    /// The keys that work wherever the arrows are.
    fn tuning_key(&mut self, code: KeyCode, cx: &mut Context) {
        match code {
            KeyCode::Char('-') => self.step(-1, cx),
            KeyCode::Char('+' | '=') => self.step(1, cx),
            KeyCode::Char(digit @ '0'..='9') if self.chosen().is_time() => {
                self.type_digit(i64::from(digit as u8 - b'0'), cx);
            }
            code => self.selection.key(code, ROWS.len()),
        }
    }

    fn rows_key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        match key.key.code {
            KeyCode::Esc => return Next::Back,
            KeyCode::Tab if key.stroke == Stroke::Repeat || !has_room_for_well(cx) => {}
            KeyCode::Tab => self
                .well
                .iter_mut()
                .for_each(|well| well.start(self.player, cx.now)),
            KeyCode::Char('p') => (self.player, self.latest) = (self.player.next(), None),
            KeyCode::Left => self.step(-1, cx),
            KeyCode::Right | KeyCode::Enter | KeyCode::Char(' ') => self.step(1, cx),
            code => self.tuning_key(code, cx),
        }
        Next::Stay
    }

    /// The player's own keys come first, but Esc always leaves the well.
    fn well_key(&mut self, key: &Keystroke, cx: &mut Context) {
        let Some(well) = self.running_well() else {
            return;
        };
        match (key.key.code, cx.command_of(key)) {
            // The controls make their own repeats.
            _ if key.stroke == Stroke::Repeat => {}
            (KeyCode::Esc, _) => well.stop(),
            (_, Some(Command::Play(action))) if well.takes(action) => well.key(key, action, cx),
            (KeyCode::Tab, _) => well.stop(),
            (code, _) => self.tuning_key(code, cx),
        }
    }

    fn hints(&self) -> &'static [Hint] {
        if self.is_trying() {
            WELL_HINTS
        } else if self.chosen().is_time() {
            TIME_HINTS
        } else {
            CHOICE_HINTS
        }
    }

    fn draw_form(&self, painter: &mut Painter, area: Rect, cx: &Context) {
        let mut y = area.y;
        for (index, row) in ROWS.iter().enumerate() {
            // An empty line parts the handling from the rest.
            y += i32::from(index > 0 && ROWS[index - 1].is_time() && !row.is_time());
            let field = Field {
                label: row.label,
                value: &row.show(&cx.home.config, self.player),
                is_chosen: index == self.selection.index,
            };
            field.draw(painter, band(area, y, 1));
            y += 1;
        }
        let lines = (area.bottom() - y - 4).max(0);
        let terminal = match self.player {
            _ if cx.reports_releases => WITH_RELEASES,
            Player::Alone => WITHOUT_RELEASES,
            _ => SHARED_WITHOUT_RELEASES,
        };
        // Where only one of the two fits, it matters more that a time does nothing here.
        if lines < 3 && self.chosen().is_time() && !cx.reports_releases {
            return painter.paragraph(band(area, y + 1, 3), terminal, Role::Label);
        }
        painter.paragraph(band(area, y + 1, 2), self.chosen().about, Role::Text);
        painter.paragraph(band(area, y + 4, lines), terminal, Role::Label);
    }

    fn draw_well(&self, painter: &mut Painter, area: Rect, cx: &Context) {
        let above_caption = band(area, area.y, area.height - 1);
        let drawn = (self.well.as_ref()).and_then(|well| well.draw(painter, above_caption, cx));
        let (caption, role) = if self.is_trying() {
            ("Your keys play here", Role::Accent)
        } else {
            ("Tab to try it", Role::Label)
        };
        if let Some(well) = drawn {
            painter.centred(area, well.bottom(), caption, role);
        }
    }
}

fn has_room_for_well(cx: &Context) -> bool {
    cx.size.width >= NARROWEST_FORM + WELL_WIDTH && cx.size.height >= LINES_FOR_WELL
}

impl Screen for SettingsScreen {
    fn enter(&mut self, cx: &mut Context) {
        if self.well.is_none() {
            let well = TrialWell::new(cx.fresh_seed());
            self.well = well.inspect_err(|error| cx.warn(error)).ok();
        }
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        if !self.is_trying() {
            return self.rows_key(key, cx);
        }
        self.well_key(key, cx);
        Next::Stay
    }

    fn release(&mut self, key: &Keystroke, _: &mut Context) {
        if let Some(well) = self.running_well() {
            well.release(key);
        }
    }

    fn key_use(&self) -> KeyUse {
        if self.is_trying() {
            KeyUse::Steering
        } else {
            KeyUse::Commands
        }
    }

    fn players(&self) -> &'static [Player] {
        match self.player {
            Player::Left if self.is_trying() => &[Player::Left],
            Player::Right if self.is_trying() => &[Player::Right],
            _ => &[Player::Alone],
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        match self.running_well() {
            Some(well) if has_room_for_well(cx) => well.tick(cx),
            Some(well) => well.stop(),
            None => {}
        }
        Next::Stay
    }

    fn wake_at(&self, _: &Context) -> Option<Instant> {
        self.well.as_ref()?.wake_at()
    }

    fn interrupt(&mut self, _: &mut Context) {
        if let Some(well) = self.running_well() {
            well.stop();
        }
    }

    fn draw(&mut self, painter: &mut Painter, cx: &Context) {
        let mut hints = self.hints().to_vec();
        hints.retain(|hint| hint.key != "Tab" || has_room_for_well(cx));
        let body = painter.page(&title_for("Settings", self.player), &hints);
        let well_width = WELL_WIDTH * i32::from(has_room_for_well(cx));
        let beside = Rect {
            width: body.width - well_width,
            ..body
        };
        let width = beside.width.min(FORM_WIDTH + 2);
        self.draw_form(painter, beside.centred(width, body.height), cx);
        if well_width > 0 {
            let height = body.height.min(WELL_HEIGHT);
            let area = Rect::new(beside.right(), body.y, well_width, height);
            self.draw_well(painter, area, cx);
        }
        let file = cx.home.paths.config_file().display().to_string();
        painter.centred(body, body.bottom(), &file, Role::Faint);
    }

    fn problem<'a>(&'a self, cx: &'a Context) -> Option<&'a Error> {
        cx.home.config_fault.as_ref()
    }
}
