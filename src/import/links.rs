//! `padre,hijo`, one link a row; and the building of a tree from ids or names.

use anyhow::Result;
use compact_str::CompactString;
use foldhash::{HashMap, HashSet};

use super::lines::Lines;
use super::notes::Notes;
use super::pedigree::is_unknown;
use super::table::{Layout, Role};
use crate::kinship::{Identity, Link, LinkKind, Person, Tree};
use crate::text::{name_key, quoted};

pub struct TreeBuilder {
    pub tree: Tree,
    places: HashMap<CompactString, u32>,
    linked: HashSet<(u32, u32)>,
}

impl TreeBuilder {
    pub fn new(identity: Identity) -> TreeBuilder {
        TreeBuilder {
            tree: Tree::new(identity),
            places: HashMap::default(),
            linked: HashSet::default(),
        }
    }

    /// The person's place in the tree, where they are added if they are new.
    pub fn person(&mut self, name: &str) -> u32 {
        if let Some(&place) = self.places.get(name) {
            return place;
        }
        let place = self.tree.people.len() as u32;
        self.tree.people.push(Person::named(name));
        self.places.insert(name.into(), place);
        place
    }

    /// Names that differ only in case or accents are different people, but more often a slip.
    pub fn finish(self, notes: &mut Notes) -> Tree {
        let mut by_key = HashMap::default();
        let mut names = self.tree.people.iter().map(|person| &person.xref);
        if let Some((one, other)) =
            names.find_map(|name| Some((by_key.insert(name_key(name), name)?, name)))
        {
            let (one, other) = (quoted(one), quoted(other));
            notes.warnings.push(format!(
                "{one} y {other} cuentan como dos personas; si son una, escríbala siempre igual"
            ));
        }
        self.tree
    }

    /// A repeated link is stored once.
    pub fn link(&mut self, parent: u32, child: u32, line: u64) {
        if self.linked.insert((parent, child)) {
            self.tree.links.push(Link {
                parent,
                child,
                kind: LinkKind::Birth,
                line,
            });
        }
    }
}

pub fn read(lines: &mut Lines, layout: &Layout, notes: &mut Notes) -> Result<Tree> {
    let mut builder = TreeBuilder::new(Identity::Name);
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
            builder.link(parent, child, record.line);
        }
        Ok(())
    })?;
    if builder
        .places
        .get("0")
        .is_some_and(|&zero| builder.tree.links.iter().all(|link| link.child != zero))
    {
        notes.warnings.push(
            "«0» cuenta como una persona; si quiere decir «padre desconocido», quite esas filas"
                .into(),
        );
    }
    Ok(builder.finish(notes))
}
