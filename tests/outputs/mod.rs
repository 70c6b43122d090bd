//! The files that the programs write, and users' text in what they print.

mod files;
#[cfg(target_os = "linux")]
mod progress;
#[cfg(target_os = "linux")]
pub mod pty;
mod text;
