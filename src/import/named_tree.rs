//! Building a tree from people's names or ids, in little memory.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::notes::Notes;
use crate::kinship::{Link, NameList, People, Tree};
use crate::text::{name_key, quoted};

/// The tables hold only places in the two lists, so that no name or link is in memory twice.
#[derive(Default)]
pub struct NamedTree {
    pub names: NameList,
    pub links: Vec<Link>,
    hasher: RandomState,
    name_places: HashTable<u32>,
    link_places: HashTable<u32>,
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

    /// A repeated link is kept once.
    pub fn link(&mut self, link: Link) {
        let ends = |link: &Link| (link.parent, link.child);
        let hash = self.hasher.hash_one(ends(&link));
        let is_same = |&place: &u32| ends(&self.links[place as usize]) == ends(&link);
        if self.link_places.find(hash, is_same).is_some() {
            return;
        }
        let place = self.links.len() as u32;
        self.links.push(link);
        let rehash = |&place: &u32| self.hasher.hash_one(ends(&self.links[place as usize]));
        self.link_places.insert_unique(hash, place, rehash);
    }

    /// `people` makes the tree's people from their names.
    pub fn finish(self, notes: &mut Notes, people: impl FnOnce(NameList) -> People) -> Tree {
        drop((self.name_places, self.link_places));
        // Names that differ only in case or accents are different people, but more often a slip.
        if let Some([one, other]) = first_lookalikes(&self.names) {
            notes.warnings.push(format!(
                "{} y {} cuentan como dos personas; si son una, escríbala siempre igual",
                quoted(one),
                quoted(other)
            ));
        }
        Tree {
            people: people(self.names),
            links: self.links,
            marriages: Vec::new(),
        }
    }
}

fn first_lookalikes(names: &NameList) -> Option<[&str; 2]> {
    let hasher = RandomState::default();
    let key_of = |&place: &u32| name_key(&names[place as usize]);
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
