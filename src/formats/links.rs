//! `padre,hijo`, one link a row.

use super::Result;
use super::bytes::lines::Lines;
use super::named_tree::NamedTree;
use super::notes::Notes;
use super::table::{Layout, Record, Role, each_record, is_unknown};
use crate::family::{Link, People, Tree};
use crate::text::quoted;

/// In a table of links this can be an id, where in a pedigree it is nobody.
const ZERO: &str = "0";

pub fn read(lines: &mut Lines, layout: &Layout, notes: &mut Notes) -> Result<Tree> {
    let mut tree = NamedTree::default();
    each_record(layout, lines, notes, |record, notes| {
        let added = add(&mut tree, &record);
        notes.check(record.line(), added).map(drop)
    })?;
    if let Some(zero) = tree.find(ZERO)
        && tree.links.iter().all(|link| link.child != zero)
    {
        let warning =
            "«0» cuenta como una persona; si quiere decir «padre desconocido», quite esas filas";
        notes.warn(warning);
    }
    Ok(tree.finish(notes, People::ByName))
}

fn add(tree: &mut NamedTree, record: &Record) -> Result<(), String> {
    record.check_ids()?;
    let parent_role = Role::PARENTS
        .into_iter()
        .find(|&role| record.layout.roles.has(role));
    let parent = record.get(parent_role.unwrap_or(Role::Parent));
    let child = record.get(Role::Child);
    for (name, role) in [(&parent, "padre"), (&child, "hijo")] {
        // Taking `NA` for a person would make siblings of strangers.
        if name != ZERO && is_unknown(name) {
            let row = record.quoted();
            return Err(format!(
                "en {row} falta el {role}; cada fila lleva un padre y un hijo"
            ));
        }
    }
    if parent == child {
        return Err(format!(
            "{} no puede ser su propio padre; corrija la fila",
            quoted(&child)
        ));
    }
    record.check_width()?;
    let kind = record.link_kind()?;
    let link = Link::new(
        tree.person(&parent),
        tree.person(&child),
        kind,
        record.line(),
    );
    tree.link(link);
    Ok(())
}
