//! Putting a pack into the player's folder, and taking it out.
//!
//! Call [`install_pack`] with one that has been checked, or [`uninstall_pack`] with its name. Only
//! whole folders are renamed, so a kill at any point leaves the old version or the new one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::files::lock;
use super::paths::Paths;
use crate::error::{Error, Result};
use crate::script::{Pack, REPLACED_PREFIX, installed_packs, tidy_id};
use crate::text;

/// No pack can have these names. What a kill leaves there goes the next time.
const INCOMING: &str = ".incoming";
const OUTGOING: &str = ".outgoing";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Installed {
    New,
    Updated,
    /// It was given by its place among the installed ones.
    AlreadyThere,
}

pub fn install_pack(paths: &Paths, pack: &Pack) -> Result<Installed> {
    let packs = paths.packs();
    let _lock = lock(&packs)?;
    let old = installed_packs(&packs).remove(pack.name());
    let real_old = old.as_ref().and_then(|old| old.canonicalize().ok());
    if real_old.is_some() && real_old.as_deref() == pack.folder() {
        return Ok(Installed::AlreadyThere);
    }
    let incoming = packs.join(INCOMING);
    let placed =
        unpack(pack, &incoming).and_then(|()| move_in(&packs, pack.name(), old.as_deref()));
    if let Err(error) = placed {
        let _ = remove(&incoming);
        let packs = packs.display();
        return Err(Error::new(format!("could not write in {packs}: {error}")));
    }
    Ok(old.map_or(Installed::New, |_| Installed::Updated))
}

/// Returns the pack's tidy name. Records and saved games are not in its folder, and stay.
pub fn uninstall_pack(paths: &Paths, typed: &str) -> Result<String> {
    let (packs, name) = (paths.packs(), tidy_id(typed));
    let all = installed_packs(&packs);
    if !all.contains_key(&name) {
        let names: Vec<&str> = all.keys().map(String::as_str).collect();
        return Err(Error::usage(text::unknown_choice("pack", typed, &names)));
    }
    let _lock = lock(&packs)?;
    let take_out = || {
        // First, or else it would count again.
        discard(&packs, &replaced(&packs, &name))?;
        let folder = installed_packs(&packs).remove(&name);
        folder.map_or(Ok(()), |folder| discard(&packs, &folder))
    };
    take_out().map_err(|error| Error::new(format!("could not remove pack '{name}': {error}")))?;
    Ok(name)
}

fn replaced(packs: &Path, name: &str) -> PathBuf {
    packs.join(format!("{REPLACED_PREFIX}{name}"))
}

fn unpack(pack: &Pack, folder: &Path) -> io::Result<()> {
    remove(folder)?;
    for (name, bytes) in pack.files() {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        let mut file = File::create_new(path)?;
        file.write_all(bytes)?;
        file.sync_all()?;
    }
    Ok(())
}

/// Gives the incoming folder the pack's name.
fn move_in(packs: &Path, name: &str, old: Option<&Path>) -> io::Result<()> {
    let replaced = replaced(packs, name);
    if let Some(old) = old.filter(|&old| old != replaced) {
        discard(packs, &replaced)?;
        fs::rename(old, &replaced)?;
    }
    fs::rename(packs.join(INCOMING), packs.join(name))?;
    // One that stays behind counts no more.
    let _ = discard(packs, &replaced);
    Ok(())
}

/// The folder is gone at once, however long it takes to empty. A link is not followed.
fn discard(packs: &Path, folder: &Path) -> io::Result<()> {
    if folder.symlink_metadata().is_err() {
        return Ok(());
    }
    let outgoing = packs.join(OUTGOING);
    remove(&outgoing)?;
    fs::rename(folder, &outgoing)?;
    remove(&outgoing)
}

fn remove(folder: &Path) -> io::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::testing::catalog_with;
    use crate::script::{Catalog, Kind};

    /// What a kill leaves after each step of an update from `old` to `new`, and which then counts.
    const INTERRUPTED: [(&[&str], &str); 4] = [
        (&["p/modes/old", ".incoming/modes/new"], "p/old"),
        (&[".replaced-p/modes/old", ".incoming/modes/new"], "p/old"),
        (&[".replaced-p/modes/old", "p/modes/new"], "p/new"),
        (&[".outgoing/modes/old", "p/modes/new"], "p/new"),
    ];

    fn home_with(modes: &[&str]) -> (tempfile::TempDir, Paths) {
        let names = Vec::from_iter(modes.iter().map(|mode| format!("packs/{mode}.lua")));
        let mut files = Vec::from_iter(names.iter().map(|name| (name.as_str(), "")));
        files.extend([
            ("next/pack.toml", "name = 'p'"),
            ("next/modes/next.lua", ""),
        ]);
        let (folder, _) = catalog_with(&files);
        let paths = Paths::all_in(folder.path());
        (folder, paths)
    }

    fn modes_in_packs(paths: &Paths) -> String {
        let catalog = Catalog::built_in().with_folder(&paths.config);
        let mut ids = catalog.ids(Kind::Mode);
        ids.retain(|id| id.contains('/'));
        ids.join(" ")
    }

    #[test]
    fn an_update_that_was_cut_short_leaves_one_version_and_can_be_made_again() {
        for (left, counts) in INTERRUPTED {
            let (folder, paths) = home_with(left);
            assert_eq!(modes_in_packs(&paths), counts);
            let next = Pack::open(&folder.path().join("next")).unwrap();
            assert_eq!(install_pack(&paths, &next), Ok(Installed::Updated));
            assert_eq!(modes_in_packs(&paths), "p/next");
            let lock_and_pack = 2;
            assert_eq!(fs::read_dir(paths.packs()).unwrap().count(), lock_and_pack);
        }
    }

    #[test]
    fn no_version_outlasts_uninstalling() {
        for (left, _) in INTERRUPTED {
            let (_folder, paths) = home_with(left);
            assert_eq!(uninstall_pack(&paths, "P").unwrap(), "p");
            assert_eq!(modes_in_packs(&paths), "");
        }
    }

    #[test]
    fn an_update_that_cannot_be_written_leaves_the_old_version() {
        let (folder, paths) = home_with(&["p/modes/old"]);
        fs::write(paths.packs().join(INCOMING), "in the way").unwrap();
        let next = Pack::open(&folder.path().join("next")).unwrap();
        let error = install_pack(&paths, &next).unwrap_err();
        assert!(error.to_string().contains("could not write in"), "{error}");
        assert_eq!(modes_in_packs(&paths), "p/old");
    }
}
