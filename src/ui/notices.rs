//! Lines that show at the top of the window for a while.
//!
//! Screens post them with `Context::tell` and `Context::warn`. A notice's time starts at the next
//! `tick`, so slow work before or after posting it takes none of that time.

use std::time::{Duration, Instant};

use super::widgets::Caption;

const MOST_NOTICES: usize = 2;

struct Notice {
    caption: Caption,
    lasts: Duration,
    /// Absent until the first tick.
    until: Option<Instant>,
}

#[derive(Default)]
pub struct Notices {
    newest_first: Vec<Notice>,
}

impl Notices {
    pub fn post(&mut self, caption: Caption, lasts: Duration) {
        self.forget(&caption.text);
        let notices = &mut self.newest_first;
        notices.truncate(MOST_NOTICES - 1);
        let until = None;
        notices.insert(
            0,
            Notice {
                caption,
                lasts,
                until,
            },
        );
    }

    pub fn forget(&mut self, text: &str) {
        self.newest_first
            .retain(|notice| notice.caption.text != text);
    }

    pub fn tick(&mut self, now: Instant) {
        for notice in &mut self.newest_first {
            notice.until.get_or_insert(now + notice.lasts);
        }
        self.newest_first.retain(|notice| notice.until > Some(now));
    }

    pub fn wake_at(&self, now: Instant) -> Option<Instant> {
        let dues = self
            .newest_first
            .iter()
            .map(|notice| notice.until.unwrap_or(now));
        dues.min()
    }

    /// The newest first.
    pub fn iter(&self) -> impl Iterator<Item = &Caption> {
        self.newest_first.iter().map(|notice| &notice.caption)
    }

    pub fn keep_only_unseen(&mut self) {
        self.newest_first.retain(|notice| notice.until.is_none());
    }

    pub fn clear(&mut self) {
        self.newest_first.clear();
    }
}
