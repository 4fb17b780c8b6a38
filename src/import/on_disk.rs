//! Whether a file on disk has a content that is stored.

use std::path::{Path, PathBuf};

use super::error::Cause;
use super::opening::{Contents, Origin};
use super::paths::{EXAMPLES, is_earlier, is_on_disk, path_of};
use crate::formats::bytes::unpack::{Meter, Unpacked};
use crate::formats::workbook::is_workbook;
use crate::progress::{Progress, Silenced};
use crate::store::StoredFile;

/// The hashes that a file's content, or its members', would be stored under. A workbook has none,
/// since it is stored as the text that its sheets give.
pub fn content_hashes(path: &Path, progress: &dyn Progress) -> Result<Vec<String>, Cause> {
    let progress = Silenced(progress);
    let meter = Meter::new(&progress);
    let opened = Origin::File(path.into()).open(&progress)?;
    let mut hashes = Vec::new();
    match opened.contents(&meter)? {
        Contents::Plain(bytes) => hashes.push(Unpacked::new(bytes, &meter)?.finish()?),
        Contents::Archive(mut archive) if !is_workbook(&archive.members()) => {
            for (_, index) in archive.members() {
                hashes.push(Unpacked::new(archive.open(index)?, &meter)?.finish()?);
            }
        }
        Contents::Archive(_) | Contents::Workbook(_) => {}
    }
    Ok(hashes)
}

/// Looks at stored paths in turn, and reads an archive once for all its members.
pub struct Originals<'a> {
    progress: &'a dyn Progress,
    last_read: Option<(PathBuf, Option<Vec<String>>)>,
}

impl<'a> Originals<'a> {
    pub fn new(progress: &'a dyn Progress) -> Self {
        Originals {
            progress,
            last_read: None,
        }
    }

    /// Whether importing a stored path again would give its content back.
    pub fn still_hold(&mut self, stored: &StoredFile) -> bool {
        if !is_on_disk(&stored.path) || is_earlier(&stored.path) {
            return stored.path.starts_with(EXAMPLES);
        }
        let path = path_of(&stored.path);
        let Some(file) = path.ancestors().find(|file| file.is_file()) else {
            return false;
        };
        self.last_read.take_if(|(last, _)| last != file);
        let read = || (file.into(), content_hashes(file, self.progress).ok());
        let (_, hashes) = self.last_read.get_or_insert_with(read);
        // A workbook that is still there is taken to be the same.
        (hashes.as_ref()).is_some_and(|hashes| hashes.is_empty() || hashes.contains(&stored.hash))
    }
}
