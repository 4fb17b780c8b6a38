//! `tool grilla`.

mod files;
mod handouts;
mod lesson;
mod making;
mod play;
#[cfg(target_os = "linux")]
pub mod terminal;
