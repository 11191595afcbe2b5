//! What a plan's rules and its bot are like, in words for the set-up screen.
//!
//! Both are found by trying the plan, so they are true of anybody's scripts.

use crate::bot::{DIFFICULTY, pieces_a_second};
use crate::engine::{FRAME, FRAMES_A_SECOND, Rules};
use crate::play::Plan;
use crate::script::options::Choice;

/// Such as "Hold · ghost · hard drop · 5 previews · 1.0 rows a second".
pub fn of_rules(plan: &Plan) -> String {
    let Ok(game) = plan.start() else {
        return String::new();
    };
    let rules = &game.engine().rules;
    let with_or_without = |has, what| format!("{}{what}", if has { "" } else { "no " });
    let traits = [
        with_or_without(rules.hold, "hold"),
        with_or_without(rules.ghost, "ghost"),
        with_or_without(rules.hard_drop, "hard drop"),
        format!("{} next", rules.previews),
        gravity(rules),
    ];
    let line = traits.join(" · ");
    line[..1].to_uppercase() + &line[1..]
}

fn gravity(rules: &Rules) -> String {
    let rows_a_second = f64::from(FRAMES_A_SECOND) * FRAME as f64 / rules.gravity as f64;
    match rows_a_second {
        ..0.05 => "no gravity".into(),
        ..10.0 => format!("falls {rows_a_second:.1} rows/s"),
        ..1000.0 => format!("falls {rows_a_second:.0} rows/s"),
        _ => "falls at once".into(),
    }
}

/// `None` unless bots play it.
pub fn of_bot(plan: &Plan) -> Option<String> {
    let difficulty = plan.setup.options.get(DIFFICULTY).and_then(Choice::number);
    let difficulty = difficulty.filter(|_| plan.pairing.mode.is_battle())?;
    let pace = pieces_a_second(plan, difficulty.try_into().ok()?)?;
    Some(if pace < 1.0 {
        format!("{pace:.2} pieces/s")
    } else {
        format!("{pace:.1} pieces/s")
    })
}
