//! The people of two trees, with what they are compared by.

use std::collections::VecDeque;

use xxhash_rust::xxh3::xxh3_64;

use super::names::{Name, Vocabulary};
use crate::family::details::Role;
use crate::family::graph::{Graph, PersonId};
use crate::family::period::Period;
use crate::family::person::{Person, Sex};
use crate::family::spelling::{sound, words};
use crate::family::spouses::Spouses;

const MOST_OTHER_NAMES: usize = 3;
/// An id of up to so many characters is only a count, and not a tag that another table would give too.
const LONGEST_COUNTER: usize = 6;
const GENERATION_YEARS: i32 = 30;
/// How many years a guess at a birth may be further off, with each step away from a dated relative.
const SLACK_A_STEP: i32 = 25;
/// A vaguer guess rules nothing out.
const MOST_SLACK: i32 = 150;
const HALF_A_LIFE: i32 = 50;

/// The first tree's, and then the second's.
pub type Pair = [PersonId; 2];

#[derive(Clone)]
pub(super) struct Profile {
    /// Someone whose records are already joined is in both trees.
    pub is_in: [bool; 2],
    pub sex: Option<Sex>,
    pub name: Name,
    pub other_names: Vec<Name>,
    pub birth: Period,
    pub death: Period,
    pub birth_place: Place,
    pub era: Option<Era>,
}

/// A year of birth, give or take some.
#[derive(Clone, Copy)]
pub(super) struct Era {
    pub year: i32,
    pub slack: i32,
}

/// Each word sets one bit, chosen by its sound. Both are 0 if the place is unknown.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    /// The words before the first comma.
    pub locality: u64,
    pub all_words: u64,
}

impl Profile {
    const NOBODY: Profile = Profile {
        is_in: [false; 2],
        sex: None,
        name: 0..0,
        other_names: Vec::new(),
        birth: Period::UNKNOWN,
        death: Period::UNKNOWN,
        birth_place: Place {
            locality: 0,
            all_words: 0,
        },
        era: None,
    };
}

pub struct TwoTrees {
    pub(super) graph: Graph,
    pub(super) partners: Spouses,
    pub(super) vocabulary: Vocabulary,
    /// By id.
    pub(super) profiles: Vec<Profile>,
}

impl TwoTrees {
    pub fn new(graph: Graph, partners: Spouses) -> TwoTrees {
        TwoTrees {
            graph,
            partners,
            vocabulary: Vocabulary::default(),
            profiles: Vec::new(),
        }
    }

    /// People come in the order of their ids, with whether each of the trees has them.
    pub fn add(&mut self, id: PersonId, person: &Person, is_in: [bool; 2]) {
        let is_counter = person.name == person.xref
            && person.name.len() <= LONGEST_COUNTER
            && person.name.contains(char::is_numeric);
        let sex = person
            .sex
            .or(match person.details.as_ref().and_then(|it| it.role) {
                Some(Role::Father) => Some(Sex::Male),
                Some(Role::Mother) => Some(Sex::Female),
                Some(Role::Both) | None => None,
            });
        let mut add_name = |name: &str| self.vocabulary.add(name, sex);
        let name = add_name(if is_counter { "" } else { &person.name });
        let other_names = person.other_names().iter().take(MOST_OTHER_NAMES);
        let other_names = other_names.map(|name| add_name(name)).collect();

        let birth = Period::of(&person.born);
        let death = match person.died.as_str() {
            "" => Period::of(person.buried()),
            died => Period::of(died),
        };
        let places = person.details.iter();
        let mut places = places.flat_map(|it| [&it.birth_place, &it.baptism_place]);
        let birth_place = places.find(|place| !place.is_empty());
        self.profiles.resize(id as usize, Profile::NOBODY);
        self.profiles.push(Profile {
            is_in,
            sex,
            name,
            other_names,
            birth,
            death,
            birth_place: birth_place.map(|it| Place::of(it)).unwrap_or_default(),
            era: Era::of(birth, 0).or(Era::of(death, HALF_A_LIFE)),
        });
    }

    /// Works out what depends on everyone.
    pub(super) fn complete(&mut self) {
        let people = self.profiles.iter().filter(|it| it.is_in.contains(&true));
        self.vocabulary.count(people.count());
        self.guess_eras();
    }

    /// The undated take their era from their nearest dated relative.
    fn guess_eras(&mut self) {
        let people = 0..self.profiles.len() as PersonId;
        let mut queue = VecDeque::from_iter(people);
        while let Some(person) = queue.pop_front() {
            let Some(era) = self.profile(person).era.filter(|it| it.slack < MOST_SLACK) else {
                continue;
            };
            let parents = self.graph.parents(person).map(|it| (it, -GENERATION_YEARS));
            let children = self.graph.children(person).map(|it| (it, GENERATION_YEARS));
            let partners = self.partners.of(person).map(|it| (it, 0));
            for (relative, later) in parents.chain(children).chain(partners) {
                let profile = self.profiles.get_mut(relative as usize);
                if let Some(undated) = profile.filter(|it| it.era.is_none()) {
                    undated.era = Some(Era {
                        year: era.year + later,
                        slack: era.slack + SLACK_A_STEP,
                    });
                    queue.push_back(relative);
                }
            }
        }
    }

    pub(super) fn profile(&self, person: PersonId) -> &Profile {
        static NOBODY: Profile = Profile::NOBODY;
        self.profiles.get(person as usize).unwrap_or(&NOBODY)
    }

    /// The children of any of someone's parents, even of unknown ones.
    pub(super) fn siblings(&self, person: PersonId) -> impl Iterator<Item = PersonId> {
        let parents = self.graph.parents(person);
        let children = parents.flat_map(|parent| self.graph.children(parent));
        children.filter(move |&child| child != person)
    }
}

impl Era {
    /// From the date of an event that may have come at any age up to twice `age`.
    fn of(date: Period, age: i32) -> Option<Era> {
        let slack = date.days() / 365 / 2 + age;
        let year = date.middle_year()? - age;
        (slack < MOST_SLACK).then_some(Era { year, slack })
    }
}

impl Place {
    fn of(place: &str) -> Place {
        let bits = |text: &str| {
            let hashes = words(text).into_iter();
            let hashes = hashes.map(|word| xxh3_64(sound(word).as_bytes()));
            hashes.fold(0, |bits, hash| bits | 1 << (hash % u64::from(u64::BITS)))
        };
        let mut parts = place.split(',').map(bits).filter(|&bits| bits != 0);
        let locality = parts.next().unwrap_or(0);
        Place {
            locality,
            all_words: parts.fold(locality, |all, bits| all | bits),
        }
    }
}
