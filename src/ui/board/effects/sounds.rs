//! Which sound goes with what has happened.

use crate::engine::{Event, QUAD, TimedEvent};
use crate::play::View;
use crate::script::{Happening, ThemeEvent};
use crate::ui::context::Context;

pub fn play(events: &[TimedEvent], happenings: &[ThemeEvent], game: &View, cx: &Context) {
    if !cx.speaker.is_audible() {
        return;
    }
    let play = |name: &str, count| cx.play(name, count, &game.mode().sounds);
    let has_dropped = happenings.iter().any(|event| event.what == Happening::Drop);
    for event in happenings {
        // A drop's own sound is that of its landing.
        if let Some((name, count)) = sound_for(event).filter(|it| !(has_dropped && it.0 == "lock"))
        {
            play(name, count);
        }
    }
    for TimedEvent { event, .. } in events {
        match event {
            Event::Lowered => play("down", 1),
            Event::Sound { name, count } => play(name, *count),
            _ => {}
        }
    }
}

/// With how far along a run it is.
fn sound_for(event: &ThemeEvent) -> Option<(&'static str, u32)> {
    let count = u32::try_from(event.count).unwrap_or(1);
    Some(match event.what {
        Happening::Move => ("move", 1),
        Happening::Turn => ("turn", 1),
        Happening::Hold => ("hold", 1),
        Happening::Drop => ("drop", 1),
        Happening::Lock => ("lock", 1),
        Happening::Clear if event.is_all_clear => ("all-clear", 1),
        Happening::Clear if event.rows.len() >= QUAD => ("quad", 1),
        Happening::Clear => ("clear", count),
        Happening::Pop => ("pop", count),
        Happening::Spin => ("spin", 1 + count),
        Happening::Combo => ("combo", count.saturating_sub(1)),
        Happening::Attack => ("attack", count),
        Happening::Incoming => ("incoming", count),
        Happening::Rise => ("rise", count),
        Happening::Danger => ("danger", 1),
        Happening::Level => ("level", 1),
        Happening::End if event.has_won => ("win", 1),
        Happening::End => ("lose", 1),
        Happening::Say => return None,
    })
}
