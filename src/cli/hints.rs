//! The commands that messages suggest. They are worded without `--db`, and gain the user's here.

use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use clap::Subcommand;

use super::commands::Command;
use crate::text::shell_word;

static DATABASE_OPTION: OnceLock<String> = OnceLock::new();

/// From now on every suggested command names this database.
pub fn keep_database(path: &Path) {
    let path = path.to_string_lossy();
    let gap = if path.starts_with('-') { '=' } else { ' ' };
    DATABASE_OPTION.get_or_init(|| format!(" --db{gap}{}", shell_word(&path)));
}

/// A command stands between guillemets, or else ends its line after an indent or a colon.
pub fn complete(line: &mut String) {
    let Some(option) = DATABASE_OPTION.get() else {
        return;
    };
    let starts: Vec<usize> = line.rmatch_indices("tool ").map(|(at, _)| at).collect();
    for start in starts {
        let (before, rest) = line.split_at(start);
        let length = if before.ends_with('«') {
            rest.find('»')
        } else {
            (before.ends_with("  ") || before.ends_with(": ")).then_some(rest.len())
        };
        if let Some(length) = length {
            add_option(line, start..start + length, option);
        }
    }
}

fn add_option(line: &mut String, command: Range<usize>, option: &str) {
    let text = &line[command.clone()];
    // Users' text may start with that word too, and `web` is only ever mentioned.
    let name = text.split(' ').nth(1).unwrap_or_default();
    if Command::has_subcommand(name) && name != "web" {
        let end_of_options = text.find(" -- ").unwrap_or(text.len());
        line.insert_str(command.start + end_of_options, option);
    }
}
