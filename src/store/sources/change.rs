//! One import or removal: files come and go, and then the derived tables catch up.

use foldhash::HashMap;

use super::{Reordering, SourceId};
use crate::family::{KeptLines, PersonId, Tree};
use crate::source::{Details, Kind, Remark};
use crate::store::bulk::row;
use crate::store::chess::NewBlock;
use crate::store::edits::Files;
use crate::store::{GameRows, HerdChoice, IndexKind, Result, Store, TablePair, id_list};

const PUZZLE_KINDS: [Kind; 2] = [Kind::Words, Kind::Phrases];
const CHESS_KINDS: [Kind; 2] = [Kind::Pgn, Kind::CourseGames];
const FAMILY_KINDS: [Kind; 2] = [Kind::Links, Kind::Gedcom];

pub struct SourceChange<'a> {
    pub store: &'a Store,
    sources_before: Vec<(SourceId, Kind)>,
    last_game_before: u32,
    bytes_before: u64,
    games_read: u64,
    /// The block that the games being read go to.
    block: NewBlock,
    /// Those of each new source.
    plies: HashMap<SourceId, u64>,
    /// Held back until the order of the sources is final, because people are numbered in that order.
    trees: HashMap<SourceId, Tree>,
    /// Those of the GEDCOM that is being read, held back until it is known which source they go to.
    pub lines: Option<KeptLines>,
    pub herd_choice: Option<HerdChoice>,
    /// The stored trees' paths that are no longer on disk.
    pub vanished: Vec<String>,
}

/// What a change has found out about the families, which the user may need to hear.
#[derive(Default)]
pub struct FamilyNews {
    /// The trees that were read.
    pub arrived: Vec<SourceId>,
    /// The children of new links who have more than two birth parents.
    pub with_third_parent: Vec<PersonId>,
    pub tables: Vec<TablePair>,
}

/// What reading a file gave, besides its rows.
pub struct Reading {
    pub hash: String,
    /// The version of the reader.
    pub reader: u32,
    /// What the user said about reading it, as JSON.
    pub options: Option<String>,
    pub details: Details,
    pub records: u64,
    pub mended: u64,
    pub filtered_out: u64,
    pub rejections: Vec<Remark>,
    pub repairs: Vec<Remark>,
}

impl<'a> SourceChange<'a> {
    pub fn begin(store: &'a Store) -> Result<Self> {
        Ok(SourceChange {
            store,
            sources_before: store.sources_in_order()?,
            last_game_before: store.last_game()?,
            bytes_before: store.bytes_in_use()?,
            games_read: 0,
            block: NewBlock::default(),
            plies: HashMap::default(),
            trees: HashMap::default(),
            lines: None,
            herd_choice: None,
            vanished: Vec::new(),
        })
    }

    /// Starts a source, whose rows can then be added. [`SourceChange::keep`] or [`SourceChange::discard`] ends it.
    pub fn start_source(&mut self, kind: Kind) -> Result<SourceId> {
        self.lines = None;
        self.store.run("SAVEPOINT source", [])?;
        let sql = "INSERT INTO sources (kind, hash) VALUES (?, '')";
        self.store.run(sql, [kind.as_str()])?;
        Ok(self.store.connection.last_insert_rowid())
    }

    pub fn add_games(&mut self, source: SourceId, games: &GameRows) -> Result<()> {
        // A filter leaves many blocks with none.
        if games.count() == 0 {
            return Ok(());
        }
        self.games_read += games.count() as u64;
        *self.plies.entry(source).or_default() += games.plies();
        self.store.prepare_for_games(self.games_read)?;
        self.store.add_games(source, games, &mut self.block)
    }

    pub fn add_tree(&mut self, source: SourceId, tree: Tree) -> Result<()> {
        let sql = "UPDATE sources SET by_name = ? WHERE id = ?";
        self.store.run(sql, (tree.goes_by_name(), source))?;
        self.trees.insert(source, tree);
        Ok(())
    }

    pub fn keep(&mut self) -> Result<()> {
        std::mem::take(&mut self.block).insert(self.store)?;
        self.store.run("RELEASE source", [])
    }

    pub fn discard(&mut self, source: SourceId) -> Result<()> {
        self.trees.remove(&source);
        self.plies.remove(&source);
        self.block = NewBlock::default();
        let sql = "ROLLBACK TO source; RELEASE source";
        Ok(self.store.connection.execute_batch(sql)?)
    }

    /// Records how a source was read, in place of any earlier reading of it.
    pub fn describe(&mut self, source: SourceId, reading: &Reading) -> Result<()> {
        if let Some(lines) = self.lines.take() {
            self.store.keep_lines(source, lines)?;
        }
        let sql = "UPDATE sources
                   SET hash = ?, reader = ?, options = ?, layout = ?, records = ?, mended = ?,
                       filtered_out = ?
                   WHERE id = ?";
        let values = (
            &reading.hash,
            reading.reader,
            &reading.options,
            serde_json::to_string(&reading.details)?,
            reading.records,
            reading.mended,
            reading.filtered_out,
            source,
        );
        self.store.run(sql, values)?;
        self.set_remarks("rejections", source, &reading.rejections)?;
        self.set_remarks("repairs", source, &reading.repairs)
    }

    fn set_remarks(&self, table: &str, source: SourceId, remarks: &[Remark]) -> Result<()> {
        self.store.run(
            &format!("DELETE FROM {table} WHERE source_id = ?"),
            [source],
        )?;
        let rows = remarks
            .iter()
            .map(|remark| row![source, remark.line, remark.reason.as_str()]);
        let sql = format!("INSERT OR FAIL INTO {table} (source_id, line, reason) {{rows}}");
        self.store.insert_all(&sql, rows)
    }

    /// Whether the source that is being read has given just what an earlier one did.
    pub fn has_same_rows(&self, new: SourceId, earlier: SourceId) -> Result<bool> {
        let Some(tree) = self.trees.get(&new) else {
            return Ok(self.store.row_digest(new)? == self.store.row_digest(earlier)?);
        };
        if let Some(pending) = self.trees.get(&earlier) {
            return Ok(pending == tree);
        }
        Ok(self.store.stored_tree(earlier)? == *tree)
    }

    /// Says that a path now gives a source. A known path keeps its place in the order.
    pub fn set_file(&self, path: &str, source: SourceId, bytes: Option<u64>) -> Result<()> {
        let sql = "INSERT INTO files (path, source_id, bytes) VALUES (?1, ?2, ?3)
                   ON CONFLICT (path) DO UPDATE SET source_id = ?2, bytes = ?3
                   WHERE (source_id, bytes) IS NOT (?2, ?3)";
        self.store.run(sql, (path, source, bytes))
    }

    /// Has every path of a source give another instead.
    pub fn supersede(&self, old: SourceId, new: SourceId) -> Result<()> {
        let sql = "UPDATE files SET source_id = ? WHERE source_id = ?";
        self.store.run(sql, [new, old])
    }

    /// From now on a change to this path adds to what it gave.
    pub fn set_appending(&self, path: &str) -> Result<()> {
        self.store.run(
            "UPDATE files SET appends = 1 WHERE path = ? AND NOT appends",
            [path],
        )
    }

    /// The file keeps its place in the order, and any that had the new path goes.
    pub fn rename_file(&self, old: &str, new: &str) -> Result<()> {
        self.store.run(
            "UPDATE OR REPLACE files SET path = ?2 WHERE path = ?1",
            [old, new],
        )
    }

    pub fn remove_file(&self, path: &str) -> Result<()> {
        self.store.run("DELETE FROM files WHERE path = ?", [path])
    }

    /// Drops the sources that no file gives any more, and leaves all as one fresh import of the
    /// rest would.
    pub fn finish(mut self) -> Result<FamilyNews> {
        let store = self.store;
        store.forget_filters_of_empty_folders()?;
        let orphans = self.drop_orphans()?;
        let sources_after = store.sources_in_order()?;
        let reordering = |kinds| {
            let before = of_kinds(&self.sources_before, kinds);
            Reordering::between(before, of_kinds(&sources_after, kinds))
        };

        let families = reordering(FAMILY_KINDS);
        if reordering(PUZZLE_KINDS).is_some() {
            store.restock("main")?;
        }
        if reordering(CHESS_KINDS).is_some() || store.have_games(&orphans)? {
            let sources = of_kinds(&sources_after, CHESS_KINDS);
            store.flushing(|| self.update_games(&sources, &orphans))?;
        }
        if self.games_read > 0 {
            store.restore_game_indexes()?;
            store.fit_cache_to_size()?;
        }
        let news = self.update_families(families, &orphans)?;
        if !orphans.is_empty() {
            store.run(
                &format!("DELETE FROM sources WHERE id IN ({})", id_list(&orphans)),
                [],
            )?;
        }
        Ok(news)
    }

    /// The index becomes compact before its boards are written, if they will take the database past its limit.
    fn update_games(&self, sources: &[SourceId], orphans: &[SourceId]) -> Result<()> {
        let (store, last_indexed) = (self.store, self.last_game_before);
        let arriving: u64 = sources.iter().filter_map(|it| self.plies.get(it)).sum();
        let Some(limit) = store.full_index_limit()?.filter(|_| arriving > 0) else {
            return store.follow_sources(sources, orphans, last_indexed, false);
        };
        let leaving = store.indexed_plies(orphans, last_indexed)?;
        let foreseen = store.size()?.after(arriving, leaving, self.bytes_before);
        let turns_compact = foreseen.outgrows(limit);
        if turns_compact {
            store.note_index_kind(IndexKind::Compact)?;
        }
        store.follow_sources(sources, orphans, last_indexed, turns_compact)?;
        // The estimate may have fallen a little short.
        if !turns_compact && store.size()?.outgrows(limit) {
            store.note_index_kind(IndexKind::Compact)?;
            store.recount_all()?;
        }
        Ok(())
    }

    fn update_families(
        &mut self,
        trees: Option<Reordering>,
        gone: &[SourceId],
    ) -> Result<FamilyNews> {
        let store = self.store;
        let mut news = FamilyNews {
            arrived: self.trees.keys().copied().collect(),
            ..FamilyNews::default()
        };
        let sql = "DELETE FROM herd_choices WHERE first_file NOT IN (SELECT position FROM files)
                   OR second_file NOT IN (SELECT position FROM files)";
        store.run(sql, [])?;
        let Some(trees) =
            trees.or_else(|| self.herd_choice.as_ref().map(|_| Reordering::default()))
        else {
            store.follow_records(Files::Same)?;
            return Ok(news);
        };

        let update = store.flushing(|| store.update_trees(&trees, &mut self.trees))?;
        news.with_third_parent = update.with_third_parent;
        let changed = id_list(&[gone, &news.arrived].concat());
        let has_changed = |condition: &str| -> Result<bool> {
            let sql = format!("SELECT 1 FROM sources WHERE {condition} AND id IN ({changed})");
            Ok(trees.has_moved_any() || store.exists(&sql, [])?)
        };
        let by_name = update.may_touch_others && has_changed("by_name")?;
        let mut may_change_joins = by_name;
        let may_change_herds = has_changed("kind = 'parentesco' AND NOT by_name")?
            && (!trees.old.is_empty() || store.may_share_ids(&trees.new)?);
        if self.herd_choice.is_some() || may_change_herds {
            let has_herds = || store.exists("SELECT 1 FROM same_animals", []);
            may_change_joins |= has_herds()?;
            news.tables = store.match_herds(self.herd_choice.as_ref())?;
            may_change_joins |= has_herds()?;
        }
        may_change_joins |= store.follow_records(Files::Changed {
            arrived: &news.arrived,
            vanished: &self.vanished,
            by_name,
        })?;
        if may_change_joins {
            // A new version of a file may have the old one's row ids, so equal joins prove nothing.
            store.delete_joined_graph()?;
            store.forget_edited_people()?;
            store.apply_family_edits()?;
        } else {
            store.keep_joins()?;
        }
        Ok(news)
    }

    /// Finds the sources that no file gives, and deletes their rows. Games and trees see to their own.
    fn drop_orphans(&self) -> Result<Vec<SourceId>> {
        let store = self.store;
        let sql = "SELECT id FROM sources WHERE id NOT IN (SELECT source_id FROM files)";
        let orphans = store.all(sql, [], |row| row.get(0))?;
        if orphans.is_empty() {
            return Ok(orphans);
        }
        let ids = id_list(&orphans);
        for table in [
            "rejections",
            "repairs",
            "words",
            "phrases",
            "gedcom_blocks",
            "gedcom_index",
        ] {
            store.run(
                &format!("DELETE FROM {table} WHERE source_id IN ({ids})"),
                [],
            )?;
        }
        Ok(orphans)
    }
}

fn of_kinds(sources: &[(SourceId, Kind)], kinds: [Kind; 2]) -> Vec<SourceId> {
    let wanted = sources.iter().filter(|(_, kind)| kinds.contains(kind));
    wanted.map(|&(id, _)| id).collect()
}
