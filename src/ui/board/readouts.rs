//! Labelled values: the standard ones, such as the score, and those that scripts show.
//!
//! The panels and the results screen collect them from a view, and turn each into text to fit.

use crate::engine::FRAMES_A_SECOND;
use crate::play::View;
use crate::script::{Gauge, Readout, Role};
use crate::term::Rect;
use crate::text;
use crate::ui::painter::Painter;

const LONGEST_BAR: i32 = 10;
/// The value of a `Gauge::Bar` that is full.
const FULL_BAR: i32 = 1000;

/// A script's readout with one of these labels takes the standard one's place.
const STANDARD_READOUTS: [StandardReadout; 5] = [
    StandardReadout {
        label: "Score",
        is_for_battles: false,
        gauge: |view| Gauge::Number(view.engine().score),
    },
    StandardReadout {
        label: "Time",
        is_for_battles: false,
        gauge: |view| Gauge::Text(text::clock(view.frames())),
    },
    StandardReadout {
        label: "Level",
        is_for_battles: false,
        gauge: |view| Gauge::Number(view.engine().level),
    },
    StandardReadout {
        label: "Lines",
        is_for_battles: false,
        gauge: |view| Gauge::Number(view.engine().lines),
    },
    StandardReadout {
        label: "Wins",
        is_for_battles: true,
        gauge: |view| Gauge::Number(view.wins().into()),
    },
];

struct StandardReadout {
    label: &'static str,
    is_for_battles: bool,
    gauge: fn(&View) -> Gauge,
}

/// Whether a game has rivals.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seating {
    Solo,
    Battle,
}

pub struct ShownReadout<'a> {
    pub label: &'a str,
    pub gauge: Gauge,
}

/// Where a value stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReadoutSpacing {
    BesideLabel,
    UnderLabel,
    /// Under its label, with an empty line before the next.
    Airy,
}

impl ReadoutSpacing {
    fn lines_each(self) -> i32 {
        match self {
            Self::BesideLabel => 1,
            Self::UnderLabel => 2,
            Self::Airy => 3,
        }
    }

    pub fn height_of(self, count: usize) -> i32 {
        let last_gap = i32::from(self == Self::Airy);
        count as i32 * self.lines_each() - last_gap
    }
}

pub fn standard_readouts(view: &View, seating: Seating) -> Vec<ShownReadout<'static>> {
    let mut shown = Vec::new();
    for standard in &STANDARD_READOUTS {
        if standard.is_for_battles && seating == Seating::Solo {
            continue;
        }
        let label = standard.label;
        let gauge = match view.readouts().iter().find(|own| own.label == label) {
            Some(own) => own.gauge.clone(),
            None => (standard.gauge)(view),
        };
        if gauge != Gauge::Hidden {
            shown.push(ShownReadout { label, gauge });
        }
    }
    shown
}

/// What the scripts show besides the standard ones.
pub fn own_readouts<'a>(view: &'a View) -> Vec<ShownReadout<'a>> {
    let mut shown = Vec::new();
    for Readout { label, gauge } in view.readouts() {
        let is_standard = STANDARD_READOUTS
            .iter()
            .any(|standard| standard.label == label);
        if !is_standard && *gauge != Gauge::Hidden {
            let gauge = gauge.clone();
            shown.push(ShownReadout { label, gauge });
        }
    }
    shown
}

/// A number that is wider than `width` loses its commas, and a bar gets shorter.
pub fn gauge_text(view: &View, gauge: &Gauge, width: i32) -> String {
    match gauge {
        Gauge::Number(number) => {
            let grouped = text::grouped(*number);
            if text::width(&grouped) <= width {
                grouped
            } else {
                number.to_string()
            }
        }
        Gauge::Text(text) => text.clone(),
        Gauge::Timer(name) => {
            let rounded_up = view.timer(name).unwrap_or(0) + FRAMES_A_SECOND - 1;
            text::clock(rounded_up)
        }
        Gauge::Bar(level) => {
            let length = width.min(LONGEST_BAR);
            let filled = level * length / FULL_BAR;
            (0..length)
                .map(|at| if at < filled { '█' } else { '·' })
                .collect()
        }
        Gauge::Hidden => String::new(),
    }
}

/// From the top of `area`, as many as begin in it.
pub fn draw_readouts(
    painter: &mut Painter,
    area: Rect,
    view: &View,
    readouts: &[ShownReadout],
    spacing: ReadoutSpacing,
) {
    let lines = (area.y..area.bottom()).step_by(spacing.lines_each() as usize);
    for (y, ShownReadout { label, gauge }) in lines.zip(readouts) {
        let after_label = painter.text(area.x, y, label, Role::Label) + 1;
        let role = if matches!(gauge, Gauge::Bar(_)) {
            Role::Accent
        } else {
            Role::Key
        };
        if spacing == ReadoutSpacing::BesideLabel {
            let value = gauge_text(view, gauge, area.right() - after_label);
            let x = (area.right() - text::width(&value)).max(after_label);
            painter.bold(x, y, &value, role);
        } else {
            painter.bold(area.x, y + 1, &gauge_text(view, gauge, area.width), role);
        }
    }
}
