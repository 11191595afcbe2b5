//! Calling a theme's functions, until one fails or they take too long.
//!
//! The sandbox limits each call. A theme can keep within that and still make a game lag, so the
//! processor time of what it draws in a game is added up too.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use cpu_time::ThreadTime;

use super::Skin;
use crate::error::{Error, Result};
use crate::script::Theme;

/// For one board in one picture.
const ALLOWANCE: Duration = Duration::from_millis(4);
/// How far over its allowance a theme may get in all.
const GREATEST_DEBT: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Guard {
    fault: RefCell<Option<Error>>,
    debt: Cell<Duration>,
}

impl Skin {
    /// Before each board is drawn, or told what has happened.
    pub fn top_up(&self) {
        self.theme.top_up();
        let debt = &self.guard.debt;
        debt.set(debt.get().saturating_sub(ALLOWANCE));
    }

    /// Calls one of the theme's functions, unless one has failed.
    pub fn guarded<T>(&self, call: impl FnOnce(&Theme) -> Result<T>) -> Option<T> {
        if self.has_failed() {
            return None;
        }
        call(&self.theme).map_err(|error| self.fail(error)).ok()
    }

    /// Likewise, and counts its time. Version 1.0's functions are not held to that.
    pub fn timed<T>(&self, call: impl FnOnce(&Theme) -> Result<T>) -> Option<T> {
        self.charging(|| self.guarded(call))
    }

    /// Counts the time of something that is done for the theme.
    pub fn charging<T>(&self, work: impl FnOnce() -> T) -> T {
        let start = ThreadTime::try_now();
        let result = work();
        let spent = start.and_then(|start| start.try_elapsed());
        self.charge(spent.unwrap_or_default());
        result
    }

    pub fn charge(&self, spent: Duration) {
        let debt = &self.guard.debt;
        debt.set(debt.get() + spent);
        if debt.get() > GREATEST_DEBT {
            let why = format!(
                "too slow: it has {} ms for a picture",
                ALLOWANCE.as_millis()
            );
            self.fail(Error::new(why).within(&self.theme.script));
        }
    }

    fn fail(&self, error: Error) {
        self.guard.fault.borrow_mut().get_or_insert(error);
    }

    pub fn has_failed(&self) -> bool {
        self.guard.fault.borrow().is_some()
    }

    /// Why the theme's functions are no longer called.
    pub fn fault(&self) -> Option<Error> {
        self.guard.fault.borrow().clone()
    }
}
