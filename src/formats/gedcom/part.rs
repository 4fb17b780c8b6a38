//! What one block of a GEDCOM holds, with its pointers not yet followed.

use std::ops::Range;

use compact_str::CompactString;

use super::childhood::Childhood;
use super::marriage::{Event, MarriageClaims};
use super::register::Xref;
use crate::family::{IdHash, Person, Sex};
use crate::formats::notes::Notes;

#[derive(Default)]
pub struct Part {
    pub records: Vec<Record>,
    /// `FAMS`, and `HUSB` or `WIFE` as a sex.
    pub partners: Vec<Pointer<Option<Sex>>>,
    /// `FAMC` and `CHIL`.
    pub children: Vec<Pointer<Childhood>>,
    /// The `NOTE` records that say that a couple never married.
    pub denials: Vec<Xref>,
    /// Those of its records, and of the partners of its families.
    pub ids: Vec<IdHash>,
    pub has_restrictions: bool,
    pub notes: Notes,
}

pub struct Record {
    pub line: u64,
    pub xref: Xref,
    pub content: Content,
    /// The record's own pointers, among those of the part.
    pub partners: Range<usize>,
    pub children: Range<usize>,
}

pub enum Content {
    Header,
    Person(Person, MarriageClaims),
    Family(Wedding),
    Trailer,
}

#[derive(Default)]
pub struct Wedding {
    pub date: CompactString,
    pub place: Box<str>,
    pub divorced: bool,
    pub marriage: MarriageClaims,
    /// They are no couple, as in a herd book that has been exported.
    pub are_only_parents: bool,
    /// The one partner is both father and mother.
    pub is_selfed: bool,
    /// Its events, kept only if one points to a `NOTE` record, which may come later.
    pub noted_events: Box<[Event]>,
}

/// A pointer leads from a person to a family, or from a family to a person.
pub struct Pointer<T> {
    pub target: Xref,
    pub line: u64,
    pub detail: T,
}
