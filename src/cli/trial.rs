//! Putting a script through its paces, for `moonstack check`.

use crate::bot::{Bot, Brain, Crew, Effort, MAX_DIFFICULTY};
use crate::engine::{Action, Random, Stroke};
use crate::error::{Error, Result};
use crate::play::{Checksum, Input, Match, Plan};
use crate::script::{BlockFacts, Catalog, Hook, Info, Kind, Scene, SceneHost, Theme};

const FRAMES: u32 = 4000;
const WINDOWS: [(i32, i32); 3] = [(80, 24), (140, 45), (60, 20)];

/// Plays a mode under each rule set that it goes with.
pub fn mode(catalog: &Catalog, id: &str) -> Result<String> {
    let info = Info::load(catalog, Kind::Mode, id)?;
    for rules in info.only_rules.iter().flatten().chain(&info.except_rules) {
        catalog.known_id(Kind::Rules, rules)?;
    }
    let rule_sets = Info::load_all(catalog, Kind::Rules).0;
    let fitting: Vec<&str> = rule_sets
        .iter()
        .map(|rules| rules.id.as_str())
        .filter(|rules| info.fits(rules))
        .collect();
    if fitting.is_empty() {
        return Err(Error::new("it goes with no rule set"));
    }
    fitting
        .iter()
        .try_for_each(|rules| pairing(catalog, id, rules))?;
    Ok(format!(", played under {}", fitting.join(", ")))
}

/// Plays a rule set under the first built-in solo mode and the first battle.
pub fn rule_set(catalog: &Catalog, id: &str) -> Result<String> {
    let modes = Info::load_all(&Catalog::built_in(), Kind::Mode).0;
    let tried = [false, true].map(|is_battle| {
        modes
            .iter()
            .find(|mode| mode.is_battle() == is_battle && mode.fits(id))
    });
    let tried: Vec<&str> = tried
        .into_iter()
        .flatten()
        .map(|mode| mode.id.as_str())
        .collect();
    tried
        .iter()
        .try_for_each(|mode| pairing(catalog, mode, id))?;
    Ok(format!(", played in {}", tried.join(" and ")))
}

fn pairing(catalog: &Catalog, mode: &str, rules: &str) -> Result<()> {
    let plan = Plan::new(catalog, mode, rules)?;
    let under = |error: Error| error.reworded(format!("{error} (playing {mode} under {rules})"));
    if games(&plan).map_err(under)? != games(&plan).map_err(under)? {
        return Err(under(Error::new(
            "two runs of the same game came out differently; is # used on a list with holes?",
        )));
    }
    Ok(())
}

/// A game by the bot with the default options, and then games with random keys and options.
fn games(plan: &Plan) -> Result<Vec<Checksum>> {
    let (mut random, mut plan) = (Random::new(0, 0), plan.clone());
    let (mut sums, mut frames) = (Vec::new(), 0);
    while frames < FRAMES && sums.len() < 20 {
        let mut played = Match::filled(&plan.setup, plan.pairing.mode.players.fewest)?;
        check_declarations(&played)?;
        let bot = |_| Bot::with_brain(Some(MAX_DIFFICULTY), Brain::Here(Effort::Width(1)));
        let (mut crew, last) = if sums.is_empty() {
            (Some(Crew::new(0..played.games.len(), bot)), FRAMES / 2)
        } else {
            (None, FRAMES)
        };
        while frames < last && !played.is_over() {
            match &mut crew {
                Some(crew) => crew.act(&mut played),
                None => press_at_random(&mut played, &mut random),
            }
            played.next_round();
            played.step();
            played.check()?;
            frames += 1;
        }
        sums.push(played.checksum());
        plan.setup.seed += 1;
        for option in plan
            .pairing
            .mode
            .options
            .iter()
            .filter(|option| option.is_shown())
        {
            plan.setup.options.insert(
                option.id.clone(),
                option.stepped(&option.default, random.between(-30, 30)),
            );
        }
    }
    Ok(sums)
}

fn press_at_random(played: &mut Match, random: &mut Random) {
    for game in &mut played.games {
        if random.index(3) == 0 {
            let (action, strokes) = (
                Action::NAMED[random.index(Action::NAMED.len())].1,
                [Stroke::Press, Stroke::Repeat, Stroke::Release],
            );
            strokes[..=random.index(3)]
                .iter()
                .for_each(|&stroke| game.apply(Input::Key(action, stroke)));
        }
    }
}

fn check_declarations(played: &Match) -> Result<()> {
    let game = &played.games[0];
    if game.mode().actions.is_empty() == game.listens(Hook::Action) && !game.listens(Hook::Input) {
        return Err(Error::new(
            "`actions` names a mode's own keys and `on_action` handles them; one is here without the other",
        ));
    }
    let mut columns = game
        .mode()
        .records
        .iter()
        .flat_map(|ranking| &ranking.columns);
    match columns.find(|column| game.figure(&column.figure).is_none()) {
        Some(column) => Err(Error::new(format!(
            "records: there is no number '{}' to rank by",
            column.name
        ))),
        None => Ok(()),
    }
}

pub fn theme(catalog: &Catalog, id: &str) -> Result<()> {
    let (theme, mut random) = (Theme::load(catalog, id)?, Random::new(0, 0));
    for step in 0..300 {
        let [letter, neighbours @ ..] = [0; 5].map(|_| b"IJLOSTZG#*.."[random.index(12)]);
        let letter = if letter == b'.' { b'T' } else { letter };
        theme.top_up();
        theme.block_color(BlockFacts {
            letter,
            level: step / 10,
            x: step as i32 % 11,
            y: step as i32 % 23,
            neighbours,
        })?;
        theme.backdrop(
            WINDOWS[step as usize % WINDOWS.len()],
            step as f64 / 3.0,
            step % 2 == 0,
        )?;
    }
    Ok(())
}

struct EmptyStage;

impl SceneHost for EmptyStage {
    fn modes(&self) -> Vec<Info> {
        Info::load_all(&Catalog::built_in(), Kind::Mode).0
    }

    fn boards(&self) -> Vec<(String, String)> {
        Vec::new()
    }
}

pub fn scene(catalog: &Catalog, id: &str) -> Result<()> {
    let mut scene = Scene::load(catalog, id, 0, Box::new(EmptyStage))?;
    (0..FRAMES as usize).try_for_each(|step| {
        scene
            .advance(WINDOWS[step / 500 % WINDOWS.len()], true)
            .map(drop)
    })
}
