//! Storing family trees. People are numbered in import order, so answers never depend on what was removed.

use anyhow::{Result, bail};
use compact_str::CompactString;
use foldhash::HashMap;

use super::bulk::{or_null, row};
use super::change::Reordering;
use super::people::{PERSON, person};
use super::{SourceId, Store, parsed, text};
use crate::kinship::{Graph, Identity, Link, LinkKind, Marriage, PersonId, Tree};
use crate::text::name_key;

/// A stored link, with its source and its place among that source's links.
pub(super) struct Placed {
    pub source: SourceId,
    pub ordinal: u32,
    pub link: Link,
}

/// Reads `parent_id, child_id, kind, line`.
pub(super) fn link(row: &rusqlite::Row) -> rusqlite::Result<Link> {
    let kind = parsed(row, 2, |name| LinkKind::ALL.into_iter().find(|kind| kind.as_str() == name))?;
    Ok(Link { parent: row.get(0)?, child: row.get(1)?, kind, line: row.get(3)? })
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
            trees.extend(self.stored_trees(&old.iter().copied().filter(|id| new.contains(id)).collect::<Vec<_>>())?);
            for table in ["people", "mentions", "parent_links", "cyclic_links", "marriages"] {
                self.run(&format!("DELETE FROM {table} WHERE source_id IN ({})", id_list(old)), [])?;
            }
            self.run("DELETE FROM family_graph", [])?;
        }
        let known = self.graph()?;
        let mut links = Vec::new();
        for &source in new {
            let Some(tree) = trees.remove(&source) else { continue };
            let ids = self.add_people(source, &tree)?;
            self.add_marriages(source, &tree.marriages, &ids)?;
            links.extend(tree.links.iter().zip(0..).map(|(link, ordinal)| {
                let link = Link { parent: ids[link.parent as usize], child: ids[link.child as usize], ..*link };
                Placed { source, ordinal, link }
            }));
        }
        self.add_links(&known, links)
    }

    /// Returns the id of each of the tree's people.
    fn add_people(&self, source: SourceId, tree: &Tree) -> Result<Vec<PersonId>> {
        let before: PersonId = self.value("SELECT max(id) FROM people", [])?.unwrap_or(0);
        if before as usize + tree.people.len() >= Graph::MOST_PEOPLE as usize {
            bail!("no caben más de {} personas; repártalas entre varias bases de datos", Graph::MOST_PEOPLE);
        }
        let keys: Vec<CompactString> = tree.people.iter().map(|person| name_key(&person.name).into()).collect();
        let by_name = tree.identity == Identity::Name;
        let may_be_known = by_name && self.count("SELECT EXISTS (SELECT 1 FROM mentions)", [])? > 0;
        let namesake = "SELECT people.id FROM people CROSS JOIN sources ON sources.id = source_id
                        WHERE name_key = ? AND name = ? AND by_name";
        let (mut ids, mut last) = (Vec::with_capacity(keys.len()), before);
        for (person, key) in tree.people.iter().zip(&keys) {
            let known = if may_be_known { self.value(namesake, [key.as_str(), &person.name])? } else { None };
            last += PersonId::from(known.is_none());
            ids.push(known.unwrap_or(last));
        }

        let new = tree.people.iter().zip(&keys).zip(&ids).filter(|&(_, &id)| id > before);
        let rows = new.map(|((person, key), &id)| {
            let (sex, born, died) = (person.sex.map(|sex| sex.as_str()), or_null(&person.born), or_null(&person.died));
            row![id, &*person.name, &*person.xref, sex, born, died, &**key, source]
        });
        let sql = "INSERT OR FAIL INTO people (id, name, xref, sex, born, died, name_key, source_id) {rows}";
        self.filling("people", is_large((last - before) as usize, before as usize), || self.insert_all(sql, rows))?;
        if by_name {
            let rows = ids.iter().enumerate().map(|(ordinal, &id)| row![source, ordinal, id]);
            self.insert_all("INSERT OR FAIL INTO mentions {rows}", rows)?;
        }
        Ok(ids)
    }

    fn add_marriages(&self, source: SourceId, marriages: &[Marriage], ids: &[PersonId]) -> Result<()> {
        let rows = marriages.iter().map(|Marriage { spouses: [first, second], date, divorced }| {
            row![ids[*first as usize], ids[*second as usize], or_null(date), *divorced, source]
        });
        let before = self.count("SELECT max(rowid) FROM marriages", [])? as usize;
        let insert = || self.insert_all("INSERT OR FAIL INTO marriages {rows}", rows);
        self.filling("marriages", is_large(marriages.len(), before), insert)
    }

    /// Reads some sources back as their files gave them, in one pass over each table.
    fn stored_trees(&self, sources: &[SourceId]) -> Result<HashMap<SourceId, Tree>> {
        let mut trees: HashMap<SourceId, Tree> = sources.iter().map(|&id| (id, Tree::new(Identity::FileId))).collect();
        if sources.is_empty() {
            return Ok(trees);
        }
        let wanted = id_list(sources);
        let mut places: HashMap<(SourceId, PersonId), u32> = HashMap::default();
        let sql = format!(
            "SELECT {PERSON}, id, mentions.source_id, 1, ordinal FROM mentions JOIN people ON id = person_id
             WHERE mentions.source_id IN ({wanted})
             UNION ALL SELECT {PERSON}, id, source_id, 0, id FROM people
             WHERE source_id IN (SELECT id FROM sources WHERE id IN ({wanted}) AND NOT by_name) ORDER BY 9"
        );
        self.each(&sql, [], |row| {
            let source = row.get(6)?;
            if let Some(tree) = trees.get_mut(&source) {
                tree.identity = if row.get(7)? { Identity::Name } else { Identity::FileId };
                places.insert((source, row.get(5)?), tree.people.len() as u32);
                tree.people.push(person(row)?);
            }
            Ok(())
        })?;
        // A row that someone has pointed by hand at a person of another file can't be told by this one.
        let place = |source, people: [PersonId; 2]| {
            Some([*places.get(&(source, people[0]))?, *places.get(&(source, people[1]))?])
        };

        let links = |table| {
            format!(
                "SELECT parent_id, child_id, kind, line, source_id, ordinal FROM {table} WHERE source_id IN ({wanted})"
            )
        };
        self.each(&format!("{} UNION ALL {} ORDER BY 6", links("parent_links"), links("cyclic_links")), [], |row| {
            let (link, source) = (link(row)?, row.get(4)?);
            if let Some((tree, [parent, child])) = trees.get_mut(&source).zip(place(source, [link.parent, link.child]))
            {
                tree.links.push(Link { parent, child, ..link });
            }
            Ok(())
        })?;
        let sql = format!(
            "SELECT first_id, second_id, date, divorced, source_id FROM marriages WHERE source_id IN ({wanted}) ORDER BY rowid"
        );
        self.each(&sql, [], |row| {
            let source = row.get(4)?;
            if let Some((tree, spouses)) = trees.get_mut(&source).zip(place(source, [row.get(0)?, row.get(1)?])) {
                tree.marriages.push(Marriage { spouses, date: text(row, 2)?.into(), divorced: row.get(3)? });
            }
            Ok(())
        })?;
        Ok(trees)
    }
}

fn id_list(ids: &[SourceId]) -> String {
    ids.iter().map(SourceId::to_string).collect::<Vec<_>>().join(",")
}

/// Whether so many rows are added that it pays to make the indexes anew.
pub(super) fn is_large(added: usize, existing: usize) -> bool {
    added > existing.max(10_000)
}
