//! Parents that recur as ids.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::Fit;
use crate::family::{Link, LinkKind, without_cycles};
use crate::formats::table::cell_kind::{Form, is_text};
use crate::formats::table::codes::{SexCode, is_number, is_unknown, plain_id};
use crate::formats::table::header::choose_link_kind_column;
use crate::formats::table::layout::Roles;
use crate::formats::table::role::Role;
use crate::formats::table::rows::Row;
use crate::formats::table::sample::Sample;

/// Founders need no row of their own, so it is enough that one parent in so many has one.
const PARENTS_FOR_ONE_LISTED: usize = 4;
/// Real files repeat a few rows: up to one in so many.
const ROWS_FOR_ONE_REPEAT: usize = 10;

pub fn pedigrees(sample: Sample) -> Vec<Fit> {
    if is_plink(sample) {
        let roles = [
            Role::Family,
            Role::Id,
            Role::Father,
            Role::Mother,
            Role::Sex,
        ];
        let roles: [(Role, usize); 5] = std::array::from_fn(|column| (roles[column], column));
        return vec![Roles::from(roles).into()];
    }
    let mut fits = Vec::new();
    for id in sample
        .columns()
        .into_iter()
        .filter(|&column| are_ids(sample, column))
    {
        let parents = parent_columns(sample, id);
        // Three columns that could be parents are three layouts that fit.
        for (index, &first) in parents.iter().enumerate() {
            for &second in &parents[index + 1..] {
                fits.extend(pedigree(sample, id, [first, second]).map(Fit::from));
            }
        }
    }
    fits
}

/// Family, id, father, mother and sex, with ids that may start again in each family.
fn is_plink(sample: Sample) -> bool {
    const SEX: usize = 4;
    fn in_family(row: &Row, column: usize) -> (&str, &str) {
        (row.cell(0), row.cell(column))
    }
    let is_whole = |row: &Row| (0..=SEX).all(|column| !row.cell(column).is_empty());
    if sample.share(is_whole) < 1.0 || !are_sexes(sample, SEX) {
        return false;
    }
    let people: HashSet<_> = sample.rows.iter().map(|row| in_family(row, 1)).collect();
    let parents = sample
        .rows
        .iter()
        .flat_map(|row| [in_family(row, 2), in_family(row, 3)]);
    let parents: Vec<_> = parents.filter(|(_, parent)| !is_unknown(parent)).collect();
    let listed = parents
        .iter()
        .filter(|parent| people.contains(parent))
        .count();
    let is_own_parent = |row: &Row| row.cell(1) == row.cell(2) || row.cell(1) == row.cell(3);
    // A study of unrelated people has only zeros there, and a phenotype after the sex.
    let has_evidence = listed > 0 || sample.width() > SEX + 1;
    people.len() == sample.rows.len()
        && has_evidence
        && listed * 2 >= parents.len()
        && sample.share(is_own_parent) == 0.0
}

fn are_ids(sample: Sample, column: usize) -> bool {
    let rows = sample.rows.len();
    (rows - sample.distinct(column).len()) * ROWS_FOR_ONE_REPEAT <= rows
}

pub fn are_sexes(sample: Sample, column: usize) -> bool {
    sample
        .filled(column)
        .all(|cell| SexCode::parse(cell).is_some())
}

/// The columns whose values come back as ids, and make nobody their own ancestor.
fn parent_columns(sample: Sample, id: usize) -> Vec<usize> {
    let ids = sample.distinct(id);
    let mut parents = Vec::new();
    for column in sample.columns().into_iter().filter(|&column| column != id) {
        let listed = sample.recurring(column, &ids);
        let recurs = listed > 0 && listed * PARENTS_FOR_ONE_LISTED >= sample.known(column).count();
        // A sex or a phenotype of 1 and 2 recurs too, where ids are numbers.
        let is_a_code = parents.len() >= 2 && are_sexes(sample, column);
        if recurs && !is_a_code && is_acyclic(sample, id, &[column]) {
            parents.push(column);
        }
    }
    // The usual order makes up for a side whose parents have no rows.
    if let [only] = parents[..]
        && let Some(other) = partner_column(id, only)
        && is_unlisted_parent(sample, id, only, other)
    {
        parents = vec![id + 1, id + 2];
    }
    parents
}

fn partner_column(id: usize, parent: usize) -> Option<usize> {
    match parent.checked_sub(id)? {
        1 => Some(id + 2),
        2 => Some(id + 1),
        _ => None,
    }
}

/// Whether `other` is unknown for the same founders as `parent`, and otherwise looks like an id.
fn is_unlisted_parent(sample: Sample, id: usize, parent: usize, other: usize) -> bool {
    let is_founder = |row: &Row| is_unknown(row.cell(parent)) && is_unknown(row.cell(other));
    let looks_like_id = |cell| sample.known(id).any(|id| Form::of(id) == Form::of(cell));
    other < sample.width()
        && sample.share(is_founder) > 0.0
        && sample.known(other).all(looks_like_id)
}

fn pedigree(sample: Sample, id: usize, parents: [usize; 2]) -> Option<Roles> {
    // Any table of small numbers has some that recur.
    let is_founder = |row: &Row| parents.iter().all(|&parent| is_unknown(row.cell(parent)));
    // The first row may be a header.
    let are_numbers = sample.after(1).known(id).all(is_number);
    let may_be_chance = are_numbers && sample.share(is_founder) == 0.0;
    if may_be_chance || !is_acyclic(sample, id, &parents) {
        return None;
    }
    let mut roles = Roles::from([
        (Role::Id, id),
        (Role::Parent, parents[0]),
        (Role::OtherParent, parents[1]),
    ]);
    for column in sample.columns() {
        if is_sex_column(sample, column, id, parents) {
            roles.offer(Role::Sex, column);
        }
    }
    choose_link_kind_column(&mut roles, sample);
    Some(roles)
}

/// Letters and words speak for themselves. 1 and 2 must set the two sides' parents apart.
fn is_sex_column(sample: Sample, column: usize, id: usize, parents: [usize; 2]) -> bool {
    if sample.known(column).next().is_none() || !are_sexes(sample, column) {
        return false;
    }
    if !sample.known(column).all(is_number) {
        return true;
    }
    let codes_of = |parent| -> HashSet<&str> {
        let side = sample.distinct(parent);
        let rows = sample
            .rows
            .iter()
            .filter(|row| side.contains(plain_id(row.cell(id))));
        rows.map(|row| row.cell(column)).collect()
    };
    let [one, other] = parents.map(codes_of);
    let are_known = one.iter().chain(&other).all(|code| !is_unknown(code));
    are_known && one.len() == 1 && other.len() == 1 && one != other
}

/// Two columns of names in which some children come back as parents, or a couple has several.
pub fn links(sample: Sample) -> Option<Fit> {
    let parent = sample.span().start;
    let child = parent + 1;
    let mut roles = Roles::from([(Role::Parent, parent), (Role::Child, child)]);
    choose_link_kind_column(&mut roles, sample);
    let are_pairs = sample.share(|row| row.cells.len() <= roles.width()) >= 0.5;
    let are_names = !sample.mostly(parent, is_text) && !sample.mostly(child, is_text);
    let has_generations = sample.recurring(child, &sample.distinct(parent)) > 0;
    let has_siblings = has_full_siblings(sample, parent, child);
    if !(are_pairs
        && are_names
        && (has_generations || has_siblings)
        && is_acyclic(sample, child, &[parent]))
    {
        return None;
    }

    // Which way the links go shows in nobody having more than two parents.
    let crowded = with_third_parent(sample, child);
    let crowded_if_reversed = with_third_parent(sample, parent);
    if has_generations && crowded * ROWS_FOR_ONE_REPEAT < crowded_if_reversed {
        return Some(roles.into());
    }
    // Else only the manual's order speaks for it, and parents who repeat more than their children.
    let is_usual = crowded == 0 && sample.repeats(parent) >= sample.repeats(child);
    let reversed = Roles::from([(Role::Child, parent), (Role::Parent, child)]);
    is_usual.then_some(Fit {
        roles,
        runner_up: Some(reversed),
    })
}

fn has_full_siblings(sample: Sample, parent: usize, child: usize) -> bool {
    let mut parents = HashMap::<&str, BTreeSet<&str>>::default();
    for row in sample.rows {
        parents
            .entry(row.cell(child))
            .or_default()
            .insert(row.cell(parent));
    }
    let mut seen = HashSet::default();
    parents
        .values()
        .any(|couple| couple.len() == 2 && !seen.insert(couple))
}

fn with_third_parent(sample: Sample, child: usize) -> usize {
    let distinct_rows: HashSet<&Vec<String>> = sample.rows.iter().map(|row| &row.cells).collect();
    let mut parents = HashMap::<&str, usize>::default();
    for name in distinct_rows.iter().filter_map(|cells| cells.get(child)) {
        *parents.entry(name.trim()).or_default() += 1;
    }
    parents.values().filter(|&&count| count > 2).count()
}

fn is_acyclic<'a>(sample: Sample<'a>, child: usize, parents: &[usize]) -> bool {
    let mut numbers = HashMap::default();
    let mut number = |cell: &'a str| {
        let next = numbers.len() as u32;
        *numbers.entry(plain_id(cell)).or_insert(next)
    };
    let mut links = Vec::new();
    for row in sample.rows {
        for parent in parents.iter().map(|&parent| row.cell(parent)) {
            if !is_unknown(parent) {
                links.push(Link::new(
                    number(parent),
                    number(row.cell(child)),
                    LinkKind::Birth,
                    row.line,
                ));
            }
        }
    }
    let (_, cycles) = without_cycles(links.iter().map(Link::edge));
    cycles.is_empty()
}
