//! `moonstack pack`: makes one file of a pack's folder.
//!
//! It and `install` both start with [`open_checked`], so that they refuse the same packs.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{complain, print};
use crate::error::{Error, Result};
use crate::play::{DEFAULT_RULES, Plan};
use crate::script::{Catalog, Info, Kind, Pack, Picture, Theme, try_library};
use crate::store::write_atomically;

#[derive(Args, Debug)]
pub struct PackArgs {
    /// A folder with a pack.toml
    folder: PathBuf,
    /// The zip to write [default: NAME.zip]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl PackArgs {
    pub fn run(self) -> Result<()> {
        let pack = open_checked(&self.folder)?;
        let out = self.out.unwrap_or(format!("{}.zip", pack.name()).into());
        if would_be_packed(&out, &pack) {
            return Err(Error::usage(format!(
                "{} would be part of the pack; put it elsewhere, or end its name in .zip",
                out.display()
            )));
        }
        write_atomically(&out, &pack.to_zip()?)?;
        print(out.display())
    }
}

fn would_be_packed(out: &Path, pack: &Pack) -> bool {
    let is_zip = out
        .extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("zip"));
    let out = std::path::absolute(out).unwrap_or_default();
    let real = out.ancestors().find_map(|path| path.canonicalize().ok());
    let is_inside = |(real, folder): (PathBuf, &Path)| real.starts_with(folder);
    !is_zip && real.zip(pack.folder()).is_some_and(is_inside)
}

/// Reports each script that does not load. The player's own files have no say in that.
pub fn open_checked(path: &Path) -> Result<Pack> {
    let pack = Pack::open(path)?;
    let mut catalog = Catalog::built_in();
    catalog.add_pack(pack.frozen());
    let (mut usable, mut faults) = (0, Vec::new());
    for kind in Pack::KINDS {
        for id in pack.ids(kind) {
            usable += usize::from(kind.is_chosen());
            // A broken library breaks all that need it in the same words.
            let fault = load(&catalog, kind, &id).err();
            faults.extend(fault.filter(|fault| !is_among(fault, &faults)));
        }
    }
    for fault in &faults {
        complain(fault);
    }
    let why = match usable {
        _ if !faults.is_empty() => "not all of its scripts load",
        0 => "it has nothing in modes, themes or scripts/rules",
        _ => return Ok(pack),
    };
    Err(Error::new(why).within(path.display()))
}

fn is_among(fault: &Error, others: &[Error]) -> bool {
    let words = fault.to_string();
    others.iter().any(|other| other.to_string() == words)
}

/// A game is set up too, since its settings are read only then.
fn load(catalog: &Catalog, kind: Kind, id: &str) -> Result<()> {
    let set_up = |plan: Result<Plan>| plan?.fill_seats()?.check();
    if matches!(kind, Kind::Mode | Kind::Rules) {
        catalog.try_clips(&Info::load(catalog, kind, id)?.sounds)?;
    }
    match kind {
        Kind::Mode => set_up(Plan::preferring(catalog, id, DEFAULT_RULES)),
        Kind::Rules => {
            let (modes, _) = Info::load_all(&Catalog::built_in(), Kind::Mode);
            let mut fitting = modes.iter().filter(|mode| mode.fits(id)).take(1);
            fitting.try_for_each(|mode| set_up(Plan::new(catalog, &mode.id, id)))
        }
        Kind::Theme => catalog.try_clips(&Theme::load(catalog, id)?.look.sounds),
        Kind::Art => Picture::load(catalog, id).map(drop),
        Kind::Library | Kind::Scene => try_library(catalog, id),
    }
}
