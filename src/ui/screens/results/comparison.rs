//! A finished game against the best one before it, in a few words for the results.

use crate::script::Role;
use crate::session::Conclusion;
use crate::ui::widgets::Caption;

/// Goes by the first ranked figure that differs. `None` if there was no record before.
pub fn compare_with_best(conclusion: &Conclusion) -> Option<Caption> {
    let best = conclusion.best.as_ref()?;
    for column in &conclusion.ranking.columns {
        let Some((own, best)) = conclusion.record.figure(column).zip(best.figure(column)) else {
            continue;
        };
        if own == best {
            continue;
        }
        let label = column.label();
        let gap = column.format_amount(own.saturating_sub(best).saturating_abs());
        let is_better = if column.least_wins {
            own < best
        } else {
            own > best
        };
        return Some(if is_better {
            Caption::new(format!("New best! {label} better by {gap}"), Role::Good)
        } else {
            Caption::new(format!("{label} {gap} off your best"), Role::Text)
        });
    }
    Some(Caption::new("Level with your best", Role::Text))
}
