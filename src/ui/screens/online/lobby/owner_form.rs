//! The rows of the lobby that only its owner has: the mode, the seats, the bots and the options.

use std::collections::BTreeMap;

use crate::bot::{Bot, MAX_DIFFICULTY, difficulty_in_words};
use crate::error::Result;
use crate::net::{Arrangement, LobbyState, Place, Rotation};
use crate::play::Plan;
use crate::script::options::Choices;
use crate::script::{Info, Kind, Players};
use crate::ui::context::Context;
use crate::ui::screens::setup::{FormRow, PlanForm};
use crate::ui::widgets::cycled;

#[derive(Clone, Copy)]
pub enum RoomRow {
    Mode,
    Seats,
    Bots,
    Difficulty,
    Queue,
}

pub const ROOM_ROWS: [RoomRow; 5] = [
    RoomRow::Mode,
    RoomRow::Seats,
    RoomRow::Bots,
    RoomRow::Difficulty,
    RoomRow::Queue,
];

pub struct OwnerForm {
    pub form: PlanForm,
    battle_modes: Vec<Info>,
    /// These stay as they were set, also through a mode that has no use for so many.
    seats: usize,
    bots: usize,
    difficulty: u32,
    rotation: Rotation,
    /// By mode: the rule set and the options that it had when it was left.
    left_as: BTreeMap<String, (String, Choices)>,
}

impl OwnerForm {
    pub fn new(arrangement: Arrangement, cx: &Context) -> Result<Self> {
        let mut form = PlanForm::of(Plan::of_setup(arrangement.setup)?, cx);
        form.is_for_room = true;
        Ok(Self {
            form,
            battle_modes: battle_modes(cx),
            seats: arrangement.seats,
            bots: arrangement.bots,
            difficulty: arrangement.difficulty,
            rotation: arrangement.rotation,
            left_as: BTreeMap::new(),
        })
    }

    pub fn refresh(&mut self, cx: &Context) {
        self.battle_modes = battle_modes(cx);
        self.form.refresh(cx);
    }

    pub fn arrangement(&self) -> Arrangement {
        Arrangement {
            setup: self.form.plan.setup.clone(),
            seats: self.seats(),
            bots: self.bots(),
            difficulty: self.difficulty,
            rotation: self.rotation,
        }
    }

    fn mode(&self) -> &Info {
        &self.form.plan.pairing.mode
    }

    fn seats(&self) -> usize {
        self.seats
            .clamp(self.mode().players.fewest, self.mode().players.most)
    }

    fn bots(&self) -> usize {
        match Bot::check_mode(self.mode()) {
            Ok(()) => self.bots.min(self.seats() - 1),
            Err(_) => 0,
        }
    }

    pub fn change(
        &mut self,
        row: RoomRow,
        steps: i64,
        lobby: &LobbyState,
        cx: &mut Context,
    ) -> Result<()> {
        match row {
            RoomRow::Mode => self.change_mode(steps, lobby, cx)?,
            RoomRow::Seats => {
                let Players { fewest, most } = self.mode().players;
                self.seats = fewest + cycled(self.seats() - fewest, steps, most - fewest + 1);
            }
            RoomRow::Bots => {
                Bot::check_mode(self.mode())?;
                self.bots = cycled(self.bots(), steps, self.seats());
            }
            RoomRow::Difficulty => {
                let difficulties = MAX_DIFFICULTY as usize + 1;
                self.difficulty = cycled(self.difficulty as usize, steps, difficulties) as u32;
            }
            RoomRow::Queue => {
                self.rotation = match self.rotation {
                    Rotation::TakeTurns => Rotation::WinnerStays,
                    Rotation::WinnerStays => Rotation::TakeTurns,
                }
            }
        }
        Ok(())
    }

    /// To the next that has a seat for everybody who has one now.
    fn change_mode(&mut self, steps: i64, lobby: &LobbyState, cx: &mut Context) -> Result<()> {
        let seated = lobby.at(Place::Seat).filter(|it| !it.is_bot).count();
        let setup = &self.form.plan.setup;
        let fits = |mode: &&Info| mode.players.most >= seated || mode.id == setup.mode;
        let modes = Vec::from_iter(self.battle_modes.iter().filter(fits));
        let current = modes.iter().position(|mode| mode.id == setup.mode);
        let Some(next) = modes.get(cycled(current.unwrap_or(0), steps, modes.len())) else {
            return Ok(());
        };
        let as_it_is = (setup.rules.clone(), self.form.choices());
        self.left_as.insert(setup.mode.clone(), as_it_is);
        let (rules, choices) = match self.left_as.get(&next.id) {
            Some(as_it_was) => as_it_was.clone(),
            None => (setup.rules.clone(), self.unusual_choices()),
        };
        let plan = Plan::preferring(&cx.home.catalog, &next.id, &rules)?;
        self.form = PlanForm::with(plan, choices, cx);
        self.form.is_for_room = true;
        Ok(())
    }

    /// These carry over to another mode, which otherwise has defaults of its own.
    fn unusual_choices(&self) -> Choices {
        let mut choices = self.form.choices();
        let options = &self.mode().options;
        choices.retain(|id, choice| {
            options
                .iter()
                .any(|it| it.id == *id && it.default != *choice)
        });
        choices
    }

    pub fn row(&self, row: RoomRow) -> FormRow {
        match row {
            RoomRow::Mode => FormRow::new("Mode", &self.mode().name).with_about(&self.mode().about),
            RoomRow::Seats => FormRow::new("Seats", self.seats())
                .with_about("Anybody beyond them watches, and waits for a turn."),
            RoomRow::Bots => FormRow::new("Bots", self.bots())
                .with_about("They take only the seats that nobody wants."),
            RoomRow::Difficulty => {
                FormRow::new("Bot difficulty", difficulty_in_words(self.difficulty))
            }
            RoomRow::Queue => {
                FormRow::new("Queue", self.rotation.label()).with_about(match self.rotation {
                    Rotation::TakeTurns => "Whoever has played longest makes way.",
                    Rotation::WinnerStays => "Whoever came last makes way.",
                })
            }
        }
    }
}

fn battle_modes(cx: &Context) -> Vec<Info> {
    let (mut modes, _faults) = Info::load_all(&cx.home.catalog, Kind::Mode);
    modes.retain(Info::is_battle);
    modes
}
