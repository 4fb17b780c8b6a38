//! Asking instead of guessing: the first rows as they were split, and the layouts that would fit.

use super::cell_kind::is_text;
use super::given::GivenColumns;
use super::layout::{Layout, Roles};
use super::role::Role;
use super::rows::Row;
use super::sample::Sample;
use super::shape::Shape;
use crate::formats::Refusal;
use crate::formats::notes::Caveat;
use crate::source::Kind;

const FIRST_ROWS: usize = 4;

/// A table that can't be read until the user says what its columns hold.
#[derive(Debug)]
pub struct Ambiguity {
    pub doubt: Doubt,
    /// `None` if nothing splits its rows.
    pub separator: Option<char>,
    pub first_rows: Vec<Row>,
    /// What the user may choose from, likeliest first.
    pub layouts: Vec<Roles>,
}

#[derive(Debug)]
pub enum Doubt {
    /// The data bears out no layout, of the given kind if there is one.
    NothingFits(Option<Kind>),
    SeveralFit,
    /// This row may be a header or a record.
    FirstRow(Row),
    HeaderFallsShort {
        line: u64,
    },
    LacksColumns(GivenColumns),
    /// The header is that of this kind, and the user gave another.
    OtherKind(Kind),
}

impl Doubt {
    pub(super) fn refusal(self, sample: Sample, layouts: Vec<Roles>) -> Refusal {
        Refusal::Table(Box::new(Ambiguity {
            doubt: self,
            separator: (sample.width() > 1).then_some(sample.separator),
            first_rows: sample.rows.iter().take(FIRST_ROWS).cloned().collect(),
            layouts,
        }))
    }
}

pub fn nothing_fits(sample: Sample, given_kind: Option<Kind>) -> Refusal {
    Doubt::NothingFits(given_kind).refusal(sample, usual_layouts(sample, given_kind))
}

/// Warns of a pedigree with one parent, beside a column that we don't know and could be the other.
pub fn missing_parent(layout: &Layout) -> Option<Caveat> {
    let header = layout.header.as_ref()?;
    let roles = &layout.roles;
    let role = match (roles.has(Role::Father), roles.has(Role::Mother)) {
        (true, false) => Role::Mother,
        (false, true) => Role::Father,
        _ => return None,
    };
    let is_unnamed = |&column: &usize| {
        let cell = header.cell(column);
        roles.at(column).is_none() && !cell.is_empty() && Role::of_header(cell).is_none()
    };
    let column = (0..layout.width).find(is_unnamed)?;
    let mut other = roles.clone();
    other.set(role, column);
    let has_one_parent = layout.shape == Shape::Pedigree && roles.parent_columns().len() == 1;
    has_one_parent.then(|| Caveat::MissingParent {
        role,
        header: header.cell(column).to_owned(),
        other,
    })
}

/// The manual's layouts that a table of this width could have.
pub fn usual_layouts(sample: Sample, given_kind: Option<Kind>) -> Vec<Roles> {
    let span = sample.span();
    let first = span.start;
    let pair = |one, other| Roles::from([(one, first), (other, first + 1)]);
    let mut layouts = Vec::new();
    if span.len() > 2 {
        let mut pedigree = pair(Role::Id, Role::Father);
        pedigree.set(Role::Mother, first + 2);
        layouts.push(pedigree);
    }
    if span.len() < 2 {
        layouts.push([(Role::Phrase, first)].into());
    } else if sample.mostly(first, is_text) {
        layouts.extend([
            pair(Role::Phrase, Role::Author),
            pair(Role::Clue, Role::Word),
        ]);
    } else if sample.mostly(first + 1, is_text) {
        layouts.extend([
            pair(Role::Word, Role::Clue),
            pair(Role::Author, Role::Phrase),
        ]);
    } else {
        layouts.extend([
            pair(Role::Father, Role::Child),
            pair(Role::Child, Role::Father),
        ]);
        if sample.mostly(first, |cell| cell.contains(char::is_alphabetic)) {
            layouts.extend([
                pair(Role::Word, Role::Clue),
                pair(Role::Phrase, Role::Author),
            ]);
        }
    }
    let is_given = |roles: &Roles| roles.shape().map(|shape| shape.kind()) == given_kind;
    if layouts.iter().any(is_given) {
        layouts.retain(is_given);
    }
    layouts
}
