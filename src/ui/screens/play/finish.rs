//! Which screen follows a game that has ended: its results, after congratulations for a record.

use crate::session::Session;
use crate::ui::context::Context;
use crate::ui::screen::Screen;
use crate::ui::screens::congratulations::CongratulationsScreen;
use crate::ui::screens::results::{ResultsScreen, compare_with_best};

pub fn conclude(mut session: Session, cx: &mut Context) -> Box<dyn Screen> {
    let Some(conclusion) = session.conclude(&mut cx.home) else {
        return Box::new(ResultsScreen::new(session, None));
    };
    let results = ResultsScreen::new(session, compare_with_best(&conclusion));
    match &conclusion.placed_on {
        Some(board) => Box::new(CongratulationsScreen::new(
            board,
            conclusion.record,
            results,
            cx,
        )),
        None => Box::new(results),
    }
}
