//! A process that is measured through Linux's `/proc`, and ended when it is dropped.

use std::error::Error;
use std::process::Child;
use std::time::Duration;

pub struct Process(pub Child);

impl Process {
    /// The time that all its threads have run.
    pub fn cpu_time(&self) -> Result<Duration, Box<dyn Error>> {
        let mut nanoseconds = 0;
        for thread in std::fs::read_dir(format!("/proc/{}/task", self.0.id()))? {
            let figures = std::fs::read_to_string(thread?.path().join("schedstat"))?;
            nanoseconds += figures.split(' ').next().unwrap_or("0").parse::<u64>()?;
        }
        Ok(Duration::from_nanos(nanoseconds))
    }

    pub fn peak_memory(&self) -> std::io::Result<String> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id()))?;
        Ok(status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))
            .unwrap_or_default()
            .trim()
            .into())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
