//! Half and double kinship, which depend on the siblings at which two people's lines part.

use crate::family::graph::{Graph, PersonId};

/// What the pairs of siblings on some lines have in common.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forks {
    first: Option<[PersonId; 2]>,
    has_several: bool,
    has_full_siblings: bool,
}

impl Forks {
    pub fn at(graph: &Graph, siblings: [PersonId; 2]) -> Forks {
        Forks {
            first: Some(siblings),
            has_several: false,
            has_full_siblings: !graph.are_half_siblings(siblings[0], siblings[1]),
        }
    }

    /// Those of the lines that go up through any of some siblings, and down through another.
    pub fn between(graph: &Graph, upwards: &[PersonId], downwards: PersonId) -> Forks {
        let forks = upwards
            .iter()
            .map(|&sibling| Forks::at(graph, [sibling, downwards]));
        forks.fold(Forks::default(), Forks::with)
    }

    pub fn with(self, other: Forks) -> Forks {
        let differ = self.first.zip(other.first).is_some_and(|(a, b)| a != b);
        Forks {
            first: self.first.or(other.first),
            has_several: self.has_several || other.has_several || differ,
            has_full_siblings: self.has_full_siblings || other.has_full_siblings,
        }
    }

    /// Every line passes through half siblings.
    pub fn is_half(self) -> bool {
        self.first.is_some() && !self.has_full_siblings
    }

    /// The lines pass through more than one pair of siblings.
    pub fn is_double(self) -> bool {
        self.has_several
    }
}
