//! The columns of the imported books, by whatever name a breeder gives them.

use std::collections::BTreeSet;
use std::path::Path;

use foldhash::{HashMap, HashSet};

use super::messages::{HerdError, HerdNotice};
use crate::answers::{Answer, Database, Result};
use crate::database::Snapshot;
use crate::family::{NumberStyle, Person, PersonId, Sex, father_and_mother, sex_as_parent};
use crate::formats::table::{Role, SexCode, is_unknown};
use crate::store::{Store, StoredPerson};
use crate::text::{clean, name_key, name_words};

/// The columns that every pedigree has, and that a filter may name too.
const OWN_ROLES: [Role; 7] = [
    Role::Id,
    Role::Name,
    Role::Father,
    Role::Mother,
    Role::Sex,
    Role::Born,
    Role::Died,
];

/// As in every answer's JSON.
pub const FILE_COLUMN: &str = "fuente";

pub(super) struct BookColumns {
    /// The other columns of every book, each once and in import order.
    pub kept: Vec<String>,
    /// What the books call their own columns.
    headers: Vec<(String, Role)>,
    /// The books that may have had other columns, from before those were kept.
    pub outdated: Vec<String>,
}

pub(super) struct Column {
    pub name: String,
    content: Content,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Kept,
    Own(Role),
    /// The name of the first file that has the animal.
    File,
}

impl BookColumns {
    pub fn load(store: &Store) -> Result<BookColumns> {
        let pedigrees = store.pedigree_sources()?;
        let mut books = store.files()?;
        books.retain(|file| pedigrees.contains(&file.source));
        let (mut kept, mut headers, mut outdated) = (Vec::new(), Vec::new(), Vec::new());
        let mut keys = HashSet::default();
        for book in books {
            let columns = book.details.columns;
            let may_have_more = columns.is_empty() || columns.iter().any(|it| it.role.is_none());
            if book.reader < Store::FIRST_READER_OF_COLUMNS && may_have_more {
                outdated.push(book.path);
            }
            for column in columns {
                kept.extend(column.kept_as.filter(|name| keys.insert(name_key(name))));
                let is_own = |role: &Role| column.role.as_deref() == Some(role.name());
                headers.extend(column.header.zip(OWN_ROLES.into_iter().find(is_own)));
            }
        }
        Ok(BookColumns {
            kept,
            headers,
            outdated,
        })
    }

    pub fn find(&self, typed: &str) -> Result<Column, HerdError> {
        let kept = self.kept.iter().map(|name| (name.as_str(), Content::Kept));
        let headed = self
            .headers
            .iter()
            .map(|(it, role)| (it.as_str(), Content::Own(*role)));
        let own = OWN_ROLES.map(|role| (role.name(), Content::Own(role)));
        let own = own.into_iter().chain([(FILE_COLUMN, Content::File)]);
        let all = || kept.clone().chain(headed.clone()).chain(own.clone());
        let by_key = || all().find(|(name, _)| name_key(name) == name_key(&clean(typed)));
        let words = name_words(typed);
        let by_words = || all().find(|(name, _)| !words.is_empty() && name_words(name) == words);
        let found = by_key().or_else(by_words).map(|(name, content)| Column {
            name: name.to_owned(),
            content,
        });
        found.ok_or_else(|| HerdError::UnknownColumn {
            typed: typed.to_owned(),
            columns: kept
                .clone()
                .chain(own.clone())
                .map(|(name, _)| name.into())
                .collect(),
            outdated: self.outdated.clone(),
        })
    }
}

impl Column {
    /// One for each animal, which is empty where its book says nothing. They are in import order.
    pub fn cells(&self, store: &Store, animals: &[PersonId]) -> Result<Vec<String>> {
        let role = match self.content {
            Content::File => {
                let paths = store.first_files(animals)?;
                return Ok(paths.iter().map(|path| book_name(path)).collect());
            }
            Content::Own(role) if role.is_parent() => return parents_ids(store, animals, role),
            Content::Own(role) => Some(role),
            Content::Kept => None,
        };
        let key = name_key(&self.name);
        let mut cells = Vec::with_capacity(animals.len());
        each_of(store, animals, |_, person| {
            cells.push(match role {
                None => kept_cell(&person, &key),
                Some(Role::Id) => person.xref.into(),
                Some(Role::Name) => person.name.into(),
                Some(Role::Sex) => person.sex.map_or("", sex_word).into(),
                Some(Role::Born) => person.born.into(),
                Some(_) => person.died.into(),
            });
        })?;
        Ok(cells)
    }

    /// A typed value as the cells have it. To a breeder, `M` is macho and `H` is hembra.
    pub fn spelled(&self, value: &str) -> String {
        match SexCode::parse(value).filter(|_| self.content == Content::Own(Role::Sex)) {
            Some(SexCode::Known(sex)) => sex_word(sex),
            Some(SexCode::LetterM | SexCode::LetterV) => sex_word(Sex::Male),
            Some(SexCode::LetterH | SexCode::LetterF) => sex_word(Sex::Female),
            Some(SexCode::Unknown) => "",
            None => value,
        }
        .to_owned()
    }

    /// Says which cells `read` finds no number in, and whether their decimals are a guess.
    pub fn note_odd_numbers(
        &self,
        snapshot: &mut Snapshot,
        cells: &[String],
        style: NumberStyle,
        read: impl Fn(&str) -> Option<f64>,
    ) {
        let mut odd = cells
            .iter()
            .filter(|cell| read(cell).is_none() && !is_unknown(cell));
        if let Some(example) = odd.next().cloned() {
            let (column, count) = (self.name.clone(), 1 + odd.count());
            snapshot.note(
                HerdNotice::NotNumbers {
                    column,
                    count,
                    example,
                }
                .into(),
            );
        }
        if let Some(example) = cells
            .iter()
            .find(|cell| style.assumes_decimals(cell))
            .cloned()
        {
            let column = self.name.clone();
            snapshot.note(HerdNotice::AssumedDecimals { column, example }.into());
        }
    }
}

/// An animal's card lacks the other columns if its book is known to have some that were not kept.
pub fn note_outdated_book(snapshot: &mut Snapshot, who: &StoredPerson) -> Result<()> {
    let Some(book) = snapshot.store.file(&who.file)? else {
        return Ok(());
    };
    if book.reader < Store::FIRST_READER_OF_COLUMNS
        && book.details.columns.iter().any(|it| it.role.is_none())
        && snapshot.store.pedigree_sources()?.contains(&book.source)
    {
        let files = vec![book.path];
        snapshot.note(HerdNotice::OutdatedBooks { files }.into());
    }
    Ok(())
}

/// A file's name. That of a sheet, or of an archive's member, follows its container's.
pub fn book_name(path: &str) -> String {
    const CONTAINERS: [&str; 6] = ["xlsx", "xlsm", "xlsb", "xls", "ods", "zip"];
    let path = Path::new(path);
    let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
    let is_container = |parent: &&Path| {
        let extension = parent.extension().unwrap_or_default();
        CONTAINERS
            .iter()
            .any(|it| extension.eq_ignore_ascii_case(it))
    };
    match path.parent().filter(is_container) {
        Some(container) => format!("{}/{}", name(container), name(path)),
        None => name(path),
    }
}

pub fn sex_word(sex: Sex) -> &'static str {
    match sex {
        Sex::Male => "macho",
        Sex::Female => "hembra",
    }
}

fn kept_cell(person: &Person, key: &str) -> String {
    let mut cells = person.kept_cells().into_iter();
    let found = cells.find(|(header, _)| name_key(header) == key);
    found.map(|(_, cell)| cell).unwrap_or_default()
}

fn parents_ids(store: &Store, animals: &[PersonId], role: Role) -> Result<Vec<String>> {
    let graph = store.graph_of_parents()?;
    let all: BTreeSet<_> = animals
        .iter()
        .flat_map(|&it| graph.known_parents(it))
        .collect();
    let mut parents = HashMap::default();
    each_of(store, &Vec::from_iter(all), |id, parent| {
        parents.insert(id, (sex_as_parent(&parent), parent.xref));
    })?;
    let cell = |&animal: &PersonId| {
        let own = graph
            .known_parents(animal)
            .filter_map(|it| parents.get(&it));
        let parent = father_and_mother(own, |(sex, _)| *sex)[usize::from(role == Role::Mother)];
        parent.map(|(_, id)| id.to_string()).unwrap_or_default()
    };
    Ok(animals.iter().map(cell).collect())
}

/// Visits some people, who are in import order, by whichever is quicker of looking them up and a scan.
pub(super) fn each_of(
    store: &Store,
    people: &[PersonId],
    mut visit: impl FnMut(PersonId, Person),
) -> Result<()> {
    /// Looking someone up costs as much as scanning past so many.
    const COST_OF_A_LOOKUP: u64 = 10;
    if people.len() as u64 * COST_OF_A_LOOKUP < store.person_count()? {
        for &id in people {
            visit(id, store.person(id)?.person);
        }
        return Ok(());
    }
    let mut wanted = people.iter().peekable();
    Ok(store.each_person(|id, person, _| {
        if wanted.next_if_eq(&&id).is_some() {
            visit(id, person);
        }
    })?)
}

/// A column that a form can offer as a filter.
pub struct FilterColumn {
    pub name: String,
    /// Some of its values, if it has few different ones.
    pub values: Vec<String>,
    pub has_numbers: bool,
}

pub struct FilterColumns {
    pub columns: Vec<FilterColumn>,
    /// The books that must be imported again to have any.
    pub outdated: Vec<String>,
    /// The values of [`FILE_COLUMN`].
    pub files: BTreeSet<String>,
}

/// The values are those of the last animals, so that this costs the same in a book of any size.
pub fn filter_columns(database: &Database) -> Result<Answer<FilterColumns>> {
    const SAMPLE: usize = 1000;
    const MOST_VALUES: usize = 60;
    let snapshot = database.read()?;
    let BookColumns { kept, outdated, .. } = BookColumns::load(&snapshot.store)?;
    let mut values: HashMap<String, BTreeSet<String>> = HashMap::default();
    let sample = if kept.is_empty() { 0 } else { SAMPLE };
    for (header, cell) in snapshot
        .store
        .last_kept_columns(sample)?
        .iter()
        .flat_map(|it| it.cells())
    {
        values.entry(name_key(&header)).or_default().insert(cell);
    }
    let columns = kept.into_iter().map(|name| {
        let values = values.remove(&name_key(&name)).unwrap_or_default();
        let numbers = values
            .iter()
            .filter_map(|it| NumberStyle::UNSETTLED.read(it));
        FilterColumn {
            name,
            has_numbers: 2 * numbers.count() > values.len(),
            values: if values.len() <= MOST_VALUES {
                Vec::from_iter(values)
            } else {
                Vec::new()
            },
        }
    });
    let columns = columns.collect();
    let files = snapshot
        .store
        .family_paths()?
        .iter()
        .map(|path| book_name(path))
        .collect();
    Ok(snapshot.answer(FilterColumns {
        columns,
        outdated,
        files,
    }))
}
