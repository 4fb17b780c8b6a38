//! Nobody is their own ancestor.

use foldhash::HashMap;

use super::graph::{Edge, Graph, PersonId};
use crate::algo::{Side, shortest_path};

/// A link that was refused.
pub struct Cycle {
    /// Its place among the edges given.
    pub edge: usize,
    /// The line of descent that already led from its child down to its parent. A long one keeps only its ends.
    pub descent: Vec<PersonId>,
    /// How many people were cut from the middle of `descent`.
    pub omitted: usize,
}

impl Cycle {
    fn new(edge: usize, descent: &[PersonId]) -> Cycle {
        const NAMED_AT_EACH_END: usize = 4;
        let (start, rest) = descent.split_at(descent.len().min(NAMED_AT_EACH_END));
        let omitted = rest.len().saturating_sub(NAMED_AT_EACH_END);
        Cycle {
            edge,
            descent: [start, &rest[omitted..]].concat(),
            omitted,
        }
    }
}

/// The graph of the edges, less each one that closes a cycle with those accepted before it.
pub fn without_cycles(edges: &[Edge]) -> (Graph, Vec<Cycle>) {
    const LONG_DESCENT: usize = 1000;
    let graph = Graph::new(edges);
    let suspects = suspects(&graph);
    if !suspects.contains(&true) {
        return (graph, Vec::new());
    }
    let mut accepted: HashMap<(bool, PersonId), Vec<PersonId>> = HashMap::default();
    let (mut kept, mut cycles) = (Vec::new(), Vec::new());
    // The longest line found so far, since searching a long one again for each link back up it would be slow.
    let (mut longest, mut places) = (Vec::new(), HashMap::<PersonId, usize>::default());
    for (index, &edge) in edges.iter().enumerate() {
        if suspects[edge.parent as usize] && suspects[edge.child as usize] {
            let along_longest = places.get(&edge.child).zip(places.get(&edge.parent));
            if let Some(descent) = along_longest
                .and_then(|(&from, &to)| longest.get(from..to + 1))
                .filter(|line| !line.is_empty())
            {
                cycles.push(Cycle::new(index, descent));
                continue;
            }
            let descent = shortest_path(edge.child, edge.parent, |side, person, next| {
                next.extend(
                    accepted
                        .get(&(side == Side::Start, person))
                        .into_iter()
                        .flatten(),
                );
            });
            if let Some(descent) = descent {
                cycles.push(Cycle::new(index, &descent));
                if descent.len() > longest.len().max(LONG_DESCENT) {
                    places = descent.iter().copied().zip(0..).collect();
                    longest = descent;
                }
                continue;
            }
            accepted
                .entry((true, edge.parent))
                .or_default()
                .push(edge.child);
            accepted
                .entry((false, edge.child))
                .or_default()
                .push(edge.parent);
        }
        kept.push(edge);
    }
    (Graph::new(&kept), cycles)
}

/// Who has a cycle both above and below. Only links between two such people need a search.
fn suspects(graph: &Graph) -> Vec<bool> {
    let mut suspects = vec![true; graph.size()];
    let cleared = graph.oldest_first();
    if cleared.len() == graph.size() {
        return Vec::new();
    }
    let upside_down: Vec<Edge> = graph
        .edges()
        .map(|edge| Edge {
            parent: edge.child,
            child: edge.parent,
            ..edge
        })
        .collect();
    for person in cleared
        .into_iter()
        .chain(Graph::new(&upside_down).oldest_first())
    {
        suspects[person as usize] = false;
    }
    suspects
}
