//! Building a tree from people's names or ids, in little memory.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::notes::Notes;
use crate::family::{Link, NameList, People, Tree};
use crate::text::{name_key, quoted};

/// Hash tables hold only places in the two lists, so that no name or link is in memory twice.
#[derive(Default)]
pub struct NamedTree {
    pub names: NameList,
    pub links: Vec<Link>,
    hasher: RandomState,
    name_places: HashTable<u32>,
}

impl NamedTree {
    pub fn find(&self, name: &str) -> Option<u32> {
        let is_it = |&place: &u32| self.names[place as usize] == *name;
        self.name_places
            .find(self.hasher.hash_one(name), is_it)
            .copied()
    }

    /// The person's place in the tree, where they are added if they are new.
    pub fn person(&mut self, name: &str) -> u32 {
        if let Some(place) = self.find(name) {
            return place;
        }
        let place = self.names.len() as u32;
        self.names.push(name);
        let hash = |&place: &u32| self.hasher.hash_one(&self.names[place as usize]);
        self.name_places.insert_unique(hash(&place), place, hash);
        place
    }

    /// Of a repeated link, the finished tree keeps the first.
    pub fn link(&mut self, link: Link) {
        let is_the_last_again = self
            .links
            .last()
            .is_some_and(|last| ends(last) == ends(&link));
        if !is_the_last_again {
            self.links.push(link);
        }
    }

    /// `people` makes the tree's people from their names.
    pub fn finish(mut self, notes: &mut Notes, people: impl FnOnce(NameList) -> People) -> Tree {
        // Freeing this table before the next one is built keeps the peak of memory down.
        drop(self.name_places);
        remove_repeats(&mut self.links);
        // Names that differ only in case, accents or leading zeros are different people, but more often a slip.
        if let Some([one, other]) = first_lookalikes(&self.names) {
            notes.warn(format!(
                "{} y {} cuentan como dos personas; si son una, escríbala siempre igual",
                quoted(one),
                quoted(other)
            ));
        }
        Tree {
            links: self.links,
            ..Tree::new(people(self.names))
        }
    }
}

fn ends(link: &Link) -> [u32; 2] {
    [link.parent, link.child]
}

fn remove_repeats(links: &mut Vec<Link>) {
    let hasher = RandomState::default();
    let mut seen = HashTable::with_capacity(links.len());
    let mut kept = 0;
    for next in 0..links.len() {
        let ends_at = |&place: &u32| ends(&links[place as usize]);
        let new = ends(&links[next]);
        let hash = hasher.hash_one(new);
        if seen.find(hash, |earlier| ends_at(earlier) == new).is_none() {
            seen.insert_unique(hash, kept, |place| hasher.hash_one(ends_at(place)));
            links[kept as usize] = links[next];
            kept += 1;
        }
    }
    links.truncate(kept as usize);
    links.shrink_to_fit();
}

fn first_lookalikes(names: &NameList) -> Option<[&str; 2]> {
    let hasher = RandomState::default();
    let key_of = |&place: &u32| name_key(names[place as usize].trim_start_matches('0'));
    let mut seen = HashTable::with_capacity(names.len());
    for place in 0..names.len() as u32 {
        let key = key_of(&place);
        let hash = hasher.hash_one(&key);
        if let Some(&earlier) = seen.find(hash, |earlier| key_of(earlier) == key) {
            return Some([&names[earlier as usize], &names[place as usize]]);
        }
        seen.insert_unique(hash, place, |place| hasher.hash_one(key_of(place)));
    }
    None
}
