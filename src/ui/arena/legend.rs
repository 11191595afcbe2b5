//! The keys that do something in a game, for whoever plays it to put in `Arena::legend`.

use crate::engine::Action;
use crate::play::View;
use crate::store::Command;
use crate::ui::context::Context;
use crate::ui::widgets::Hint;

/// In the order of a mode's `actions`, which are their labels.
const MODE_ACTIONS: [Action; 2] = [Action::Special1, Action::Special2];

/// The most needed first, since a short panel cuts the legend off.
const LEGEND_ROWS: [LegendRow; 7] = [
    LegendRow::new("Move", &[Action::Left, Action::Right]),
    LegendRow::new("Turn", &[Action::Ccw, Action::Cw]),
    LegendRow::new("Drop", &[Action::Drop]),
    LegendRow::new("Hold", &[Action::Hold]),
    LegendRow::new("Down", &[Action::Down]),
    LegendRow::new("Flip", &[Action::Flip]),
    LegendRow::new("Slide", &[Action::SlideLeft, Action::SlideRight]),
];

struct LegendRow {
    label: &'static str,
    /// The row is shown if the rules allow the first.
    actions: &'static [Action],
}

impl LegendRow {
    const fn new(label: &'static str, actions: &'static [Action]) -> Self {
        Self { label, actions }
    }
}

pub fn legend(game: &View, cx: &Context) -> Vec<Hint> {
    let rules = &game.engine().rules;
    let mut hints = Vec::new();
    for (action, label) in MODE_ACTIONS.into_iter().zip(&game.mode().actions) {
        if rules.allows(action) {
            hints.push(cx.hint_for(Command::Play(action), label));
        }
    }
    for row in LEGEND_ROWS
        .iter()
        .filter(|row| rules.allows(row.actions[0]))
    {
        let key_for = |&action| cx.key_for(Command::Play(action));
        let keys: Vec<String> = row.actions.iter().map(key_for).collect();
        hints.push(Hint::owned(keys.join(" "), row.label));
    }
    hints.push(cx.hint_for(Command::Pause, "Pause"));
    hints.push(cx.hint_for(Command::GiveUp, "Give up"));
    hints.retain(|hint| !hint.key.trim().is_empty());
    hints
}
