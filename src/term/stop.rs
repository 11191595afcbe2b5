//! Ctrl+C and the signal to terminate, for commands that have no screen and must end tidily.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, Result};

#[derive(Clone, Default)]
pub struct StopSignal(Arc<AtomicBool>);

impl StopSignal {
    /// From now on the first such signal only sets this. A second ends the program at once.
    pub fn catch() -> Result<Self> {
        let stop = Self::default();
        stop.listen().map_err(Error::new)?;
        Ok(stop)
    }

    #[cfg(unix)]
    fn listen(&self) -> std::io::Result<()> {
        use signal_hook::consts::{SIGINT, SIGTERM};
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_shutdown(signal, 1, self.0.clone())?;
            signal_hook::flag::register(signal, self.0.clone())?;
        }
        Ok(())
    }

    #[cfg(windows)]
    fn listen(&self) -> std::io::Result<()> {
        let has_come = self.0.clone();
        super::windows::system::on_close(move || {
            if has_come.swap(true, Ordering::SeqCst) {
                std::process::exit(1);
            }
        })
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}
