//! The rows for a mode's rule set and options, which change a `Plan`.
//!
//! Its owner passes it keys, draws it, calls `refresh` when scripts may have changed, and calls
//! `remember` on starting the game. For two on one keyboard it has a row of each personal option
//! for each of them.

use std::mem;

use super::traits;
use crate::bot::{DIFFICULTY, difficulty_in_words};
use crate::error::{Error, Result};
use crate::play::Plan;
use crate::script::options::{Choice, Choices, Domain, OptionDef};
use crate::script::{Info, Kind, Role};
use crate::store::{Memory, Player};
use crate::term::{KeyCode, Rect};
use crate::ui::context::Context;
use crate::ui::geometry::band;
use crate::ui::painter::Painter;
use crate::ui::widgets::{FORM_WIDTH, Field, Selection, TextField, cycled, sideways};

/// The lines under the rows, for a word on the chosen one.
const ABOUT_LINES: i32 = 2;
/// The further columns for saying whose an option is.
const ROOM_FOR_SIDE: i32 = 8;

/// A label and its value, as they are shown.
#[derive(Clone)]
pub struct FormRow {
    pub label: String,
    pub value: String,
    /// For a value that is typed: what shows while it is empty.
    pub placeholder: Option<String>,
    /// Shown under the rows while it is the chosen one.
    pub about: String,
}

impl FormRow {
    pub fn new(label: &str, value: impl ToString) -> Self {
        Self {
            label: label.into(),
            value: value.to_string(),
            placeholder: None,
            about: String::new(),
        }
    }

    #[must_use]
    pub fn with_about(self, about: &str) -> Self {
        Self {
            about: about.into(),
            ..self
        }
    }

    fn draw(&self, painter: &mut Painter, row: Rect, is_chosen: bool) {
        let (label, value) = (self.label.as_str(), self.value.as_str());
        match &self.placeholder {
            None => Field {
                label,
                value,
                is_chosen,
            }
            .draw(painter, row),
            Some(placeholder) => TextField {
                label,
                value,
                placeholder,
                is_chosen,
            }
            .draw(painter, row),
        }
    }
}

/// One option, for everybody or for one of two people.
#[derive(Clone, Copy)]
struct OptionRow<'a> {
    option: &'a OptionDef,
    /// An index of [`PlanForm::pair`].
    person: Option<usize>,
}

pub struct PlanForm {
    pub plan: Plan,
    /// Those that the mode can be played with.
    rule_sets: Vec<Info>,
    /// Only what the player has set, so that another rule set brings its own defaults.
    chosen: Choices,
    /// For two on one keyboard: what each has set of the personal options.
    pub pair: Option<[Choices; 2]>,
    /// Beside those two. The plan's personal options are then theirs.
    pub has_bots: bool,
    /// A room has rows of its own for personal options and for its bots' difficulty.
    pub is_for_room: bool,
    /// Rows above the form's own, which its owner looks after.
    pub lead: Vec<FormRow>,
    pub selection: Selection,
    /// Digits typed for the chosen row.
    typed: String,
    /// The first error of a script that does not load.
    pub broken: Option<Error>,
    rule_traits: String,
    bots_pace: Option<String>,
}

impl PlanForm {
    /// Starts from what was last chosen for the mode.
    pub fn new(mode: &str, cx: &mut Context) -> Result<Self> {
        let memory: Memory = cx.home.load();
        let rules = memory.rules.get(mode).unwrap_or(&cx.home.config.rules);
        let plan = Plan::preferring(&cx.home.catalog, mode, rules)?;
        Ok(Self::with(plan, memory.options(mode), cx))
    }

    /// Starts from a plan's own options.
    pub fn of(plan: Plan, cx: &Context) -> Self {
        let chosen = plan.setup.options.clone();
        Self::with(plan, chosen, cx)
    }

    /// Starts from these choices, where they fit the plan.
    pub fn with(plan: Plan, chosen: Choices, cx: &Context) -> Self {
        let mut form = Self {
            plan,
            rule_sets: Vec::new(),
            chosen,
            pair: None,
            has_bots: false,
            is_for_room: false,
            lead: Vec::new(),
            selection: Selection::default(),
            typed: String::new(),
            broken: None,
            rule_traits: String::new(),
            bots_pace: None,
        };
        form.refresh(cx);
        form
    }

    /// Reads the mode and the rule sets afresh.
    pub fn refresh(&mut self, cx: &Context) {
        self.load(&self.plan.setup.rules.clone(), cx);
        let (mut rule_sets, errors) = Info::load_all(&cx.home.catalog, Kind::Rules);
        let mode = &self.plan.pairing.mode;
        // A pack's rule set hides any other with its id from the pack's modes.
        let is_in_reach = |id: &String| {
            let meant = cx.home.catalog.known_id_for(&mode.id, Kind::Rules, id);
            meant.as_ref() == Ok(id)
        };
        rule_sets.retain(|rules| mode.fits(&rules.id) && is_in_reach(&rules.id));
        self.rule_sets = rule_sets;
        if self.broken.is_none() {
            self.broken = errors.into_iter().next();
        }
    }

    /// If the scripts do not load, the last good plan stays.
    fn load(&mut self, rules: &str, cx: &Context) {
        self.broken = None;
        match Plan::preferring(&cx.home.catalog, &self.plan.setup.mode, rules) {
            Ok(plan) => self.plan = plan,
            Err(error) => self.broken = Some(error),
        }
        self.apply_choices();
    }

    fn apply_choices(&mut self) {
        self.plan = self.plan.clone().with_choices(&self.chosen);
        self.rule_traits = traits::of_rules(&self.plan);
        self.bots_pace = traits::of_bot(&self.plan);
    }

    fn options(&self) -> impl Iterator<Item = &OptionDef> {
        let declared = &self.plan.pairing.mode.options;
        declared.iter().filter(|option| option.is_shown())
    }

    fn option_rows(&self) -> Vec<OptionRow<'_>> {
        let mut rows = Vec::new();
        let is_set_elsewhere =
            |it: &OptionDef| self.is_for_room && (it.is_personal() || it.id == DIFFICULTY);
        for option in self.options().filter(|it| !is_set_elsewhere(it)) {
            let is_own = self.pair.is_some() && option.is_personal();
            let is_for_bots = is_own || (self.pair.is_some() && option.id == DIFFICULTY);
            let people = [Some(0), Some(1)].into_iter().filter(|_| is_own);
            let common = (self.has_bots || !is_for_bots).then_some(None);
            rows.extend(
                people
                    .chain(common)
                    .map(|person| OptionRow { option, person }),
            );
        }
        if self.bots_pace.is_some() && self.pair.is_none() {
            rows.sort_by_key(|row| row.option.id != DIFFICULTY);
        }
        rows
    }

    fn value_of(&self, OptionRow { option, person }: OptionRow) -> Choice {
        let Some((pair, person)) = self.pair.as_ref().zip(person) else {
            return self.plan.setup.options[&option.id].clone();
        };
        let own = pair[person].get(&option.id);
        let valid = own.and_then(|choice| option.parse(&choice.to_string()).ok());
        valid.unwrap_or_else(|| option.default.clone())
    }

    fn label_of(&self, OptionRow { option, person }: OptionRow) -> String {
        let whose = match person {
            Some(person) => Player::BOTH[person].side(),
            None if self.pair.is_some() && option.is_personal() => "bots",
            None => return option.label.clone(),
        };
        format!("{}, {whose}", option.label)
    }

    /// The owner's, the rule set's, and then those of the options.
    fn rows(&self) -> Vec<FormRow> {
        let mut rows = self.lead.clone();
        rows.push(FormRow::new("Rules", &self.plan.pairing.rules.name));
        for row in self.option_rows() {
            let (label, value) = (self.label_of(row), self.value_of(row));
            rows.push(match self.bots_pace.as_ref().zip(value.number()) {
                Some((pace, difficulty)) if row.option.id == DIFFICULTY => {
                    let about = format!("From {}. The bot plays {pace}.", row.option.describe());
                    FormRow::new(&label, difficulty_in_words(difficulty as u32)).with_about(&about)
                }
                _ => FormRow::new(&label, value),
            });
        }
        rows
    }

    fn chosen_row(&self) -> Option<OptionRow<'_>> {
        let first_option_row = self.lead.len() + 1;
        let index = self.selection.index.checked_sub(first_option_row)?;
        self.option_rows().get(index).copied()
    }

    pub fn key(&mut self, code: KeyCode, cx: &Context) {
        let earlier_digits = mem::take(&mut self.typed);
        let chosen = self.chosen_row();
        let value = chosen.map(|row| self.value_of(row));
        let person = chosen.and_then(|row| row.person);
        let option = chosen.map(|row| row.option.clone());
        if let Some(steps) = sideways(code) {
            match option.zip(value) {
                Some((option, value)) => self.set(&option, person, option.stepped(&value, steps)),
                None => self.step_rule_set(steps, cx),
            }
        } else if let KeyCode::Char(digit @ '0'..='9') = code
            && let Some(option) = option
        {
            self.type_digit(&option, person, &earlier_digits, digit);
        } else {
            self.selection.key(code, self.rows().len());
        }
    }

    fn set(&mut self, option: &OptionDef, person: Option<usize>, choice: Choice) {
        let own = self
            .pair
            .as_mut()
            .zip(person)
            .map(|(pair, person)| &mut pair[person]);
        own.unwrap_or(&mut self.chosen)
            .insert(option.id.clone(), choice);
        self.apply_choices();
    }

    fn step_rule_set(&mut self, steps: i64, cx: &Context) {
        let current = self
            .rule_sets
            .iter()
            .position(|rules| rules.id == self.plan.setup.rules);
        let next = cycled(current.unwrap_or(0), steps, self.rule_sets.len());
        if let Some(rules) = self.rule_sets.get(next) {
            self.load(&rules.id.clone(), cx);
        }
    }

    /// A digit goes on from the earlier ones if that makes a value, and otherwise starts a new one.
    fn type_digit(
        &mut self,
        option: &OptionDef,
        person: Option<usize>,
        earlier: &str,
        digit: char,
    ) {
        self.typed = format!("{earlier}{digit}");
        if option.parse(&self.typed).is_err() {
            self.typed = digit.into();
        }
        if let Ok(choice) = option.parse(&self.typed) {
            self.set(option, person, choice);
        }
    }

    /// What the player has set of the options that are shown.
    pub fn choices(&self) -> Choices {
        let mut shown = self.chosen.clone();
        shown.retain(|id, _| self.options().any(|option| option.id == *id));
        shown
    }

    /// Each of the two's value of every personal option that is shown.
    pub fn own_choices(&self) -> [Choices; 2] {
        [0, 1].map(|person| {
            let own = self
                .option_rows()
                .into_iter()
                .filter(|row| row.person == Some(person));
            own.map(|row| (row.option.id.clone(), self.value_of(row)))
                .collect()
        })
    }

    /// Stores the choices for next time.
    pub fn remember(&self, cx: &mut Context) {
        let setup = &self.plan.setup;
        let shown = self.choices();
        cx.home.update(|memory: &mut Memory| {
            memory.remember(&setup.mode, &shown);
            memory.rules.insert(setup.mode.clone(), setup.rules.clone());
        });
    }

    pub fn draw(&mut self, painter: &mut Painter, area: Rect) {
        let mut rows = self.rows();
        if let Some(own) = rows
            .get_mut(self.selection.index)
            .filter(|it| it.about.is_empty())
        {
            own.about = self.about();
        }
        let width = FORM_WIDTH + self.pair.as_ref().map_or(0, |_| ROOM_FOR_SIDE);
        draw_rows_in(painter, area, width, &rows, &mut self.selection);
    }

    /// What the rules come to in this mode, with these options.
    pub fn rule_traits(&self) -> &str {
        &self.rule_traits
    }

    fn about(&self) -> String {
        let is_on_rule_set = self.selection.index == self.lead.len();
        match self.chosen_row().map(|row| row.option) {
            Some(option) if !option.about.is_empty() => option.about.clone(),
            Some(option) if matches!(option.domain, Domain::Range { .. }) => {
                format!("From {}", option.describe())
            }
            None if is_on_rule_set => self.plan.pairing.rules.about.clone(),
            _ => String::new(),
        }
    }
}

/// The rows, with empty lines between them if there is room, and then a word on the chosen one.
pub fn draw_rows(painter: &mut Painter, area: Rect, rows: &[FormRow], selection: &mut Selection) {
    draw_rows_in(painter, area, FORM_WIDTH, rows, selection);
}

fn draw_rows_in(
    painter: &mut Painter,
    area: Rect,
    width: i32,
    rows: &[FormRow],
    selection: &mut Selection,
) {
    let room = area.height - ABOUT_LINES;
    let pitch = if 2 * rows.len() as i32 <= room { 2 } else { 1 };
    let shown = selection.visible(rows.len(), (room - 1) / pitch + 1);
    let column = area.centred(area.width.min(width), 0);
    let list = band(column, area.y, shown.len() as i32 * pitch);
    for (y, index) in (list.y..).step_by(pitch as usize).zip(shown.clone()) {
        rows[index].draw(painter, band(list, y, 1), index == selection.index);
    }
    painter.scroll_marks(list, &shown, rows.len());
    if let Some(chosen) = rows.get(selection.index) {
        painter.paragraph(
            band(area, list.bottom(), ABOUT_LINES),
            &chosen.about,
            Role::Label,
        );
    }
}
