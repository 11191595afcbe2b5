//! The kinds of script, and how one is named.
//!
//! An *id* is what people type, such as `marathon`. A *key* is the id with its kind's folder, such
//! as `modes/marathon.lua`, and is what catalogs and bundles go by.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Mode,
    Rules,
    Theme,
    Scene,
    Library,
    Art,
}

impl Kind {
    pub const CHOSEN: [Self; 3] = [Self::Mode, Self::Rules, Self::Theme];

    const ALL: [Self; 6] = [
        Self::Mode,
        Self::Rules,
        Self::Theme,
        Self::Scene,
        Self::Library,
        Self::Art,
    ];

    pub fn folder(self) -> &'static str {
        match self {
            Self::Mode => "modes",
            Self::Rules => "scripts/rules",
            Self::Theme => "themes",
            Self::Scene => "scripts",
            Self::Library => "scripts/lib",
            Self::Art => "scripts/art",
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Mode => "mode",
            Self::Rules => "rule set",
            Self::Theme => "theme",
            Self::Scene => "scene",
            Self::Library => "library",
            Self::Art => "picture",
        }
    }

    pub fn key(self, id: &str) -> String {
        format!("{}/{}.lua", self.folder(), tidy_id(id))
    }

    /// The id in a key, if the key is of this kind.
    pub fn id_in(self, key: &str) -> Option<&str> {
        let file = key.strip_prefix(self.folder())?.strip_prefix('/')?;
        let id = file.strip_suffix(".lua")?;
        (self != Self::Scene || !id.contains('/')).then_some(id)
    }

    /// The kind of a key, and the id in it.
    pub fn of_key(key: &str) -> Option<(Self, &str)> {
        let mut kinds = Self::ALL.into_iter();
        kinds.find_map(|kind| Some((kind, kind.id_in(key)?)))
    }

    /// Whether people choose one by its id.
    pub fn is_chosen(self) -> bool {
        Self::CHOSEN.contains(&self)
    }

    /// Whether scripts get one with `require`.
    pub fn is_required(self) -> bool {
        matches!(self, Self::Library | Self::Art)
    }
}

/// `My Mode` and `my-mode` are one id.
pub fn tidy_id(name: &str) -> String {
    name.trim().to_lowercase().replace(' ', "-")
}

/// The pack or subfolder that the id of a mode, rule set or theme begins with.
pub fn folder_in(id: &str) -> Option<&str> {
    id.split_once('/').map(|(folder, _)| folder)
}

/// The key for what `require` is given: `garbage` is in `scripts/lib`, and `art.animals.fox` in
/// `scripts/art`.
pub fn library_key(name: &str) -> String {
    let path = name.replace('.', "/");
    match path.strip_prefix("art/") {
        Some(picture) => Kind::Art.key(picture),
        None => Kind::Library.key(&path),
    }
}

/// Whether a file is a script, as opposed to an editor's swap, lock or backup file.
pub fn is_script(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let extension = path.extension().unwrap_or_default();
    !name.starts_with(['.', '#', '~']) && extension.eq_ignore_ascii_case("lua")
}
