//! Everyone within some degrees of blood.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::ancestors::Lineage;
use super::forks::Forks;
use super::names::Distance;
use crate::family::genetics::ancestry::Ancestry;
use crate::family::genetics::calculator::KinshipCalculator;
use crate::family::genetics::coefficient::Coefficient;
use crate::family::graph::{Edge, Graph, PersonId};

/// A person's kinship with each of a few others. Cutting out their ancestors first is quicker than
/// ordering a whole large tree.
pub fn kinships_with(graph: &Graph, person: PersonId, others: &[PersonId]) -> Vec<Coefficient> {
    let mut people = graph.with_ancestors(others.iter().copied().chain([person]));
    people.sort_unstable();
    let places: HashMap<PersonId, PersonId> = people.iter().copied().zip(0..).collect();
    let edges = people.iter().flat_map(|&child| graph.edges_up(child));
    let births = edges.filter(|edge| !edge.adoptive).map(|edge| Edge {
        parent: places[&edge.parent],
        child: places[&edge.child],
        ..edge
    });
    let cut_out = Graph::new(&Vec::from_iter(births));
    let person = [places[&person]];
    let others: Vec<PersonId> = others.iter().map(|other| places[other]).collect();
    Ancestry::new(&mut KinshipCalculator::new(&cut_out), &person, &others)
        .mean_kinships(&person, &others)
}

/// A person's blood relatives up to a civil degree, nearest first, each by their nearest lines.
pub fn blood_relatives(
    graph: &Graph,
    person: PersonId,
    degree: usize,
) -> Vec<(PersonId, Distance)> {
    let lineage = Lineage::within(graph, person, degree);
    let ancestors = lineage.by_generation();
    let mut found: HashMap<PersonId, Distance> = HashMap::default();
    found.insert(person, Distance::default());
    let mut order = vec![person];
    let mut previous = 0..1;
    for steps in 1..=degree {
        let above = ancestors.get(steps).map_or(&[][..], Vec::as_slice);
        if previous.is_empty() && above.is_empty() {
            break;
        }
        // Each degree is the children of the one before, and one more generation of ancestors.
        let mut reached = Vec::new();
        for &parent in &order[previous] {
            let from = found[&parent];
            let mut upwards = Vec::new();
            if from.down == 0 {
                upwards.extend(lineage.next_below(parent));
            }
            for child in graph.birth_children(parent) {
                let forks = from.forks.with(Forks::between(graph, &upwards, child));
                let down = from.down + 1;
                reached.push((
                    child,
                    Distance {
                        down,
                        forks,
                        ..from
                    },
                ));
            }
        }
        let straight_up = Distance {
            up: steps,
            down: 0,
            forks: Forks::default(),
        };
        reached.extend(above.iter().map(|&ancestor| (ancestor, straight_up)));

        let start = order.len();
        for (relative, distance) in reached {
            match found.entry(relative) {
                Entry::Occupied(mut known) => known.get_mut().keep_nearest(distance),
                Entry::Vacant(unknown) => {
                    unknown.insert(distance);
                    order.push(relative);
                }
            }
        }
        previous = start..order.len();
    }
    let relatives = order[1..].iter().filter(|&&one| graph.is_person(one));
    relatives.map(|&one| (one, found[&one])).collect()
}
