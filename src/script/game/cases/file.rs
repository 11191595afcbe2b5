//! What a test file declares: its cases, and the game that each is played in.
//!
//! [`TestFile::load`] reads it in a Lua state of its own. A case's functions stay behind, since
//! they have to come from the state of the game that they test.

use mlua::{Function, Value};

use crate::engine::{MAX_ROWS, Plain};
use crate::error::Result;
use crate::script::definition::MAX_PLAYERS;
use crate::script::definition::options::{Choice, Choices};
use crate::script::find::{Bundle, Catalog, Source};
use crate::script::game::plain::{self, MAX_SAVED_SIZE};
use crate::script::sandbox::Sandbox;
use crate::script::sandbox::values::{self, BIG, Fields, list, string, whole};

/// What both a file and a case can say about the game.
const GAME_KEYS: &[&str] = &[
    "mode", "rules", "seed", "options", "pieces", "board", "players", "saved",
];
/// A case's functions, in the order in which they run. The scripts are reloaded between them.
const PARTS: [&str; 2] = ["run", "after_reload"];
const MOST_CASES: usize = 1000;
const LONGEST_TEXT: usize = 200;
const MOST_PIECES: usize = 1000;
/// The file's key in a bundle, which no script can have.
const KEY: &str = "test";

/// One test: its name, and how its game is set up.
#[derive(Clone, Debug, Default)]
pub struct Case {
    pub name: String,
    pub mode: String,
    pub rules: Option<String>,
    pub seed: u64,
    pub options: Choices,
    pub pieces: String,
    pub board: Option<Vec<String>>,
    pub players: Option<usize>,
    pub saved: Option<Plain>,
    /// How many of [`PARTS`] it has.
    pub parts: usize,
}

pub struct TestFile {
    pub source: Source,
    pub cases: Vec<Case>,
}

impl TestFile {
    pub fn load(catalog: &Catalog, source: Source) -> Result<Self> {
        let (sandbox, table) = evaluate(catalog, &source)?;
        let cases = sandbox.read(&source, |_| read_cases(&table))?;
        Ok(Self { source, cases })
    }

    /// Whether a file is meant as tests, going by keys that no mode, rule set or theme has.
    pub fn recognises(catalog: &Catalog, source: &Source) -> Result<bool> {
        let (sandbox, table) = evaluate(catalog, source)?;
        sandbox.read(source, |_| {
            let table = values::table(&table)?;
            let has = |key| table.raw_get(key).is_ok_and(|value: Value| !value.is_nil());
            Ok(has("tests") || has("mode") && !has("name"))
        })
    }

    /// Adds the file to a game's scripts, with the libraries that it may `require`.
    pub fn add_to(&self, bundle: &mut Bundle, catalog: &Catalog) -> Result<()> {
        bundle.gather(catalog, KEY.into(), self.source.clone())
    }
}

fn evaluate(catalog: &Catalog, source: &Source) -> Result<(Sandbox, Value)> {
    let mut bundle = Bundle::default();
    bundle.gather(catalog, KEY.into(), source.clone())?;
    let sandbox = Sandbox::new(bundle, 0)?;
    let table = sandbox.evaluate(source)?;
    Ok((sandbox, table))
}

fn read_cases(file: &Value) -> mlua::Result<Vec<Case>> {
    let fields = Fields::new(file, "key", &[GAME_KEYS, &["tests"]].concat())?;
    let mut shared = Case::default();
    shared.read_game(&fields)?;
    fields.require("tests", |cases| {
        list(cases, 1..=MOST_CASES, |case| shared.clone().read(case))
    })
}

/// One of a case's functions, from the table that the file returned.
pub(super) fn function_of(file: &Value, case: usize, part: usize) -> mlua::Result<Function> {
    let cases = values::table(&values::table(file)?.raw_get("tests")?)?;
    let case = values::table(&cases.raw_get(case + 1)?)?;
    values::function(&case.raw_get(PARTS[part])?)
}

impl Case {
    fn read(mut self, case: &Value) -> mlua::Result<Self> {
        let fields = Fields::new(case, "key", &[&["name"], &PARTS[..], GAME_KEYS].concat())?;
        self.name = fields.require("name", |name| values::words(name, LONGEST_TEXT))?;
        self.read_game(&fields)?;
        if self.mode.is_empty() {
            return values::fail("'mode' is missing, both here and at the top of the file");
        }
        let [first, second] = PARTS;
        fields.require(first, values::function)?;
        self.parts = 1 + usize::from(fields.get(second, values::function)?.is_some());
        Ok(self)
    }

    /// Over what is there already. Options add up.
    fn read_game(&mut self, fields: &Fields) -> mlua::Result<()> {
        let text = |text: &Value| string(text, LONGEST_TEXT);
        fields.update("mode", &mut self.mode, text)?;
        fields.update("rules", &mut self.rules, |id| text(id).map(Some))?;
        fields.update("seed", &mut self.seed, |seed| whole(seed, 0..=BIG))?;
        fields.update("pieces", &mut self.pieces, |all| string(all, MOST_PIECES))?;
        fields.update("board", &mut self.board, |rows| {
            list(rows, 0..=MAX_ROWS, text).map(Some)
        })?;
        fields.update("players", &mut self.players, |count| {
            whole(count, 1..=MAX_PLAYERS as i64).map(Some)
        })?;
        fields.update("saved", &mut self.saved, |saved| {
            values::table(saved)?;
            plain::read(saved, MAX_SAVED_SIZE).map(Some)
        })?;
        let options = fields.get("options", |options| {
            values::map(options, |id, value| Ok((id.into(), Choice::read(value)?)))
        })?;
        self.options.extend(options.unwrap_or_default());
        Ok(())
    }
}
