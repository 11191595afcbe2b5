//! Reading a script for the slips that a trial did not come to, for `moonstack check`.
//!
//! Record a [`Coverage`] of the trial, and make a [`Review`] with it. `uses` finds the names that
//! `types` does not know, and this file decides which are sure enough for a [`Warning`].

#[cfg(test)]
mod tests;
mod types;
mod uses;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use self::types::{GLOBALS, OPTIONS, Types};
use self::uses::{Mistake, Misuse};
use super::find::Source;
use super::sandbox::bytecode::{Prototype, op};
use super::sandbox::coverage::Coverage;
use crate::error::Result;
use crate::text;

/// Something that is probably a mistake, and fails nothing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Warning {
    pub line: Option<u32>,
    pub message: String,
}

pub struct Review<'a> {
    main: Prototype,
    types: Types,
    coverage: &'a Coverage,
    /// Every global and field that this script, or one that was loaded with it, assigns to.
    assigned: BTreeSet<String>,
    /// Those that may be globals.
    own_globals: BTreeSet<String>,
}

impl<'a> Review<'a> {
    pub fn new(source: &Source, coverage: &'a Coverage, is_test: bool) -> Result<Self> {
        let mut review = Self {
            main: Prototype::of(source)?,
            types: Types::load(is_test)?,
            coverage,
            assigned: BTreeSet::new(),
            own_globals: BTreeSet::new(),
        };
        for source in coverage.loaded.values().chain([source]) {
            // One that does not compile has assigned to nothing.
            review.note_assignments(&Prototype::of(source).unwrap_or_default(), &source.text);
        }
        Ok(review)
    }

    /// For a script that can have no other options than these.
    pub fn know_options(&mut self, ids: &BTreeSet<String>) {
        self.types.set_options(ids.iter());
    }

    fn note_assignments(&mut self, script: &Prototype, text: &str) {
        let reaches_globals = text.contains("_G") || text.contains("_ENV");
        for function in script.family() {
            for instruction in &function.code {
                let key = function.text(instruction.b()).map(String::from);
                if instruction.op() == op::SET_UPVALUE_FIELD {
                    self.own_globals.extend(key.clone());
                }
                if [op::SET_UPVALUE_FIELD, op::SET_FIELD].contains(&instruction.op()) {
                    self.assigned.extend(key);
                }
            }
            if reaches_globals {
                let names = function.constants.iter().flatten();
                self.own_globals.extend(names.cloned());
            }
        }
    }

    /// By line.
    pub fn warnings(&self) -> BTreeSet<Warning> {
        let warning = |misuse: Misuse| {
            let line = Some(misuse.line);
            (self.complaint(&misuse)).map(|message| Warning { line, message })
        };
        let misuses = uses::misuses(&self.main, &self.types);
        misuses.into_iter().filter_map(warning).collect()
    }

    fn complaint(&self, misuse: &Misuse) -> Option<String> {
        let (object, member) = (misuse.object, misuse.member);
        let class = &self.types.classes[object.class];
        let name = types::spelling(object.class);
        let Mistake::Unknown { is_asked_for } = misuse.mistake else {
            let advice = format!("write {name}:{member}(...) with a colon, not a dot");
            return object.is_certain.then_some(advice);
        };
        if object.class == GLOBALS {
            return self.unknown_global(member, is_asked_for);
        }
        let members: Vec<&str> = class.members.keys().map(String::as_str).collect();
        let may_be_scripts_own = class.is_open || !object.is_certain;
        let is_far = text::nearest(member, &members).is_none();
        if may_be_scripts_own && self.assigned.contains(member)
            || is_far && (!object.is_certain || class.is_open && is_asked_for)
        {
            return None;
        }
        Some(match object.class {
            OPTIONS => text::unknown("option", member, &members),
            "Rules" => text::unknown("setting", member, &members),
            _ => format!("{name}: {}", text::unknown("field", member, &members)),
        })
    }

    fn unknown_global(&self, name: &str, is_asked_for: bool) -> Option<String> {
        if self.own_globals.contains(name) {
            return None;
        }
        let family = self.main.family();
        let locals = family.iter().flat_map(|function| &function.locals);
        let names = (locals.map(|local| &local.name))
            .chain(&self.own_globals)
            .chain(self.types.classes[GLOBALS].members.keys());
        let names: Vec<&str> = names.map(String::as_str).collect();
        let complaint = format!("'{name}' is never set, so it is nil");
        match text::nearest(name, &names) {
            Some(near) if near == name => Some(format!("{complaint}; its `local` is elsewhere")),
            Some(near) => Some(format!("{complaint}; did you mean '{near}'?")),
            // As in `unpack or table.unpack`.
            None if is_asked_for => None,
            None => Some(complaint),
        }
    }

    /// Stretches of lines, with no line that ran among them.
    pub fn never_ran(&self) -> Vec<RangeInclusive<u32>> {
        let mut stretches: Vec<RangeInclusive<u32>> = Vec::new();
        for line in self.lines_with_code().difference(&self.coverage.lines) {
            let ran_since = |end| self.coverage.lines.range(end..*line).next().is_some();
            match stretches.last_mut() {
                Some(last) if !ran_since(*last.end()) => *last = *last.start()..=*line,
                _ => stretches.push(*line..=*line),
            }
        }
        stretches
    }

    /// Without those that have only an `else` or an `end`.
    fn lines_with_code(&self) -> BTreeSet<u32> {
        const BOOKKEEPING: [u8; 3] = [op::JUMP, op::CLOSE, op::VARARG_PREPARE];
        let mut lines = BTreeSet::new();
        for function in self.main.family() {
            let before_last_return = function.code.iter().rev().skip(1);
            let code = before_last_return.filter(|step| !BOOKKEEPING.contains(&step.op()));
            lines.extend(code.map(|step| step.line));
        }
        lines
    }
}

/// Every string that is written in a script, its keys too.
pub fn strings_in(source: &Source) -> Result<BTreeSet<String>> {
    let main = Prototype::of(source)?;
    let family = main.family();
    let constants = family.iter().flat_map(|function| &function.constants);
    Ok(constants.flatten().cloned().collect())
}
