//! The packed copy of the links that questions load.
//!
//! A graph has five parts in `family_graph`. The first says where each person's list of parents ends, and
//! the second has those lists; the next two are the same for children; and the last lists those born of one
//! parent twice. A chunk of the first four is about a fixed range of people, and says nothing of the others,
//! so that removing a tree rewrites only its own chunks.

use rusqlite::Row;

use super::numbering::Numbering;
use crate::family::{
    Edge, Graph, Joins, Link, LinkKind, Period, dates_refute, with_siblings, without_cycles,
    without_cycles_doubting,
};
use crate::store::{Error, Result, Store, blob, parsed};

const PEOPLE_A_CHUNK: usize = 1 << 15;

// The first part of each of the two graphs.
const AS_IMPORTED: usize = 0;
const JOINED: usize = 5;

pub(super) const LINK: &str = "parent_id, child_id, kind, line, selfed";

/// Reads [`LINK`]. It is `None` if an edit by hand has left it naming nobody.
pub(super) fn link(row: &Row, numbering: &Numbering) -> rusqlite::Result<Option<Link>> {
    let Some([parent, child]) = numbering.pair(row)? else {
        return Ok(None);
    };
    Ok(Some(Link {
        parent,
        child,
        kind: parsed(row, 2, LinkKind::parse)?,
        line: row.get(3)?,
        selfed: row.get(4)?,
    }))
}

impl Store {
    /// What kinship goes by: the links, and the parents whom the children of a family with none must share.
    pub fn graph(&self) -> Result<Graph> {
        let last_person = self.next_added()? - 1;
        Ok(with_siblings(
            self.graph_of_links()?,
            &self.siblings()?,
            last_person,
        ))
    }

    /// The links between people, with the joins and the corrections applied.
    pub fn graph_of_links(&self) -> Result<Graph> {
        if self.joins()?.leaves_links_alone() {
            return self.graph_of_records();
        }
        self.load_graph(JOINED)
    }

    /// The same with nobody's children, which loads in half the time for a walk that only goes up.
    pub fn graph_of_parents(&self) -> Result<Graph> {
        let has_joins = self.has_joined_graph()?;
        let first_part = if has_joins { JOINED } else { AS_IMPORTED };
        let starts = self.load_starts(first_part)?;
        let no_children = vec![0; starts.len()];
        let parents = self.load_part(first_part + 1)?;
        let selfed = self.load_part(first_part + 4)?;
        Graph::from_arrays([starts, parents, no_children, Vec::new(), selfed])
            .ok_or_else(|| Error::Unexpected("family_graph".into()))
    }

    /// The links as the files gave them.
    pub fn graph_of_records(&self) -> Result<Graph> {
        self.load_graph(AS_IMPORTED)
    }

    /// Rows that were edited by hand may close a cycle.
    pub(super) fn graph_from_links(&self) -> Result<Graph> {
        let numbering = self.numbering()?;
        let sql = format!("SELECT {LINK} FROM parent_links WHERE kind IN ('birth', 'adoption')");
        let mut edges = Vec::new();
        self.each_row(&sql, [], |row| {
            edges.extend(link(row, &numbering)?.map(|link| link.edge()));
            Ok(())
        })?;
        let (graph, _cycles) = without_cycles(edges.iter().copied());
        Ok(graph)
    }

    /// It outdates the joined graph, which it deletes.
    pub(super) fn save_graph(&self, graph: &Graph) -> Result<()> {
        self.delete_joined_graph()?;
        self.save_parts(graph, AS_IMPORTED)
    }

    pub(in crate::store) fn delete_joined_graph(&self) -> Result<()> {
        self.run("DELETE FROM family_graph WHERE part >= ?", [JOINED])
    }

    pub(in crate::store) fn has_joined_graph(&self) -> Result<bool> {
        self.exists("SELECT 1 FROM family_graph WHERE part >= ?", [JOINED])
    }

    pub(in crate::store) fn save_joined_graph(&self, records: &Graph, joins: &Joins) -> Result<()> {
        if joins.leaves_links_alone() {
            return self.delete_joined_graph();
        }
        let counts = |edge: &Edge| !joins.is_superseded(edge.parent, edge.child);
        let standing = records.edges().filter(counts);
        let edges: Vec<Edge> = standing.chain(joins.added_links()).collect();
        let joined: Vec<Edge> = edges.iter().map(|&it| joins.edge(it)).collect();
        // The tables of one herd, or links that were edited by hand, may close a cycle through a join.
        let is_refuted = |edge| self.link_dates(edge).is_ok_and(dates_refute);
        let (graph, cycles) = without_cycles_doubting(joined.iter().copied(), is_refuted);
        let numbering = self.numbering()?;
        for cycle in cycles {
            let Edge { parent, child, .. } = edges[cycle.edge];
            let sql = "INSERT OR IGNORE INTO superseded_links VALUES (?, ?, 1)";
            self.run(sql, [parent, child].map(|record| numbering.row(record)))?;
            self.joins.take();
        }
        self.save_parts(&graph, JOINED)
    }

    /// The parent's birth and death, and the child's birth, from all their records.
    fn link_dates(&self, edge: Edge) -> Result<[Period; 3]> {
        let parent = self.person(edge.parent)?.person;
        let child = self.person(edge.child)?.person;
        Ok([&parent.born, &parent.died, &child.born].map(|date| Period::of(date)))
    }

    /// Takes those who are no longer numbered out of both graphs.
    pub(super) fn trim_graphs(&self) -> Result<()> {
        let numbering = self.numbering()?;
        let mut is_stored = vec![false; numbering.last() as usize + 1];
        for run in numbering.runs() {
            is_stored[run.first as usize..=run.last() as usize].fill(true);
        }
        self.save_parts(
            &self.load_graph(AS_IMPORTED)?.among(&is_stored),
            AS_IMPORTED,
        )?;
        // The added people come after the rest, so their numbers may have changed.
        if !numbering.added().is_empty() {
            self.delete_joined_graph()?;
        }
        if self.has_joined_graph()? {
            self.save_parts(&self.load_graph(JOINED)?.among(&is_stored), JOINED)?;
        }
        Ok(())
    }

    fn load_graph(&self, first_part: usize) -> Result<Graph> {
        let arrays = [
            self.load_starts(first_part)?,
            self.load_part(first_part + 1)?,
            self.load_starts(first_part + 2)?,
            self.load_part(first_part + 3)?,
            self.load_part(first_part + 4)?,
        ];
        Graph::from_arrays(arrays).ok_or_else(|| Error::Unexpected("family_graph".into()))
    }

    /// Each chunk counts from the end of the one before.
    fn load_starts(&self, part: usize) -> Result<Vec<u32>> {
        self.load_chunks(part, vec![0], |starts, ends| {
            let base = starts.last().copied().unwrap_or(0);
            starts.extend(
                ends.iter()
                    .map(|&end| base.wrapping_add(u32::from_le_bytes(end))),
            );
        })
    }

    fn load_part(&self, part: usize) -> Result<Vec<u32>> {
        self.load_chunks(part, Vec::new(), |all, chunk| {
            all.extend(chunk.iter().copied().map(u32::from_le_bytes));
        })
    }

    fn load_chunks(
        &self,
        part: usize,
        mut numbers: Vec<u32>,
        add: impl Fn(&mut Vec<u32>, &[[u8; 4]]),
    ) -> Result<Vec<u32>> {
        let sql = "SELECT sum(length(data)) / 4 FROM family_graph WHERE part = ?";
        numbers.reserve_exact(self.count(sql, [part])? as usize);
        let sql = "SELECT data FROM family_graph WHERE part = ? ORDER BY chunk";
        self.each_row(sql, [part], |row| {
            add(&mut numbers, blob(row, 0)?.as_chunks().0);
            Ok(())
        })?;
        Ok(numbers)
    }

    fn save_parts(&self, graph: &Graph, first_part: usize) -> Result<()> {
        let [parent_starts, parents, child_starts, children, selfed] = graph.arrays();
        self.save_lists(first_part, parent_starts, parents)?;
        self.save_lists(first_part + 2, child_starts, children)?;
        // This row is there even if it is empty, since a table with no rows is stale.
        self.save_chunk(first_part + 4, 0, selfed.iter().copied())
    }

    fn save_lists(&self, part: usize, starts: &[u32], entries: &[u32]) -> Result<()> {
        let chunks = starts.get(1..).unwrap_or_default().chunks(PEOPLE_A_CHUNK);
        let sql = "DELETE FROM family_graph WHERE part IN (?1, ?1 + 1) AND chunk >= ?2";
        self.run(sql, [part, chunks.len()])?;
        for (chunk, ends) in chunks.enumerate() {
            let start = starts[chunk * PEOPLE_A_CHUNK];
            let lists = &entries[start as usize..ends[ends.len() - 1] as usize];
            self.save_chunk(part, chunk, ends.iter().map(|end| end - start))?;
            self.save_chunk(part + 1, chunk, lists.iter().copied())?;
        }
        Ok(())
    }

    /// It writes only a chunk that has changed.
    fn save_chunk(
        &self,
        part: usize,
        chunk: usize,
        numbers: impl Iterator<Item = u32>,
    ) -> Result<()> {
        let numbers: Vec<[u8; 4]> = numbers.map(u32::to_le_bytes).collect();
        let sql = "INSERT INTO family_graph VALUES (?1, ?2, ?3)
                   ON CONFLICT DO UPDATE SET data = ?3 WHERE data <> ?3";
        self.run(sql, (part, chunk, numbers.as_flattened()))
    }
}
