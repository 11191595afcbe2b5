//! `moonstack` and `moonstack play`, and the way onto the screen for every other command.
//!
//! A command that needs the terminal calls [`with_screens`]. Whatever fails while it makes its
//! screens is reported before the terminal has been touched.

use clap::Args;

use super::game_args::GameArgs;
use super::lineup_args::LineupArgs;
use crate::error::{Error, Result};
use crate::play::{GamePosition, Plan, fresh_seed};
use crate::script::{Catalog, Kind, Opponents, Pack};
use crate::session::{Lineup, PairChoices, Session};
use crate::store::{Home, Memory, Paths};
use crate::term::Inbox;
use crate::ui::screens::{MenuScreen, ModesScreen, PlayScreen, TitleScreen, VersusScreen};
use crate::ui::{App, Context, Screen};

#[derive(Args, Debug)]
pub struct PlayArgs {
    /// A mode's id, a .lua file, or a pack's name, file or folder
    mode: String,
    /// Which of the pack's modes to play
    #[arg(long = "mode", value_name = "ID")]
    mode_in_pack: Option<String>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    lineup: LineupArgs,
    /// Starts from this board, as players share it: v115@… or an address that holds one
    #[arg(long, value_name = "TEXT")]
    fumen: Option<String>,
    /// Which of the fumen's pages
    #[arg(long, value_name = "N", requires = "fumen")]
    page: Option<usize>,
    /// A theme's id, or a .lua file
    #[arg(long)]
    theme: Option<String>,
}

/// What `play` begins with.
enum Opening {
    Mode(String),
    /// A choice among the modes of the pack with this name.
    ModesOf(String),
    /// For a pack that has no modes.
    Menu,
}

pub fn context(paths: Paths, theme: Option<&str>) -> Result<(Context, Inbox)> {
    let mut catalog = paths.catalog();
    let theme = theme.map(|theme| catalog.resolve(Kind::Theme, theme));
    context_of(Home::open(paths, catalog), theme.transpose()?)
}

fn context_of(home: Home, theme: Option<String>) -> Result<(Context, Inbox)> {
    let (inbox, waker) = Inbox::new().map_err(Error::new)?;
    Ok((Context::new(home, theme, waker)?, inbox))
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
        let mut catalog = paths.catalog();
        let opening = self.opening(&mut catalog)?;
        let theme = self.theme.as_ref().map(|theme| match &opening {
            Opening::Mode(mode) => catalog.resolve_for(mode, Kind::Theme, theme),
            _ => catalog.resolve(Kind::Theme, theme),
        });
        let (mut cx, inbox) = context_of(Home::open(paths, catalog), theme.transpose()?)?;
        let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(MenuScreen::default())];
        match opening {
            Opening::Mode(mode) => screens.push(self.first_screen(&mode, &mut cx)?),
            Opening::ModesOf(pack) => screens.push(Box::new(ModesScreen::of_pack(pack))),
            Opening::Menu => {}
        }
        App::run(cx, screens, inbox)
    }

    /// Adds to the catalog whatever was given by its path.
    fn opening(&self, catalog: &mut Catalog) -> Result<Opening> {
        if let Some(pack) = catalog.pack_at(Kind::Mode, &self.mode)? {
            catalog.add_pack(pack.clone());
            return self.opening_of(&pack);
        }
        let may_be_pack =
            self.mode_in_pack.is_some() || catalog.known_id(Kind::Mode, &self.mode).is_err();
        if may_be_pack && let Some(pack) = catalog.installed_pack(&self.mode)? {
            return self.opening_of(&pack);
        }
        if self.mode_in_pack.is_some() {
            return Err(Error::usage(
                "--mode goes with a pack's name, file or folder",
            ));
        }
        catalog.resolve(Kind::Mode, &self.mode).map(Opening::Mode)
    }

    fn opening_of(&self, pack: &Pack) -> Result<Opening> {
        if let Some(mode) = &self.mode_in_pack {
            return pack.known_id(Kind::Mode, mode).map(Opening::Mode);
        }
        let has_modes = !pack.ids(Kind::Mode).is_empty();
        match pack.main_script(Kind::Mode) {
            Ok(mode) => Ok(Opening::Mode(mode)),
            // The menus would drop the flags without a word.
            Err(error) if self.has_game_flags() && has_modes => {
                Err(error.reworded(format!("{error} with --mode")))
            }
            Err(error) if self.has_game_flags() => Err(error),
            Err(_) if has_modes => Ok(Opening::ModesOf(pack.name().into())),
            Err(_) => Ok(Opening::Menu),
        }
    }

    fn first_screen(&self, mode: &str, cx: &mut Context) -> Result<Box<dyn Screen>> {
        let (plan, lineup) = self.plan(mode, &mut cx.home)?;
        let plan = self.with_fumen(plan)?;
        let mode = &plan.pairing.mode;
        let mut session = match lineup {
            Some(lineup) => Session::start_battle(&plan, &lineup, &mut cx.home)?,
            None if mode.is_battle() && mode.opponents == Opponents::Network => {
                return Ok(Box::new(VersusScreen::new(plan, cx)));
            }
            None => Session::start(&plan, &mut cx.home)?,
        };
        if self.game.seed.is_some() {
            session.make_practice();
        }
        Ok(Box::new(PlayScreen::new(session, cx)))
    }

    /// What the flags ask for, on top of what was last chosen for the mode.
    fn plan(&self, mode: &str, home: &mut Home) -> Result<(Plan, Option<Lineup>)> {
        let memory = home.load::<Memory>();
        let (rules, choices, lineup) = if self.lineup.is_for_two() {
            let last = PairChoices::recall(mode, &memory);
            (last.rules, last.common, last.lineup)
        } else {
            (
                memory.rules.get(mode).cloned(),
                memory.options(mode),
                Lineup::default(),
            )
        };
        let usual = rules.as_ref().unwrap_or(&home.config.rules);
        let plan = Plan::as_typed(&mut home.catalog, mode, self.game.rules.as_deref(), usual)?
            .with_choices(&choices)
            .with_seed(self.game.seed.unwrap_or_else(fresh_seed));
        if !self.lineup.apply_to(&plan) {
            return Ok((self.game.apply_options(plan)?, None));
        }
        let (plan, lineup) = self.lineup.apply(&self.game, plan, lineup)?;
        Ok((plan, Some(lineup)))
    }

    fn with_fumen(&self, plan: Plan) -> Result<Plan> {
        let Some(fumen) = &self.fumen else {
            return Ok(plan);
        };
        if plan.pairing.mode.is_battle() {
            return Err(Error::usage(
                "--fumen is for a game alone, such as practice",
            ));
        }
        let position = GamePosition::in_fumen(fumen, self.page.unwrap_or(1));
        Ok(plan.starting_from(position.map_err(|error| error.within("--fumen"))?))
    }

    fn has_game_flags(&self) -> bool {
        self.game.are_given() || self.lineup.are_given() || self.fumen.is_some()
    }
}
