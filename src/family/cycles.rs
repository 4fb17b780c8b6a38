//! Nobody is their own ancestor.

use foldhash::HashMap;

use super::graph::{Edge, Graph, PersonId};
use super::period::Period;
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

/// Why a link was refused, from the names of its cycle's `descent` and how many it omits.
pub fn cycle_reason(mut descent: Vec<String>, omitted: usize) -> String {
    let child = descent.first().cloned().unwrap_or_default();
    let parent = descent.last().cloned().unwrap_or_default();
    if omitted > 0 {
        descent.insert(descent.len() / 2, format!("({omitted} más)"));
    }
    format!(
        "el vínculo {parent} → {child} cierra un ciclo: {} → {child}; \
         nadie puede ser su propio antepasado, corrija uno de esos vínculos",
        descent.join(" → ")
    )
}

/// Whether a child was born no later than a parent, or over a year after the parent's death.
pub fn dates_refute([parent_born, parent_died, child_born]: [Period; 3]) -> bool {
    child_born.last <= parent_born.first || parent_died.is_years_before(1, child_born)
}

/// The graph of the edges, less each one that closes a cycle with those accepted before it.
pub fn without_cycles(edges: impl Iterator<Item = Edge> + Clone) -> (Graph, Vec<Cycle>) {
    without_cycles_doubting(edges, |_| false)
}

/// The same, but the doubtful edges are offered last, so a cycle that has one loses that one.
pub fn without_cycles_doubting(
    edges: impl Iterator<Item = Edge> + Clone,
    mut is_doubtful: impl FnMut(Edge) -> bool,
) -> (Graph, Vec<Cycle>) {
    let graph = Graph::from_edges(edges.clone());
    let suspects = suspects(&graph);
    if !suspects.contains(&true) {
        return (graph, Vec::new());
    }
    // It may be huge, and another is about to be built.
    drop(graph);
    let mut accepted = AcceptedLinks::new(suspects.len());
    let mut longest = LongestDescent::default();
    let mut cycles = Vec::new();
    let mut offer = |index, edge: Edge| {
        if let Some(descent) = longest.stretch(edge.child, edge.parent) {
            cycles.push(Cycle::new(index, descent));
        } else if let Some(descent) = accepted.descent(edge.child, edge.parent) {
            cycles.push(Cycle::new(index, &descent));
            longest.offer(descent);
        } else {
            accepted.add(edge);
        }
    };
    let mut doubtful = Vec::new();
    for (index, edge) in edges.clone().enumerate() {
        let may_close_a_cycle = suspects[edge.parent as usize] && suspects[edge.child as usize];
        if may_close_a_cycle && is_doubtful(edge) {
            doubtful.push((index, edge));
        } else if may_close_a_cycle {
            offer(index, edge);
        }
    }
    for (index, edge) in doubtful {
        offer(index, edge);
    }
    drop((accepted, longest));
    cycles.sort_by_key(|cycle| cycle.edge);
    let is_kept = |index| {
        cycles
            .binary_search_by_key(&index, |cycle| cycle.edge)
            .is_err()
    };
    let kept = edges.enumerate().filter(|&(index, _)| is_kept(index));
    let graph = Graph::from_edges(kept.map(|(_, edge)| edge));
    (graph, cycles)
}

/// The links between suspects so far. Unlike a [`Graph`], it can grow.
struct AcceptedLinks {
    children: GrowingLists,
    parents: GrowingLists,
}

impl AcceptedLinks {
    fn new(people: usize) -> AcceptedLinks {
        AcceptedLinks {
            children: GrowingLists::new(people),
            parents: GrowingLists::new(people),
        }
    }

    fn add(&mut self, Edge { parent, child, .. }: Edge) {
        self.children.push(parent, child);
        self.parents.push(child, parent);
    }

    fn descent(&self, top: PersonId, bottom: PersonId) -> Option<Vec<PersonId>> {
        shortest_path(top, bottom, |side, person, next| match side {
            Side::Start => self.children.append_to(next, person),
            Side::Goal => self.parents.append_to(next, person),
        })
    }
}

/// A list for each person, all chained through one array, since millions may be suspects.
struct GrowingLists {
    /// The place of each person's last entry, or `NO_ENTRY`.
    last: Vec<u32>,
    /// A relative, and the place of the entry before in the same list.
    entries: Vec<(PersonId, u32)>,
}

impl GrowingLists {
    const NO_ENTRY: u32 = u32::MAX;

    fn new(people: usize) -> GrowingLists {
        GrowingLists {
            last: vec![Self::NO_ENTRY; people],
            entries: Vec::new(),
        }
    }

    fn push(&mut self, owner: PersonId, relative: PersonId) {
        let last = &mut self.last[owner as usize];
        self.entries.push((relative, *last));
        *last = self.entries.len() as u32 - 1;
    }

    /// In the order in which they were added.
    fn append_to(&self, people: &mut Vec<PersonId>, owner: PersonId) {
        let start = people.len();
        let mut place = self.last[owner as usize];
        while let Some(&(relative, before)) = self.entries.get(place as usize) {
            people.push(relative);
            place = before;
        }
        people[start..].reverse();
    }
}

/// The longest line found so far: searching it again for each link back up it would be slow.
#[derive(Default)]
struct LongestDescent {
    people: Vec<PersonId>,
    places: HashMap<PersonId, u32>,
}

impl LongestDescent {
    /// A line up to this long is quick to search again.
    const SHORT: usize = 1000;

    fn offer(&mut self, descent: Vec<PersonId>) {
        if descent.len() > self.people.len().max(Self::SHORT) {
            self.places = descent.iter().copied().zip(0..).collect();
            self.people = descent;
        }
    }

    fn stretch(&self, top: PersonId, bottom: PersonId) -> Option<&[PersonId]> {
        let first = *self.places.get(&top)? as usize;
        let last = *self.places.get(&bottom)? as usize;
        (first <= last).then(|| &self.people[first..=last])
    }
}

/// Who has a cycle both above and below. Only links between two such people need a search.
pub(super) fn suspects(graph: &Graph) -> Vec<bool> {
    let no_cycle_above = graph.oldest_first();
    if no_cycle_above.len() == graph.size() {
        return Vec::new();
    }
    let mut suspects = vec![true; graph.size()];
    for person in no_cycle_above {
        suspects[person as usize] = false;
    }
    for person in graph.youngest_first() {
        suspects[person as usize] = false;
    }
    suspects
}
