//! Whom a breeder's question is about: a group, and the filters that all its members must pass.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::columns::{BookColumns, Column, each_of};
use super::group::{Group, Member, ids, members};
use super::messages::HerdNotice;
use crate::answers::Result;
use crate::database::Snapshot;
use crate::family::{
    Birth, Condition, NumberStyle, Standing, StandingColumn, Years, number_or_year,
};

#[derive(Default)]
pub struct Selection {
    /// Without one, everyone.
    pub group: Option<Group>,
    /// Leaves out the dead, and those who have left the herd.
    pub only_living: bool,
    pub born: Option<Years>,
    pub conditions: Vec<Condition>,
}

/// A selection, as a document states it.
pub struct Criteria {
    /// The name of the list.
    pub group: Option<String>,
    pub only_living: bool,
    pub born: Option<Years>,
    pub conditions: Vec<Condition>,
}

impl Selection {
    pub fn criteria(&self) -> Criteria {
        Criteria {
            group: self.group.as_ref().map(Group::name),
            only_living: self.only_living,
            born: self.born,
            conditions: self.conditions.clone(),
        }
    }

    fn has_filters(&self) -> bool {
        self.only_living || self.born.is_some() || !self.conditions.is_empty()
    }

    pub fn is_everyone(&self) -> bool {
        self.group.is_none() && !self.has_filters()
    }

    /// Each once, in import order.
    pub(super) fn members(&self, snapshot: &mut Snapshot) -> Result<Vec<Member>> {
        if !self.has_filters() {
            return members(snapshot, self.group.as_ref());
        }
        let book = BookColumns::load(&snapshot.store)?;
        let columns = self.conditions.iter().map(|it| book.find(&it.column));
        let columns: Vec<Column> = columns.collect::<Result<_, _>>()?;
        let mut members = members(snapshot, self.group.as_ref())?;
        if self.only_living {
            keep_living(snapshot, &book, &mut members)?;
        }
        for (condition, column) in self.conditions.iter().zip(&columns) {
            keep_fitting(snapshot, condition, column, &mut members)?;
        }
        if let Some(years) = self.born {
            keep_born_in(snapshot, years, &mut members)?;
        }
        if members.is_empty() {
            snapshot.note(HerdNotice::NobodyFits.into());
        }
        Ok(members)
    }
}

fn keep_living(
    snapshot: &mut Snapshot,
    book: &BookColumns,
    members: &mut Vec<Member>,
) -> Result<()> {
    read_standings(snapshot, book, members)?;
    let before = members.len();
    members.retain(|member| !member.is_dead && member.standing != Standing::Gone);
    if members.len() == before && before as u64 == snapshot.store.person_count()? {
        snapshot.note(HerdNotice::NobodyGone.into());
    }
    Ok(())
}

/// Gives each member the standing that the book's other columns say. Returns those that say that anyone is gone.
pub(super) fn read_standings(
    snapshot: &mut Snapshot,
    book: &BookColumns,
    members: &mut [Member],
) -> Result<Vec<String>> {
    if !book.outdated.is_empty() {
        let files = book.outdated.clone();
        snapshot.note(HerdNotice::OutdatedBooks { files }.into());
    }
    if !book
        .kept
        .iter()
        .any(|it| StandingColumn::of_header(it).is_some())
    {
        return Ok(Vec::new());
    }
    let mut kinds: HashMap<String, Option<StandingColumn>> = HashMap::default();
    let mut telling = BTreeSet::new();
    let herd = ids(members);
    let mut members = members.iter_mut();
    each_of(&snapshot.store, &herd, |_, person| {
        let Some(member) = members.next() else { return };
        for (header, cell) in person.kept_cells() {
            let kind = kinds.entry(header.clone());
            let kind = kind.or_insert_with(|| StandingColumn::of_header(&header));
            let standing = kind.map_or(Standing::Present, |kind| kind.read(&cell));
            member.standing = member.standing.max(standing);
            if standing == Standing::Gone {
                telling.insert(header);
            }
        }
    })?;
    Ok(Vec::from_iter(telling))
}

fn keep_fitting(
    snapshot: &mut Snapshot,
    condition: &Condition,
    column: &Column,
    members: &mut Vec<Member>,
) -> Result<()> {
    let cells = column.cells(&snapshot.store, &ids(members))?;
    let style = NumberStyle::of(cells.iter().map(String::as_str));
    if condition.is_on_numbers() {
        column.note_odd_numbers(snapshot, &cells, style, |cell| number_or_year(cell, style));
    }
    let mut condition = condition.clone();
    condition.value = column.spelled(&condition.value);
    let holds = condition.test(style);
    let mut verdicts = cells.iter().map(|cell| holds(cell));
    members.retain(|_| verdicts.next() == Some(true));

    let is_filled = |cell: &&String| !cell.is_empty();
    if members.is_empty() && condition.is_equality() && cells.iter().any(|it| is_filled(&it)) {
        let values: BTreeSet<&String> = cells.iter().filter(is_filled).collect();
        let notice = HerdNotice::NoSuchValue {
            column: column.name.clone(),
            value: condition.value.clone(),
            values: values.into_iter().cloned().collect(),
        };
        snapshot.note(notice.into());
    }
    Ok(())
}

/// `undated` are the dates of birth that gave no year.
pub(super) fn note_unreadable_births<'a>(
    snapshot: &mut Snapshot,
    undated: impl Iterator<Item = &'a str>,
) {
    let mut unreadable = undated.filter(|born| Birth::is_unreadable(born));
    if let Some(example) = unreadable.next().map(str::to_owned) {
        let count = 1 + unreadable.count();
        snapshot.note(HerdNotice::UnreadableBirths { count, example }.into());
    }
}

fn keep_born_in(snapshot: &mut Snapshot, years: Years, members: &mut Vec<Member>) -> Result<()> {
    let mut births = Vec::with_capacity(members.len());
    let mut undated = Vec::new();
    each_of(&snapshot.store, &ids(members), |_, person| {
        let birth = Birth::of(&person.born);
        births.push(birth);
        if birth.is_none() {
            undated.push(person.born);
        }
    })?;
    note_unreadable_births(snapshot, undated.iter().map(|born| born.as_str()));
    if let count @ 1.. = undated.len() {
        snapshot.note(HerdNotice::Undated { count }.into());
    }
    let mut births = births.into_iter();
    members.retain(|_| {
        births
            .next()
            .flatten()
            .is_some_and(|it| years.contains(it.year))
    });
    Ok(())
}
