//! What the Settings screen offers. A setting that players should find there is a row of [`ROWS`].

use crate::play::FRAME_TIME;
use crate::sound::FULL_VOLUME;
use crate::store::{Config, Handling, LONGEST_DELAY_MS, Player};
use crate::term::ColorChoice;
use crate::ui::widgets::cycled;

const VOLUME_STEP: i64 = 10;

pub struct SettingRow {
    pub label: &'static str,
    pub about: &'static str,
    pub value: RowValue,
}

pub enum RowValue {
    /// In milliseconds, which can also be typed.
    Time {
        get: fn(&Handling) -> u32,
        set: fn(&mut Handling, u32),
        /// What 0 is called.
        zero: &'static str,
    },
    Choice {
        show: fn(&Config) -> String,
        /// By one step: -1 or 1.
        change: fn(&mut Config, i64),
    },
}

pub const ROWS: [SettingRow; 10] = [
    SettingRow {
        label: "Shift delay",
        about: "How long a held key waits before the piece starts to slide (DAS).",
        value: RowValue::Time {
            get: |handling| handling.shift_delay_ms,
            set: |handling, time| handling.shift_delay_ms = time,
            zero: "instant",
        },
    },
    SettingRow {
        label: "Shift rate",
        about: "The time for each column of a slide (ARR). 0 goes straight to the wall.",
        value: RowValue::Time {
            get: |handling| handling.shift_rate_ms,
            set: |handling, time| handling.shift_rate_ms = time,
            zero: "instant",
        },
    },
    SettingRow {
        label: "Soft drop",
        about: "The time for each row while soft drop is held. 0 goes straight down.",
        value: RowValue::Time {
            get: |handling| handling.soft_drop_ms,
            set: |handling, time| handling.soft_drop_ms = time,
            zero: "instant",
        },
    },
    SettingRow {
        label: "Shift pause",
        about: "How long a held shift stands still after a turn or a hard drop (DCD).",
        value: RowValue::Time {
            get: |handling| handling.shift_pause_ms,
            set: |handling, time| handling.shift_pause_ms = time,
            zero: "none",
        },
    },
    SettingRow {
        label: "Live figures",
        about: "Pieces a second, attack a minute, keys a piece and finesse faults, as you play.",
        value: RowValue::Choice {
            show: |config| on_or_off(config.figures),
            change: |config, _| config.figures = !config.figures,
        },
    },
    SettingRow {
        label: "Effects",
        about: "Motion and flashing: trails, sparks, shakes and backdrops.",
        value: RowValue::Choice {
            show: |config| on_or_off(config.effects),
            change: |config, _| config.effects = !config.effects,
        },
    },
    SettingRow {
        label: "Sound",
        about: "The theme's sound effects.",
        value: RowValue::Choice {
            show: |config| on_or_off(config.sound),
            change: |config, _| config.sound = !config.sound,
        },
    },
    SettingRow {
        label: "Volume",
        about: "How loud the sound effects are.",
        value: RowValue::Choice {
            show: |config| config.volume.to_string(),
            change: |config, step| config.volume = next_volume(config.volume, step),
        },
    },
    SettingRow {
        label: "Bell",
        about: "Ring the terminal's bell on big moments.",
        value: RowValue::Choice {
            show: |config| on_or_off(config.bell),
            change: |config, _| config.bell = !config.bell,
        },
    },
    SettingRow {
        label: "Colours",
        about: "How many colours to use. Auto goes by the terminal, and by NO_COLOR.",
        value: RowValue::Choice {
            show: |config| config.colors.name().into(),
            change: |config, step| config.colors = next_colors(config.colors, step),
        },
    },
];

impl SettingRow {
    pub fn is_time(&self) -> bool {
        matches!(self.value, RowValue::Time { .. })
    }

    /// A time is also given in frames, as other games have it.
    pub fn show(&self, config: &Config, player: Player) -> String {
        let handling = config.handling_of(player);
        match self.value {
            RowValue::Time { get, zero, .. } if get(handling) == 0 => zero.into(),
            RowValue::Time { get, .. } => {
                let frames = f64::from(get(handling)) / 1000.0 / FRAME_TIME.as_secs_f64();
                format!("{} ms · {frames:.1} F", get(handling))
            }
            RowValue::Choice { show, .. } => show(config),
        }
    }

    /// Only a time takes more than one step at once.
    pub fn change(&self, config: &mut Config, player: Player, steps: i64) {
        match self.value {
            RowValue::Time { get, .. } => {
                let time = i64::from(get(config.handling_of(player)));
                self.set_time(config, player, time + steps)
            }
            RowValue::Choice { change, .. } => change(config, steps.signum()),
        }
    }

    pub fn set_time(&self, config: &mut Config, player: Player, time: i64) {
        if let RowValue::Time { set, .. } = self.value {
            let time = time.clamp(0, LONGEST_DELAY_MS.into()) as u32;
            set(config.handling_of_mut(player), time);
        }
    }
}

fn on_or_off(is_on: bool) -> String {
    if is_on { "on" } else { "off" }.into()
}

fn next_volume(volume: u32, step: i64) -> u32 {
    (i64::from(volume) + VOLUME_STEP * step).clamp(0, FULL_VOLUME.into()) as u32
}

fn next_colors(colors: ColorChoice, step: i64) -> ColorChoice {
    let (_, next) = ColorChoice::NAMED[cycled(colors as usize, step, ColorChoice::NAMED.len())];
    next
}
