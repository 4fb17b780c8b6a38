//! The library's algorithms against simple references.

use std::collections::HashMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use trivium::algo::{Side, binary_search_by, breadth_first, merge_sort_by_key, shortest_path};
use trivium::{DegreeError, degree_of_separation};

const NODES: usize = 12;
const FAR: usize = 1000;

/// Floyd and Warshall's.
fn all_distances(edges: impl IntoIterator<Item = (usize, usize)>) -> [[usize; NODES]; NODES] {
    let mut distance = [[FAR; NODES]; NODES];
    for (from, to) in edges {
        distance[from][to] = 1;
    }
    for (node, row) in distance.iter_mut().enumerate() {
        row[node] = 0;
    }
    for via in 0..NODES {
        for from in 0..NODES {
            for to in 0..NODES {
                let through = distance[from][via] + distance[via][to];
                distance[from][to] = distance[from][to].min(through);
            }
        }
    }
    distance
}

fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn merge_sort_is_a_stable_sort(keys in vec(0..10u8, 0..200)) {
        let mut expected: Vec<(usize, u8)> = keys.into_iter().enumerate().collect();
        let sorted = merge_sort_by_key(expected.clone(), |&(_, key)| key);
        expected.sort_by_key(|&(_, key)| key);
        prop_assert_eq!(sorted, expected);
    }

    #[test]
    fn binary_search_finds_the_first_match_or_the_insertion_point(
        mut items in vec(0..20i8, 0..60),
        wanted in -2..22i8,
    ) {
        items.sort_unstable();
        let smaller = items.iter().filter(|&&item| item < wanted).count();
        let expected = if items.contains(&wanted) { Ok(smaller) } else { Err(smaller) };
        prop_assert_eq!(binary_search_by(&items, |item| item.cmp(&wanted)), expected);
    }

    #[test]
    fn searches_find_the_shortest_distances(
        edges in vec((0..NODES, 0..NODES), 0..25),
        start in 0..NODES,
        goal in 0..NODES,
    ) {
        let expected = all_distances(edges.clone())[start];
        let follow = |side, node, next: &mut Vec<usize>| {
            for &(from, to) in &edges {
                let (near, far) = if side == Side::Start { (from, to) } else { (to, from) };
                if near == node {
                    next.push(far);
                }
            }
        };
        let reached = breadth_first(start, |node, next| follow(Side::Start, node, next));
        prop_assert!(reached.is_sorted_by_key(|&(_, distance)| distance));
        let reached: HashMap<_, _> = reached.into_iter().collect();
        let distances = std::array::from_fn(|node| reached.get(&node).copied().unwrap_or(FAR));
        prop_assert_eq!(distances, expected);

        let path = shortest_path(start, goal, follow);
        prop_assert_eq!(path.as_ref().map_or(FAR, |path| path.len() - 1), expected[goal]);
        if let Some(path) = path {
            prop_assert_eq!((path[0], path[path.len() - 1]), (start, goal));
            prop_assert!(path.windows(2).all(|step| edges.contains(&(step[0], step[1]))));
        }
    }

    #[test]
    fn the_degree_counts_siblings_as_one_step(
        family in vec(vec(0..NODES, 0..3), NODES),
        a in 0..NODES,
        b in 0..NODES,
    ) {
        let mut steps = Vec::new();
        for (parent, children) in family.iter().enumerate() {
            for &child in children {
                steps.extend([(parent, child), (child, parent)]);
                steps.extend(children.iter().map(|&sibling| (child, sibling)));
            }
        }
        let named = family.iter().enumerate().map(|(parent, children)| {
            (parent.to_string(), children.iter().map(usize::to_string))
        });
        let expected = match all_distances(steps)[a][b] {
            FAR => Err(DegreeError::NoConnection),
            degree => Ok(degree),
        };
        prop_assert_eq!(degree_of_separation(named, &a.to_string(), &b.to_string()), expected);
    }
}

#[test]
fn the_errors_print_the_specifications_sentences() {
    let family = HashMap::from([("Helena", vec!["Isla"]), ("Kevin", vec![])]);
    let message = |a, b| degree_of_separation(&family, a, b).unwrap_err().to_string();
    assert_eq!(message("Nadie", "Otro"), "Person A not in family tree.");
    assert_eq!(message("Isla", "Otro"), "Person B not in family tree.");
    assert_eq!(
        message("Isla", "Kevin"),
        "No connection between person A and person B."
    );
}
