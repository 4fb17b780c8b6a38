//! Storing family trees. People are numbered in import order, so answers never depend on what was removed.

use std::sync::mpsc;

use anyhow::{Result, bail};
use compact_str::CompactString;
use foldhash::HashMap;

use super::bulk::{or_null, row};
use super::change::Reordering;
use super::family_graph::{Placed, Weighed};
use super::{SourceId, Store};
use crate::kinship::{Graph, Identity, Link, Marriage, Person, PersonId, Tree};
use crate::text::name_key;

/// A tree with the id of each of its people.
struct Numbered {
    source: SourceId,
    tree: Tree,
    ids: Vec<PersonId>,
    /// Those with a higher id are first named here.
    last_known: PersonId,
}

impl Numbered {
    fn new_people(&self) -> impl Iterator<Item = (PersonId, &Person)> {
        self.ids
            .iter()
            .copied()
            .zip(&self.tree.people)
            .filter(|&(id, _)| id > self.last_known)
    }

    fn links(&self) -> impl Iterator<Item = Placed> {
        self.tree.links.iter().zip(0..).map(|(link, ordinal)| {
            let link = Link {
                parent: self.ids[link.parent as usize],
                child: self.ids[link.child as usize],
                ..*link
            };
            Placed {
                source: self.source,
                ordinal,
                link,
            }
        })
    }
}

impl Store {
    /// `trees` has the sources that were just read. Those that only moved are read back and stored again.
    pub(super) fn settle_trees(
        &self,
        reordering: &Reordering,
        trees: &mut HashMap<SourceId, Tree>,
    ) -> Result<Vec<PersonId>> {
        let Reordering { old, new, .. } = reordering;
        if !old.is_empty() {
            trees.extend(
                self.stored_trees(
                    &old.iter()
                        .copied()
                        .filter(|id| new.contains(id))
                        .collect::<Vec<_>>(),
                )?,
            );
            for table in [
                "people",
                "mentions",
                "parent_links",
                "cyclic_links",
                "marriages",
            ] {
                self.run(
                    &format!("DELETE FROM {table} WHERE source_id IN ({})", id_list(old)),
                    [],
                )?;
            }
            self.run(
                "DELETE FROM person_keys WHERE person_id > ?",
                [self.last_person()?],
            )?;
            self.run("DELETE FROM family_graph", [])?;
        }
        let known = self.graph()?;
        let trees = self.number(
            new.iter()
                .filter_map(|&source| Some((source, trees.remove(&source)?)))
                .collect(),
        )?;

        // Another thread gets each table's rows ready while this one writes the table before.
        let ((keys_ready, keys), (links_ready, links)) = (mpsc::channel(), mpsc::channel());
        let trees = &trees;
        std::thread::scope(|scope| {
            std::thread::Builder::new().spawn_scoped(scope, move || {
                keys_ready.send(sorted_keys(trees)).is_ok()
                    && links_ready
                        .send(Weighed::new(
                            &known,
                            trees.iter().flat_map(Numbered::links).collect(),
                        ))
                        .is_ok()
            })?;
            trees.iter().try_for_each(|tree| self.add_people(tree))?;
            let keys: Vec<(CompactString, PersonId)> = keys.recv()?;
            self.insert_all(
                "INSERT OR IGNORE INTO person_keys {rows}",
                keys.iter().map(|(key, id)| row![key.as_str(), *id]),
            )?;
            self.add_links(&links.recv()?)
        })
    }

    fn last_person(&self) -> Result<PersonId> {
        Ok(self.value("SELECT max(id) FROM people", [])?.unwrap_or(0))
    }

    /// In trees that go by names, a name that is already known keeps its id.
    fn number(&self, trees: Vec<(SourceId, Tree)>) -> Result<Vec<Numbered>> {
        let mut last = self.last_person()?;
        if last as usize
            + trees
                .iter()
                .map(|(_, tree)| tree.people.len())
                .sum::<usize>()
            >= Graph::MOST_PEOPLE as usize
        {
            bail!(
                "no caben más de {} personas; repártalas entre varias bases de datos",
                Graph::MOST_PEOPLE
            );
        }
        let has_stored_names = self.count("SELECT EXISTS (SELECT 1 FROM mentions)", [])? > 0;
        let stored = "SELECT person_id FROM person_keys CROSS JOIN people ON people.id = person_id
                      CROSS JOIN sources ON sources.id = source_id WHERE key = ? AND name = ? AND by_name";
        let mut named: HashMap<CompactString, PersonId> = HashMap::default();
        let (mut numbered, count) = (Vec::new(), trees.len());
        for (source, tree) in trees {
            let (last_known, by_name, is_last) = (
                last,
                tree.identity == Identity::Name,
                numbered.len() + 1 == count,
            );
            let mut ids = Vec::with_capacity(tree.people.len());
            for Person { name, .. } in &tree.people {
                let known = match named.get(name) {
                    _ if !by_name => None,
                    None if has_stored_names => {
                        self.value(stored, [&name_key(name), name.as_str()])?
                    }
                    earlier => earlier.copied(),
                };
                last += PersonId::from(known.is_none());
                ids.push(known.unwrap_or(last));
            }
            if by_name && !is_last {
                named.extend(
                    tree.people
                        .iter()
                        .map(|person| person.name.clone())
                        .zip(ids.iter().copied()),
                );
            }
            numbered.push(Numbered {
                source,
                tree,
                ids,
                last_known,
            });
        }
        Ok(numbered)
    }

    fn add_people(&self, numbered: &Numbered) -> Result<()> {
        let Numbered {
            source, tree, ids, ..
        } = numbered;
        let rows = numbered.new_people().map(
            |(
                id,
                Person {
                    xref,
                    name,
                    sex,
                    born,
                    died,
                },
            )| {
                row![
                    id,
                    name.as_str(),
                    xref.as_str(),
                    sex.map(|sex| sex.as_str()),
                    or_null(born),
                    or_null(died),
                    *source
                ]
            },
        );
        self.insert_all(
            "INSERT OR FAIL INTO people (id, name, xref, sex, born, died, source_id) {rows}",
            rows,
        )?;
        if tree.identity == Identity::Name {
            let rows = ids
                .iter()
                .enumerate()
                .map(|(ordinal, &id)| row![*source, ordinal, id]);
            self.insert_all("INSERT OR FAIL INTO mentions {rows}", rows)?;
        }
        let rows = tree.marriages.iter().map(
            |Marriage {
                 spouses: [first, second],
                 date,
                 divorced,
             }| {
                row![
                    ids[*first as usize],
                    ids[*second as usize],
                    or_null(date),
                    *divorced,
                    *source
                ]
            },
        );
        let before = self.count("SELECT max(rowid) FROM marriages", [])? as usize;
        self.filling("marriages", tree.marriages.len(), before, || {
            self.insert_all("INSERT OR FAIL INTO marriages {rows}", rows)
        })
    }
}

fn sorted_keys(trees: &[Numbered]) -> Vec<(CompactString, PersonId)> {
    let (mut names, mut xrefs) = (Vec::new(), Vec::new());
    for (id, person) in trees.iter().flat_map(Numbered::new_people) {
        names.push((name_key(&person.name).into(), id));
        xrefs.extend((person.xref != person.name).then(|| (name_key(&person.xref).into(), id)));
    }
    // Ids come in long sorted stretches, which the stable sort only has to join.
    names.sort_unstable();
    names.append(&mut xrefs);
    names.sort();
    names
}

pub(super) fn id_list(ids: &[SourceId]) -> String {
    ids.iter()
        .map(SourceId::to_string)
        .collect::<Vec<_>>()
        .join(",")
}
