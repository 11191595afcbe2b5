//! Running another program, and trading messages with it without ever waiting.
//!
//! `outside` starts a [`Subprocess`], and polls it with `receive`. A thread writes to the program
//! and another reads from it, so one that stalls holds up only those. Dropping it ends the program.

use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender, TryRecvError};
use std::time::{Duration, Instant};

use super::tbp::{self, LONGEST_TBP_LINE, TbpMessage};

/// The program is held up once this many of its messages wait to be received.
const INBOX_SIZE: usize = 64;
const TIME_TO_QUIT: Duration = Duration::from_millis(50);
const QUIT_POLL: Duration = Duration::from_millis(2);

/// What the program has done wrong, in words that follow its name.
pub type Complaint = &'static str;

pub struct Subprocess {
    child: Child,
    outbox: Sender<TbpMessage>,
    inbox: Receiver<Result<TbpMessage, Complaint>>,
}

impl Subprocess {
    pub fn start(command: &str) -> io::Result<Self> {
        let mut child = shell_running(command)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let (outbox, to_write) = mpsc::channel();
        let (was_read, inbox) = mpsc::sync_channel(INBOX_SIZE);
        if let Some(stdin) = child.stdin.take() {
            std::thread::spawn(move || write_messages(stdin, to_write));
        }
        if let Some(stdout) = child.stdout.take() {
            std::thread::spawn(move || read_messages(stdout, &was_read));
        }
        Ok(Self {
            child,
            outbox,
            inbox,
        })
    }

    pub fn send(&self, message: TbpMessage) {
        // If it has gone, receiving will say so.
        let _ = self.outbox.send(message);
    }

    /// The next message, if one has come.
    pub fn receive(&self) -> Result<Option<TbpMessage>, Complaint> {
        match self.inbox.try_recv() {
            Ok(message) => message.map(Some),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => Err("has stopped"),
        }
    }

    /// What it and all that it has started have used so far. Only Linux tells.
    pub fn processor_time(&self) -> Option<Duration> {
        group_time(self.child.id())
    }

    fn kill(&mut self) {
        kill_descendants(&self.child);
        if self.child.kill().is_ok() {
            let _ = self.child.wait();
        }
    }
}

impl Drop for Subprocess {
    fn drop(&mut self) {
        self.send(TbpMessage::Quit);
        let deadline = Instant::now() + TIME_TO_QUIT;
        while matches!(self.child.try_wait(), Ok(None)) {
            if Instant::now() > deadline {
                return self.kill();
            }
            std::thread::sleep(QUIT_POLL);
        }
    }
}

#[cfg(unix)]
fn shell_running(command: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("sh");
    shell.args(["-c", command]).process_group(0);
    shell
}

/// `cmd` does not undo the quoting that other programs need. With `/S` it takes off the outer pair
/// of quotes, and leaves the rest as it was typed.
#[cfg(windows)]
fn shell_running(command: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.raw_arg(format!("/D /S /C \"{command}\""));
    shell
}

/// The shell may have started more than one process.
#[cfg(unix)]
fn kill_descendants(shell: &Child) {
    use rustix::process::{Pid, Signal, kill_process_group};
    let _ = kill_process_group(Pid::from_child(shell), Signal::KILL);
}

#[cfg(windows)]
fn kill_descendants(shell: &Child) {
    let arguments = ["/F", "/T", "/PID", &shell.id().to_string()];
    let _ = Command::new("taskkill").args(arguments).output();
}

#[cfg(target_os = "linux")]
fn group_time(group: u32) -> Option<Duration> {
    /// Linux reports a hundred of them a second, whatever its clock does.
    const TICK: Duration = Duration::from_millis(10);
    // Counted from the field after the name, which may itself have spaces.
    const GROUP_FIELD: usize = 2;
    const TIME_FIELDS: std::ops::Range<usize> = 11..15;
    let ticks_of = |process: std::fs::DirEntry| {
        let status = std::fs::read_to_string(process.path().join("stat")).ok()?;
        let fields = Vec::from_iter(status.rsplit_once(')')?.1.split_whitespace());
        let times = fields
            .get(TIME_FIELDS)
            .filter(|_| fields[GROUP_FIELD].parse() == Ok(group))?;
        times
            .iter()
            .map(|it| it.parse::<u32>().ok())
            .sum::<Option<u32>>()
    };
    let processes = std::fs::read_dir("/proc").ok()?.flatten();
    Some(TICK * processes.filter_map(ticks_of).sum())
}

#[cfg(not(target_os = "linux"))]
fn group_time(_: u32) -> Option<Duration> {
    None
}

fn write_messages(mut stdin: impl Write, messages: Receiver<TbpMessage>) {
    for message in messages {
        if message.write_to(&mut stdin).is_err() {
            return;
        }
    }
}

fn read_messages(stdout: impl Read, inbox: &SyncSender<Result<TbpMessage, Complaint>>) {
    let mut reader = BufReader::new(stdout);
    while let Ok(Some(line)) = tbp::read_line(&mut reader) {
        if inbox.send(message_in(&line)).is_err() {
            return;
        }
    }
}

fn message_in(line: &[u8]) -> Result<TbpMessage, Complaint> {
    if line.len() == LONGEST_TBP_LINE {
        return Err("floods us with an endless line");
    }
    TbpMessage::parse(line).map_err(|_| "sent something that is not a message of the protocol")
}
