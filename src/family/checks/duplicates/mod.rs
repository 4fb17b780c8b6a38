//! Records that are likely one person, found without comparing all pairs.
//!
//! Each pass puts together the records that share some key, in order of birth, and compares only neighbours.

mod evidence;

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

pub use self::evidence::{Agreement, Evidence};
use super::census::Census;
use crate::algo::merge_sort_by_key;
use crate::family::graph::{Graph, PersonId};
use crate::family::joins::Joins;
use crate::family::name_list::NameList;
use crate::family::person::Person;
use crate::family::spelling::sounded;
use crate::family::spouses::Spouses;

/// Up to so many records with one key are all compared.
const SMALL_BLOCK: usize = 40;
/// Among more, each is compared with so many of the next born.
const NEIGHBOURS: usize = 8;

pub struct Duplicate {
    /// The two records, in import order.
    pub pair: [PersonId; 2],
    pub evidence: Evidence,
}

/// Everyone, with what they are compared by.
pub struct Register {
    graph: Graph,
    partners: Spouses,
    census: Census,
    /// Each record's name as it sounds, by id.
    names: NameList,
    files: Vec<i64>,
    /// Those of a joined person's later records.
    later_files: HashMap<PersonId, Vec<i64>>,
}

/// The keys that a record has in one pass.
type Pass = fn(&Register, PersonId, &mut Vec<u64>);

const PASSES: [Pass; 4] = [
    Register::whole_name,
    Register::first_word_with_another,
    Register::word_with_year,
    Register::initial_with_relative,
];

impl Register {
    pub fn new(graph: Graph, partners: Spouses) -> Register {
        Register {
            graph,
            partners,
            census: Census::default(),
            names: NameList::default(),
            files: Vec::new(),
            later_files: HashMap::default(),
        }
    }

    /// People come in the order of their ids.
    pub fn add(&mut self, id: PersonId, person: &Person, file: i64) {
        self.census.add(id, person, false);
        while self.names.len() < id as usize {
            self.names.push("");
        }
        self.names.push(&sounded(&person.name, person.sex));
        self.files.resize(id as usize + 1, file);
    }

    pub fn add_later_file(&mut self, person: PersonId, file: i64) {
        self.later_files.entry(person).or_default().push(file);
    }

    fn files_of(&self, person: PersonId) -> impl Iterator<Item = i64> {
        let later = self.later_files.get(&person).into_iter().flatten();
        later.copied().chain([self.files[person as usize]])
    }

    /// The likeliest pairs come first.
    pub fn duplicates(&self) -> Vec<Duplicate> {
        let mut found = Vec::new();
        let mut seen = HashSet::default();
        for pass in PASSES {
            self.each_neighbouring_pair(pass, |pair @ [a, b]| {
                if !seen.contains(&pair)
                    && let Some(evidence) = self.evidence(a, b)
                {
                    seen.insert(pair);
                    found.push(Duplicate { pair, evidence });
                }
            });
        }
        found.retain(|one| !self.is_of_one_line(one));
        merge_sort_by_key(found, |one| (Reverse(one.evidence.score), one.pair))
    }

    /// A name and a spouse's may come back every other generation. The search is spared where dates or files rule that out.
    fn is_of_one_line(&self, Duplicate { pair, evidence }: &Duplicate) -> bool {
        let [one_file, other_file] = pair.map(|person| self.files[person as usize]);
        evidence.birth == Agreement::Silent
            && one_file == other_file
            && Joins::default().descent(&self.graph, *pair).is_some()
    }

    fn each_neighbouring_pair(&self, pass: Pass, mut visit: impl FnMut([PersonId; 2])) {
        let mut entries = Vec::new();
        let mut keys = Vec::new();
        for person in self.census.people() {
            if !self.name(person).is_empty() {
                pass(self, person, &mut keys);
                let (born, name) = (self.birth_year(person), self.name_hash(person) as u32);
                entries.extend(keys.drain(..).map(|key| (key, born, name, person)));
            }
        }
        entries.sort_unstable();
        entries.dedup();
        for block in entries.chunk_by(|a, b| a.0 == b.0) {
            let reach = if block.len() <= SMALL_BLOCK {
                SMALL_BLOCK
            } else {
                NEIGHBOURS
            };
            for (place, &(.., one)) in block.iter().enumerate() {
                for &(.., other) in block[place + 1..].iter().take(reach) {
                    visit([one.min(other), one.max(other)]);
                }
            }
        }
    }

    fn name(&self, person: PersonId) -> &str {
        if (person as usize) < self.names.len() {
            &self.names[person as usize]
        } else {
            ""
        }
    }

    fn word_hashes(&self, person: PersonId) -> impl Iterator<Item = u64> {
        self.name(person)
            .split(' ')
            .map(|word| xxh3_64(word.as_bytes()))
    }

    /// The hash is the same for any order of the words.
    fn name_hash(&self, person: PersonId) -> u64 {
        self.word_hashes(person).fold(0, u64::wrapping_add)
    }

    /// The year is only near enough to sort by.
    fn birth_year(&self, person: PersonId) -> Option<i16> {
        let birth = self.census.life(person).first_date;
        birth.middle_year().map(|year| year as i16)
    }

    fn whole_name(&self, person: PersonId, keys: &mut Vec<u64>) {
        keys.push(self.name_hash(person));
    }

    /// This pass forgives a missing surname, or a typo in one of two.
    fn first_word_with_another(&self, person: PersonId, keys: &mut Vec<u64>) {
        let mut words = self.word_hashes(person);
        let first = words.next().unwrap_or_default();
        keys.extend(words.map(|word| word.wrapping_add(first)));
    }

    /// This pass forgives a typo in a name of two words.
    fn word_with_year(&self, person: PersonId, keys: &mut Vec<u64>) {
        if let Some(year) = self.birth_year(person)
            && self.word_hashes(person).count() == 2
        {
            keys.extend(self.word_hashes(person).map(|word| word ^ year as u64));
        }
    }

    /// This pass is for a common name with no dates.
    fn initial_with_relative(&self, person: PersonId, keys: &mut Vec<u64>) {
        let initial = &self.name(person).as_bytes()[..1];
        let first_child = self.graph.children(person).take(1);
        let relatives = self.graph.parents(person).chain(self.partners.of(person));
        for relative in relatives.chain(first_child) {
            keys.push(xxh3_64_with_seed(initial, self.name_hash(relative)));
        }
    }
}
