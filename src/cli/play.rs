//! `moonstack` and `moonstack play`, and the way onto the screen for every other command.
//!
//! A command that needs the terminal calls [`with_screens`]. Whatever fails while it makes its
//! screens is reported before the terminal has been touched.

use clap::Args;

use super::game_args::{self, GameArgs};
use crate::error::{Error, Result};
use crate::play::{Plan, fresh_seed};
use crate::script::{Kind, Opponents};
use crate::session::Session;
use crate::store::{Home, Memory, Paths};
use crate::term::Inbox;
use crate::ui::screens::{MenuScreen, PlayScreen, TitleScreen, VersusScreen};
use crate::ui::{App, Context, Screen};

#[derive(Args, Debug)]
pub struct PlayArgs {
    /// A mode's id, or a .lua file
    mode: String,
    #[command(flatten)]
    game: GameArgs,
    /// A theme's id, or a .lua file
    #[arg(long)]
    theme: Option<String>,
}

pub fn context(paths: Paths, theme: Option<&str>) -> Result<(Context, Inbox)> {
    let mut catalog = paths.catalog();
    let (inbox, waker) = Inbox::new().map_err(Error::new)?;
    let theme = match theme {
        Some(theme) => Some(catalog.resolve(Kind::Theme, theme)?),
        None => None,
    };
    let cx = Context::new(Home::open(paths, catalog), theme, waker)?;
    Ok((cx, inbox))
}

/// Takes over the terminal with the screens that `open` makes, the last on top.
pub fn with_screens(
    paths: Paths,
    theme: Option<&str>,
    open: impl FnOnce(&mut Context) -> Result<Vec<Box<dyn Screen>>>,
) -> Result<()> {
    let (mut cx, inbox) = context(paths, theme)?;
    let screens = open(&mut cx)?;
    App::run(cx, screens, inbox)
}

pub fn title(paths: Paths) -> Result<()> {
    with_screens(paths, None, |_| Ok(vec![Box::new(TitleScreen::default())]))
}

impl PlayArgs {
    pub fn run(self, paths: Paths) -> Result<()> {
        with_screens(paths, self.theme.as_deref(), |cx| {
            let first = self.first_screen(cx)?;
            Ok(vec![Box::new(MenuScreen::default()), first])
        })
    }

    fn first_screen(&self, cx: &mut Context) -> Result<Box<dyn Screen>> {
        let plan = self.plan(&mut cx.home)?;
        let mode = &plan.pairing.mode;
        if mode.is_battle() && mode.opponents == Opponents::Network {
            return Ok(Box::new(VersusScreen::new(plan, cx)));
        }
        let mut session = Session::start(&plan, &mut cx.home)?;
        if self.game.seed.is_some() {
            session.make_practice();
        }
        Ok(Box::new(PlayScreen::new(session, cx)))
    }

    /// What the flags ask for, on top of what was last chosen for the mode.
    fn plan(&self, home: &mut Home) -> Result<Plan> {
        let mode = home.catalog.resolve(Kind::Mode, &self.mode)?;
        let memory = home.load::<Memory>();
        let usual = memory.rules.get(&mode).unwrap_or(&home.config.rules);
        let plan = game_args::plan(&mut home.catalog, &mode, self.game.rules.as_deref(), usual)?
            .with_choices(&memory.options(&mode))
            .with_seed(self.game.seed.unwrap_or_else(fresh_seed));
        self.game.apply_options(plan)
    }
}
