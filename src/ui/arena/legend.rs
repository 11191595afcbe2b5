//! The keys that do something in a game, for whoever plays it to put in `Arena::legend`.

use crate::engine::Action;
use crate::play::View;
use crate::store::{Command, Player};
use crate::term::{Key, KeyCode};
use crate::ui::context::Context;
use crate::ui::widgets::Hint;

/// The most needed first, since a short panel cuts the legend off.
const USUAL_LABELS: [(Action, &str); 10] = [
    (Action::Left, "Move"),
    (Action::Right, "Move"),
    (Action::Ccw, "Turn"),
    (Action::Cw, "Turn"),
    (Action::Drop, "Drop"),
    (Action::Hold, "Hold"),
    (Action::Down, "Down"),
    (Action::Flip, "Flip"),
    (Action::SlideLeft, "Slide"),
    (Action::SlideRight, "Slide"),
];

/// What the mode calls a key, or else the usual word if the rules allow the key.
fn label_of<'a>(action: Action, usual: &'a str, game: &'a View) -> Option<&'a str> {
    match game.legend().rfind(|(named, _)| *named == action) {
        Some((_, own)) => own.as_deref(),
        None => game.engine().rules.allows(action).then_some(usual),
    }
}

fn arrow_for(action: Action, player: Player, cx: &Context) -> Option<String> {
    use KeyCode::{Down, Left, Right, Up};
    let mut keys = cx.home.config.keys_of(player).keys(Command::Play(action));
    let arrow = keys.find(|key| matches!(key.code, Left | Right | Up | Down));
    arrow.map(Key::symbol)
}

/// For somebody who has the keyboard to themselves.
pub fn legend(game: &View, cx: &Context) -> Vec<Hint> {
    let mut hints = own_legend(game, Player::Alone, cx);
    hints.push(cx.hint_for(Command::Pause, "Pause"));
    hints.push(cx.hint_for(Command::GiveUp, "Give up"));
    hints.push(cx.hint_for(Command::Sound, "Sound"));
    hints.retain(|hint| !hint.key.is_empty());
    hints
}

/// Only what steers this player's game. Keys with one label share a line.
pub fn own_legend(game: &View, player: Player, cx: &Context) -> Vec<Hint> {
    let own = Action::specials().zip(game.mode().actions.iter().map(String::as_str));
    let mut labelled = Vec::new();
    for (action, usual) in own.chain(USUAL_LABELS) {
        let Some(label) = label_of(action, usual, game) else {
            continue;
        };
        // A mode that renames a key often steers with it.
        let arrow = arrow_for(action, player, cx).filter(|_| label != usual);
        let first = || cx.own_key_for(player, action);
        labelled.push((label, arrow.unwrap_or_else(first)));
    }
    let mut hints: Vec<Hint> = Vec::new();
    for (label, key) in labelled {
        match hints.iter_mut().find(|hint| hint.label == label) {
            Some(hint) => hint.key = format!("{} {key}", hint.key).into(),
            None => hints.push(Hint::owned(key, label)),
        }
    }
    hints.retain(|hint| !hint.key.trim().is_empty());
    hints
}
