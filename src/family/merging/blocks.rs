//! Finding the few records that are worth comparing, out of two long lists.
//!
//! Each pass puts together those that share some key. One sure pair is enough to match a whole branch,
//! so a key that too many share is passed over.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

use super::names::Root;
use super::profiles::TwoTrees;
use crate::family::graph::PersonId;

/// The most pairs that the records of one key may make.
const LARGEST_BLOCK: usize = 36;
/// Of a name's words, and of each kind of relative.
const MOST_KEYS: usize = 3;

/// Some people of the first tree, and some of the second.
pub(super) type Block = [Vec<PersonId>; 2];

/// The keys that a record has in one pass.
pub(super) type Pass = fn(&TwoTrees, PersonId, &mut Vec<u64>);

/// The keys that say the most go first.
pub(super) const PASSES: [Pass; 6] = [
    TwoTrees::word_with_birthday,
    TwoTrees::whole_name,
    TwoTrees::whole_name_with_relative,
    TwoTrees::first_word_with_another,
    TwoTrees::first_word_with_years,
    TwoTrees::first_word_with_relative,
];

fn key(parts: impl Hash) -> u64 {
    FixedState::default().hash_one(parts)
}

/// A key, a year of birth, a tree and a person.
type Entry = (u64, Option<i32>, usize, PersonId);

impl TwoTrees {
    /// They come in the order of their first people, and so whatever the keys' hashes are.
    pub(super) fn blocks(&self, people: &Block, pass: Pass) -> Vec<Block> {
        let mut entries: Vec<Entry> = Vec::new();
        let mut keys = Vec::new();
        for (side, people) in people.iter().enumerate() {
            for &person in people {
                pass(self, person, &mut keys);
                let year = self.profile(person).birth.middle_year();
                entries.extend(keys.drain(..).map(|key| (key, year, side, person)));
            }
        }
        entries.sort_unstable();
        entries.dedup();

        let mut blocks = Vec::new();
        for same_key in entries.chunk_by(|a, b| a.0 == b.0) {
            if pair_count(same_key) <= LARGEST_BLOCK {
                blocks.extend(block(same_key));
            } else {
                blocks.extend(same_key.chunk_by(|a, b| a.1 == b.1).filter_map(block));
            }
        }
        blocks.sort_unstable();
        blocks.dedup();
        blocks
    }

    fn roots(&self, person: PersonId) -> impl Iterator<Item = Root> + Clone {
        self.vocabulary.roots_of(&self.profile(person).name)
    }

    /// It is the same for any order of the words.
    fn name_key(&self, person: PersonId) -> Option<u64> {
        self.roots(person).map(key).reduce(u64::wrapping_add)
    }

    fn close_relatives(&self, person: PersonId) -> impl Iterator<Item = (u8, PersonId)> {
        let parents = self.graph.parents(person).take(MOST_KEYS).map(|it| (0, it));
        let partners = self.partners.of(person).take(MOST_KEYS).map(|it| (1, it));
        parents.chain(partners)
    }

    fn word_with_birthday(&self, person: PersonId, keys: &mut Vec<u64>) {
        let birth = self.profile(person).birth;
        if birth.days() == 1 {
            let roots = self.roots(person).take(MOST_KEYS);
            keys.extend(roots.map(|root| key((root, birth.first))));
        }
    }

    fn whole_name(&self, person: PersonId, keys: &mut Vec<u64>) {
        keys.extend(self.name_key(person));
    }

    /// This pass is for a common name with no dates.
    fn whole_name_with_relative(&self, person: PersonId, keys: &mut Vec<u64>) {
        let own = self.name_key(person);
        let relatives = self.close_relatives(person);
        keys.extend(relatives.map(|(tie, it)| key((own, tie, self.name_key(it)))));
    }

    /// This pass forgives a missing name or surname, or a typo in one of several.
    fn first_word_with_another(&self, person: PersonId, keys: &mut Vec<u64>) {
        let mut roots = self.roots(person);
        let first = roots.next();
        keys.extend(roots.take(MOST_KEYS).map(|root| key((first, root))));
    }

    /// This pass forgives any surname.
    fn first_word_with_years(&self, person: PersonId, keys: &mut Vec<u64>) {
        let profile = self.profile(person);
        if let Some(years) = profile.birth.middle_year().zip(profile.death.middle_year()) {
            keys.push(key((self.roots(person).next(), years)));
        }
    }

    fn first_word_with_relative(&self, person: PersonId, keys: &mut Vec<u64>) {
        let first = |person| self.roots(person).next();
        let relatives = self.close_relatives(person);
        keys.extend(relatives.map(|(tie, it)| key((first(person), tie, first(it)))));
    }
}

fn pair_count(entries: &[Entry]) -> usize {
    let in_second: usize = entries.iter().map(|&(_, _, side, _)| side).sum();
    (entries.len() - in_second) * in_second
}

fn block(entries: &[Entry]) -> Option<Block> {
    let of_side = |side| Vec::from_iter(entries.iter().filter(|it| it.2 == side).map(|it| it.3));
    let is_worth_it = (1..=LARGEST_BLOCK).contains(&pair_count(entries));
    is_worth_it.then(|| [0, 1].map(of_side))
}
