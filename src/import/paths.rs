//! The names that files are stored under.

use std::fs;
use std::path::{Path, PathBuf};

/// Stands for the folder of the built-in examples.
pub const EXAMPLES: &str = "(ejemplos)";
/// Stands for the folder of what came through a pipe, which is stored under its hash.
pub(super) const PIPED: &str = "(entrada)";

/// The form in which a path is stored: canonical, as far as it still exists.
pub fn stored_path(path: &Path) -> String {
    if path == "-" {
        return PIPED.to_owned();
    }
    let text = path.to_string_lossy();
    if (text.starts_with(EXAMPLES) || text.starts_with(PIPED)) && !path.exists() {
        return text.into_owned();
    }
    canonical_so_far(path).to_string_lossy().into_owned()
}

fn canonical_so_far(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolved = absolute.ancestors().find_map(|existing| {
        let mut resolved = fs::canonicalize(existing).ok()?;
        resolved.extend(absolute.strip_prefix(existing).ok()?);
        Some(resolved)
    });
    resolved.unwrap_or(absolute)
}

/// What systems and editors leave in folders and archives.
pub(super) fn is_hidden(name: &str) -> bool {
    let is_dotted = name.starts_with('.') && !matches!(name, "." | "..");
    is_dotted || name.starts_with("~$") || name == "__MACOSX"
}

/// Whether a file is named as the page that describes its folder.
pub(super) fn is_readme(path: &str) -> bool {
    let stem = Path::new(path).file_stem().unwrap_or_default();
    ["readme", "leeme"]
        .iter()
        .any(|name| stem.eq_ignore_ascii_case(name))
}
