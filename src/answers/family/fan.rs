//! A tree as the wedges of a fan, a ring to each generation.

use super::card::Partner;
use super::tree::TreeEntry;
use crate::answers::Result;
use crate::family::{Graph, PersonId, father_and_mother_among};
use crate::store::{Store, StoredPerson};

/// The tenth ring has 1,024 places.
pub const MOST_RINGS: usize = 10;

/// Beside one name. More would swell the whole ring.
pub const MOST_PARTNERS_IN_FAN: usize = 6;

const GRANDPARENTS: f32 = 4.0;

pub struct Wedge {
    pub who: StoredPerson,
    pub partners: Vec<Partner>,
    /// 0 for the centre.
    pub ring: usize,
    /// Counts the grandparents or the children, for those who come by each.
    pub branch: usize,
    /// Where it starts and ends, as shares of the whole fan.
    pub start: f32,
    pub end: f32,
}

/// Each takes half the child's wedge, the father first. One who is an ancestor twice has two wedges.
pub(super) fn of_ancestors(
    store: &Store,
    graph: &Graph,
    root: &TreeEntry,
    rings: usize,
) -> Result<Vec<Wedge>> {
    let mut wedges = vec![Wedge {
        who: root.who.clone(),
        partners: root.partners.clone(),
        ring: 0,
        branch: 0,
        start: 0.0,
        end: 1.0,
    }];
    let mut next = 0;
    while let Some(child) = wedges.get(next).filter(|child| child.ring < rings) {
        let ring = child.ring + 1;
        let bounds = [child.start, child.start.midpoint(child.end), child.end];
        let parents = father_and_mother(store, graph, child.who.id)?;
        for (parent, &[start, end]) in parents.into_iter().zip(bounds.array_windows()) {
            let partners = Vec::new();
            wedges.extend(parent.map(|who| Wedge {
                who,
                partners,
                ring,
                branch: (start * GRANDPARENTS) as usize,
                start,
                end,
            }));
        }
        next += 1;
    }
    Ok(wedges)
}

/// By birth or, where there are none such, by adoption.
fn father_and_mother(
    store: &Store,
    graph: &Graph,
    child: PersonId,
) -> Result<[Option<StoredPerson>; 2]> {
    let mut parents = store.people(graph.progenitors(child))?;
    if parents.is_empty() {
        parents = store.people(graph.parents(child))?;
    }
    let places = father_and_mother_among(&Vec::from_iter(parents.iter().map(|it| it.person.sex)));
    Ok(places.map(|place| Some(parents[place?].clone())))
}

/// Each line that ends takes the same angle.
pub(super) fn of_descendants(entries: &[TreeEntry]) -> Vec<Wedge> {
    let mut wedges: Vec<Wedge> = Vec::new();
    // The places of the wedges from the centre out to the latest.
    let mut open: Vec<usize> = Vec::new();
    let mut ends = 0.0;
    for entry in entries {
        if entry.depth < open.len() {
            ends += 1.0;
        }
        open.truncate(entry.depth);
        let before = wedges.last().filter(|last| last.ring > 0);
        let branch = before.map_or(0, |last| last.branch + usize::from(entry.depth == 1));
        open.push(wedges.len());
        wedges.push(Wedge {
            who: entry.who.clone(),
            partners: entry.partners.clone(),
            ring: entry.depth,
            branch,
            start: ends,
            end: ends,
        });
        for &place in &open {
            wedges[place].end = ends + 1.0;
        }
    }
    for wedge in &mut wedges {
        wedge.start /= ends + 1.0;
        wedge.end /= ends + 1.0;
    }
    wedges
}
