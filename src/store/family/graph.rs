//! The packed copy of the links that questions load.

use rusqlite::Row;

use crate::family::{Graph, Joins, Link, LinkKind, without_cycles};
use crate::store::{Result, Store, blob, parsed};

const NUMBERS_A_CHUNK: usize = 1 << 16;

// The first part of each of the two graphs.
const AS_IMPORTED: usize = 0;
const JOINED: usize = 5;

pub(super) const LINK: &str = "parent_id, child_id, kind, line, selfed";

/// Reads [`LINK`].
pub(super) fn link(row: &Row) -> rusqlite::Result<Link> {
    Ok(Link {
        parent: row.get(0)?,
        child: row.get(1)?,
        kind: parsed(row, 2, LinkKind::parse)?,
        line: row.get(3)?,
        selfed: row.get(4)?,
    })
}

/// Links that were edited by hand may close a cycle through a join.
fn joined(records: &Graph, joins: &Joins) -> Graph {
    let edges: Vec<_> = records.edges().map(|edge| joins.edge(edge)).collect();
    without_cycles(edges.iter().copied()).0
}

impl Store {
    /// The links between people, with the joins applied.
    pub fn graph(&self) -> Result<Graph> {
        let joins = self.joins()?;
        if joins.is_empty() {
            return self.graph_of_records();
        }
        match self.packed_graph(JOINED)? {
            Some(graph) => Ok(graph),
            None => Ok(joined(&self.graph_of_records()?, &joins)),
        }
    }

    /// From the packed copy or, if the links have changed since, from their table.
    pub fn graph_of_records(&self) -> Result<Graph> {
        match self.packed_graph(AS_IMPORTED)? {
            Some(graph) => Ok(graph),
            None => self.graph_from_links(),
        }
    }

    fn packed_graph(&self, first_part: usize) -> Result<Option<Graph>> {
        let mut arrays: [Vec<u32>; 5] = Default::default();
        for (array, part) in arrays.iter_mut().zip(first_part..) {
            *array = self.graph_array(part)?;
        }
        Ok(Graph::from_arrays(arrays))
    }

    fn graph_array(&self, part: usize) -> Result<Vec<u32>> {
        let chunks = self.count("SELECT count(*) FROM family_graph WHERE part = ?", [part])?;
        let mut array = Vec::with_capacity(chunks as usize * NUMBERS_A_CHUNK);
        let sql = "SELECT data FROM family_graph WHERE part = ? ORDER BY chunk";
        self.each_row(sql, [part], |row| {
            let (numbers, _) = blob(row, 0)?.as_chunks();
            array.extend(numbers.iter().copied().map(u32::from_le_bytes));
            Ok(())
        })?;
        Ok(array)
    }

    /// Rows that were edited by hand may name nobody, or close a cycle.
    fn graph_from_links(&self) -> Result<Graph> {
        // With `IN (SELECT id FROM people)`, SQLite would try every pair of people against the key.
        let sql = format!(
            "SELECT {LINK} FROM parent_links
             WHERE kind IN ('birth', 'adoption') AND max(parent_id, child_id) < ?
             AND EXISTS (SELECT 1 FROM people WHERE id = +parent_id)
             AND EXISTS (SELECT 1 FROM people WHERE id = +child_id)"
        );
        let edges = self.all(&sql, [Graph::MOST_PEOPLE], |row| Ok(link(row)?.edge()))?;
        let (graph, _cycles) = without_cycles(edges.iter().copied());
        Ok(graph)
    }

    /// Only the chunks that changed are written. The graph only grows here: a removal clears the
    /// table first.
    pub(super) fn save_graph(&self, graph: &Graph) -> Result<()> {
        self.save_parts(graph, AS_IMPORTED)
    }

    pub(super) fn save_joined_graph(&self, records: &Graph, joins: &Joins) -> Result<()> {
        self.run("DELETE FROM family_graph WHERE part >= ?", [JOINED])?;
        if joins.is_empty() {
            return Ok(());
        }
        self.save_parts(&joined(records, joins), JOINED)
    }

    fn save_parts(&self, graph: &Graph, first_part: usize) -> Result<()> {
        let sql = "INSERT INTO family_graph VALUES (?1, ?2, ?3)
                   ON CONFLICT DO UPDATE SET data = ?3 WHERE data <> ?3";
        for (array, part) in graph.arrays().into_iter().zip(first_part..) {
            for (chunk, numbers) in array.chunks(NUMBERS_A_CHUNK).enumerate() {
                let bytes: Vec<u8> = numbers
                    .iter()
                    .flat_map(|number| number.to_le_bytes())
                    .collect();
                self.run(sql, (part, chunk, bytes))?;
            }
        }
        Ok(())
    }
}
