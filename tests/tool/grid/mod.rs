//! `tool grilla`.

mod files;
mod handouts;
mod lesson;
mod making;
mod play;
mod series;
mod sheets;
#[cfg(target_os = "linux")]
pub mod terminal;
