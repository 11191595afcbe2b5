//! Tests that run the real program, in a scratch home folder.

mod background;
mod checking;
mod commands;
mod compatibility;
mod history;
mod home;
#[cfg(unix)]
mod killing;
mod lua_tests;
#[cfg(unix)]
mod manners;
#[cfg(unix)]
mod modding;
mod packs;
#[cfg(unix)]
mod playing;
#[cfg(unix)]
mod pty;
mod serving;
mod versus;
