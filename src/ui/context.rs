//! What every screen can reach.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::geometry::Size;
use super::skin::Skin;
use super::widgets::Hint;
use crate::error::{Error, Result};
use crate::script::{Catalog, DEFAULT_THEME, Kind, Role, Theme};
use crate::store::{Command, Config, Home};
use crate::term::{Depth, TerminalEvent, Waker, locale_is_utf8};

const NOTICE_TIME: Duration = Duration::from_millis(1500);
const WARNING_TIME: Duration = Duration::from_secs(7);

/// A line at the top of the window, for a while.
pub struct Notice {
    pub text: String,
    pub role: Role,
    pub posted: Instant,
    pub until: Instant,
}

pub struct Context {
    pub home: Home,
    /// A theme that is used instead of the configured one: from `--theme`, or being tried out.
    pub theme_override: Option<String>,
    pub skin: Skin,
    /// Why the theme that was asked for is not the one in use.
    pub theme_fault: Option<Error>,
    pub notices: VecDeque<Notice>,
    pub rings_bell: bool,
    /// The whole screen has to be drawn again.
    pub is_restyled: bool,
    pub now: Instant,
    pub size: Size,
    /// Whether the terminal tells when a key goes up.
    pub reports_releases: bool,
    pub events: Waker,
}

impl Context {
    pub fn new(home: Home, theme_override: Option<String>, events: Waker) -> Result<Self> {
        let Home {
            catalog, config, ..
        } = &home;
        let (skin, theme_fault) = match load_skin(catalog, config, theme_override.as_deref()) {
            Ok(skin) => (skin, None),
            Err(error) if theme_override.is_some() => return Err(error),
            Err(error) => (
                load_skin(
                    &Catalog::built_in(),
                    &Config {
                        theme: DEFAULT_THEME.into(),
                        ..config.clone()
                    },
                    None,
                )?,
                Some(error),
            ),
        };
        let mut cx = Self {
            home,
            theme_override,
            skin,
            theme_fault,
            notices: VecDeque::new(),
            rings_bell: false,
            is_restyled: true,
            now: Instant::now(),
            size: Size::default(),
            reports_releases: false,
            events,
        };
        cx.show_warnings();
        Ok(cx)
    }

    /// After something on disk has changed.
    pub fn reload(&mut self) {
        let old_fault = self.home.config_fault.clone();
        let old_theme = self.home.stored_config().theme.clone();
        self.home.reload();
        if self.home.config_fault != old_fault {
            self.notices.clear();
        }
        if self.home.stored_config().theme != old_theme {
            self.theme_override = None;
        }
        self.show_warnings();
        self.restyle();
    }

    /// Turns what has gone wrong with the player's files into notices.
    pub fn show_warnings(&mut self) {
        for warning in self.home.take_warnings() {
            self.warn(&warning);
        }
    }

    /// Loads the theme again. If that fails, the last good one stays.
    pub fn restyle(&mut self) {
        let loaded = load_skin(
            &self.home.catalog,
            &self.home.config,
            self.theme_override.as_deref(),
        );
        self.theme_fault = loaded.map(|skin| self.skin = skin).err();
        self.is_restyled = true;
    }

    pub fn warn(&mut self, error: &Error) {
        self.post(error.to_string(), Role::Danger, WARNING_TIME);
    }

    pub fn tell(&mut self, text: &str) {
        self.post(text.into(), Role::Good, NOTICE_TIME);
    }

    fn post(&mut self, text: String, role: Role, time: Duration) {
        self.notices.retain(|notice| notice.text != text);
        self.notices.truncate(1);
        self.notices.push_front(Notice {
            text,
            role,
            posted: Instant::now(),
            until: Instant::now() + time,
        });
    }

    /// For another thread to wake the main one with.
    pub fn waker(&self) -> impl Fn() + Send + use<> {
        let events = self.events.clone();
        move || events.send(TerminalEvent::Wake)
    }

    /// A command's first key, with a label.
    pub fn hint_for(&self, command: Command, label: &str) -> Hint {
        Hint::owned(self.key_for(command), label)
    }

    /// The first key of a command, for a legend.
    pub fn key_for(&self, command: Command) -> String {
        self.home
            .config
            .keys
            .keys(command)
            .next()
            .map(|key| key.symbol())
            .unwrap_or_default()
    }
}

/// A theme that nobody chose gives way to its ASCII stand-in where the locale is not UTF-8.
fn load_skin(catalog: &Catalog, config: &Config, chosen: Option<&str>) -> Result<Skin> {
    let id = catalog.known_id(Kind::Theme, chosen.unwrap_or(&config.theme))?;
    let mut theme = Theme::load(catalog, &id)?;
    if let Some(stand_in) = theme
        .look
        .ascii_theme
        .clone()
        .filter(|_| chosen.is_none() && id == DEFAULT_THEME && !locale_is_utf8())
    {
        theme = Theme::load(catalog, &stand_in)?;
    }
    Ok(Skin::new(theme, Depth::choose(config.colors)))
}
