//! Before a battle for two on one keyboard: the mode, their names, the bots, and the options.
//!
//! The menu calls [`open`]. The first rows are this screen's, and the rest are a [`PlanForm`]'s.

use super::keys::KeysScreen;
use super::play::PlayScreen;
use super::settings::SettingsScreen;
use super::setup::{FormRow, PlanForm};
use crate::bot::{DEFAULT_DIFFICULTY, MAX_DIFFICULTY, difficulty_in_words};
use crate::engine::Action;
use crate::error::{Error, Result};
use crate::net::MAX_NAME;
use crate::play::Plan;
use crate::script::{Info, Kind, Opponents, Role};
use crate::session::{Lineup, PairChoices, Session};
use crate::store::{Memory, Player};
use crate::term::{KeyCode, Keystroke, Rect};
use crate::text;
use crate::ui::context::Context;
use crate::ui::geometry::band;
use crate::ui::guide;
use crate::ui::painter::Painter;
use crate::ui::screen::{KeyUse, Next, Screen};
use crate::ui::widgets::{BACK, Hint, cycled, paste_into, sideways, type_into};

const START: Hint = Hint::new("Enter", "Start");
const TWO_PLAYERS_HINTS: [Hint; 5] = [
    START,
    Hint::new("← →", "Change"),
    Hint::new("K", "Keys"),
    Hint::new("S", "Settings"),
    BACK,
];
const NAME_HINTS: [Hint; 3] = [START, Hint::new("↑ ↓", "Other rows"), BACK];
const KEY_GROUPS: [(&[Action], &str); 6] = [
    (&[Action::Left, Action::Right], "Move"),
    (&[Action::Ccw, Action::Cw], "Turn"),
    (&[Action::Drop], "Drop"),
    (&[Action::Hold], "Hold"),
    (&[Action::SlideLeft, Action::SlideRight], "Slide"),
    (&[Action::Down], "Down"),
];
/// Where a player's keys begin in their line.
const KEYS_COLUMN: i32 = 6;

#[derive(Clone, Copy, PartialEq)]
enum OwnRow {
    Mode,
    Name(Player),
    Bots,
    Difficulty,
}

struct TwoPlayersScreen {
    /// Every battle mode.
    modes: Vec<Info>,
    form: PlanForm,
    /// As they are being typed, left and right.
    names: [String; 2],
    /// As many as were asked for, which this mode may not take.
    wanted_bots: usize,
    difficulty: u32,
}

pub fn open(cx: &mut Context) -> Next {
    Next::or_warn(TwoPlayersScreen::new(cx).map(Next::push), cx)
}

/// Those that are made for people first.
fn battle_modes(cx: &Context) -> Vec<Info> {
    let (mut modes, _) = Info::load_all(&cx.home.catalog, Kind::Mode);
    modes.retain(Info::is_battle);
    modes.sort_by_key(|mode| {
        (
            mode.opponents != Opponents::Network,
            !super::menu::is_main(mode),
        )
    });
    modes
}

fn form_for(mode: &str, cx: &mut Context) -> Result<PlanForm> {
    let last = PairChoices::recall(mode, &cx.home.load());
    let rules = last.rules.as_ref().unwrap_or(&cx.home.config.rules);
    let plan = Plan::preferring(&cx.home.catalog, mode, rules)?;
    let mut form = PlanForm::with(plan, last.common, cx);
    form.pair = last.lineup.pair;
    Ok(form)
}

impl TwoPlayersScreen {
    fn new(cx: &mut Context) -> Result<Self> {
        let modes = battle_modes(cx);
        let memory: Memory = cx.home.load();
        let last_mode = PairChoices::last_mode(&memory);
        let last = modes.iter().find(|it| Some(&it.id) == last_mode.as_ref());
        let mode = last
            .or(modes.first())
            .ok_or_else(|| Error::new("there is no battle mode"))?;
        let lineup = PairChoices::recall(&mode.id, &memory).lineup;
        Ok(Self {
            form: form_for(&mode.id, cx)?,
            modes,
            names: Player::BOTH.map(|player| cx.home.config.name_of(player).clone()),
            wanted_bots: lineup.bots,
            difficulty: lineup.difficulty.unwrap_or(DEFAULT_DIFFICULTY),
        })
    }

    fn mode(&self) -> &Info {
        &self.form.plan.pairing.mode
    }

    /// The fewest and the most.
    fn bot_limits(&self) -> (usize, usize) {
        let (fewest, most) = Lineup::bots_beside(2, self.mode()).into_inner();
        (
            fewest,
            if self.mode().refuses_bots {
                fewest
            } else {
                most
            },
        )
    }

    fn bots(&self) -> usize {
        let (fewest, most) = self.bot_limits();
        self.wanted_bots.clamp(fewest, most)
    }

    fn own_rows(&self) -> Vec<OwnRow> {
        let mut rows = vec![OwnRow::Mode];
        rows.extend(Player::BOTH.map(OwnRow::Name));
        if self.bot_limits().1 > 0 {
            rows.push(OwnRow::Bots);
        }
        if self.bots() > 0 && !Lineup::has_own_difficulty(self.mode()) {
            rows.push(OwnRow::Difficulty);
        }
        rows
    }

    fn chosen_row(&self) -> Option<OwnRow> {
        self.own_rows().get(self.form.selection.index).copied()
    }

    /// An index of `names`, if one of them is being typed.
    fn chosen_name(&self) -> Option<usize> {
        let row = self.chosen_row();
        Player::BOTH
            .iter()
            .position(|&it| row == Some(OwnRow::Name(it)))
    }

    fn shown(&self, row: OwnRow) -> FormRow {
        match row {
            OwnRow::Mode => FormRow::new("Mode", &self.mode().name),
            OwnRow::Name(player) => FormRow {
                placeholder: Some(text::label(player.side())),
                ..FormRow::new(
                    &format!("Name, {}", player.side()),
                    &self.names[usize::from(player == Player::Right)],
                )
            },
            OwnRow::Bots if self.bots() == 0 => FormRow::new("Bots", "none"),
            OwnRow::Bots => FormRow::new("Bots", self.bots()),
            OwnRow::Difficulty => FormRow::new("Difficulty", difficulty_in_words(self.difficulty)),
        }
    }

    fn update_form(&mut self) {
        self.form.lead = self
            .own_rows()
            .into_iter()
            .map(|row| self.shown(row))
            .collect();
        self.form.has_bots = self.bots() > 0;
    }

    fn step(&mut self, row: OwnRow, steps: i64, cx: &mut Context) {
        match row {
            OwnRow::Mode => self.step_mode(steps, cx),
            OwnRow::Bots => {
                let (fewest, most) = self.bot_limits();
                self.wanted_bots = fewest + cycled(self.bots() - fewest, steps, most - fewest + 1);
            }
            OwnRow::Difficulty => {
                let count = MAX_DIFFICULTY as usize + 1;
                self.difficulty = cycled(self.difficulty as usize, steps, count) as u32;
            }
            OwnRow::Name(_) => {}
        }
    }

    /// It passes over a mode that does not load.
    fn step_mode(&mut self, steps: i64, cx: &mut Context) {
        let place = self.modes.iter().position(|it| it.id == self.mode().id);
        for distance in 1..=self.modes.len() as i64 {
            let next = cycled(place.unwrap_or(0), steps * distance, self.modes.len());
            match form_for(&self.modes[next].id, cx) {
                Ok(form) => return self.form = form,
                Err(error) => cx.warn(&error),
            }
        }
    }

    fn store_names(&self, cx: &mut Context) {
        cx.home.configure(|config| {
            for (player, name) in Player::BOTH.into_iter().zip(&self.names) {
                *config.name_of_mut(player) = name.trim().into();
            }
        });
    }

    fn start(&self, cx: &mut Context) -> Result<Next> {
        let plan = self.form.plan.clone().with_seed(cx.fresh_seed());
        let choices = PairChoices {
            rules: Some(plan.setup.rules.clone()),
            common: self.form.choices(),
            lineup: Lineup {
                pair: Some(self.form.own_choices()),
                bots: self.bots(),
                difficulty: Some(self.difficulty),
            },
        };
        cx.home
            .update(|memory| choices.store(&plan.setup.mode, memory));
        let session = Session::start_battle(&plan, &choices.lineup, &mut cx.home)?;
        Ok(Next::push(PlayScreen::new(session, cx)))
    }

    /// Any key but those that type a name.
    fn command(&mut self, code: KeyCode, cx: &mut Context) -> Next {
        self.store_names(cx);
        match (code, self.chosen_row().zip(sideways(code))) {
            (KeyCode::Esc, _) => return Next::Back,
            (KeyCode::Enter | KeyCode::Char(' '), _) => return Next::or_warn(self.start(cx), cx),
            (KeyCode::Char('k'), _) => return Next::push(KeysScreen::of(Player::Left)),
            (KeyCode::Char('s'), _) => return Next::push(SettingsScreen::of(Player::Left)),
            (_, Some((row, steps))) => self.step(row, steps, cx),
            _ => self.form.key(code, cx),
        }
        Next::Stay
    }
}

fn draw_keys(painter: &mut Painter, line: Rect, player: Player, cx: &Context) {
    let hint = |&(actions, label): &(&[Action], &str)| {
        let keys = Vec::from_iter(actions.iter().map(|&it| cx.own_key_for(player, it)));
        Hint::owned(keys.join(" "), label)
    };
    let rest = Rect::new(line.x + KEYS_COLUMN, line.y, line.width - KEYS_COLUMN, 1);
    painter.hints(rest, line.y, &Vec::from_iter(KEY_GROUPS.iter().map(hint)));
    painter.text(line.x, line.y, &text::label(player.side()), Role::Text);
}

impl Screen for TwoPlayersScreen {
    fn enter(&mut self, cx: &mut Context) {
        self.modes = battle_modes(cx);
        self.form.refresh(cx);
        self.update_form();
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        let code = key.key.code;
        let is_typing = matches!(
            code,
            KeyCode::Char(_) | KeyCode::Backspace | KeyCode::Delete
        );
        let mut next = Next::Stay;
        match self.chosen_name().filter(|_| is_typing) {
            Some(name) => type_into(&mut self.names[name], key, MAX_NAME),
            None => next = self.command(code, cx),
        }
        self.update_form();
        next
    }

    fn key_use(&self) -> KeyUse {
        self.chosen_name()
            .map_or(KeyUse::Commands, |_| KeyUse::Text)
    }

    fn paste(&mut self, text: &str) {
        if let Some(name) = self.chosen_name() {
            paste_into(&mut self.names[name], text, MAX_NAME);
            self.update_form();
        }
    }

    fn draw(&mut self, painter: &mut Painter, cx: &Context) {
        let hints: &[Hint] = match self.chosen_name() {
            Some(_) => &NAME_HINTS,
            None => &TWO_PLAYERS_HINTS,
        };
        let body = painter.page("Two players", hints);
        let advice_lines = text::wrap(guide::sharing(cx), body.width).len() as i32;
        let advice = band(body, body.bottom() - advice_lines, advice_lines);
        let keys = band(body, advice.y - 3, 1);
        self.form.draw(painter, band(body, body.y, keys.y - body.y));
        if self.chosen_row() == Some(OwnRow::Mode) {
            painter.paragraph(band(body, keys.y - 2, 2), &self.mode().about, Role::Label);
        }
        for (line, player) in (0..).zip(Player::BOTH) {
            draw_keys(painter, keys.moved(0, line), player, cx);
        }
        painter.paragraph(advice, guide::sharing(cx), Role::Label);
    }

    fn problem(&self, _: &Context) -> Option<&Error> {
        self.form.broken.as_ref()
    }
}
