//! How many females each male may take, by a breeder's list.

use std::collections::BTreeMap;

use super::group::{Member, is_stored};
use super::messages::{HerdError, HerdNotice};
use crate::answers::family::identify::identify;
use crate::answers::{Error, Result};
use crate::database::Snapshot;
use crate::family::{PersonId, Sex};
use crate::import::{List, read_quotas};
use crate::store::StoredPerson;

struct Quota {
    male: StoredPerson,
    females: usize,
    line: u64,
}

/// One for each of the males, which is 0 for those whom the list does not name.
pub(super) fn quotas_of(
    snapshot: &mut Snapshot,
    list: &List,
    males: &[Member],
) -> Result<Vec<usize>> {
    let rows = read_quotas(list, &|name| is_stored(&snapshot.store, name))?;
    if rows.is_empty() {
        return Err(HerdError::NoQuotas { file: list.name() }.into());
    }
    let mut quotas: BTreeMap<PersonId, Quota> = BTreeMap::new();
    for (line, cells) in rows {
        add(snapshot, &mut quotas, line, cells).map_err(|cause| Error::InPairs {
            file: list.name().into(),
            line,
            cause: Box::new(cause),
        })?;
    }
    let mut take = |male: &Member| quotas.remove(&male.id).map_or(0, |it| it.females);
    let taken = males.iter().map(&mut take).collect();
    let unused = quotas.into_values().filter(|quota| quota.females > 0);
    let names: Vec<_> = unused.map(|quota| quota.male.person.name).collect();
    if !names.is_empty() {
        snapshot.note(HerdNotice::QuotasLeftOut { names }.into());
    }
    Ok(taken)
}

fn add(
    snapshot: &mut Snapshot,
    quotas: &mut BTreeMap<PersonId, Quota>,
    line: u64,
    [typed, count]: [String; 2],
) -> Result<()> {
    // Our own CSV puts an apostrophe before an id that a spreadsheet would run.
    let bare = typed
        .strip_prefix('\'')
        .filter(|_| !is_stored(&snapshot.store, &typed));
    let male = identify(snapshot, bare.unwrap_or(&typed), None)?.who;
    let name = male.person.label();
    if male.person.sex != Some(Sex::Male) {
        return Err(HerdError::QuotaOfNoMale { name }.into());
    }
    let Ok(females) = count.parse() else {
        return Err(HerdError::BadQuota { male: name, count }.into());
    };
    match quotas.insert(
        male.id,
        Quota {
            male,
            females,
            line,
        },
    ) {
        Some(Quota { line, .. }) => Err(HerdError::RepeatedQuota { male: name, line }.into()),
        None => Ok(()),
    }
}
