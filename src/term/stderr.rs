//! Keeping what C libraries write to standard error off the screen.
//!
//! [`silence_stderr`] holds until the terminal is given back, so the program's own errors show.

#[cfg(unix)]
mod unix {
    use std::fs::File;
    use std::io::{self, IsTerminal};
    use std::os::fd::{AsFd, OwnedFd};
    use std::sync::{Mutex, PoisonError};

    /// The real one, while it is silenced.
    static SAVED: Mutex<Option<OwnedFd>> = Mutex::new(None);

    pub fn silence_stderr() {
        if io::stderr().is_terminal()
            && let Ok(real) = io::stderr().as_fd().try_clone_to_owned()
            && let Ok(nowhere) = File::options().write(true).open("/dev/null")
            && rustix::stdio::dup2_stderr(nowhere).is_ok()
        {
            *SAVED.lock().unwrap_or_else(PoisonError::into_inner) = Some(real);
        }
    }

    /// Tells whether it was silenced.
    pub fn restore_stderr() -> bool {
        let saved = SAVED.lock().unwrap_or_else(PoisonError::into_inner).take();
        saved.is_some_and(|real| rustix::stdio::dup2_stderr(real).is_ok())
    }
}

#[cfg(unix)]
pub use unix::{restore_stderr, silence_stderr};

/// Nothing writes there on Windows.
#[cfg(not(unix))]
pub fn silence_stderr() {}

#[cfg(not(unix))]
pub fn restore_stderr() -> bool {
    false
}
