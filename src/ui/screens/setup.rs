//! Choosing a rule set and the options that the mode declares.

use super::play::PlayScreen;
use super::versus::Versus;
use crate::error::{Error, Result};
use crate::play::Plan;
use crate::script::options::{Choice, Choices, Domain, OptionDef};
use crate::script::{Info, Kind, Opponents, Role};
use crate::session::Session;
use crate::store::{Memory, Records, Span};
use crate::term::{KeyCode, Keystroke, Rect};
use crate::ui::context::Context;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{BACK, EXIT, Field, Hint, Selection, cycled, sideways};

/// Goes from a menu into a mode.
pub fn open(mode: &Info, cx: &mut Context) -> Next {
    let setup = PlanForm::new(&mode.id, cx).map(|form| match mode.opponents {
        Opponents::Network if mode.is_battle() => Next::push(Versus::new(form.plan, cx)),
        _ => Next::push(SetupScreen {
            form,
            records: Records::default(),
        }),
    });
    Next::or_warn(setup, cx)
}

/// A label and its value, as they are shown.
#[derive(Clone)]
pub struct FormRow {
    pub label: String,
    pub value: String,
}

impl FormRow {
    pub fn new(label: &str, value: impl ToString) -> Self {
        Self {
            label: label.into(),
            value: value.to_string(),
        }
    }
}

/// The rows for a rule set and its options.
pub struct PlanForm {
    pub plan: Plan,
    rule_sets: Vec<Info>,
    /// Only what the player has set, so that another rule set brings its own defaults.
    chosen: Choices,
    /// Labels and values of rows above the form's own, which its owner looks after.
    pub lead: Vec<FormRow>,
    pub selection: Selection,
    /// Digits typed for the chosen row.
    typed: String,
    pub broken: Option<Error>,
}

impl PlanForm {
    pub fn new(mode: &str, cx: &mut Context) -> Result<Self> {
        let memory: Memory = cx.home.load();
        let plan = Plan::preferring(
            &cx.home.catalog,
            mode,
            memory.rules.get(mode).unwrap_or(&cx.home.config.rules),
        )?;
        Ok(Self::with(plan, memory.options(mode), cx))
    }

    /// Starts from a plan's own options.
    pub fn of(plan: Plan, cx: &Context) -> Self {
        let chosen = plan.setup.options.clone();
        Self::with(plan, chosen, cx)
    }

    fn with(plan: Plan, chosen: Choices, cx: &Context) -> Self {
        let (rule_sets, lead, selection) = (Vec::new(), Vec::new(), Selection::default());
        let mut form = Self {
            plan,
            rule_sets,
            chosen,
            lead,
            selection,
            typed: String::new(),
            broken: None,
        };
        form.refresh(cx);
        form
    }

    pub fn refresh(&mut self, cx: &Context) {
        let (mut rule_sets, errors) = Info::load_all(&cx.home.catalog, Kind::Rules);
        self.load(&self.plan.setup.rules.clone(), cx);
        rule_sets.retain(|rules| self.plan.pairing.mode.fits(&rules.id));
        self.rule_sets = rule_sets;
        self.broken = self.broken.take().or(errors.into_iter().next());
    }

    fn load(&mut self, rules: &str, cx: &Context) {
        self.broken = Plan::preferring(&cx.home.catalog, &self.plan.setup.mode, rules)
            .map(|plan| self.plan = plan)
            .err();
        self.plan = self.plan.clone().with_choices(&self.chosen);
    }

    fn options(&self) -> impl Iterator<Item = &OptionDef> {
        self.plan
            .pairing
            .mode
            .options
            .iter()
            .filter(|option| option.is_shown())
    }

    pub fn rows(&self) -> usize {
        self.lead.len() + 1 + self.options().count()
    }

    /// The option in the chosen row, which is not the rule set's row.
    fn option(&self) -> Option<OptionDef> {
        self.options()
            .nth(self.selection.index.checked_sub(self.lead.len() + 1)?)
            .cloned()
    }

    fn set(&mut self, id: String, choice: Choice) {
        self.chosen.insert(id, choice);
        self.plan = self.plan.clone().with_choices(&self.chosen);
    }

    pub fn key(&mut self, code: KeyCode, cx: &Context) {
        let typed = std::mem::take(&mut self.typed);
        match (code, sideways(code), self.option()) {
            (_, Some(steps), Some(option)) => self.set(
                option.id.clone(),
                option.stepped(&self.plan.setup.options[&option.id], steps),
            ),
            (_, Some(steps), None) => {
                let at = self
                    .rule_sets
                    .iter()
                    .position(|rules| rules.id == self.plan.setup.rules)
                    .unwrap_or(0);
                let rules = self
                    .rule_sets
                    .get(cycled(at, steps, self.rule_sets.len()))
                    .map(|rules| rules.id.clone());
                rules.into_iter().for_each(|rules| self.load(&rules, cx));
            }
            (KeyCode::Char(digit @ '0'..='9'), _, Some(option)) => {
                let tries = [format!("{typed}{digit}"), digit.into()];
                self.typed = tries
                    .iter()
                    .find(|text| option.parse(text).is_ok())
                    .unwrap_or(&tries[1])
                    .clone();
                option
                    .parse(&self.typed)
                    .into_iter()
                    .for_each(|choice| self.set(option.id.clone(), choice));
            }
            _ => self.selection.key(code, self.rows()),
        }
    }

    /// Stores the choices for next time.
    pub fn remember(&self, cx: &mut Context) {
        let setup = &self.plan.setup;
        let shown = self
            .options()
            .filter_map(|option| self.chosen.get_key_value(&option.id));
        let shown = shown
            .map(|(id, choice)| (id.clone(), choice.clone()))
            .collect();
        cx.home.update(|memory: &mut Memory| {
            memory.remember(&setup.mode, &shown);
            memory.rules.insert(setup.mode.clone(), setup.rules.clone());
        });
    }

    /// The rows, and under them a word on the chosen one.
    pub fn draw(&mut self, painter: &mut Painter, area: Rect) {
        let count = self.rows();
        let pitch = if count as i32 * 2 + 2 <= area.height {
            2
        } else {
            1
        };
        let shown = self.selection.visible(count, (area.height - 3) / pitch + 1);
        let options = self.options().map(|option| {
            (
                option.label.as_str(),
                self.plan.setup.options[&option.id].to_string(),
            )
        });
        let rows = self
            .lead
            .iter()
            .map(|row| (row.label.as_str(), row.value.clone()))
            .chain([("Rules", self.plan.pairing.rules.name.clone())])
            .chain(options)
            .enumerate();
        let list = Rect {
            height: shown.len() as i32 * pitch,
            y: area.y,
            ..area.centred(area.width.min(44), 0)
        };
        for (y, (index, (label, value))) in (list.y..)
            .step_by(pitch as usize)
            .zip(rows.take(shown.end).skip(shown.start))
        {
            Field {
                label,
                value: &value,
                is_chosen: index == self.selection.index,
            }
            .draw(painter, Rect { y, ..list });
        }
        painter.scroll_marks(list, &shown, count);
        let about = match self.option() {
            Some(option) if matches!(option.domain, Domain::Range { .. }) => {
                format!("From {}", option.describe())
            }
            Some(_) => String::new(),
            None if self.selection.index < self.lead.len() => String::new(),
            None => self.plan.pairing.rules.about.clone(),
        };
        painter.paragraph(
            Rect {
                y: list.bottom(),
                height: 2,
                ..area
            },
            &about,
            Role::Label,
        );
    }
}

pub struct SetupScreen {
    form: PlanForm,
    records: Records,
}

impl SetupScreen {
    fn best(&self) -> Option<String> {
        let board = self.records.board_for(&self.form.plan.setup)?;
        let best = *board.top(Span::AllTime).first()?;
        let figures = board.columns().into_iter().filter_map(|column| {
            Some(format!(
                "{} {}",
                column.label(),
                column.format(best.figure(&column)?)
            ))
        });
        Some(format!(
            "Best: {}  {}",
            best.initials,
            figures.collect::<Vec<_>>().join("  ")
        ))
    }
}

impl Screen for SetupScreen {
    fn enter(&mut self, cx: &mut Context) {
        self.records = cx.home.load();
        self.form.refresh(cx);
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        match key.key.code {
            KeyCode::Esc => Next::Back,
            KeyCode::Enter | KeyCode::Char(' ') => {
                self.form.remember(cx);
                let session = Session::start(
                    &self.form.plan.clone().with_seed(cx.fresh_seed()),
                    &mut cx.home,
                );
                Next::or_warn(
                    session.map(|session| Next::replace(PlayScreen::new(session, cx))),
                    cx,
                )
            }
            code => {
                self.form.key(code, cx);
                Next::Stay
            }
        }
    }

    fn draw(&mut self, painter: &mut Painter, _: &Context) {
        let mode = &self.form.plan.pairing.mode;
        let body = painter.page(
            &mode.name,
            &[
                Hint::new("Enter", "Start"),
                Hint::new("← →", "Change"),
                BACK,
                EXIT,
            ],
        );
        painter.paragraph(
            Rect {
                y: body.y + 1,
                height: 2,
                ..body
            },
            &mode.about,
            Role::Text,
        );
        self.form.draw(
            painter,
            Rect {
                y: body.y + 4,
                height: body.height - 5,
                ..body
            },
        );
        painter.centred(
            body,
            body.bottom() - 1,
            &self.best().unwrap_or_default(),
            Role::Good,
        );
    }

    fn problem(&self, _: &Context) -> Option<&Error> {
        self.form.broken.as_ref()
    }
}
