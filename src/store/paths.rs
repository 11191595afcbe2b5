//! Where files live. [`Paths::find`] goes by the environment, and touches nothing.

use std::env;
use std::path::PathBuf;

use etcetera::BaseStrategy;

use crate::error::{Error, Result};
use crate::script::{Catalog, PACKS_FOLDER};

#[derive(Clone, Debug)]
pub struct Paths {
    /// Holds `config.toml` and the player's `modes`, `scripts`, `themes` and `packs`.
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Paths {
    pub fn find() -> Result<Self> {
        if let Some(home) = env::var_os("MOONSTACK_HOME").filter(|home| !home.is_empty()) {
            return Ok(Self::all_in(std::path::absolute(home).map_err(Error::new)?));
        }
        let usual = etcetera::choose_base_strategy().map_err(|_| {
            Error::new(
                "there is no home folder; set MOONSTACK_HOME to a folder for the game's files",
            )
        })?;
        Ok(Self {
            config: usual.config_dir().join("moonstack"),
            data: usual.data_dir().join("moonstack"),
        })
    }

    pub fn all_in(home: impl Into<PathBuf>) -> Self {
        let home = home.into();
        Self {
            config: home.clone(),
            data: home,
        }
    }

    pub fn config_file(&self) -> PathBuf {
        self.config.join("config.toml")
    }

    /// Has a folder for each pack that is installed.
    pub fn packs(&self) -> PathBuf {
        self.config.join(PACKS_FOLDER)
    }

    /// Where new packs are begun. Installing and uninstalling never touch it.
    pub fn drafts(&self) -> PathBuf {
        self.config.join("drafts")
    }

    /// Where the History screen puts what it exports.
    pub fn exports(&self) -> PathBuf {
        self.data.join("exports")
    }

    /// The journal of the match that is hosted on this port.
    pub fn journal(&self, port: u16) -> PathBuf {
        self.data.join(format!("hosting-{port}.journal"))
    }

    pub fn server_config(&self) -> PathBuf {
        self.config.join("server.toml")
    }

    /// Holds the rooms and the results of the server on this port.
    pub fn server(&self, port: u16) -> PathBuf {
        self.data.join(format!("server-{port}"))
    }

    /// For commands that can do without a home folder.
    pub fn catalog_of(paths: Result<Self>) -> Catalog {
        paths.map_or(Catalog::built_in(), |paths| paths.catalog())
    }

    /// The built-in scripts under the player's. When Cargo runs the game, they are the checkout's.
    pub fn catalog(&self) -> Catalog {
        let built_in = checkout().map_or_else(Catalog::built_in, Catalog::of_checkout);
        built_in.with_folder(&self.config)
    }
}

fn checkout() -> Option<PathBuf> {
    // Cargo may be running some other program, which uses this one.
    if env::var_os("CARGO_PKG_NAME")? != env!("CARGO_PKG_NAME") {
        return None;
    }
    env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from)
}
