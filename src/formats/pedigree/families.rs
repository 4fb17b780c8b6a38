//! In geneticists' files, ids often start again in each family.

use compact_str::format_compact;
use foldhash::{HashMap, HashSet};

use super::entry::Entry;
use crate::formats::notes::{Caveat, Notes};
use crate::formats::table::{Role, Roles};
use crate::formats::{Refusal, Result};
use crate::text::quoted;

/// If some id is in two families, every id becomes `family_id`, as PLINK itself writes them.
pub fn qualify_repeated_ids(entries: &mut [Entry], roles: &Roles, notes: &mut Notes) -> Result<()> {
    let Some(repeated) = first_in_two_families(entries) else {
        return Ok(());
    };
    let (line, id) = (repeated.line, quoted(&repeated.id));
    if let Some(crossing) = line_that_crosses_families(entries) {
        let reason = format!(
            "el identificador {id} se repite en otra familia, y en la línea {crossing} un \
             progenitor es de otra; haga únicos los identificadores o, si es un mismo individuo, \
             quite la columna «familia»"
        );
        return Err(Refusal::at(line, reason));
    }
    let mut other = roles.clone();
    other.remove(Role::Family);
    notes.warnings.push(Caveat::IdsByFamily {
        line,
        id: repeated.id.to_string(),
        example: format!("{}_{}", repeated.family, repeated.id),
        other,
    });

    for Entry {
        family,
        id,
        parents,
        ..
    } in entries
    {
        let parent_ids = parents.iter_mut().map(|parent| &mut parent.id);
        for id in parent_ids.chain([id]) {
            *id = format_compact!("{family}_{id}");
        }
    }
    Ok(())
}

fn first_in_two_families(entries: &[Entry]) -> Option<&Entry> {
    let mut families = HashMap::default();
    entries
        .iter()
        .find(|entry| **families.entry(&entry.id).or_insert(&entry.family) != entry.family)
}

/// A parent whose only rows are in other families could be any of those.
fn line_that_crosses_families(entries: &[Entry]) -> Option<u64> {
    let ids: HashSet<_> = entries.iter().map(|entry| &entry.id).collect();
    let members: HashSet<_> = entries
        .iter()
        .map(|entry| (&entry.family, &entry.id))
        .collect();
    let crosses = |entry: &&Entry| {
        let mut parents = entry.parents.iter().map(|parent| &parent.id);
        parents.any(|id| ids.contains(id) && !members.contains(&(&entry.family, id)))
    };
    entries.iter().find(crosses).map(|entry| entry.line)
}
