//! Nothing is lost, and nothing leaks.

mod backups;
mod database;
mod outputs;
mod removal;

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::support::Sandbox;

pub fn mode(sandbox: &Sandbox, name: &str) -> u32 {
    let file = fs::metadata(sandbox.path(name)).unwrap();
    file.permissions().mode() & 0o777
}

fn bytes(sandbox: &Sandbox, name: &str) -> Vec<u8> {
    fs::read(sandbox.path(name)).unwrap()
}
