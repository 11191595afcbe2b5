//! What a newcomer is told about the keys and the terminal: on the title screen and over the first
//! game at a first start, and on the Quick guide at any time. Each line fits the smallest page.

use super::context::Context;
use super::widgets::Hint;
use crate::engine::Action;
use crate::store::Command;
use crate::term::Depth;

/// Opens the Quick guide from the menu.
pub const GUIDE_SIGN: char = '?';
pub const WHERE_TO_FIND: &str = "Press ? in the menu for every key, and to read this again.";

/// Those that are enough for a game, as they are bound.
pub fn basic_keys(cx: &Context) -> Vec<Hint> {
    let hint = |actions, label| Hint::owned(keys_of(actions, cx).join(" "), label);
    let mut hints = vec![
        hint(&[Action::Left, Action::Right], "Move"),
        hint(&[Action::Ccw, Action::Cw], "Turn"),
        hint(&[Action::Drop], "Drop"),
        hint(&[Action::Hold], "Hold"),
        cx.hint_for(Command::Pause, "Pause"),
        cx.hint_for(Command::Retry, "Retry"),
    ];
    hints.retain(|hint| !hint.key.is_empty());
    hints
}

/// The first key of each action that has one.
fn keys_of(actions: &[Action], cx: &Context) -> Vec<String> {
    let keys = actions.iter().map(|&it| cx.key_for(Command::Play(it)));
    keys.filter(|key| !key.is_empty()).collect()
}

pub fn terminal(cx: &Context) -> String {
    let colours = match cx.skin.depth {
        Depth::None => "no colours",
        Depth::Sixteen => "16 colours",
        Depth::Palette => "256 colours",
        Depth::True => "true colour",
    };
    let releases = if cx.reports_releases { "" } else { "no " };
    format!("This terminal reports {releases}key releases, and shows {colours}.")
}

/// What follows from [`terminal`].
pub fn held_keys(cx: &Context) -> String {
    if cx.reports_releases {
        return "So held keys repeat exactly as you set them in Settings.".into();
    }
    let pace = "Held keys repeat at your system's pace";
    match &keys_of(&[Action::SlideLeft, Action::SlideRight], cx)[..] {
        [left, right] => format!("{pace}; {left} and {right} slide."),
        _ => format!("{pace}."),
    }
}

/// What two who share the keyboard can expect of held keys, in one line.
pub fn sharing_in_brief(cx: &Context) -> Option<&'static str> {
    let warning = "Held keys get cut off here: use Slide, or tap Down twice.";
    (!cx.reports_releases).then_some(warning)
}

/// The same in full.
pub fn sharing(cx: &Context) -> &'static str {
    if cx.reports_releases {
        return "This terminal reports key releases, so each of you holds keys by your own times.";
    }
    "This terminal repeats only the last key pressed. Taps and slides always work, and two taps \
     of soft drop send a piece down. A held key goes on after the other's key only if it had \
     begun to repeat."
}
