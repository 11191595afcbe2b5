//! `moonstack` and `moonstack play`

use clap::Args;

use super::game_args::{self, GameArgs};
use crate::error::{Error, Result};
use crate::play::{Plan, fresh_seed};
use crate::script::{Kind, Opponents};
use crate::session::Session;
use crate::store::{Home, Memory, Paths};
use crate::term::Inbox;
use crate::ui::screens::{MenuScreen, PlayScreen, TitleScreen, Versus};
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
    let (mut catalog, (events, sender)) = (paths.catalog(), Inbox::new().map_err(Error::new)?);
    let theme = theme
        .map(|theme| catalog.resolve(Kind::Theme, theme))
        .transpose()?;
    Ok((
        Context::new(Home::open(paths, catalog), theme, sender)?,
        events,
    ))
}

/// Takes over the terminal with the screens that `open` makes, the last on top.
pub fn with_screens(
    paths: Paths,
    theme: Option<&str>,
    open: impl FnOnce(&mut Context) -> Result<Vec<Box<dyn Screen>>>,
) -> Result<()> {
    let (mut cx, events) = context(paths, theme)?;
    let screens = open(&mut cx)?;
    App::run(cx, screens, events)
}

pub fn title(paths: Paths) -> Result<()> {
    with_screens(paths, None, |_| Ok(vec![Box::new(TitleScreen::default())]))
}

/// What the flags ask for, on top of what was last chosen for the mode.
fn remembered_plan(mode: &str, flags: &GameArgs, cx: &mut Context) -> Result<Plan> {
    let (mode, memory) = (
        cx.home.catalog.resolve(Kind::Mode, mode)?,
        cx.home.load::<Memory>(),
    );
    let usual = memory.rules.get(&mode).unwrap_or(&cx.home.config.rules);
    let plan = game_args::plan(&mut cx.home.catalog, &mode, flags.rules.as_deref(), usual)?;
    flags.apply_options(
        plan.with_choices(&memory.options(&mode))
            .with_seed(flags.seed.unwrap_or_else(fresh_seed)),
    )
}

impl PlayArgs {
    pub fn run(self, paths: Paths) -> Result<()> {
        with_screens(paths, self.theme.as_deref(), |cx| {
            let plan = remembered_plan(&self.mode, &self.game, cx)?;
            if plan.pairing.mode.is_battle() && plan.pairing.mode.opponents == Opponents::Network {
                return Ok(vec![
                    Box::new(MenuScreen::default()),
                    Box::new(Versus::new(plan, cx)),
                ]);
            }
            let mut session = Session::start(&plan, &mut cx.home)?;
            if self.game.seed.is_some() {
                session.make_practice();
            }
            Ok(vec![
                Box::new(MenuScreen::default()),
                Box::new(PlayScreen::new(session, cx)),
            ])
        })
    }
}
