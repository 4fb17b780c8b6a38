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
        PedigreeDepth::by(person, |child, list| {
            list.extend(graph.known_parents(child))
        })
    }

    /// The same by a function that adds someone's known parents to a list. It asks once about each ancestor.
    pub fn by(
        person: PersonId,
        add_parents: impl FnMut(PersonId, &mut Vec<PersonId>),
    ) -> Option<PedigreeDepth> {
        let parents = pedigree_of(person, add_parents)?;
        let mut depths = vec![None; parents.len()];
        let mut pending = vec![0];
        while let Some(&child) = pending.last() {
            let of_child = parents[child].map(|parent| Some(parent? as usize));
            let mut known = of_child.into_iter().flatten();
            if let Some(parent) = known.find(|&parent| depths[parent].is_none()) {
                pending.push(parent);
                continue;
            }
            depths[child] = Some(PedigreeDepth::below(of_child.map(|parent| depths[parent?])));
            pending.pop();
        }
        depths[0]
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

/// The parents of a person, who comes first, and of each ancestor, by their places in this list.
fn pedigree_of(
    person: PersonId,
    mut add_parents: impl FnMut(PersonId, &mut Vec<PersonId>),
) -> Option<Vec<[Option<u32>; 2]>> {
    let mut parents = vec![[None; 2]];
    let mut places = HashMap::from_iter([(person, 0)]);
    let (mut generation, mut list) = (vec![(person, 0)], Vec::new());
    while !generation.is_empty() {
        // Neighbours' links are stored together.
        generation.sort_unstable();
        for (child, place) in std::mem::take(&mut generation) {
            add_parents(child, &mut list);
            for (side, parent) in list.drain(..).enumerate() {
                let parents_place = *places.entry(parent).or_insert_with(|| {
                    let new_place = parents.len() as u32;
                    parents.push([None; 2]);
                    generation.push((parent, new_place));
                    new_place
                });
                *parents[place as usize].get_mut(side)? = Some(parents_place);
            }
        }
    }
    Some(parents)
}
