//! The trials of modes and rule sets, for `check`.
//!
//! Each pairing is played by the bot with the default options, and then with random keys and
//! options, each game starting from what the last one saved. Each is then replayed, and has to
//! come out the same.

use super::Findings;
use crate::bot::{Bot, Brain, Effort, MAX_DIFFICULTY};
use crate::engine::{Action, Random, Stroke};
use crate::error::{Error, ErrorKind, Result};
use crate::play::{DEFAULT_RULES, Game, Input, Match, Plan, Playback, Replay};
use crate::script::{Catalog, Figure, Hook, Info, Kind};
use crate::session::{LocalMatch, Occupant};

/// For all the games of one run together.
const TRIAL_FRAMES: u32 = 4000;
/// Of those, the bot's. Its frames cost the most, so under other rules than the usual it has few.
const TRIAL_BOT_FRAMES: u32 = TRIAL_FRAMES / 2;
const BRIEF_BOT_FRAMES: u32 = TRIAL_FRAMES / 10;
const MOST_TRIAL_GAMES: usize = 20;
/// How far from its default an option is turned.
const MOST_OPTION_STEPS: i64 = 30;
const MEAN_FRAMES_BETWEEN_KEYS: usize = 3;

/// Plays a mode under each rule set that it goes with, and returns their ids.
pub fn mode(catalog: &Catalog, id: &str, findings: &mut Findings) -> Result<Vec<String>> {
    let mode = Info::load(catalog, Kind::Mode, id)?;
    catalog.try_clips(&mode.sounds)?;
    for named in mode.only_rules.iter().flatten().chain(&mode.except_rules) {
        catalog.known_id(Kind::Rules, named)?;
    }
    let (rule_sets, _) = Info::load_all(catalog, Kind::Rules);
    let mut tried = Vec::new();
    for rules in rule_sets {
        if mode.fits(&rules.id) {
            let is_usual = rules.id == DEFAULT_RULES || !mode.fits(DEFAULT_RULES);
            let bot_frames = if is_usual {
                TRIAL_BOT_FRAMES
            } else {
                BRIEF_BOT_FRAMES
            };
            try_pairing(&Plan::new(catalog, id, &rules.id)?, bot_frames, findings)?;
            tried.push(rules.id);
        }
    }
    if tried.is_empty() {
        return Err(Error::new("it goes with no rule set"));
    }
    Ok(tried)
}

/// Plays a rule set in the first built-in solo mode and the first battle, and returns their ids.
pub fn rule_set(catalog: &Catalog, id: &str, findings: &mut Findings) -> Result<Vec<String>> {
    catalog.try_clips(&Info::load(catalog, Kind::Rules, id)?.sounds)?;
    let (mut modes, _) = Info::load_all(&Catalog::built_in(), Kind::Mode);
    modes.retain(|mode| mode.fits(id));
    let solo = modes.iter().find(|mode| !mode.is_battle());
    let battle = modes.iter().find(|mode| mode.is_battle());
    let mut tried = Vec::new();
    for mode in solo.into_iter().chain(battle) {
        try_pairing(
            &Plan::new(catalog, &mode.id, id)?,
            TRIAL_BOT_FRAMES,
            findings,
        )?;
        tried.push(mode.id.clone());
    }
    Ok(tried)
}

fn try_pairing(plan: &Plan, bot_frames: u32, findings: &mut Findings) -> Result<()> {
    let (mode, rules) = (&plan.setup.mode, &plan.setup.rules);
    let options = plan.pairing.mode.options.iter();
    findings
        .options
        .extend(options.map(|option| option.id.clone()));
    TrialRun::play_all(plan, bot_frames, findings)
        .map_err(|error| error.reworded(format!("{error} (playing {mode} under {rules})")))
}

fn check_replay(played: &Match) -> Result<()> {
    match Playback::verified(Replay::of(played, true)).map(drop) {
        Err(error) if error.kind() != ErrorKind::Slow => Err(Error::new(
            "two runs of the same game came out differently; is # used on a list with holes?",
        )),
        other => other,
    }
}

struct TrialRun<'a> {
    /// Of the next game.
    plan: Plan,
    random: Random,
    /// Played so far, in all games.
    frames: u32,
    findings: &'a mut Findings,
}

impl<'a> TrialRun<'a> {
    /// Plays games until the frames are used up.
    fn play_all(plan: &Plan, bot_frames: u32, findings: &'a mut Findings) -> Result<()> {
        let mut run = Self {
            plan: plan.clone(),
            random: Random::new(0, 0),
            frames: 0,
            findings,
        };
        if !plan.pairing.mode.refuses_bots {
            run.play(hasty_bot, bot_frames)?;
        }
        for _ in 0..MOST_TRIAL_GAMES {
            if run.frames >= TRIAL_FRAMES {
                break;
            }
            run.vary_plan();
            run.play(|_| Occupant::Person, TRIAL_FRAMES)?;
        }
        Ok(())
    }

    /// Plays one game, in which people press keys at random.
    fn play(&mut self, occupant: fn(usize) -> Occupant, until_frames: u32) -> Result<()> {
        let mut played = self.plan.fill_seats()?;
        check_declarations(&played, self.findings)?;
        played.games[0].watch_copies();
        let mut local = LocalMatch::new(played, occupant);
        let people: Vec<usize> = local.people().collect();
        while self.frames < until_frames && !local.played.is_over() {
            for &seat in &people {
                self.press_at_random(&mut local.played.games[seat]);
            }
            local.played.next_round();
            local.step();
            local.check()?;
            self.frames += 1;
        }
        let first_seat = &local.played.games[0];
        self.plan.setup.saved = Some(first_seat.saved()?);
        for warning in first_seat.warnings() {
            self.findings.warn(warning);
        }
        check_replay(&local.played)
    }

    fn press_at_random(&mut self, game: &mut Game) {
        if let Some((_, choices)) = game.question() {
            game.answer(self.random.index(choices.len()));
        }
        if self.random.index(MEAN_FRAMES_BETWEEN_KEYS) != 0 {
            return;
        }
        let (_, action) = Action::NAMED[self.random.index(Action::NAMED.len())];
        let strokes = [Stroke::Press, Stroke::Repeat, Stroke::Release];
        for &stroke in &strokes[..=self.random.index(strokes.len())] {
            game.apply(Input::Key(action, stroke));
        }
    }

    fn vary_plan(&mut self) {
        let Plan { pairing, setup } = &mut self.plan;
        setup.seed += 1;
        for option in &pairing.mode.options {
            if option.is_shown() {
                let steps = self.random.between(-MOST_OPTION_STEPS, MOST_OPTION_STEPS);
                let choice = option.stepped(&option.default, steps);
                setup.options.insert(option.id.clone(), choice);
            }
        }
    }
}

/// As fast with its keys as any, and thinks as little as it can.
fn hasty_bot(_seat: usize) -> Occupant {
    Bot::with_brain(Some(MAX_DIFFICULTY), Brain::Here(Effort::Width(1))).into()
}

/// Finds the mistakes that playing would not show.
fn check_declarations(played: &Match, findings: &mut Findings) -> Result<()> {
    let game = &played.games[0];
    let names_actions = !game.mode().actions.is_empty() || game.mode().has_dropped_actions;
    if names_actions != game.listens(Hook::Action) && !game.listens(Hook::Input) {
        return Err(Error::new(
            "`actions` names a mode's own keys and `on_action` handles them; \
             one is here without the other",
        ));
    }
    let Some(ranking) = &game.mode().records else {
        return Ok(());
    };
    for column in &ranking.columns {
        if game.figure(&column.figure).is_some() {
            continue;
        }
        let name = &column.name;
        // A rule set need not have a starting level, and a record can do without a figure.
        if column.figure != Figure::Option("level".into()) {
            return Err(Error::new(format!(
                "records: there is no number '{name}' to rank by"
            )));
        }
        let (mode, rules) = (&game.mode().id, &game.rule_set().id);
        findings.warn(format!(
            "{mode} ranks by '{name}', which its records will lack under {rules}"
        ));
    }
    Ok(())
}
