//! Parent links, and the packed copy of them that questions load.

use anyhow::Result;

use super::bulk::row;
use super::{SourceId, Store, parsed};
use crate::kinship::{Cycle, Edge, Graph, Link, LinkKind, PersonId, without_cycles};

const NUMBERS_A_CHUNK: usize = 1 << 16;

/// A stored link, with its source and its place among that source's links.
pub(super) struct Placed {
    pub source: SourceId,
    pub ordinal: u32,
    pub link: Link,
}

/// Reads `parent_id, child_id, kind, line`.
pub(super) fn link(row: &rusqlite::Row) -> rusqlite::Result<Link> {
    let kind = parsed(row, 2, |name| {
        LinkKind::ALL.into_iter().find(|kind| kind.as_str() == name)
    })?;
    Ok(Link {
        parent: row.get(0)?,
        child: row.get(1)?,
        kind,
        line: row.get(3)?,
    })
}

/// New links, once each has been checked for closing a cycle with the known ones or with earlier ones.
pub(super) struct Weighed {
    graph: Graph,
    known: usize,
    /// In the order of the table.
    kept: Vec<Placed>,
    refused: Vec<(Placed, Cycle)>,
}

impl Weighed {
    pub fn new(known: &Graph, mut links: Vec<Placed>) -> Weighed {
        let counts = |placed: &Placed| placed.link.kind.counts_for_degree();
        let new_edges = links
            .iter()
            .filter(|placed| counts(placed))
            .map(|placed| edge(&placed.link));
        let (graph, cycles) = without_cycles(&known.edges().chain(new_edges).collect::<Vec<_>>());
        let (mut closing, mut indexes) = (
            cycles.iter().map(|cycle| cycle.edge).peekable(),
            known.edge_count()..,
        );
        let closes = |placed: &mut Placed| {
            counts(placed)
                && indexes
                    .next()
                    .is_some_and(|index| closing.next_if_eq(&index).is_some())
        };
        let refused: Vec<Placed> = links.extract_if(.., closes).collect();
        links.sort_by_key(|placed| (placed.link.child, placed.link.parent));
        Weighed {
            graph,
            known: known.edge_count(),
            kept: links,
            refused: refused.into_iter().zip(cycles).collect(),
        }
    }
}

fn edge(link: &Link) -> Edge {
    Edge {
        parent: link.parent,
        child: link.child,
        adoptive: link.kind == LinkKind::Adoption,
    }
}

impl Store {
    /// From the packed copy or, if someone has edited the links since, from the table.
    pub fn graph(&self) -> Result<Graph> {
        let mut arrays: [Vec<u32>; 4] = Default::default();
        for (part, array) in arrays.iter_mut().enumerate() {
            array.reserve(
                self.count("SELECT count(*) FROM family_graph WHERE part = ?", [part])? as usize
                    * NUMBERS_A_CHUNK,
            );
            self.each(
                "SELECT data FROM family_graph WHERE part = ? ORDER BY chunk",
                [part],
                |row| {
                    array.extend(
                        row.get_ref(0)?
                            .as_blob()?
                            .as_chunks()
                            .0
                            .iter()
                            .copied()
                            .map(u32::from_le_bytes),
                    );
                    Ok(())
                },
            )?;
        }
        if let Some(graph) = Graph::from_arrays(arrays) {
            return Ok(graph);
        }
        let sql = "SELECT parent_id, child_id, kind, line FROM parent_links
                   WHERE kind IN ('birth', 'adoption') AND max(parent_id, child_id) < ?
                   AND parent_id IN (SELECT id FROM people) AND child_id IN (SELECT id FROM people)";
        Ok(without_cycles(&self.all(sql, [Graph::MOST_PEOPLE], |row| Ok(edge(&link(row)?)))?).0)
    }

    /// Returns those of the new links' children who have more than two birth parents.
    pub(super) fn add_links(
        &self,
        Weighed {
            graph,
            known,
            kept,
            refused,
        }: &Weighed,
    ) -> Result<Vec<PersonId>> {
        refused
            .iter()
            .try_for_each(|(placed, cycle)| self.set_aside(placed, cycle))?;
        let rows = kept.iter().map(
            |Placed {
                 source,
                 ordinal,
                 link,
             }| {
                row![
                    link.child,
                    link.parent,
                    *source,
                    link.kind.as_str(),
                    link.line,
                    *ordinal
                ]
            },
        );
        let sql = "INSERT OR FAIL INTO parent_links (child_id, parent_id, source_id, kind, line, ordinal) {rows}";
        self.filling("parent_links", kept.len(), *known, || {
            self.insert_all(sql, rows)
        })?;
        self.save_graph(graph)?;
        let children = kept
            .chunk_by(|a, b| a.link.child == b.link.child)
            .map(|same| same[0].link.child);
        Ok(children
            .filter(|&child| graph.birth_parents(child).nth(2).is_some())
            .collect())
    }

    fn set_aside(
        &self,
        Placed {
            source,
            ordinal,
            link,
        }: &Placed,
        cycle: &Cycle,
    ) -> Result<()> {
        let name = |id| Ok(self.person(id)?.person.label());
        let mut descent = cycle
            .descent
            .iter()
            .copied()
            .map(name)
            .collect::<Result<Vec<_>>>()?;
        if cycle.omitted > 0 {
            descent.insert(descent.len() / 2, format!("({} más)", cycle.omitted));
        }
        let (parent, child) = (name(link.parent)?, name(link.child)?);
        let reason = format!(
            "el vínculo {parent} → {child} cierra un ciclo: {} → {child}; nadie puede ser su propio antepasado, corrija uno de esos vínculos",
            descent.join(" → ")
        );
        let values = (
            link.child,
            link.parent,
            source,
            link.kind.as_str(),
            link.line,
            ordinal,
            reason,
        );
        self.run(
            "INSERT INTO cyclic_links VALUES (?, ?, ?, ?, ?, ?, ?)",
            values,
        )
        .map(drop)
    }

    /// Only the chunks that changed are written. The graph only grows here: a removal clears the table first.
    fn save_graph(&self, graph: &Graph) -> Result<()> {
        let sql = "INSERT INTO family_graph VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET data = ?3 WHERE data <> ?3";
        for (part, array) in graph.arrays().into_iter().enumerate() {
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
