//! How much of an animal's genes can be traced to founders. What can't be traced passes for unrelated.

use std::fmt;
use std::str::FromStr;

use crate::family::graph::{Graph, PersonId};
use crate::text::quoted;

/// From 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct KnownShare(f64);

impl KnownShare {
    pub const NONE: KnownShare = KnownShare(0.0);
    const WHOLE: KnownShare = KnownShare(1.0);
    /// A male may lack one grandparent, and not a parent.
    pub const USUAL_LEAST: KnownShare = KnownShare(0.75);
}

/// Everyone's known share.
pub struct KnownShares(Vec<KnownShare>);

impl KnownShares {
    /// It is 1 for a founder, and otherwise the mean of both parents' shares, with 0 for a missing one.
    pub fn new(graph: &Graph) -> KnownShares {
        let mut shares = vec![KnownShare::WHOLE; graph.size()];
        for person in graph.oldest_first() {
            let parents = graph.known_parents(person);
            let (count, sum) = parents.fold((0, 0.0), |(count, sum), parent| {
                (count + 1, sum + shares[parent as usize].0)
            });
            if count > 0 {
                shares[person as usize] = KnownShare(sum / f64::from(count.max(2)));
            }
        }
        KnownShares(shares)
    }

    pub fn of(&self, person: PersonId) -> KnownShare {
        // Someone with no link at all is a founder.
        *self.0.get(person as usize).unwrap_or(&KnownShare::WHOLE)
    }
}

impl FromStr for KnownShare {
    type Err = String;

    fn from_str(text: &str) -> Result<KnownShare, String> {
        match text.replace(',', ".").parse() {
            Ok(share @ 0.0..=1.0) => Ok(KnownShare(share)),
            _ => Err(format!(
                "{} debe ser un número de 0 a 1, como 0.75",
                quoted(text)
            )),
        }
    }
}

impl fmt::Display for KnownShare {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
