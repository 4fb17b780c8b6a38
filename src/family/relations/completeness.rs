//! How much of a pedigree is known, and how often the same ancestors come back in it.

use std::collections::BTreeMap;
use std::ops::Add;

use serde::Serialize;

use crate::family::graph::{Graph, PersonId};

/// Places in a pedigree. They double with each generation, so from the 64th on they may be rounded.
#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
pub enum Count {
    Exact(u64),
    Rounded(f64),
}

impl Count {
    pub fn approximate(self) -> f64 {
        match self {
            Count::Exact(count) => count as f64,
            Count::Rounded(count) => count,
        }
    }
}

impl Default for Count {
    fn default() -> Count {
        Count::Exact(0)
    }
}

impl Add for Count {
    type Output = Count;

    fn add(self, other: Count) -> Count {
        match (self, other) {
            (Count::Exact(a), Count::Exact(b)) if a.checked_add(b).is_some() => Count::Exact(a + b),
            _ => Count::Rounded(self.approximate() + other.approximate()),
        }
    }
}

#[derive(Default, Serialize)]
pub struct Generation {
    /// The parents are 1.
    #[serde(rename = "generacion")]
    pub number: usize,
    #[serde(rename = "posibles")]
    pub possible: Count,
    /// An ancestor counts once for each line that reaches them.
    #[serde(rename = "conocidos")]
    pub known: Count,
    #[serde(rename = "distintos")]
    pub distinct: usize,
}

impl Generation {
    pub fn known_share(&self) -> f64 {
        self.known.approximate() / self.possible.approximate()
    }

    /// Pedigree collapse: the share of the known places that repeat an ancestor.
    pub fn collapse(&self) -> f64 {
        1.0 - self.distinct as f64 / self.known.approximate()
    }
}

/// Of ancestors by birth, up to the last generation in which anyone is known. A third parent does not count.
pub fn generations(graph: &Graph, person: PersonId) -> impl Iterator<Item = Generation> {
    // How many lines reach each ancestor of the latest generation.
    let mut lines = BTreeMap::from([(person, Count::Exact(1))]);
    let mut possible = Count::Exact(1);
    (1..).map_while(move |number| {
        for (child, count) in std::mem::take(&mut lines) {
            for parent in graph.progenitors(child).take(2) {
                let known = lines.entry(parent).or_default();
                *known = *known + count;
            }
        }
        possible = possible + possible;
        Some(Generation {
            number,
            possible,
            known: lines.values().copied().reduce(Add::add)?,
            distinct: lines.len(),
        })
    })
}
