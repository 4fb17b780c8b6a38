pub type PersonId = u32;

/// A link that counts for the degree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub parent: PersonId,
    pub child: PersonId,
    pub adoptive: bool,
}

/// Everyone's parents and children, in four flat arrays that load without parsing.
#[derive(Default)]
pub struct Graph {
    parents: Lists,
    children: Lists,
}

/// Person `p`'s list is `entries[starts[p]..starts[p + 1]]`, ascending. An entry is twice an id, plus 1 for adoption.
#[derive(Default)]
struct Lists {
    starts: Vec<u32>,
    entries: Vec<u32>,
}

impl Graph {
    /// Ids must leave a bit free for the kind of link.
    pub const MOST_PEOPLE: u32 = 1 << 28;

    /// A repeated link counts once, and as birth if any mention says so.
    pub fn new(edges: &[Edge]) -> Graph {
        let size = edges
            .iter()
            .map(|edge| edge.parent.max(edge.child) as usize + 1)
            .max()
            .unwrap_or(0);
        let entry = |person: PersonId, edge: &Edge| person << 1 | u32::from(edge.adoptive);
        Graph {
            parents: Lists::new(
                size,
                edges
                    .iter()
                    .map(|edge| (edge.child, entry(edge.parent, edge))),
            ),
            children: Lists::new(
                size,
                edges
                    .iter()
                    .map(|edge| (edge.parent, entry(edge.child, edge))),
            ),
        }
    }

    /// The inverse of [`Graph::arrays`]; `None` if they don't fit together.
    pub fn from_arrays([a, b, c, d]: [Vec<u32>; 4]) -> Option<Graph> {
        let graph = Graph {
            parents: Lists {
                starts: a,
                entries: b,
            },
            children: Lists {
                starts: c,
                entries: d,
            },
        };
        let size = graph.size();
        (graph.parents.is_whole(size) && graph.children.is_whole(size)).then_some(graph)
    }

    pub fn arrays(&self) -> [&[u32]; 4] {
        [
            &self.parents.starts,
            &self.parents.entries,
            &self.children.starts,
            &self.children.entries,
        ]
    }

    /// One more than the highest id that has a link.
    pub fn size(&self) -> usize {
        self.parents.starts.len().saturating_sub(1)
    }

    pub fn edge_count(&self) -> usize {
        self.parents.entries.len()
    }

    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        (0..self.size() as PersonId).flat_map(|child| self.edges_up(child))
    }

    pub fn edges_up(&self, child: PersonId) -> impl Iterator<Item = Edge> {
        self.parents.of(child).iter().map(move |entry| Edge {
            parent: entry >> 1,
            child,
            adoptive: entry & 1 == 1,
        })
    }

    pub fn edges_down(&self, parent: PersonId) -> impl Iterator<Item = Edge> {
        self.children.of(parent).iter().map(move |entry| Edge {
            parent,
            child: entry >> 1,
            adoptive: entry & 1 == 1,
        })
    }

    pub fn edge(&self, parent: PersonId, child: PersonId) -> Option<Edge> {
        self.edges_up(child).find(|edge| edge.parent == parent)
    }

    pub fn parents(&self, child: PersonId) -> impl Iterator<Item = PersonId> {
        self.edges_up(child).map(|edge| edge.parent)
    }

    pub fn birth_parents(&self, child: PersonId) -> impl Iterator<Item = PersonId> {
        self.edges_up(child)
            .filter(|edge| !edge.adoptive)
            .map(|edge| edge.parent)
    }

    pub fn children(&self, parent: PersonId) -> impl Iterator<Item = PersonId> {
        self.edges_down(parent).map(|edge| edge.child)
    }

    pub fn shared_birth_parents(&self, a: PersonId, b: PersonId) -> usize {
        self.birth_parents(a)
            .filter(|&one| self.birth_parents(b).any(|other| one == other))
            .count()
    }

    /// They share one birth parent, and their other ones are known and differ.
    pub fn are_half_siblings(&self, a: PersonId, b: PersonId) -> bool {
        [a, b]
            .iter()
            .all(|&child| self.birth_parents(child).nth(1).is_some())
            && self.shared_birth_parents(a, b) == 1
    }

    /// People with their parents before them. Those on a cycle or below one are left out.
    pub(super) fn oldest_first(&self) -> Vec<PersonId> {
        let people = 0..self.size() as PersonId;
        let mut waiting: Vec<usize> = people
            .clone()
            .map(|person| self.parents.of(person).len())
            .collect();
        let mut order: Vec<PersonId> = people
            .filter(|&person| waiting[person as usize] == 0)
            .collect();
        let mut head = 0;
        while let Some(&parent) = order.get(head) {
            head += 1;
            for child in self.children(parent) {
                waiting[child as usize] = waiting[child as usize].wrapping_sub(1);
                if waiting[child as usize] == 0 {
                    order.push(child);
                }
            }
        }
        order
    }
}

impl Lists {
    fn new(size: usize, pairs: impl Iterator<Item = (PersonId, u32)> + Clone) -> Lists {
        let mut ends = vec![0u32; size + 1];
        for (owner, _) in pairs.clone() {
            ends[owner as usize + 1] += 1;
        }
        for owner in 0..size {
            ends[owner + 1] += ends[owner];
        }
        let mut all = vec![0; ends[size] as usize];
        for (owner, entry) in pairs {
            all[ends[owner as usize] as usize] = entry;
            ends[owner as usize] += 1;
        }

        let mut lists = Lists {
            starts: vec![0],
            entries: Vec::with_capacity(all.len()),
        };
        let mut start = 0;
        for &end in &ends[..size] {
            let list = &mut all[start..end as usize];
            list.sort_unstable();
            lists
                .entries
                .extend(list.chunk_by(|a, b| a >> 1 == b >> 1).map(|same| same[0]));
            lists.starts.push(lists.entries.len() as u32);
            start = end as usize;
        }
        lists
    }

    fn is_whole(&self, size: usize) -> bool {
        self.starts.len() == size + 1
            && self.starts[size] as usize == self.entries.len()
            && self
                .entries
                .iter()
                .max()
                .is_none_or(|entry| ((entry >> 1) as usize) < size)
    }

    fn of(&self, owner: PersonId) -> &[u32] {
        match self.starts.get(owner as usize..owner as usize + 2) {
            Some(&[start, end]) => self
                .entries
                .get(start as usize..end as usize)
                .unwrap_or_default(),
            _ => &[],
        }
    }
}
