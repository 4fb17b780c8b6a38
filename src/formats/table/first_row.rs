//! A first row that is unlike the rest is a header, even if we don't know its words.

use super::cell_kind::{Form, is_capitalised, is_divided, is_label, is_text, is_word, spells};
use super::codes::is_unknown;
use super::header::{choose_link_kind_column, named_roles, shares_a_person};
use super::layout::Roles;
use super::role::Role;
use super::rows::Row;
use super::sample::Sample;
use super::shape::Shape;
use crate::text::name_key;

/// With fewer rows below it, a first row may differ from them all by chance.
const FEWEST_ROWS_TO_DIFFER_FROM: usize = 2;
/// What a table of phrases often has beside them.
const NO_AUTHORS: &str = "tema categoria tipo nivel pais idioma traduccion obra topic category";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FirstRow {
    Header,
    Record,
    /// Names that no other row has, where every other row shares some: a header, or strangers.
    Doubtful,
}

impl FirstRow {
    /// `body` has the rows after `first`.
    pub fn of(first: &Row, roles: &Roles, body: Sample) -> FirstRow {
        let Some(shape) = roles.shape() else {
            return FirstRow::Record;
        };
        // A phrase's author has a column even where no row fills it.
        let width = first.cells.len().max(body.width());
        let present = || roles.iter().filter(|&(_, column)| column < width);
        let cells = || present().map(|(role, column)| (role, first.cell(column)));
        // `Definición en pocas palabras` is too long for a label.
        let starts_with_its_role = |(role, cell): (Role, &str)| {
            let first_word = cell.split(' ').next().unwrap_or_default();
            Role::of_header(first_word) == Some(role)
        };
        let is_phrase_label = |(role, cell)| {
            role == Role::Phrase && is_label(cell) && starts_with_its_role((role, cell))
        };
        if (shape == Shape::Words && cells().all(starts_with_its_role))
            || cells().any(is_phrase_label)
        {
            return FirstRow::Header;
        }
        if !cells().all(|(_, cell)| is_label(cell) && !is_unknown(cell)) {
            return FirstRow::Record;
        }
        let names_its_role = cells().any(|(role, cell)| match Role::of_header(cell) {
            Some(named) if matches!(shape, Shape::Links | Shape::Pedigree) => shape.uses(named),
            named => named == Some(role),
        });
        let is_header = match shape {
            Shape::Words => heads_words(first, roles, body, names_its_role),
            Shape::Phrases => names_its_role || heads_phrases(first, roles, body),
            Shape::Links | Shape::Pedigree => return of_family(first, roles, body, names_its_role),
        };
        if is_header {
            FirstRow::Header
        } else {
            FirstRow::Record
        }
    }
}

/// Whether, in some column, the first row has a form that no other has.
fn differs_in_form(first: &Row, columns: &[usize], body: Sample) -> bool {
    columns.iter().any(|&column| {
        let form = Form::of(first.cell(column));
        let mut below = body.known(column);
        below.clone().count() >= FEWEST_ROWS_TO_DIFFER_FROM
            && below.all(|cell| Form::of(cell) != form)
    })
}

fn heads_words(first: &Row, roles: &Roles, body: Sample, names_its_role: bool) -> bool {
    let (Some(word), Some(clue)) = (roles.column(Role::Word), roles.column(Role::Clue)) else {
        return false;
    };
    if let Some(syllables) = roles
        .column(Role::Syllables)
        .map(|column| first.cell(column))
    {
        return !spells(syllables, first.cell(word)) && !is_divided(syllables);
    }
    // Headers are all written alike, where an entry often has a capital only in its clue.
    if is_capitalised(first.cell(word)) != is_capitalised(first.cell(clue)) {
        return false;
    }
    let is_the_only_bare_clue = is_word(first.cell(clue))
        && body.rows.len() >= FEWEST_ROWS_TO_DIFFER_FROM
        && !body.filled(clue).any(is_word);
    names_its_role || is_the_only_bare_clue || differs_in_form(first, &[word], body)
}

fn heads_phrases(first: &Row, roles: &Roles, body: Sample) -> bool {
    let is_bare = |column| is_word(first.cell(column)) && body.filled(column).all(is_text);
    // A label is no pair of numbers.
    roles.has(Role::Columns)
        || (!first.is_quoted && roles.column(Role::Phrase).is_some_and(is_bare))
}

fn of_family(first: &Row, roles: &Roles, body: Sample, names_its_role: bool) -> FirstRow {
    if shares_a_person(first, roles, body) {
        return FirstRow::Record;
    }
    let columns: Vec<usize> = (0..first.cells.len().min(body.span().end)).collect();
    if names_its_role || differs_in_form(first, &columns, body) || lists_every_parent(roles, body) {
        return FirstRow::Header;
    }
    if has_strangers(roles, body) {
        FirstRow::Record
    } else {
        FirstRow::Doubtful
    }
}

/// Whether every parent has a row, which those in a first row of strangers lack.
fn lists_every_parent(roles: &Roles, body: Sample) -> bool {
    let Some(id) = roles.column(Role::Id) else {
        return false;
    };
    let ids = body.distinct(id);
    let is_listed = |&column: &usize| body.recurring(column, &ids) == body.known(column).count();
    roles.parent_columns().iter().all(is_listed)
}

/// Whether some row with all its parents shares nobody with the other rows.
fn has_strangers(roles: &Roles, body: Sample) -> bool {
    let mut columns = roles.parent_columns();
    columns.extend(roles.person_column());
    let mut mentions = foldhash::HashMap::<&str, usize>::default();
    for person in columns.iter().flat_map(|&column| body.known(column)) {
        *mentions.entry(person).or_default() += 1;
    }
    let is_alone = |row: &Row| {
        columns
            .iter()
            .all(|&column| mentions.get(row.cell(column)) == Some(&1))
    };
    body.rows.iter().any(is_alone)
}

/// Adds what the words that we do know in a header say, to the roles that the data bore out.
pub fn with_header_words(mut roles: Roles, header: &Row, body: Sample) -> Roles {
    let named = named_roles(header);
    if let [first, second] = roles.parent_columns()[..] {
        let is_named = |role, column| named.column(role) == Some(column);
        for (father, mother) in [(first, second), (second, first)] {
            if is_named(Role::Father, father) || is_named(Role::Mother, mother) {
                roles.set(Role::Father, father);
                roles.set(Role::Mother, mother);
            }
        }
    }
    if let Some(author) = roles.column(Role::Author) {
        let key = name_key(header.cell(author));
        if let Some(column) = named.column(Role::Author) {
            roles.set(Role::Author, column);
        } else if named.at(author) == Some(Role::Clue) || NO_AUTHORS.split(' ').any(|it| it == key)
        {
            roles.remove(Role::Author);
        }
    }
    // With one of its two columns named, a table of links says which way it goes.
    if let (Some(parent), Some(child)) = (roles.column(Role::Parent), roles.column(Role::Child))
        && (named.at(child).is_some_and(Role::is_parent) || named.at(parent) == Some(Role::Child))
    {
        roles.set(Role::Parent, child);
        roles.set(Role::Child, parent);
    }
    for role in [
        Role::Name,
        Role::Sex,
        Role::Born,
        Role::Died,
        Role::LinkKind,
        Role::Adopted,
    ] {
        if let Some(column) = named.column(role) {
            roles.offer(role, column);
        }
    }
    choose_link_kind_column(&mut roles, body);
    roles
}
