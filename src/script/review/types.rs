//! What there is for a script to name: the classes in `scripts/types`, which tests hold to the
//! bindings, and the sandbox's own globals. A review makes its [`Types`] once.

use std::collections::BTreeMap;

use mlua::{Table, Value};

use crate::error::Result;
use crate::script::find::{Bundle, Source};
use crate::script::sandbox::Sandbox;

const DEFINITIONS: &str = "scripts/types/moonstack.lua";
const TEST_DEFINITIONS: &str = "scripts/types/test.lua";
/// The class of `_ENV`. Each of the standard libraries is a class of its own name.
pub const GLOBALS: &str = "_G";
/// The class of `game.options`, where it is known which there are.
pub const OPTIONS: &str = "options";

#[derive(Clone)]
pub struct Parameter {
    pub name: String,
    pub class: String,
}

#[derive(Default)]
pub struct Class {
    /// Each with its type, as it is written.
    pub members: BTreeMap<String, String>,
    /// Scripts may add to it, as to a library.
    pub is_open: bool,
}

#[derive(Default)]
pub struct Types {
    pub classes: BTreeMap<String, Class>,
    /// By the key under which a script gives the function, such as a hook's.
    pub signatures: BTreeMap<String, Vec<Parameter>>,
    /// The class that a parameter's name suggests.
    pub usual_names: BTreeMap<String, String>,
}

impl Types {
    pub fn load(is_test: bool) -> Result<Self> {
        let mut types = Self::default();
        types.read(DEFINITIONS);
        let parameters = types.signatures.values().flatten();
        let of_classes = parameters.filter(|given| types.classes.contains_key(&given.class));
        types.usual_names = (of_classes.cloned())
            .map(|Parameter { name, class }| (name, class))
            .collect();
        if is_test {
            types.read(TEST_DEFINITIONS);
        }
        let sandbox = Sandbox::new(Bundle::default(), 0)?;
        sandbox.run("Lua", |lua| types.add_library(GLOBALS, &lua.globals()))?;
        Ok(types)
    }

    fn read(&mut self, key: &str) {
        let source = Source::built_in(key).map(|source| source.text);
        let mut class = "";
        for line in source.as_deref().unwrap_or_default().lines() {
            let declaration = line.split(" # ").next().unwrap_or_default();
            if let Some(heading) = declaration.strip_prefix("---@class ") {
                let (own, parent) = heading.split_once(": ").unwrap_or((heading, ""));
                let inherited = self.classes.get(parent).map(|class| class.members.clone());
                class = own;
                self.class(class).members = inherited.unwrap_or_default();
            } else if let Some(field) = declaration.strip_prefix("---@field ")
                && let Some((name, kind)) = field.split_once(' ')
            {
                self.add_field(class, name.trim_end_matches('?'), kind);
            }
        }
    }

    fn class(&mut self, name: &str) -> &mut Class {
        self.classes.entry(name.into()).or_default()
    }

    fn add_field(&mut self, class: &str, name: &str, kind: &str) {
        self.class(class).members.insert(name.into(), kind.into());
        if let Some((_, rest)) = kind.split_once("fun(").filter(|_| !is_method(kind)) {
            let list = rest.split(')').next().unwrap_or_default();
            let parameters = list.split(", ").filter_map(|one| one.split_once(": "));
            let parameter = |(name, class): (&str, &str)| Parameter {
                name: name.into(),
                class: class.into(),
            };
            let signature = parameters.map(parameter).collect();
            self.signatures.insert(name.into(), signature);
        }
    }

    fn add_library(&mut self, name: &str, library: &Table) -> mlua::Result<()> {
        self.class(name).is_open = true;
        library.for_each(|member: String, value: Value| {
            let inner = value.as_table().filter(|_| member != GLOBALS);
            let kind = inner.map_or(String::new(), |_| library_class(&member));
            if let Some(inner) = inner.filter(|_| name == GLOBALS) {
                self.add_library(&kind, inner)?;
            }
            self.class(name).members.insert(member, kind);
            Ok(())
        })
    }

    /// Makes any other member of `game.options` a slip.
    pub fn set_options<'a>(&mut self, ids: impl Iterator<Item = &'a String>) {
        self.class(OPTIONS).members = ids.map(|id| (id.clone(), String::new())).collect();
        for class in self.classes.values_mut() {
            if let Some(kind) = class.members.get_mut(OPTIONS)
                && kind.starts_with("table<")
            {
                *kind = OPTIONS.into();
            }
        }
    }

    /// The class that a type stands for, if it is just one.
    pub fn class_in(&self, kind: &str) -> Option<&str> {
        let (name, _) = self.classes.get_key_value(kind.trim_end_matches('?'))?;
        Some(name)
    }
}

/// Apart from the type `table`, which says nothing of its members.
fn library_class(library: &str) -> String {
    format!("{library} library")
}

/// How a script writes an object of this class.
pub fn spelling(class: &str) -> String {
    match class {
        "Tester" => "t".into(),
        _ => class.trim_end_matches(" library").to_lowercase(),
    }
}

pub fn is_method(kind: &str) -> bool {
    kind.starts_with("fun(self")
}

/// The type that a method returns.
pub fn result_of(kind: &str) -> &str {
    kind.rsplit_once("): ").map_or("", |(_, result)| result)
}
