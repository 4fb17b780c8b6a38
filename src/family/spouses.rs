use super::graph::PersonId;
use crate::algo::binary_search_by;

/// Everyone's partners, for questions that go through many couples.
#[derive(Default)]
pub struct Spouses {
    /// Each couple both ways round, ascending.
    pairs: Vec<[PersonId; 2]>,
}

impl Spouses {
    pub fn new(mut pairs: Vec<[PersonId; 2]>) -> Spouses {
        let reversed: Vec<_> = pairs.iter().map(|&[a, b]| [b, a]).collect();
        pairs.extend(reversed);
        pairs.sort_unstable();
        pairs.dedup();
        Spouses { pairs }
    }

    pub fn of(&self, person: PersonId) -> impl Iterator<Item = PersonId> + Clone {
        let (Ok(start) | Err(start)) = binary_search_by(&self.pairs, |pair| pair[0].cmp(&person));
        let own = self.pairs[start..].iter();
        own.take_while(move |pair| pair[0] == person)
            .map(|pair| pair[1])
    }
}
