//! The layouts that a table's data bears out, with no header to go by.

mod families;
mod puzzles;

pub use self::puzzles::is_prose;
use super::layout::Roles;
use super::role::Role;
use super::sample::Sample;
use crate::source::Kind;

/// A layout that the data bears out.
pub struct Fit {
    pub roles: Roles,
    /// Another that the data does not rule out, though it is the less usual.
    pub runner_up: Option<Roles>,
}

impl From<Roles> for Fit {
    fn from(roles: Roles) -> Fit {
        Fit {
            roles,
            runner_up: None,
        }
    }
}

/// Every layout that fits, of the kind that the user gave if any. Cells that answer to each other
/// are better evidence than what cells look like.
pub fn fits(sample: Sample, given_kind: Option<Kind>) -> Vec<Fit> {
    let is_allowed = |fit: &Fit| {
        let kind = fit.roles.shape().map(|shape| shape.kind());
        given_kind.is_none() || kind == given_kind
    };
    let mut by_structure = families::pedigrees(sample);
    let mut by_cell_kinds = Vec::new();
    if sample.separator != ' ' {
        by_structure.extend(puzzles::words_with_syllables(sample));
        by_structure.extend(puzzles::phrases_with_columns(sample));
        by_cell_kinds.extend(puzzles::words(sample, given_kind));
        by_cell_kinds.extend(puzzles::phrases(sample, given_kind));
        by_cell_kinds.extend(families::links(sample));
    }
    for mut found in [by_structure, by_cell_kinds] {
        found.retain(is_allowed);
        if !found.is_empty() {
            return found;
        }
    }
    Vec::new()
}

/// The columns of a kind that the user gave, in the manual's order, if the table has just those.
pub fn in_usual_order(sample: Sample, kind: Kind) -> Option<Roles> {
    let span = sample.span();
    let first = span.start;
    let real_columns = span
        .clone()
        .filter(|&column| column <= first + 1 || sample.is_real(column))
        .count();
    let has_third = sample.share(|row| row.cells.len() > first + 2) >= 0.5;
    let order: &[Role] = match kind {
        Kind::Words if real_columns == 2 => &[Role::Word, Role::Clue],
        Kind::Words
            if real_columns == 3 && sample.share(|row| row.cell(first + 1).is_empty()) > 0.0 =>
        {
            &[Role::Word, Role::Syllables, Role::Clue]
        }
        Kind::Phrases if real_columns == 1 => &[Role::Phrase],
        Kind::Phrases if real_columns == 2 => match puzzles::author_column(sample, &[first + 1]) {
            Some(_) => &[Role::Phrase, Role::Author],
            None => &[Role::Phrase],
        },
        Kind::Links if real_columns == 2 && !has_third => &[Role::Parent, Role::Child],
        Kind::Links if span.len() == 3 && sample.repeats(first) == 0 => {
            &[Role::Id, Role::Parent, Role::OtherParent]
        }
        Kind::Links if span.len() == 4 && families::are_sexes(sample, first + 3) => {
            &[Role::Id, Role::Parent, Role::OtherParent, Role::Sex]
        }
        _ => return None,
    };
    let mut roles = Roles::default();
    for (&role, column) in order.iter().zip(first..) {
        roles.set(role, column);
    }
    Some(roles)
}
