//! The numbers by which genealogists know the entries of a tree.

use super::tree::TreeEntry;
use crate::algo::merge_sort_by_key;
use crate::family::{Direction, Sosa, father_and_mother_among};

/// A number grows with its generation, so those of a whole line grow with its square.
pub(super) const DEEPEST_NUMBERED: usize = 1_000;

pub(super) fn number(entries: &mut [TreeEntry], direction: Direction) {
    let mut branches = vec![Vec::new(); entries.len()];
    let mut latest: Vec<usize> = Vec::new();
    for (place, entry) in entries.iter().enumerate() {
        latest.truncate(entry.depth);
        if let Some(&above) = latest.last().filter(|_| entry.depth <= DEEPEST_NUMBERED) {
            branches[above].push(place);
        }
        latest.push(place);
    }
    entries[0].number = Some("1".to_owned());
    match direction {
        Direction::Ancestors => number_ancestors(entries, branches),
        Direction::Descendants => number_descendants(entries, branches),
    }
}

/// D'Aboville's: the parent's number, and then the child's place by birth.
fn number_descendants(entries: &mut [TreeEntry], branches: Vec<Vec<usize>>) {
    for (parent, children) in branches.into_iter().enumerate() {
        let dated = children
            .into_iter()
            .map(|it| (entries[it].who.person.birth_order(), it));
        let dated = merge_sort_by_key(dated.collect(), |&(born, _)| born);
        for ((_, child), rank) in dated.into_iter().zip(1_usize..) {
            entries[child].number = entries[parent]
                .number
                .as_ref()
                .map(|it| format!("{it}.{rank}"));
        }
    }
}

/// Sosa's. They are those of the birth parents, if there are any. Each other parent starts a line whose
/// numbers have a letter of its own.
fn number_ancestors(entries: &mut [TreeEntry], branches: Vec<Vec<usize>>) {
    let mut numbers = vec![None; entries.len()];
    numbers[0] = Some((Sosa::first(), String::new()));
    let mut other_lines = 0;
    for (child, parents) in branches.into_iter().enumerate() {
        let Some((sosa, letters)) = numbers[child].take() else {
            continue;
        };
        entries[child].number = Some(format!("{sosa}{letters}"));
        let (adoptive, by_birth): (Vec<_>, Vec<_>) =
            parents.into_iter().partition(|&it| entries[it].is_adoptive);
        let mut own_line = Some(letters);
        for mut parents in [by_birth, adoptive] {
            while !parents.is_empty() {
                let letters = own_line.take().unwrap_or_else(|| {
                    other_lines += 1;
                    in_letters(other_lines)
                });
                let sexes = Vec::from_iter(parents.iter().map(|&it| entries[it].who.person.sex));
                for (place, sosa) in father_and_mother_among(&sexes)
                    .into_iter()
                    .zip(sosa.parents())
                {
                    if let Some(place) = place {
                        numbers[parents[place]] = Some((sosa, letters.clone()));
                    }
                }
                parents.retain(|&it| numbers[it].is_none());
            }
        }
    }
}

/// `a` to `z`, and then `aa`.
fn in_letters(mut number: usize) -> String {
    let mut letters = String::new();
    while number > 0 {
        letters.insert(0, char::from(b'a' + ((number - 1) % 26) as u8));
        number = (number - 1) / 26;
    }
    letters
}
