//! A process that is measured through Linux's `/proc`, and ended when it is dropped.
//!
//! A benchmark wraps each child that it spawns in a [`Process`], and asks it before and after.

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
            let time_running = figures.split(' ').next().unwrap_or("0");
            nanoseconds += time_running.parse::<u64>()?;
        }
        Ok(Duration::from_nanos(nanoseconds))
    }

    pub fn peak_memory(&self) -> std::io::Result<String> {
        self.memory("VmHWM")
    }

    /// A line of its `status`, with the unit as Linux writes it.
    pub fn memory(&self, field: &str) -> std::io::Result<String> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id()))?;
        let mut lines = status.lines().filter_map(|line| line.split_once(':'));
        let line = lines.find(|&(name, _)| name == field);
        Ok(line.unwrap_or_default().1.trim().into())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.0.kill().is_ok() {
            let _ = self.0.wait();
        }
    }
}
