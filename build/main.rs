//! Works out, once, the lists that the program carries.

mod manual;
mod openings;

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    manual::write_lists()?;
    openings::write_table()
}

/// Writes a file for the program to include.
fn write_out(name: &str, text: &str) -> io::Result<()> {
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&out).join(name), text)
}

fn write_slice(name: &str, items: &[String]) -> io::Result<()> {
    write_out(name, &format!("&[\n{}\n]", items.join(",\n")))
}
