//! Stored files that are no longer where they were.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::path::Path;

use foldhash::{HashMap, HashSet};

use super::state::Session;
use crate::import::paths::{is_gone, is_on_disk};
use crate::import::{Status, Warning};
use crate::store::{Result, SourceId};

impl Session<'_> {
    /// A content that turns up under one path, and is gone from another, has moved. Any other
    /// stored file that is gone from the `folders`, or from beside one that moved, gets a notice.
    pub(super) fn follow_moves(&mut self, folders: &[String]) -> Result<()> {
        let mut gone_twins: HashMap<SourceId, VecDeque<String>> = HashMap::default();
        let mut searched: HashSet<String> = folders.iter().cloned().collect();
        for taken in self
            .taken
            .iter_mut()
            .filter(|taken| is_on_disk(&taken.path))
        {
            let Some(file) = self.store.file(&taken.path)? else {
                continue;
            };
            if let Entry::Vacant(vacant) = gone_twins.entry(file.source) {
                let twins = self.store.paths_of(file.source)?.into_iter();
                let gone = twins.filter(|twin| *twin != file.path && is_gone(twin));
                vacant.insert(gone.collect());
            }
            let has_arrived = matches!(taken.status, Status::Copy | Status::Replaced);
            let twins = gone_twins.get_mut(&file.source).filter(|_| has_arrived);
            let Some(old) = twins.and_then(VecDeque::pop_front) else {
                continue;
            };
            // A path's earlier contents stay with it, and so does `--anadir`, for its next download.
            let mut appending = Vec::new();
            for path in [&old, &file.path] {
                if self.store.is_appending(path)? {
                    appending.extend(self.store.paths_under(path)?);
                }
            }
            // A copy takes the old path's place in the order, and a replaced file keeps its own.
            if taken.status == Status::Replaced {
                self.change.remove_file(&old)?;
            } else {
                self.change.rename_file(&old, &file.path)?;
            }
            self.change.set_file(&file.path, file.source, file.bytes)?;
            for path in appending {
                self.change.set_appending(&path)?;
            }
            searched.extend(gone_folder_of(&old));
            taken.moved_from = Some(old);
        }

        self.change.vanished = self.store.family_paths()?;
        self.change.vanished.retain(|path| is_gone(path));

        let mut missing: Vec<String> = gone_twins.into_values().flatten().collect();
        for folder in searched {
            let stored = self.store.paths_under(&folder)?;
            missing.extend(stored.into_iter().filter(|path| is_gone(path)));
        }
        missing.sort();
        missing.dedup();
        if !missing.is_empty() {
            self.warnings.push(Warning::Missing { paths: missing });
        }
        Ok(())
    }
}

/// The folder that a file moved from, if it is gone too. From one that is still there, files may have
/// been deleted on purpose.
fn gone_folder_of(moved: &str) -> Option<String> {
    let folder = Path::new(moved).parent()?.to_str()?;
    is_gone(folder).then(|| folder.to_owned())
}
