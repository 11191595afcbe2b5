//! Looking an address up on another thread, since a name can take seconds.

use std::sync::mpsc::{self, Receiver};

use crate::error::Result;
use crate::net::Invitation;
use crate::ui::context::Context;

pub const LONGEST_ADDRESS: usize = 200;

#[derive(Default)]
pub struct Lookup(Option<Receiver<Result<Invitation>>>);

impl Lookup {
    pub fn start(typed: &str, cx: &Context) -> Self {
        let typed = typed.to_string();
        let port = cx.home.config.port;
        let wake = cx.waker();
        let (answer, lookup) = mpsc::channel();
        std::thread::spawn(move || {
            if answer.send(Invitation::resolve(&typed, port)).is_ok() {
                wake();
            }
        });
        Self(Some(lookup))
    }

    pub fn is_under_way(&self) -> bool {
        self.0.is_some()
    }

    /// Once, when it has ended.
    pub fn take_answer(&mut self) -> Option<Result<Invitation>> {
        let answer = self.0.as_ref()?.try_recv().ok()?;
        self.0 = None;
        Some(answer)
    }
}
