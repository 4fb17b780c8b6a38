//! How far back one animal's pedigree is known.

use foldhash::HashMap;
use serde::Serialize;

use crate::family::graph::{Graph, PersonId};

/// In generations. A founder has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct PedigreeDepth {
    /// The sum of ½ⁿ over the known ancestors.
    #[serde(rename = "equivalentes")]
    pub equivalent: f64,
    /// Those in which no ancestor is missing.
    #[serde(rename = "completas")]
    pub complete: u32,
    /// Up to the furthest known ancestor.
    #[serde(rename = "maximas")]
    pub maximum: u32,
}

impl PedigreeDepth {
    /// `None` if the person, or an ancestor, has more than two birth parents.
    pub fn of(graph: &Graph, person: PersonId) -> Option<PedigreeDepth> {
        let mut depths: HashMap<PersonId, PedigreeDepth> = HashMap::default();
        let mut pending = vec![person];
        while let Some(&child) = pending.last() {
            let parents = || graph.known_parents(child);
            if parents().count() > 2 {
                return None;
            }
            if let Some(parent) = parents().find(|parent| !depths.contains_key(parent)) {
                pending.push(parent);
                continue;
            }
            let mut known = parents().map(|parent| depths[&parent]);
            let depth = PedigreeDepth::below([known.next(), known.next()]);
            depths.insert(child, depth);
            pending.pop();
        }
        depths.remove(&person)
    }

    fn below(parents: [Option<PedigreeDepth>; 2]) -> PedigreeDepth {
        let [one, other] = parents.map(|parent| {
            parent.map_or(PedigreeDepth::default(), |it| PedigreeDepth {
                equivalent: it.equivalent + 1.0,
                complete: it.complete + 1,
                maximum: it.maximum + 1,
            })
        });
        PedigreeDepth {
            equivalent: one.equivalent.midpoint(other.equivalent),
            complete: one.complete.min(other.complete),
            maximum: one.maximum.max(other.maximum),
        }
    }
}
