//! The id that each record goes out with.

use compact_str::{CompactString, format_compact};
use foldhash::{HashMap, HashSet};

use super::draft::{Draft, Key, Kind};
use crate::answers::family::privacy::{is_anonymous, may_be_personal};

/// GEDCOM 5.5.1 allows 22 characters, with the two `@`s.
const LONGEST_ID: usize = 20;

pub struct Ids {
    /// Empty for a record that needs a new one, until it is asked for.
    ids: Vec<CompactString>,
    taken: HashSet<CompactString>,
    /// The last number that was tried after each letter.
    counts: HashMap<char, usize>,
    /// How many records have lost their id to another.
    pub clashes: usize,
}

impl Ids {
    /// Each record that goes out keeps its own, unless an earlier one has it or it may hold a name.
    pub fn new(
        draft: &Draft,
        goes_out: impl Fn(Key) -> bool,
        is_hidden: Option<&dyn Fn(Key) -> bool>,
    ) -> Ids {
        let mut ids = Ids {
            ids: vec![CompactString::default(); draft.records.len()],
            taken: HashSet::default(),
            counts: HashMap::default(),
            clashes: 0,
        };
        // An id that only a stray pointer has must not take that of a later file's record.
        let is_missing = |key: &Key| draft.records[*key].kind == Kind::Missing;
        let (missing, present): (Vec<Key>, _) = (0..draft.records.len()).partition(is_missing);
        for key in present
            .into_iter()
            .chain(missing)
            .filter(|&key| goes_out(key))
        {
            let record = &draft.records[key];
            // A table's id may be the number of an identity card.
            let tells = is_hidden.is_some_and(|is_hidden| {
                let is_personal = record.is_from_table || may_be_personal(&record.id);
                !is_anonymous(&record.id) || (is_personal && is_hidden(key))
            });
            if record.id.is_empty() || tells || (record.is_from_table && !is_valid(&record.id)) {
                continue;
            }
            if ids.taken.insert(record.id.clone()) {
                ids.ids[key] = record.id.clone();
            } else {
                ids.clashes += 1;
            }
        }
        ids
    }

    /// If it needs a new one, that starts with the letter.
    pub fn of(&mut self, key: Key, letter: char) -> &CompactString {
        if self.ids[key].is_empty() {
            self.ids[key] = self.fresh(letter);
        }
        &self.ids[key]
    }

    pub fn fresh(&mut self, letter: char) -> CompactString {
        let count = self.counts.entry(letter).or_default();
        loop {
            *count += 1;
            let id = format_compact!("{letter}{count}");
            if !self.taken.contains(&id) {
                return id;
            }
        }
    }
}

fn is_valid(id: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "_-.".contains(c);
    let starts_well = id.starts_with(|c: char| c.is_ascii_alphanumeric());
    starts_well && id.len() <= LONGEST_ID && id.chars().all(is_allowed) && id != "VOID"
}
