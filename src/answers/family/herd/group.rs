//! The animals, or people, that a breeder's question is about.

use std::path::Path;
use std::rc::Rc;

use compact_str::CompactString;

use crate::algo::{merge_sort_by, merge_sort_by_key};
use crate::answers::family::Page;
use crate::answers::family::identify::identify;
use crate::answers::family::messages::{FamilyError, FamilyNotice};
use crate::answers::{Error, Listing, Result};
use crate::database::Snapshot;
use crate::family::{Ancestry, Coefficient, Person, PersonId, Sex};
use crate::import::{List, read_group};
use crate::store::{Store, StoredPerson};

/// Names or ids, as they were typed.
pub struct Group {
    /// What errors call the list.
    pub label: String,
    /// Each with its line.
    pub names: Vec<(u64, String)>,
}

impl Group {
    pub fn read(file: &Path) -> Result<Group> {
        Group::of(&List::File(file.into()))
    }

    pub fn pasted(label: &str, text: &str) -> Result<Group> {
        let (name, bytes) = (label.into(), text.into());
        Group::of(&List::Given { name, bytes })
    }

    fn of(list: &List) -> Result<Group> {
        Ok(Group {
            label: list.name(),
            names: read_group(list)?,
        })
    }
}

/// As little of a person as it takes to rank a million.
pub(super) struct Member {
    pub id: PersonId,
    pub name: CompactString,
    pub sex: Option<Sex>,
}

impl Member {
    pub fn new(id: PersonId, Person { name, sex, .. }: Person) -> Member {
        Member { id, name, sex }
    }
}

/// Each once, in import order. Without a group, everyone.
pub(super) fn members(snapshot: &mut Snapshot, group: Option<&Group>) -> Result<Vec<Member>> {
    let mut members = Vec::new();
    let Some(Group { label, names }) = group else {
        let add = |id, person, _| members.push(Member::new(id, person));
        snapshot.store.each_person(add)?;
        return Ok(members);
    };
    if names.is_empty() {
        return Err(FamilyError::EmptyGroup {
            file: label.clone(),
        }
        .into());
    }
    for (line, typed) in names {
        let found = identify(snapshot, typed, None).map_err(|cause| Error::InPairs {
            file: label.into(),
            line: *line,
            cause: Box::new(cause),
        })?;
        members.push(Member::new(found.who.id, found.who.person));
    }
    let mut members = merge_sort_by_key(members, |member| member.id);
    members.dedup_by_key(|member| member.id);
    Ok(members)
}

pub(super) fn ids(members: &[Member]) -> Vec<PersonId> {
    members.iter().map(|member| member.id).collect()
}

/// Says why some coefficients are unknown, if any is.
pub(super) fn note_doubts(
    snapshot: &mut Snapshot,
    ancestry: &Ancestry,
    values: &[Coefficient],
) -> Result<()> {
    if values.iter().any(|value| value.known().is_none())
        && let Some(child) = ancestry.first_doubtful()
    {
        let who = Box::new(snapshot.store.person(child)?);
        snapshot.note(FamilyNotice::ThirdParent { who }.into());
    }
    Ok(())
}

/// The members by their values in some order, and then by name.
pub(super) fn ranking<T: 'static>(
    store: Rc<Store>,
    rows: impl Iterator<Item = (Member, Coefficient)>,
    order: fn(&Coefficient, &Coefficient) -> std::cmp::Ordering,
    page: Page,
    row: fn(StoredPerson, Coefficient) -> T,
) -> Listing<T> {
    let ranked = merge_sort_by(rows.collect(), |(a, of_a), (b, of_b)| {
        order(of_a, of_b).then_with(|| a.name.cmp(&b.name))
    });
    Listing::new(move |sink| {
        page.of(ranked)
            .try_for_each(|(member, value)| sink(row(store.person(member.id)?, value)))
    })
}
