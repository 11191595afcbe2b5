//! Ctrl+C and the signal to terminate, for commands that have no screen and must end tidily.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, Result};

#[derive(Clone, Default)]
pub struct StopSignal(Arc<AtomicBool>);

impl StopSignal {
    /// From now on such a signal only sets this. But Ctrl+C after that ends the program at once.
    pub fn catch() -> Result<Self> {
        let stop = Self::default();
        stop.listen().map_err(Error::new)?;
        Ok(stop)
    }

    #[cfg(unix)]
    fn listen(&self) -> std::io::Result<()> {
        use signal_hook::consts::{SIGINT, SIGTERM};
        // Not SIGTERM, which programs such as `timeout` send twice.
        signal_hook::flag::register_conditional_shutdown(SIGINT, 1, self.0.clone())?;
        for signal in [SIGINT, SIGTERM] {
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
