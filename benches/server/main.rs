//! A server's processor time, memory and added delay with 50 and with 500 two-player rooms, whether
//! they survive its being killed, and what runaway scripts do to the others.
//! Linux only: `cargo bench --bench server`, and after `--` any other numbers of rooms.

#[cfg(target_os = "linux")]
mod crowd;
#[cfg(target_os = "linux")]
#[path = "../process/mod.rs"]
mod process;
#[cfg(target_os = "linux")]
mod trials;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    #[cfg(target_os = "linux")]
    trials::run()?;
    Ok(())
}
