//! Feel, effects, sound and colours. The menu opens it, and each change is stored at once.
//!
//! A setting that players should find here is a row of [`SETTING_ROWS`].

use crate::error::Error;
use crate::script::Role;
use crate::sound::FULL_VOLUME;
use crate::store::Config;
use crate::term::{ColorChoice, KeyCode, Keystroke};
use crate::ui::context::Context;
use crate::ui::geometry::band;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{BACK, EXIT, FORM_WIDTH, Field, Hint, Selection, cycled};

const SHIFT_DELAY_STEP_MS: i64 = 10;
const VOLUME_STEP: i64 = 10;
const LONGEST_SHIFT_DELAY_MS: i64 = 500;
/// Parts of a frame, and then whole frames.
const RATES_MS: [u32; 14] = [0, 4, 8, 12, 17, 25, 33, 42, 50, 67, 83, 100, 133, 167];

const WITH_RELEASES: &str = "This terminal reports key releases, so held keys repeat as set here.";
const WITHOUT_RELEASES: &str = "This terminal does not report key releases, so held keys repeat \
    as your system is set to, and the first three settings have no effect. The slide keys take a \
    piece to the wall.";

struct SettingRow {
    label: &'static str,
    about: &'static str,
    show: fn(&Config) -> String,
    /// By one step: -1 or 1.
    change: fn(&mut Config, i64),
}

const SETTING_ROWS: [SettingRow; 8] = [
    SettingRow {
        label: "Shift delay",
        about: "How long a held key waits before the piece starts to slide.",
        show: |config| milliseconds(config.shift_delay_ms),
        change: |config, step| config.shift_delay_ms = next_delay(config.shift_delay_ms, step),
    },
    SettingRow {
        label: "Shift rate",
        about: "The time for each column of a slide.",
        show: |config| milliseconds(config.shift_rate_ms),
        change: |config, step| config.shift_rate_ms = next_rate(config.shift_rate_ms, step),
    },
    SettingRow {
        label: "Soft drop",
        about: "The time for each row while soft drop is held.",
        show: |config| milliseconds(config.soft_drop_ms),
        change: |config, step| config.soft_drop_ms = next_rate(config.soft_drop_ms, step),
    },
    SettingRow {
        label: "Effects",
        about: "Motion and flashing: trails, sparks, shakes and backdrops.",
        show: |config| on_or_off(config.effects),
        change: |config, _| config.effects = !config.effects,
    },
    SettingRow {
        label: "Sound",
        about: "The theme's sound effects.",
        show: |config| on_or_off(config.sound),
        change: |config, _| config.sound = !config.sound,
    },
    SettingRow {
        label: "Volume",
        about: "How loud the sound effects are.",
        show: |config| config.volume.to_string(),
        change: |config, step| config.volume = next_volume(config.volume, step),
    },
    SettingRow {
        label: "Bell",
        about: "Ring the terminal's bell on big moments.",
        show: |config| on_or_off(config.bell),
        change: |config, _| config.bell = !config.bell,
    },
    SettingRow {
        label: "Colours",
        about: "How many colours to use. Auto goes by the terminal, and by NO_COLOR.",
        show: |config| config.colors.name().into(),
        change: |config, step| config.colors = next_colors(config.colors, step),
    },
];

fn milliseconds(time: u32) -> String {
    match time {
        0 => "instant".into(),
        _ => format!("{time} ms"),
    }
}

fn on_or_off(is_on: bool) -> String {
    if is_on { "on" } else { "off" }.into()
}

fn next_delay(delay: u32, step: i64) -> u32 {
    let next = i64::from(delay) + SHIFT_DELAY_STEP_MS * step;
    next.clamp(0, LONGEST_SHIFT_DELAY_MS) as u32
}

fn next_volume(volume: u32, step: i64) -> u32 {
    (i64::from(volume) + VOLUME_STEP * step).clamp(0, FULL_VOLUME.into()) as u32
}

fn next_rate(rate: u32, step: i64) -> u32 {
    let mut rates = RATES_MS.into_iter();
    let next = if step > 0 {
        rates.find(|&next| next > rate)
    } else {
        rates.rfind(|&next| next < rate)
    };
    next.unwrap_or(rate)
}

fn next_colors(colors: ColorChoice, step: i64) -> ColorChoice {
    let (_, next) = ColorChoice::NAMED[cycled(colors as usize, step, ColorChoice::NAMED.len())];
    next
}

#[derive(Default)]
pub struct SettingsScreen {
    selection: Selection,
}

impl SettingsScreen {
    fn chosen(&self) -> &'static SettingRow {
        &SETTING_ROWS[self.selection.index]
    }

    fn change(&self, step: i64, cx: &mut Context) {
        let loudness = |config: &Config| (config.sound, config.volume);
        let before = loudness(&cx.home.config);
        cx.home
            .configure(|config| (self.chosen().change)(config, step));
        cx.restyle();
        if loudness(&cx.home.config) != before {
            cx.play_sample();
        }
    }
}

impl Screen for SettingsScreen {
    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        match key.key.code {
            KeyCode::Esc => return Next::Back,
            KeyCode::Left => self.change(-1, cx),
            KeyCode::Right | KeyCode::Enter | KeyCode::Char(' ') => self.change(1, cx),
            code => self.selection.key(code, SETTING_ROWS.len()),
        }
        Next::Stay
    }

    fn draw(&mut self, painter: &mut Painter, cx: &Context) {
        let body = painter.page("Settings", &[Hint::new("← →", "Change"), BACK, EXIT]);
        let list = band(
            body.centred(FORM_WIDTH, 0),
            body.y + 1,
            SETTING_ROWS.len() as i32,
        );
        for (index, row) in SETTING_ROWS.iter().enumerate() {
            let field = Field {
                label: row.label,
                value: &(row.show)(&cx.home.config),
                is_chosen: index == self.selection.index,
            };
            field.draw(painter, band(list, list.y + index as i32, 1));
        }
        painter.paragraph(
            band(body, list.bottom() + 1, 2),
            self.chosen().about,
            Role::Text,
        );
        let terminal = if cx.reports_releases {
            WITH_RELEASES
        } else {
            WITHOUT_RELEASES
        };
        painter.paragraph(
            band(body.grown(-2, 0), list.bottom() + 4, 4),
            terminal,
            Role::Label,
        );
        let file = cx.home.paths.config_file().display().to_string();
        painter.centred(body, body.bottom(), &file, Role::Faint);
    }

    fn problem<'a>(&'a self, cx: &'a Context) -> Option<&'a Error> {
        cx.home.config_fault.as_ref()
    }
}
