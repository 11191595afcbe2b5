//! Taking the terminal over, and giving it back whatever happens.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::terminal;

use crate::engine::Stroke;
use crate::error::{Error, Result};

/// The other screen, no cursor, no wrapping, focus reports, the title saved, and kitty's keyboard flags.
/// Nothing is asked first: a terminal ignores what it does not know, but may never answer a query.
const ENTER: &[u8] = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1004h\x1b[22;2t\x1b[>15u";
const STOP_KEY_REPORTS: &[u8] = b"\x1b[<u\x1b[?1004l";
const LEAVE: &[u8] = b"\x1b[m\x1b[23;2t\x1b[?7h\x1b[?25h\x1b[?1049l";

static IS_TAKEN: AtomicBool = AtomicBool::new(false);
static REPORTS_RELEASES: AtomicBool = AtomicBool::new(cfg!(windows));

pub struct Terminal(());

impl Terminal {
    pub fn require() -> Result<()> {
        if !io::stdin().is_terminal()
            || !io::stdout().is_terminal()
            || std::env::var_os("TERM").is_some_and(|term| term == "dumb")
        {
            return Err(Error::new(
                "this needs a terminal to draw in; `moonstack sim` plays without one",
            ));
        }
        Ok(())
    }

    pub fn open() -> Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
            // A thread that died unseen would leave the game running on a restored terminal.
            std::process::exit(101);
        }));
        take()
            .map(|()| Self(()))
            .map_err(|error| Error::new(format!("could not set up the terminal: {error}")))
    }

    pub fn size(&self) -> (i32, i32) {
        // crossterm's `size` starts `tput` when the window is 0×0.
        let size = terminal::window_size()
            .map(|size| (size.columns, size.rows))
            .or_else(|_| terminal::size());
        size.map_or((0, 0), |(columns, rows)| (columns.into(), rows.into()))
    }

    pub fn reports_releases() -> bool {
        REPORTS_RELEASES.load(Ordering::Relaxed)
    }

    /// Releases are trusted once something other than a press has come.
    pub fn note(stroke: Stroke) {
        if stroke != Stroke::Press {
            REPORTS_RELEASES.store(true, Ordering::Relaxed);
        }
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        write(bytes)
    }

    /// Hands the terminal to the shell until `fg`.
    pub fn suspend(&mut self) -> io::Result<()> {
        give_back();
        // The whole group stops, as with the shell's own Ctrl+Z, since `cargo run` may be our parent.
        #[cfg(unix)]
        rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        take()
    }

    /// After a stop from outside, during which the shell may have changed the terminal's modes.
    pub fn resume(&mut self) -> io::Result<()> {
        // Not `give_back`: no shell reads next, so keys typed since `fg` are the player's and must stay.
        write(STOP_KEY_REPORTS)?;
        write(LEAVE)?;
        terminal::disable_raw_mode()?;
        take()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

fn take() -> io::Result<()> {
    #[cfg(windows)]
    crossterm::ansi_support::supports_ansi();
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    write(ENTER)
}

fn give_back() {
    if !IS_TAKEN.swap(false, Ordering::SeqCst) {
        return;
    }
    if write(STOP_KEY_REPORTS).is_ok() && Terminal::reports_releases() {
        // Reports already on their way arrive meanwhile, and are thrown away below.
        std::thread::sleep(std::time::Duration::from_millis(60));
    }
    let _ = write(LEAVE);
    #[cfg(unix)]
    let _ = rustix::termios::tcflush(io::stdin(), rustix::termios::QueueSelector::IFlush);
    let _ = terminal::disable_raw_mode();
}

/// One system call, where Rust's standard output would make one for each line.
#[cfg(unix)]
fn write(bytes: &[u8]) -> io::Result<()> {
    struct Direct;
    impl Write for Direct {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            Ok(rustix::io::write(rustix::stdio::stdout(), bytes)?)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    Direct.write_all(bytes)
}

#[cfg(not(unix))]
fn write(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes).and_then(|()| out.flush())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::io::Read;

    use rustix::pty::{self, OpenptFlags};

    use super::*;

    /// No input makes the real program panic, so this test runs itself in a pseudo-terminal and does.
    #[test]
    fn a_panic_on_any_thread_restores_the_terminal() {
        if std::env::var_os("PANIC_HERE").is_some() {
            let _terminal = Terminal::open().unwrap();
            let _ = std::thread::spawn(|| panic!("on purpose")).join();
        }
        let master =
            pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        pty::unlockpt(&master).unwrap();
        let slave = || {
            pty::ioctl_tiocgptpeer(
                &master,
                OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC,
            )
            .unwrap()
        };
        let status = std::process::Command::new(std::env::current_exe().unwrap())
            .args(["a_panic_on_any_thread", "--nocapture"])
            .env("PANIC_HERE", "1")
            .stdin(slave())
            .stdout(slave())
            .stderr(slave())
            .status();
        let is_cooked = rustix::termios::tcgetattr(&master)
            .unwrap()
            .local_modes
            .contains(rustix::termios::LocalModes::ICANON);
        let mut output = Vec::new();
        let _ = std::fs::File::from(master).read_to_end(&mut output);
        let after_leaving = String::from_utf8_lossy(&output)
            .split("\x1b[?1049l")
            .nth(1)
            .map(String::from);
        assert_eq!((status.unwrap().code(), is_cooked), (Some(101), true));
        assert!(after_leaving.unwrap().contains("on purpose"));
    }
}
