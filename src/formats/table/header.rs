//! A header that names a layout in words that we know.

use super::cell_kind::{is_label, is_text, is_word, spells};
use super::codes::{SexCode, is_number, is_unknown, link_kind};
use super::layout::{Layout, Roles};
use super::role::Role;
use super::rows::Row;
use super::sample::{MOST_TITLES, Sample};
use super::shape::Shape;
use super::tags::prefer_tags;
use crate::family::LinkKind;

/// The layout that the first known header names.
pub fn by_known_header(sample: Sample) -> Option<Layout> {
    (0..sample.rows.len().min(MOST_TITLES)).find_map(|index| {
        let roles = known_roles(&sample.rows[index], sample.after(index + 1))?;
        under_header(roles, sample, index)
    })
}

/// The layout of a table whose header is the row at `index`.
pub fn under_header(roles: Roles, sample: Sample, index: usize) -> Option<Layout> {
    let body = sample.after(index + 1);
    let mut layout = Layout::new(roles, Some(&sample.rows[index]), body)?;
    // Files joined end to end may have their only header in the middle.
    let above = &sample.rows[..index];
    if above.iter().any(|row| is_like_records(row, &layout, body))
        && let Some(first) = above.iter().find(|row| row.cells.len() > 1)
    {
        layout.first_line = first.line;
    }
    Some(layout)
}

/// The roles that a row's cells name. Where two name the same, the first has it.
pub fn named_roles(header: &Row) -> Roles {
    let mut roles = Roles::default();
    for (column, cell) in header.cells.iter().enumerate() {
        match Role::of_header(cell) {
            // In PLINK's files `FID` is a family, and `PAT` after it the father.
            Some(Role::Father)
                if roles.column(Role::Father) == Some(0) && is_fid(header.cell(0)) =>
            {
                roles.set(Role::Family, 0);
                roles.set(Role::Father, column);
            }
            Some(role) => roles.offer(role, column),
            None => {}
        }
    }
    roles
}

/// Whether a row has several cells, and each is a header that we know.
pub fn is_all_known(row: &Row) -> bool {
    let is_known = |cell: &str| {
        let is_numbered = cell.starts_with(|c: char| c.is_ascii_digit());
        !is_numbered && is_label(cell) && Role::of_header(cell).is_some()
    };
    row.filled_cells().count() > 1 && row.filled_cells().all(is_known)
}

fn is_fid(header: &str) -> bool {
    header.trim_start_matches('#').eq_ignore_ascii_case("fid")
}

/// `None` unless the row is a header that names a whole layout for the rows below it.
pub fn known_roles(header: &Row, body: Sample) -> Option<Roles> {
    let mut roles = named_roles(header);
    if !roles.parent_columns().is_empty() && roles.shape() != Some(Shape::Words) {
        choose_id_columns(&mut roles, header, body);
        add_other_parent(&mut roles, header, body);
        prefer_tags(&mut roles, header, body);
        choose_link_kind_column(&mut roles, body);
    }
    let is_sure = roles.shape()? != Shape::Phrases || names_phrases(&roles, header, body);
    is_sure.then_some(roles)
}

/// Alone, `frase` may also be a title, or a word beside its clue.
fn names_phrases(roles: &Roles, header: &Row, body: Sample) -> bool {
    if roles.has(Role::Author) || roles.has(Role::Columns) {
        return true;
    }
    // `Quien siembra recoge|Refrán` is a record.
    let are_labels = header
        .filled_cells()
        .all(|cell| is_label(cell) && !is_text(cell));
    let heads_every_column = header.cells.len() > 1 || !body.is_table();
    let are_phrases = |column| body.rows.is_empty() || !body.mostly(column, is_word);
    !roles.has(Role::Word)
        && are_labels
        && heads_every_column
        && roles.column(Role::Phrase).is_some_and(are_phrases)
}

/// A herd book may give each animal, and each parent, both a number and a name. The columns that
/// count are those in which the parents come back as animals.
fn choose_id_columns(roles: &mut Roles, header: &Row, body: Sample) {
    let has_two_parents = roles.parent_columns().len() > 1;
    if !has_two_parents && roles.shape() != Some(Shape::Pedigree) {
        return;
    }
    let role_at = |column| Role::of_header(header.cell(column));
    let columns = || 0..header.cells.len();
    let parents: Vec<usize> = columns()
        .filter(|&column| {
            roles.at(column) != Some(Role::Family) && role_at(column).is_some_and(Role::is_parent)
        })
        .collect();
    let recurring_in = |id| {
        let ids = body.distinct(id);
        parents
            .iter()
            .map(|&parent| body.recurring(parent, &ids))
            .sum::<usize>()
    };

    let named = roles.person_column();
    // Among parents that are given by name, a namesake may be given by its number.
    let has_more_names = |id| {
        let names = roles.column(Role::Name).filter(|_| parents.len() <= 2);
        names.is_some_and(|names| recurring_in(names) > recurring_in(id))
    };
    if named.is_none_or(|id| recurring_in(id) == 0 || has_more_names(id)) {
        let may_be_id = |&column: &usize| match role_at(column) {
            Some(role) => matches!(role, Role::Id | Role::Name),
            None => named.is_none() && body.repeats(column) == 0,
        };
        let candidates: Vec<usize> = columns().filter(may_be_id).collect();
        // Of several columns that tie, the last would win.
        let best = candidates
            .iter()
            .rev()
            .copied()
            .max_by_key(|&id| recurring_in(id));
        let is_the_only_one = named.is_none() && header.cells.len() == parents.len() + 1;
        if let Some(id) = best.filter(|&id| recurring_in(id) > 0 || is_the_only_one) {
            roles.set(Role::Id, id);
        }
    }

    let Some(ids) = roles.person_column().map(|id| body.distinct(id)) else {
        return;
    };
    for column in parents {
        if let Some(role) = role_at(column)
            && let Some(first) = roles.column(role)
            && body.recurring(column, &ids) > body.recurring(first, &ids)
        {
            roles.set(role, column);
        }
    }
}

/// Beside one parent's header that we know, the other's shows in its values coming back as ids.
fn add_other_parent(roles: &mut Roles, header: &Row, body: Sample) {
    let ([parent], Some(person)) = (&roles.parent_columns()[..], roles.person_column()) else {
        return;
    };
    let people = body.distinct(person);
    let is_parent = |&column: &usize| {
        let is_code = body
            .filled(column)
            .all(|cell| SexCode::parse(cell).is_some());
        let is_own = |row: &Row| row.cell(column) == row.cell(person);
        let listed = body.recurring(column, &people);
        let is_unknown_too =
            |row: &Row| is_unknown(row.cell(column)) && is_unknown(row.cell(*parent));
        // Any column of small numbers has some that recur.
        let may_be_chance = body.known(column).all(is_number) && body.share(is_unknown_too) == 0.0;
        listed * 2 > body.known(column).count()
            && !is_code
            && !may_be_chance
            && body.share(is_own) == 0.0
    };
    let unnamed = (0..header.cells.len()).filter(|&column| {
        roles.at(column).is_none() && Role::of_header(header.cell(column)).is_none()
    });
    if let [other] = unnamed.filter(is_parent).collect::<Vec<_>>()[..] {
        let role = match roles.at(*parent) {
            Some(Role::Father) => Role::Mother,
            Some(Role::Mother) => Role::Father,
            Some(Role::Parent) => Role::OtherParent,
            _ => Role::Parent,
        };
        roles.offer(role, other);
    }
}

/// R numbers its rows, and writes no header for that column.
pub fn head_row_numbers(rows: &mut [Row], separator: char) {
    let Some((header, rows)) = rows.split_first_mut() else {
        return;
    };
    let body = Sample { separator, rows };
    let is_numbered = |(row, number): (&Row, usize)| {
        row.cells.len() == header.cells.len() + 1 && row.cell(0).parse() == Ok(number)
    };
    if rows.len() < 2 || !rows.iter().zip(1..).all(is_numbered) {
        return;
    }
    // Else the ids may be those numbers, and the last column the one with no header.
    let roles = named_roles(header);
    let has_ids = |column| body.distinct(column + 1).len() == rows.len();
    if roles.shape() == Some(Shape::Pedigree) && roles.person_column().is_some_and(has_ids) {
        header.cells.insert(0, String::new());
    }
}

/// `tipo` may head a column of breeds, and a column of adoptions may have any header.
pub fn choose_link_kind_column(roles: &mut Roles, body: Sample) {
    let kinds = |column| {
        body.filled(column)
            .filter(|cell| !is_unknown(cell))
            .map(link_kind)
    };
    if let Some(column) = roles.column(Role::LinkKind)
        && kinds(column).next().is_some()
        && kinds(column).all(|kind| kind.is_none())
    {
        roles.remove(Role::LinkKind);
    }
    for column in body.columns() {
        let has_adoption = kinds(column).any(|kind| kind == Some(LinkKind::Adoption));
        if has_adoption && kinds(column).all(|kind| kind.is_some()) {
            roles.offer(Role::LinkKind, column);
        }
    }
}

/// Whether the rows below a header bear out one above it as a record like them.
fn is_like_records(row: &Row, layout: &Layout, body: Sample) -> bool {
    let cell = |role| {
        layout
            .roles
            .column(role)
            .map_or("", |column| row.cell(column))
    };
    match layout.shape {
        Shape::Words if layout.roles.has(Role::Syllables) => {
            spells(cell(Role::Syllables), cell(Role::Word))
        }
        Shape::Words => is_word(cell(Role::Word)) && is_text(cell(Role::Clue)),
        Shape::Phrases => is_text(cell(Role::Phrase)) && row.cells.len() > 1,
        Shape::Links | Shape::Pedigree => {
            row.cells.len() > 1 && shares_a_person(row, &layout.roles, body)
        }
    }
}

/// Whether a row of a family table names someone whom other rows name too.
pub fn shares_a_person(row: &Row, roles: &Roles, others: Sample) -> bool {
    let mut columns = roles.parent_columns();
    columns.extend(roles.person_column());
    let own = Sample {
        rows: std::slice::from_ref(row),
        ..others
    };
    let people = columns
        .iter()
        .flat_map(|&column| own.known(column))
        .collect();
    columns
        .iter()
        .any(|&column| others.recurring(column, &people) > 0)
}
