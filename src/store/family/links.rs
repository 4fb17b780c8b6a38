//! Adding parent links, less those that would make someone their own ancestor.

use foldhash::HashSet;

use super::graph::LINK;
use super::new_people::NumberedTree;
use crate::family::{
    Cycle, Edge, Graph, Link, Period, PersonId, cycle_reason, dates_refute, without_cycles_doubting,
};
use crate::store::bulk::row;
use crate::store::{Result, SourceId, Store, text};

/// A link, with its source and its place among that source's links.
#[derive(Clone, Copy)]
struct SourcedLink {
    source: SourceId,
    ordinal: u32,
    link: Link,
}

/// The links of some new trees, each checked against the known links and the new ones before it.
pub(super) struct CheckedLinks {
    /// Of the known links and the accepted ones.
    pub graph: Graph,
    /// For each tree, the ordinals of its accepted links, in the order of the table.
    accepted: Vec<Vec<u32>>,
    refused: Vec<(SourcedLink, Cycle)>,
}

impl CheckedLinks {
    /// It takes no account of dates, so it will do only if no link is refused.
    pub fn new(known: &Graph, trees: &[NumberedTree]) -> CheckedLinks {
        CheckedLinks::doubting(known, trees, |_| false)
    }

    fn doubting(
        known: &Graph,
        trees: &[NumberedTree],
        is_doubtful: impl FnMut(Edge) -> bool,
    ) -> CheckedLinks {
        let new_links = || links_in_graph(trees);
        let new_edges = new_links().map(|sourced| sourced.link.edge());
        let (graph, cycles) = without_cycles_doubting(known.edges().chain(new_edges), is_doubtful);

        // Cycles name their edge by its place among all the edges, and come in that order.
        let mut cycles = cycles.into_iter().peekable();
        let mut refused = Vec::new();
        for (sourced, place) in new_links().zip(known.edge_count()..) {
            if let Some(cycle) = cycles.next_if(|cycle| cycle.edge == place) {
                refused.push((sourced, cycle));
            }
        }

        let closing: HashSet<_> = refused
            .iter()
            .map(|(it, _)| (it.source, it.ordinal))
            .collect();
        CheckedLinks {
            graph,
            accepted: trees
                .iter()
                .map(|tree| accepted_ordinals(tree, &closing))
                .collect(),
            refused,
        }
    }
}

/// The links that count for the degree, which are the only ones that can close a cycle.
fn links_in_graph(trees: &[NumberedTree]) -> impl Iterator<Item = SourcedLink> + Clone {
    let all = trees.iter().flat_map(|tree| {
        tree.links
            .iter()
            .zip(0..)
            .map(|(&link, ordinal)| SourcedLink {
                source: tree.source,
                ordinal,
                link,
            })
    });
    all.filter(|sourced| sourced.link.kind.counts_for_degree())
}

fn accepted_ordinals(tree: &NumberedTree, closing: &HashSet<(SourceId, u32)>) -> Vec<u32> {
    let mut ordinals: Vec<u32> = (0..tree.links.len() as u32).collect();
    ordinals.retain(|&ordinal| !closing.contains(&(tree.source, ordinal)));
    // Links come in long sorted stretches, which the stable sort only has to join.
    ordinals.sort_by_key(|&ordinal| {
        let link = &tree.links[ordinal as usize];
        (link.child, link.parent)
    });
    ordinals
}

impl Store {
    /// Checks links that close a cycle again, so that it loses one that its people's dates refute.
    /// The people must be stored.
    pub(super) fn heeding_dates(
        &self,
        checked: CheckedLinks,
        known: &Graph,
        trees: &[NumberedTree],
    ) -> Result<CheckedLinks> {
        if checked.refused.is_empty() {
            return Ok(checked);
        }
        drop(checked);
        let numbering = self.numbering()?;
        let sql = "SELECT parent.born, parent.died, child.born FROM people parent, people child
                   WHERE parent.id = ? AND child.id = ?";
        let mut dates_of = self.connection.prepare(sql)?;
        Ok(CheckedLinks::doubting(known, trees, |edge| {
            let rows = [edge.parent, edge.child].map(|person| numbering.row(person));
            let dates = dates_of.query_row(rows, |row| {
                Ok([text(row, 0)?, text(row, 1)?, text(row, 2)?].map(Period::of))
            });
            dates.is_ok_and(dates_refute)
        }))
    }

    /// Returns those of the new links' children who have more than two birth parents.
    pub(super) fn add_links(
        &self,
        trees: &[NumberedTree],
        checked: &CheckedLinks,
    ) -> Result<Vec<PersonId>> {
        for (sourced, cycle) in &checked.refused {
            self.set_aside(sourced, cycle)?;
        }
        let added = checked.accepted.iter().map(Vec::len).sum();
        self.filling("parent_links", added, self.rough_link_count()?, || {
            let mut trees = trees.iter().zip(&checked.accepted);
            trees.try_for_each(|(tree, ordinals)| self.insert_links(tree, ordinals))
        })?;

        let children = trees
            .iter()
            .flat_map(|tree| &tree.links)
            .map(|link| link.child);
        let has_third_parent =
            |&child: &PersonId| checked.graph.birth_parents(child).nth(2).is_some();
        let mut children: Vec<PersonId> = children.filter(has_third_parent).collect();
        children.sort_unstable();
        children.dedup();
        Ok(children)
    }

    /// The source and the line of each link that is left out because it closes a cycle through several tables.
    pub fn links_cut_between_tables(&self) -> Result<Vec<(SourceId, u64)>> {
        let sql = "SELECT source_id, line FROM superseded_links JOIN parent_links USING (child_id, parent_id)
                   WHERE in_cycle ORDER BY source_id, line";
        self.all(sql, [], |row| row.try_into())
    }

    fn insert_links(&self, tree: &NumberedTree, ordinals: &[u32]) -> Result<()> {
        let numbering = self.numbering()?;
        let rows = ordinals.iter().map(|&ordinal| {
            let link = &tree.links[ordinal as usize];
            row![
                numbering.row(link.parent),
                numbering.row(link.child),
                link.kind.as_str(),
                link.line,
                link.selfed,
                tree.source,
                ordinal
            ]
        });
        let sql = format!("INSERT OR FAIL INTO parent_links ({LINK}, source_id, ordinal) {{rows}}");
        self.insert_all(&sql, rows)
    }

    fn set_aside(&self, sourced: &SourcedLink, cycle: &Cycle) -> Result<()> {
        let label = |id| Ok(self.imported_record(id)?.person.label());
        let descent = cycle
            .descent
            .iter()
            .copied()
            .map(label)
            .collect::<Result<_>>()?;
        let reason = cycle_reason(descent, cycle.omitted);
        let link = sourced.link;
        let numbering = self.numbering()?;
        let values = row![
            numbering.row(link.parent),
            numbering.row(link.child),
            link.kind.as_str(),
            link.line,
            link.selfed,
            sourced.source,
            sourced.ordinal,
            reason.as_str()
        ];
        let sql = format!(
            "INSERT OR FAIL INTO cyclic_links ({LINK}, source_id, ordinal, reason) {{rows}}"
        );
        self.insert_all(&sql, [values])
    }
}
