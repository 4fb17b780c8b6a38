//! The records of an export while it is put together.
//!
//! Each stays as text, which takes a tenth of the memory of its lines taken apart. Until the end, a
//! pointer holds its record's [`Key`], since the ids of two files may clash.

use compact_str::{CompactString, format_compact};
use foldhash::HashMap;

use crate::answers::family::facts::PARTNERS;
use crate::family::{DayOrder, PersonId};
use crate::formats::gedcom::kept::{Node, Spelling, Version};

/// A record's place in the draft.
pub type Key = usize;

pub const LINKS: &[&str] = &["HUSB", "WIFE", "CHIL", "FAMC", "FAMS"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Header,
    /// With the person whom the record is of.
    Person(PersonId),
    Family,
    /// A note, a source, a medium, or a record that we have never heard of.
    Other,
    /// An id that some pointer has, and no record.
    Missing,
    /// An edit has done away with it.
    Gone,
    /// Its lines are now part of another.
    JoinedInto(Key),
}

pub struct Record {
    pub kind: Kind,
    /// In its own file. It is empty if it has none there.
    pub id: CompactString,
    /// The id is a table's, and not a GEDCOM's.
    pub is_from_table: bool,
    is_joined: bool,
    text: String,
}

/// Of a family, whichever side says so.
#[derive(Clone, Default)]
pub struct Members {
    pub partners: Vec<Key>,
    pub children: Vec<Key>,
}

pub struct Draft {
    pub version: Version,
    pub records: Vec<Record>,
    pub members: HashMap<Key, Members>,
    /// By the number of each stored record.
    keys: HashMap<PersonId, Key>,
    /// The people with a record whose lines were not kept, so that their families must be made.
    pub without_lines: Vec<PersonId>,
    /// Those of them who may have couples too.
    pub from_old_gedcoms: Vec<PersonId>,
}

/// What a line of the draft points to.
pub fn target(line: &Node) -> Option<Key> {
    line.pointer()?.parse().ok()
}

pub fn pointing(tag: &str, key: Key) -> Node {
    Node::pointing(tag, &format_compact!("{key}"))
}

impl Draft {
    pub fn new(version: Version) -> Draft {
        Draft {
            version,
            records: Vec::new(),
            members: HashMap::default(),
            keys: HashMap::default(),
            without_lines: Vec::new(),
            from_old_gedcoms: Vec::new(),
        }
    }

    /// For what the user has typed.
    pub fn spelling(&self) -> Spelling {
        Spelling {
            version: self.version,
            dates: Some(DayOrder::DayFirst),
        }
    }

    /// A record with no lines yet.
    pub fn add(&mut self, kind: Kind, id: &str) -> Key {
        self.records.push(Record {
            kind,
            id: id.into(),
            is_from_table: false,
            is_joined: false,
            text: String::new(),
        });
        self.records.len() - 1
    }

    pub fn set_key(&mut self, record: PersonId, key: Key) {
        self.keys.insert(record, key);
    }

    /// That of a stored record, unless its file has nobody to export.
    pub fn key_of(&self, record: PersonId) -> Option<Key> {
        self.keys.get(&record).copied()
    }

    /// The record that now has this one's lines.
    pub fn resolved(&self, mut key: Key) -> Key {
        while let Kind::JoinedInto(other) = self.records[key].kind {
            key = other;
        }
        key
    }

    pub fn person(&self, key: Key) -> Option<PersonId> {
        match self.records[key].kind {
            Kind::Person(person) => Some(person),
            _ => None,
        }
    }

    /// Its pointers are resolved, and the links that this makes equal are one.
    pub fn get(&self, key: Key) -> Node {
        let mut record = Node::parse(&self.records[key].text);
        let mut has_moved = false;
        record.prune(&mut |line| {
            if let Some(old) = target(line).filter(|&old| self.resolved(old) != old) {
                line.value = pointing("", self.resolved(old)).value;
                has_moved = true;
            }
            true
        });
        if has_moved {
            merge_links(&mut record);
        }
        record
    }

    pub fn set(&mut self, key: Key, record: &Node) {
        let mut text = String::new();
        record.write(0, &mut text);
        self.records[key].text = text.as_str().into();
    }

    /// [`Draft::get`], for a record that is not needed again.
    pub fn take(&mut self, key: Key) -> Node {
        let record = self.get(key);
        self.records[key].text = String::new();
        record
    }

    pub fn edit(&mut self, key: Key, change: impl FnOnce(&mut Node)) {
        let mut record = self.get(key);
        change(&mut record);
        self.set(key, &record);
    }

    /// Adds a line at the end, at a cost that does not grow with the record.
    pub fn append(&mut self, key: Key, line: &Node) {
        line.write(1, &mut self.records[key].text);
    }

    /// Whether it has taken the lines of another.
    pub fn is_joined(&self, key: Key) -> bool {
        self.records[key].is_joined
    }

    /// Whether it may have a `RESN`, without taking it apart.
    pub fn may_be_restricted(&self, key: Key) -> bool {
        self.records[key].text.contains("RESN")
    }

    /// Whether it may say that some link is not by birth.
    pub fn may_qualify_links(&self, key: Key) -> bool {
        let text = &self.records[key].text;
        ["PEDI", "REL", "STAT", "ADOP"]
            .iter()
            .any(|tag| text.contains(tag))
    }

    /// Gives a record the lines of a later one, less those that it has already.
    pub fn join(&mut self, first: Key, later: Key) {
        let mut others = self.get(later).children;
        self.records[later].kind = Kind::JoinedInto(first);
        self.records[first].is_joined = true;
        self.edit(first, |record| {
            others.retain(|line| !record.children.contains(line));
            record.children.append(&mut others);
            merge_links(record);
        });
    }
}

/// Of two links to one record, the first takes the other's sub-lines.
fn merge_links(record: &mut Node) {
    let mut places: HashMap<(CompactString, Key), usize> = HashMap::default();
    for line in std::mem::take(&mut record.children) {
        let role = if line.is(PARTNERS) { "HUSB" } else { &line.tag };
        let link = target(&line).filter(|_| line.is(LINKS));
        let next = record.children.len();
        let place = link.map_or(next, |key| {
            *places.entry((role.into(), key)).or_insert(next)
        });
        match record.children.get_mut(place) {
            // A birth and an adoption in one family stay two statements.
            Some(first)
                if !(first.child("PEDI").is_some()
                    && line.child("PEDI").is_some()
                    && *first != line) =>
            {
                let known = first.children.clone();
                first
                    .children
                    .extend(line.children.into_iter().filter(|it| !known.contains(it)));
            }
            _ => record.children.push(line),
        }
    }
}
