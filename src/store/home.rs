//! The player's files as one run of the program has them: settings, scripts and what is stored.
//!
//! Open one [`Home`] at the start and hand it to whatever needs the disk, with a screen or without.
//! Trouble that need not stop anything is kept as a warning, for the caller to show.

use std::mem;

use super::config::Config;
use super::paths::Paths;
use super::stored::Stored;
use crate::error::{Error, Result};
use crate::script::Catalog;

pub struct Home {
    pub paths: Paths,
    pub catalog: Catalog,
    pub config: Config,
    /// What is wrong with `config.toml`.
    pub config_fault: Option<Error>,
    /// The settings as the file has them.
    stored_config: Config,
    warnings: Vec<Error>,
}

impl Home {
    pub fn open(paths: Paths, catalog: Catalog) -> Self {
        let (config, config_fault) = Config::load(&paths);
        Self {
            paths,
            catalog,
            stored_config: config.clone(),
            config,
            warnings: config_fault.iter().cloned().collect(),
            config_fault,
        }
    }

    /// After something on disk has changed. Settings that could not be saved stay in force, unless
    /// the file's have changed.
    pub fn reload(&mut self) {
        self.catalog.rescan();
        let (config, fault) = Config::load(&self.paths);
        if fault != self.config_fault {
            self.warnings.extend(fault.clone());
        }
        self.config_fault = fault;
        if config != self.stored_config {
            self.config = config.clone();
            self.stored_config = config;
        }
    }

    /// The settings as the file has them.
    pub fn stored_config(&self) -> &Config {
        &self.stored_config
    }

    /// Changes the settings, here and in the file.
    pub fn configure(&mut self, change: impl FnOnce(&mut Config)) {
        change(&mut self.config);
        if self.config == self.stored_config {
            return;
        }
        match self.config.save(&self.stored_config, &self.paths) {
            Ok(()) => self.stored_config = self.config.clone(),
            Err(error) => self.warn(error),
        }
    }

    /// Does something with stored files. If that fails, the error becomes a warning.
    pub fn attempt<T>(
        &mut self,
        work: impl FnOnce(&Paths, &mut Vec<Error>) -> Result<T>,
    ) -> Option<T> {
        match work(&self.paths, &mut self.warnings) {
            Ok(value) => Some(value),
            Err(error) => {
                self.warn(error);
                None
            }
        }
    }

    /// A file that cannot be read counts as empty.
    pub fn load<T: Stored>(&mut self) -> T {
        self.attempt(|paths, warnings| T::load(&paths.data, warnings))
            .unwrap_or_default()
    }

    pub fn update<T: Stored, R>(&mut self, change: impl FnOnce(&mut T) -> R) -> Option<R> {
        self.attempt(|paths, warnings| T::update(&paths.data, warnings, change))
    }

    pub fn warn(&mut self, warning: Error) {
        self.warnings.push(warning);
    }

    /// What the player has not been told yet, oldest first.
    pub fn take_warnings(&mut self) -> Vec<Error> {
        mem::take(&mut self.warnings)
    }
}
