//! Feel, effects and colours.

use crate::error::Error;
use crate::script::Role;
use crate::store::Config;
use crate::term::{ColorChoice, KeyCode, Keystroke, Rect};
use crate::ui::context::Context;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{BACK, EXIT, Field, Hint, Selection, cycled, sideways};

struct Row {
    label: &'static str,
    about: &'static str,
    show: fn(&Config) -> String,
    change: fn(&mut Config, i64),
}

const ROWS: [Row; 6] = [
    Row {
        label: "Shift delay",
        about: "How long a held key waits before the piece starts to slide.",
        show: |config| milliseconds(config.shift_delay_ms),
        change: |config, steps| {
            config.shift_delay_ms =
                (i64::from(config.shift_delay_ms) + 10 * steps).clamp(0, 500) as u32
        },
    },
    Row {
        label: "Shift rate",
        about: "The time for each column of a slide.",
        show: |config| milliseconds(config.shift_rate_ms),
        change: |config, steps| config.shift_rate_ms = next_rate(config.shift_rate_ms, steps),
    },
    Row {
        label: "Soft drop",
        about: "The time for each row while soft drop is held.",
        show: |config| milliseconds(config.soft_drop_ms),
        change: |config, steps| config.soft_drop_ms = next_rate(config.soft_drop_ms, steps),
    },
    Row {
        label: "Effects",
        about: "Motion and flashing: trails, wipes, curtains and backdrops.",
        show: |config| switch(config.effects),
        change: |config, _| config.effects = !config.effects,
    },
    Row {
        label: "Bell",
        about: "Ring the terminal's bell on big moments.",
        show: |config| switch(config.bell),
        change: |config, _| config.bell = !config.bell,
    },
    Row {
        label: "Colours",
        about: "How many colours to use. Auto goes by the terminal, and by NO_COLOR.",
        show: |config| config.colors.name().into(),
        change: |config, steps| {
            config.colors = ColorChoice::NAMED
                [cycled(config.colors as usize, steps, ColorChoice::NAMED.len())]
            .1
        },
    },
];

fn milliseconds(time: u32) -> String {
    if time == 0 {
        "instant".into()
    } else {
        format!("{time} ms")
    }
}

fn switch(is_on: bool) -> String {
    if is_on { "on" } else { "off" }.into()
}

fn next_rate(rate: u32, steps: i64) -> u32 {
    let mut rates = [0, 4, 8, 12, 17, 25, 33, 42, 50, 67, 83, 100, 133, 167].into_iter();
    if steps > 0 {
        rates.find(|&next| next > rate)
    } else {
        rates.rfind(|&next| next < rate)
    }
    .unwrap_or(rate)
}

#[derive(Default)]
pub struct SettingsScreen {
    selection: Selection,
}

impl Screen for SettingsScreen {
    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        let code = key.key.code;
        match sideways(code).or(matches!(code, KeyCode::Enter | KeyCode::Char(' ')).then_some(1)) {
            _ if code == KeyCode::Esc => return Next::Back,
            Some(steps) => {
                cx.home
                    .configure(|config| (ROWS[self.selection.index].change)(config, steps));
                cx.restyle();
            }
            None => self.selection.key(code, ROWS.len()),
        }
        Next::Stay
    }

    fn draw(&mut self, painter: &mut Painter, cx: &Context) {
        let body = painter.page("Settings", &[Hint::new("← →", "Change"), BACK, EXIT]);
        let list = Rect {
            y: body.y + 1,
            ..body.centred(44, ROWS.len() as i32)
        };
        for (y, (index, row)) in (list.y..).zip(ROWS.iter().enumerate()) {
            Field {
                label: row.label,
                value: &(row.show)(&cx.home.config),
                is_chosen: index == self.selection.index,
            }
            .draw(painter, Rect { y, ..list });
        }
        painter.paragraph(
            Rect {
                y: list.bottom() + 1,
                height: 2,
                ..body
            },
            ROWS[self.selection.index].about,
            Role::Text,
        );
        let terminal = if cx.reports_releases {
            "This terminal reports key releases, so held keys repeat as set here."
        } else {
            "This terminal does not report key releases, so held keys repeat as your system is set to, and the first \
             three settings have no effect. The slide keys take a piece to the wall."
        };
        painter.paragraph(
            Rect {
                y: list.bottom() + 4,
                height: 4,
                ..body.grown(-2, 0)
            },
            terminal,
            Role::Label,
        );
        painter.centred(
            body,
            body.bottom(),
            &cx.home.paths.config_file().display().to_string(),
            Role::Faint,
        );
    }

    fn problem<'a>(&'a self, cx: &'a Context) -> Option<&'a Error> {
        cx.home.config_fault.as_ref()
    }
}
