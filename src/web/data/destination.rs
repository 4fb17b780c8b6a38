//! The name that an uploaded file is stored under, which may be one that is stored already.

use std::path::is_separator;

use foldhash::{HashMap, HashSet};

use crate::answers::sources::FileSummary;
use crate::import::{EXAMPLES, STREAMED};

/// The stored files and archives, by the last part of their paths.
pub struct Namesakes<'a>(HashMap<&'a str, Vec<&'a str>>);

impl<'a> Namesakes<'a> {
    pub fn among(files: &'a [FileSummary]) -> Namesakes<'a> {
        let mut by_name: HashMap<_, Vec<_>> = HashMap::default();
        for file in files.iter().filter(|file| !file.is_under(EXAMPLES)) {
            let path = file.path.as_str();
            let mut end = 0;
            for part in path.split(is_separator) {
                end += part.len();
                // A part with no extension is a folder, unless it is the last, or an upload's own name.
                if end == path.len() || part.contains('.') || file.is_under(STREAMED) {
                    by_name.entry(part).or_default().push(&path[..end]);
                }
                end += 1;
            }
        }
        Namesakes(by_name)
    }

    /// Where a file goes that is to replace nothing: under its name, with a number if that is taken.
    pub fn free_path(&self, name: &str, taken: &HashSet<String>) -> String {
        let folder_end = name.rfind('/').map_or(0, |slash| slash + 1);
        let stem_end = name[folder_end..]
            .find('.')
            .map_or(name.len(), |dot| folder_end + dot);
        let (stem, extension) = name.split_at(stem_end);
        let mut free = name.to_owned();
        for number in 2.. {
            if self.of(&free).is_none() && !taken.contains(&own_path(&free)) {
                break;
            }
            free = format!("{stem}-{number}{extension}");
        }
        own_path(&free)
    }

    /// An earlier upload of that name, or else the last file with it that came from any folder.
    pub fn of(&self, name: &str) -> Option<&'a str> {
        let candidates = self.0.get(name.rsplit('/').next()?)?;
        let own = own_path(name);
        let ends_alike = |path: &&&str| {
            path.rsplit(is_separator)
                .zip(name.rsplit('/'))
                .all(|(a, b)| a == b)
        };
        let same = candidates.iter().find(|path| **path == own);
        same.or(candidates.iter().rfind(ends_alike)).copied()
    }
}

fn own_path(name: &str) -> String {
    format!("{STREAMED}/{name}")
}
