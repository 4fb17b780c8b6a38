//! `padre,hijo`, one link a row.

use anyhow::Result;

use super::lines::Lines;
use super::named_tree::NamedTree;
use super::notes::Notes;
use super::table::{Layout, Role};
use super::unknown::is_unknown;
use crate::kinship::{Link, LinkKind, People, Tree};
use crate::text::quoted;

pub fn read(lines: &mut Lines, layout: &Layout, notes: &mut Notes) -> Result<Tree> {
    let mut builder = NamedTree::default();
    let roles = [Role::Parent, Role::Father, Role::Mother, Role::OtherParent];
    let parent_role = roles
        .into_iter()
        .find(|&role| layout.has(role))
        .unwrap_or(Role::Parent);
    layout.each_record(lines, notes, |record, notes| {
        let (parent, child) = (record.get(parent_role), record.get(Role::Child));
        // Here `0` can be an id; but taking `NA` for a person would make siblings of strangers.
        let checked = match [&parent, &child].map(|name| name != "0" && is_unknown(name)) {
            [false, false] if parent == child => Err(format!(
                "{} no puede ser su propio padre; corrija la fila",
                quoted(&child)
            )),
            [false, false] => record.check_width(),
            [no_parent, _] => {
                let missing = if no_parent { "padre" } else { "hijo" };
                Err(format!(
                    "en {} falta el {missing}; cada fila lleva un padre y un hijo",
                    record.quoted()
                ))
            }
        };
        if notes.check(record.line, checked)?.is_some() {
            let (parent, child) = (builder.person(&parent), builder.person(&child));
            builder.link(Link::new(parent, child, LinkKind::Birth, record.line));
        }
        Ok(())
    })?;
    if builder
        .find("0")
        .is_some_and(|zero| builder.links.iter().all(|link| link.child != zero))
    {
        notes.warnings.push(
            "«0» cuenta como una persona; si quiere decir «padre desconocido», quite esas filas"
                .into(),
        );
    }
    Ok(builder.finish(notes, People::ByName))
}
