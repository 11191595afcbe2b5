//! The program without a terminal, followed through its log and its results.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::home::{Home, PROGRAM};

/// For any one thing that a process is to say or do. A duel on a busy machine takes minutes.
const LONGEST_WAIT: Duration = Duration::from_secs(300);

/// The program in the background. Every wait has a deadline, and it is killed when dropped.
pub struct Background {
    child: Child,
    output: Receiver<String>,
    log: Receiver<String>,
    /// The log as far as it has been read, for the message of a failure.
    logged: Vec<String>,
}

impl Background {
    pub fn start(home: &Home, arguments: &[&str]) -> Self {
        let mut command = home.command(PROGRAM);
        command.args(arguments).stdin(Stdio::null());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        Self {
            output: lines_of(child.stdout.take().unwrap()),
            log: lines_of(child.stderr.take().unwrap()),
            logged: Vec::new(),
            child,
        }
    }

    pub fn headless(home: &Home, arguments: &str) -> Self {
        let mut arguments: Vec<&str> = arguments.split_whitespace().collect();
        arguments.push("--headless");
        Self::start(home, &arguments)
    }

    /// Waits for a line of the log that starts with these words, and returns the rest of it.
    #[track_caller]
    pub fn logs(&mut self, words: &str) -> String {
        let deadline = Instant::now() + LONGEST_WAIT;
        while let Ok(line) = self.next_log_line(deadline) {
            if let Some(rest) = line.strip_prefix(words) {
                return rest.into();
            }
        }
        self.fail(&format!("it did not log {words:?}"))
    }

    /// Waits for the next line of JSON.
    #[track_caller]
    pub fn result(&mut self) -> Value {
        match self.output.recv_timeout(LONGEST_WAIT) {
            Ok(line) => serde_json::from_str(&line).unwrap(),
            Err(_) => self.fail("it printed no result"),
        }
    }

    #[track_caller]
    pub fn exit_code(&mut self) -> Option<i32> {
        let deadline = Instant::now() + LONGEST_WAIT;
        loop {
            match self.next_log_line(deadline) {
                Ok(_) => {}
                // Its log closes only as it exits.
                Err(RecvTimeoutError::Disconnected) => return self.child.wait().unwrap().code(),
                Err(RecvTimeoutError::Timeout) => self.fail("it did not exit"),
            }
        }
    }

    #[track_caller]
    pub fn assert_refused(mut self, code: i32, words: &str) {
        assert_eq!(self.exit_code(), Some(code), "{:?}", self.logged);
        let has_said_why = self.logged.iter().any(|line| line.contains(words));
        assert!(has_said_why, "no {words:?} in {:?}", self.logged);
    }

    #[cfg(unix)]
    pub fn terminate(&self) {
        use rustix::process::{Pid, Signal, kill_process};
        kill_process(Pid::from_child(&self.child), Signal::TERM).unwrap();
    }

    fn next_log_line(&mut self, deadline: Instant) -> Result<String, RecvTimeoutError> {
        let time_left = deadline.checked_duration_since(Instant::now());
        let time_left = time_left.ok_or(RecvTimeoutError::Timeout)?;
        let line = self.log.recv_timeout(time_left)?;
        self.logged.push(line.clone());
        Ok(line)
    }

    #[track_caller]
    fn fail(&mut self, what: &str) -> ! {
        self.logged.extend(self.log.try_iter());
        panic!("{what}; its log was {:#?}", self.logged);
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Reads on another thread, since a pipe cannot be read with a deadline.
fn lines_of(pipe: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        for line in BufReader::new(pipe).lines().map_while(Result::ok) {
            let _ = sender.send(line);
        }
    });
    lines
}
