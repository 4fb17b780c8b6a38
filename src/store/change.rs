//! One import or removal: files come and go, and then the derived tables catch up.

use anyhow::Result;
use foldhash::HashMap;

use super::bulk::row;
use super::{SourceId, Store};
use crate::kinship::{Identity, PersonId, Tree};
use crate::source::{Kind, Rejection};

pub struct Change<'a> {
    pub store: &'a Store,
    before: Vec<(SourceId, Kind)>,
    last_game: u32,
    /// Held back until the order of the sources is final, because people are numbered in that order.
    trees: HashMap<SourceId, Tree>,
}

/// How the sources of one area differ from what they were.
pub(super) struct Reordering {
    /// Those at the start that stay as they were.
    pub kept: Vec<SourceId>,
    /// What followed them, and what follows them now.
    pub old: Vec<SourceId>,
    pub new: Vec<SourceId>,
}

impl<'a> Change<'a> {
    pub fn begin(store: &'a Store) -> Result<Self> {
        Ok(Change {
            store,
            before: store.sources_in_order()?,
            last_game: store.last_game()?,
            trees: HashMap::default(),
        })
    }

    /// Starts a source, whose rows can then be added. [`Change::keep`] or [`Change::discard`] ends it.
    pub fn start_source(&self, kind: Kind) -> Result<SourceId> {
        self.store.run("SAVEPOINT source", [])?;
        self.store.run(
            "INSERT INTO sources (kind, hash) VALUES (?, '')",
            [kind.as_str()],
        )?;
        Ok(self.store.connection.last_insert_rowid())
    }

    pub fn add_rejections(&self, source: SourceId, rejections: &[Rejection]) -> Result<()> {
        let rows = rejections
            .iter()
            .map(|rejection| row![source, rejection.line, rejection.reason.as_str()]);
        self.store.insert_all(
            "INSERT INTO rejections (source_id, line, reason) {rows}",
            rows,
        )
    }

    pub fn add_tree(&mut self, source: SourceId, tree: Tree) -> Result<()> {
        self.store.run(
            "UPDATE sources SET by_name = ? WHERE id = ?",
            (tree.identity == Identity::Name, source),
        )?;
        self.trees.insert(source, tree);
        Ok(())
    }

    pub fn keep(&self, source: SourceId, hash: &str, records: u64, mended: u64) -> Result<()> {
        let sql = "UPDATE sources SET hash = ?, records = ?, mended = ? WHERE id = ?";
        self.store.run(sql, (hash, records, mended, source))?;
        self.store.run("RELEASE source", []).map(drop)
    }

    pub fn discard(&mut self, source: SourceId) -> Result<()> {
        self.trees.remove(&source);
        Ok(self
            .store
            .connection
            .execute_batch("ROLLBACK TO source; RELEASE source")?)
    }

    /// Says that a path now gives a source. A known path keeps its place in the order.
    pub fn set_file(&self, path: &str, source: SourceId, bytes: Option<u64>) -> Result<()> {
        let sql = "INSERT INTO files (path, source_id, bytes) VALUES (?1, ?2, ?3)
                   ON CONFLICT (path) DO UPDATE SET source_id = ?2, bytes = ?3 WHERE (source_id, bytes) IS NOT (?2, ?3)";
        self.store.run(sql, (path, source, bytes)).map(drop)
    }

    pub fn remove_file(&self, path: &str) -> Result<()> {
        self.store
            .run("DELETE FROM files WHERE path = ?", [path])
            .map(drop)
    }

    /// Drops the sources that no file gives any more, and leaves all as one fresh import of the rest would.
    /// Returns who has more than two birth parents, of the children in the links that were added.
    pub fn settle(mut self) -> Result<Vec<PersonId>> {
        let store = self.store;
        let after = store.sources_in_order()?;
        let area = |kinds: [Kind; 2]| {
            let ids = |sources: &[(SourceId, Kind)]| -> Vec<SourceId> {
                sources
                    .iter()
                    .filter(|(_, kind)| kinds.contains(kind))
                    .map(|&(id, _)| id)
                    .collect()
            };
            let (mut kept, new) = (ids(&self.before), ids(&after));
            let same = kept
                .iter()
                .zip(&new)
                .take_while(|(old, new)| old == new)
                .count();
            let (old, new) = (kept.split_off(same), new[same..].to_vec());
            (!old.is_empty() || !new.is_empty()).then_some(Reordering { kept, old, new })
        };
        let orphans = "SELECT id FROM sources WHERE id NOT IN (SELECT source_id FROM files)";
        if store.count(&format!("SELECT count(*) FROM ({orphans})"), [])? > 0 {
            for table in ["rejections", "words", "phrases"] {
                store.run(
                    &format!("DELETE FROM {table} WHERE source_id IN ({orphans})"),
                    [],
                )?;
            }
            let chess = format!("{orphans} AND kind IN ('pgn', 'partidas')");
            if store.count(&format!("SELECT count(*) FROM ({chess})"), [])? > 0 {
                store.run(
                    &format!("DELETE FROM games WHERE source_id IN ({chess})"),
                    [],
                )?;
            }
        }
        if area([Kind::Words, Kind::Phrases]).is_some() {
            store.restock("main")?;
        }
        if let Some(reordering) = area([Kind::Pgn, Kind::CourseGames]) {
            store.flushing(|| store.settle_games(&reordering, self.last_game))?;
        }
        let crowded = area([Kind::Links, Kind::Gedcom])
            .map(|reordering| store.flushing(|| store.settle_trees(&reordering, &mut self.trees)));
        let crowded = crowded.transpose()?.unwrap_or_default();
        store.run(&format!("DELETE FROM sources WHERE id IN ({orphans})"), [])?;
        Ok(crowded)
    }
}
