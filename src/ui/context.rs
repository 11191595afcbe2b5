//! What every screen can reach: the player's files, the theme, sound, the time and the notices.
//!
//! A command makes one [`Context`], and the window hands it to each of a screen's methods. Screens
//! take the time and new seeds from here, so that a test can supply both.

use std::time::{Duration, Instant};

use super::geometry::Size;
use super::keyboard::Keyboard;
use super::notices::Notices;
use super::skin::Skin;
use super::sounds::Clips;
use super::widgets::{Caption, Hint};
use crate::engine::Action;
use crate::error::{Error, Result};
use crate::play::fresh_seed;
use crate::script::{Catalog, DEFAULT_THEME, Kind, Role, Theme};
use crate::sound::Speaker;
use crate::store::{Command, Config, Home, Player};
use crate::term::{Depth, Key, KeyCode, Keystroke, TerminalEvent, Waker, locale_is_utf8};

const NOTICE_TIME: Duration = Duration::from_millis(1500);
/// Work that takes no longer needs no word about its progress, and Ctrl+C still feels prompt.
const WORK_SLICE: Duration = Duration::from_millis(100);
const WARNING_TIME: Duration = Duration::from_secs(7);

pub struct Context {
    pub home: Home,
    /// A theme that is used instead of the configured one: from `--theme`, or being tried out.
    pub theme_override: Option<String>,
    pub skin: Skin,
    /// Why the theme that was asked for is not the one in use.
    pub theme_fault: Option<Error>,
    pub notices: Notices,
    pub speaker: Speaker,
    pub clips: Clips,
    /// Set to ring the bell with the next picture.
    pub rings_bell: bool,
    /// Set to put text on the clipboard with the next picture.
    pub clipboard: Option<String>,
    /// The look or the size has changed since the last picture.
    pub is_restyled: bool,
    /// When the program last woke.
    pub now: Instant,
    pub size: Size,
    /// Whether the terminal tells when a key goes up.
    pub reports_releases: bool,
    /// The game has not been run with this home before, so it explains itself.
    pub is_first_start: bool,
    pub keyboard: Keyboard,
    /// Those whose keys count, as the top screen has it.
    pub players: &'static [Player],
    /// Gives the seed for a game, a scene or a draw for which nobody chose one.
    pub seed_source: fn() -> u64,
    /// How long a screen may work before it is drawn and given keys again.
    pub work_slice: Duration,
    pub events: Waker,
}

impl Context {
    /// A configured theme that does not load gives way to the default. An override has to load.
    pub fn new(home: Home, theme_override: Option<String>, events: Waker) -> Result<Self> {
        let mut theme_fault = None;
        let skin = match load_skin(&home.catalog, &home.config, theme_override.as_deref()) {
            Ok(skin) => skin,
            Err(error) if theme_override.is_some() => return Err(error),
            Err(error) => {
                theme_fault = Some(error);
                built_in_skin(&home.config)?
            }
        };
        let mut cx = Self {
            home,
            theme_override,
            skin,
            theme_fault,
            notices: Notices::default(),
            speaker: Speaker::default(),
            clips: Clips::default(),
            rings_bell: false,
            clipboard: None,
            is_restyled: true,
            now: Instant::now(),
            size: Size::default(),
            reports_releases: false,
            is_first_start: false,
            keyboard: Keyboard::default(),
            players: &[Player::Alone],
            seed_source: fresh_seed,
            work_slice: WORK_SLICE,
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
        self.clips = Clips::default();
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
        let chosen = self.theme_override.as_deref();
        match load_skin(&self.home.catalog, &self.home.config, chosen) {
            Ok(skin) => {
                self.skin = skin;
                self.theme_fault = None;
            }
            Err(error) => self.theme_fault = Some(error),
        }
        self.is_restyled = true;
    }

    pub fn warn(&mut self, error: &Error) {
        let warning = Caption::new(error.to_string(), Role::Danger);
        self.notices.post(warning, WARNING_TIME);
    }

    pub fn tell(&mut self, text: &str) {
        self.notices
            .post(Caption::new(text, Role::Good), NOTICE_TIME);
    }

    /// For news that the player may not be looking out for.
    pub fn announce(&mut self, text: &str) {
        self.notices
            .post(Caption::new(text, Role::Good), WARNING_TIME);
    }

    pub fn fresh_seed(&self) -> u64 {
        (self.seed_source)()
    }

    /// Begins a slice of work. The result tells whether its time is up.
    pub fn start_slice(&self) -> impl Fn() -> bool + use<> {
        let end = Instant::now() + self.work_slice;
        move || Instant::now() >= end
    }

    /// For another thread to wake the main one with.
    pub fn waker(&self) -> impl Fn() + Send + use<> {
        let events = self.events.clone();
        move || events.send(TerminalEvent::Wake)
    }

    pub fn command_of(&self, key: &Keystroke) -> Option<Command> {
        self.binding_of(key).map(|(_, command)| command)
    }

    /// Whose key it is, and for what. Among two, Pause and the like are those of `Player::Alone`.
    pub fn binding_of(&self, key: &Keystroke) -> Option<(Player, Command)> {
        let is_shift_a_key = self.keyboard.is_playing_with(KeyCode::Shift);
        let binding = |&player: &Player| {
            let keys = self.home.config.keys_of(player);
            Some((player, keys.command_of(key, is_shift_a_key)?))
        };
        // One player's key of the keypad is not the other's arrow or digit.
        let has_exactly = |&&player: &&Player| {
            let exact = match key.plain {
                KeyCode::Keypad(_) => Key::new(key.plain, false),
                _ => key.key,
            };
            self.home.config.keys_of(player).owner(exact).is_some()
        };
        let mut claimants = self.players.iter().filter(has_exactly).chain(self.players);
        let common = || binding(&Player::Alone).filter(|(_, it)| it.action().is_none());
        claimants.find_map(binding).or_else(common)
    }

    /// A command's first key, with a label.
    pub fn hint_for(&self, command: Command, label: &str) -> Hint {
        Hint::owned(self.key_for(command), label)
    }

    /// A command's first key, as a legend shows it. Empty if it has none.
    pub fn key_for(&self, command: Command) -> String {
        let config = &self.home.config;
        let is_taken_by = |key, &player: &Player| {
            player != Player::Alone && config.keys_of(player).owner(key).is_some()
        };
        let is_free = |&key: &Key| !self.players.iter().any(|player| is_taken_by(key, player));
        let first = config.keys.keys(command).find(is_free);
        first.map(Key::symbol).unwrap_or_default()
    }

    /// The same for an action of any one player's.
    pub fn own_key_for(&self, player: Player, action: Action) -> String {
        let mut keys = self.home.config.keys_of(player).keys(Command::Play(action));
        keys.next().map(Key::symbol).unwrap_or_default()
    }
}

/// A theme that nobody chose gives way to its ASCII stand-in where the locale is not UTF-8.
fn load_skin(catalog: &Catalog, config: &Config, chosen: Option<&str>) -> Result<Skin> {
    let id = catalog.known_id(Kind::Theme, chosen.unwrap_or(&config.theme))?;
    let mut theme = Theme::load(catalog, &id)?;
    let may_give_way = chosen.is_none() && id == DEFAULT_THEME && !locale_is_utf8();
    if may_give_way && let Some(stand_in) = &theme.look.ascii_theme {
        theme = Theme::load(catalog, stand_in)?;
    }
    Ok(Skin::new(theme, Depth::choose(config.colors)))
}

fn built_in_skin(config: &Config) -> Result<Skin> {
    let config = Config {
        theme: DEFAULT_THEME.into(),
        ..config.clone()
    };
    load_skin(&Catalog::built_in(), &config, None)
}
