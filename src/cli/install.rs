//! `moonstack install` and `uninstall`: put a pack in the player's folder, or take it out.

use std::path::Path;

use super::pack::open_checked;
use super::{log, print};
use crate::error::{Error, Result};
use crate::script::{Catalog, Kind, Pack, tidy_id};
use crate::store::{Installed, Paths, install_pack, uninstall_pack};
use crate::text;

const LONGEST_LINE: usize = 1000;

pub fn install(path: &Path, paths: &Paths) -> Result<()> {
    let pack = open_checked(path)?;
    check_ids_are_free(&pack, &paths.catalog())?;
    let done = match install_pack(paths, &pack)? {
        Installed::New => "Installed",
        Installed::Updated => "Updated",
        Installed::AlreadyThere => "Already installed:",
    };
    for (path, _) in pack.files() {
        if Kind::Scene.id_in(&tidy_id(path)).is_some() {
            log(format_args!(
                "{path} is not used: a pack can replace no scene"
            ));
        }
    }
    print(format_args!("{done} {}", pack.name()))?;
    print_ids(&pack, &paths.catalog())
}

pub fn uninstall(name: &str, paths: &Paths) -> Result<()> {
    let name = uninstall_pack(paths, name)?;
    print(format_args!(
        "Removed {name}. Its records and saved games stay."
    ))
}

/// A subfolder of the player's with the pack's name gives its scripts the same ids.
fn check_ids_are_free(pack: &Pack, catalog: &Catalog) -> Result<()> {
    for kind in Kind::CHOSEN {
        for id in pack.ids(kind) {
            if let Some(own) = catalog.path(&kind.key(&id)) {
                return Err(Error::new(format!(
                    "the pack's {} '{id}' has the id of {}; rename that file or its folder",
                    kind.noun(),
                    own.display()
                )));
            }
        }
    }
    Ok(())
}

/// As they have to be typed now.
fn print_ids(pack: &Pack, catalog: &Catalog) -> Result<()> {
    for kind in Kind::CHOSEN {
        let (own, all) = (pack.ids(kind), catalog.ids(kind));
        let short = Vec::from_iter(own.iter().map(|id| catalog.short_id(kind, id, &all)));
        if !short.is_empty() {
            let ids = text::printable(&short.join(", "), LONGEST_LINE);
            print(format_args!("  {}s: {ids}", kind.noun()))?;
        }
    }
    Ok(())
}
