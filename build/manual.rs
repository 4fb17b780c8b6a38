//! Lists the manual's pages and pictures, which the program carries for its site's help.

use std::{fs, io};

use crate::write_slice;

/// These are in English, for those who work on the program.
const NOT_FOR_USERS: [&str; 2] = ["architecture.md", "performance.md"];

pub fn write_lists() -> io::Result<()> {
    println!("cargo::rerun-if-changed=docs");
    write_list("pages.rs", "docs", &[".md"], "include_str")?;
    write_list(
        "pictures.rs",
        "docs/images",
        &[".png", ".svg"],
        "include_bytes",
    )
}

/// Writes a slice with the name and the content of each file.
fn write_list(list: &str, folder: &str, endings: &[&str], include: &str) -> io::Result<()> {
    let mut rows = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let is_left_out = name.starts_with('.') || NOT_FOR_USERS.contains(&name.as_str());
        if !is_left_out && endings.iter().any(|ending| name.ends_with(ending)) {
            let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{folder}/\", {name:?})");
            rows.push(format!("({name:?}, {include}!({path}))"));
        }
    }
    rows.sort();
    write_slice(list, &rows)
}
