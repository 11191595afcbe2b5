//! Before a game: choosing its rule set and options, under a word on the mode and its record.
//!
//! Menus call [`open`]. The rows are a [`PlanForm`], which a host's lobby has too.

mod form;
mod traits;

pub use form::{FormRow, PlanForm, draw_rows};

use super::play::PlayScreen;
use super::versus::VersusScreen;
use crate::error::Error;
use crate::script::{Info, Opponents, Role};
use crate::session::Session;
use crate::store::{Records, Span};
use crate::term::{KeyCode, Keystroke};
use crate::ui::context::Context;
use crate::ui::geometry::band;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{BACK, EXIT, Hint};

const SETUP_HINTS: [Hint; 4] = [
    Hint::new("Enter", "Start"),
    Hint::new("← →", "Change"),
    BACK,
    EXIT,
];

/// Goes from a menu into a mode.
pub fn open(mode: &Info, cx: &mut Context) -> Next {
    let form = match PlanForm::new(&mode.id, cx) {
        Ok(form) => form,
        Err(error) => return Next::or_warn(Err(error), cx),
    };
    if mode.is_battle() && mode.opponents == Opponents::Network {
        return Next::push(VersusScreen::new(form.plan, cx));
    }
    let records = Records::default();
    Next::push(SetupScreen { form, records })
}

struct SetupScreen {
    form: PlanForm,
    records: Records,
}

impl SetupScreen {
    fn start(&self, cx: &mut Context) -> Next {
        self.form.remember(cx);
        let plan = self.form.plan.clone().with_seed(cx.fresh_seed());
        let session = Session::start(&plan, &mut cx.home);
        let next = session.map(|session| Next::replace(PlayScreen::new(session, cx)));
        Next::or_warn(next, cx)
    }

    /// The record of all time under the chosen rule set.
    fn best(&self) -> Option<String> {
        let plan = &self.form.plan;
        let board = self.records.board_for(&plan.setup, &plan.pairing.mode)?;
        let best = *board.top(Span::AllTime).first()?;
        let mut figures = Vec::new();
        for column in board.columns() {
            if let Some(value) = best.figure(&column) {
                figures.push(format!("{} {}", column.label(), column.format(value)));
            }
        }
        Some(format!("Best: {}  {}", best.initials, figures.join("  ")))
    }
}

impl Screen for SetupScreen {
    fn enter(&mut self, cx: &mut Context) {
        self.records = cx.home.load::<Records>().named_by(&cx.home.catalog);
        self.form.refresh(cx);
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        match key.key.code {
            KeyCode::Esc => return Next::Back,
            KeyCode::Enter | KeyCode::Char(' ') => return self.start(cx),
            code => self.form.key(code, cx),
        }
        Next::Stay
    }

    fn draw(&mut self, painter: &mut Painter, _: &Context) {
        let mode = &self.form.plan.pairing.mode;
        let body = painter.page(&mode.name, &SETUP_HINTS);
        painter.paragraph(band(body, body.y + 1, 2), &mode.about, Role::Text);
        self.form
            .draw(painter, band(body, body.y + 4, body.height - 6));
        painter.centred(
            body,
            body.bottom() - 2,
            self.form.rule_traits(),
            Role::Faint,
        );
        if let Some(best) = self.best() {
            painter.centred(body, body.bottom() - 1, &best, Role::Good);
        }
    }

    fn problem(&self, _: &Context) -> Option<&Error> {
        self.form.broken.as_ref()
    }
}
