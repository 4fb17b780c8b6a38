//! Storing family trees.

use std::sync::mpsc::{self, SyncSender};

use compact_str::CompactString;
use foldhash::HashMap;

use super::links::CheckedLinks;
use super::numbering::NumberedTree;
use crate::family::{NamePacker, People, PersonId, Role, Tree};
use crate::store::bulk::{or_null, row};
use crate::store::sources::Reordering;
use crate::store::{Result, SourceId, Store, id_list};
use crate::text::name_key;

/// Bounds the memory that sorting their keys takes.
const PEOPLE_A_BATCH: usize = 1_500_000;

const TABLES: [&str; 5] = [
    "people",
    "mentions",
    "parent_links",
    "cyclic_links",
    "marriages",
];

/// Rows of `person_keys`, sorted.
type Keys = Vec<(CompactString, PersonId)>;

impl Store {
    /// `trees` has the sources that were just read. Those that only moved are read back and stored
    /// again. Returns the children of new links who have more than two birth parents.
    pub(in crate::store) fn settle_trees(
        &self,
        reordering: &Reordering,
        trees: &mut HashMap<SourceId, Tree>,
    ) -> Result<Vec<PersonId>> {
        let Reordering { old, new, .. } = reordering;
        if !old.is_empty() {
            let moved: Vec<SourceId> = old.iter().copied().filter(|id| new.contains(id)).collect();
            trees.extend(self.stored_trees(&moved)?);
            self.remove_trees(old)?;
        }
        let in_order = new.iter().filter_map(|source| trees.remove_entry(source));
        self.add_trees(self.number(in_order.collect())?)
    }

    /// They must be the last in the order.
    fn remove_trees(&self, sources: &[SourceId]) -> Result<()> {
        let of_sources = format!("source_id IN ({})", id_list(sources));
        let sql = format!("SELECT id FROM people WHERE NOT {of_sources} ORDER BY id DESC LIMIT 1");
        let last: PersonId = self.value(&sql, [])?.unwrap_or(0);
        let are_most = last < self.last_person()? / 2;
        for table in TABLES {
            self.delete(table, &of_sources, are_most)?;
        }
        for table in ["person_keys", "person_details"] {
            self.delete(table, &format!("person_id > {last}"), are_most)?;
        }
        self.run("DELETE FROM name_blocks WHERE last_id > ?", [last])?;
        self.run("DELETE FROM family_graph", [])
    }

    /// Another thread gets each table's rows ready while this one writes the table before.
    fn add_trees(&self, mut trees: Vec<NumberedTree>) -> Result<Vec<PersonId>> {
        self.pack_names()?;
        let known = self.graph_of_records()?;
        let check = |trees: &[NumberedTree]| CheckedLinks::new(&known, trees);
        // With more people, their names must leave memory before the graph is built.
        let people: usize = trees.iter().map(|tree| tree.ids.len()).sum();
        let has_room = people <= PEOPLE_A_BATCH;
        let (checked, names) = std::thread::scope(|scope| -> Result<_> {
            let (keys_ready, keys) = mpsc::sync_channel(1);
            let preparing = std::thread::Builder::new().spawn_scoped(scope, || {
                send_keys(&trees, keys_ready);
                let checked = has_room.then(|| check(&trees));
                (checked, packed_names(&trees))
            })?;
            for tree in &trees {
                self.add_people(tree)?;
                self.add_details(tree)?;
                self.add_marriages(tree)?;
            }
            for batch in keys {
                let rows = batch.iter().map(|(key, id)| row![key.as_str(), *id]);
                self.insert_all("INSERT OR IGNORE INTO person_keys {rows}", rows)?;
            }
            let joined = preparing.join();
            Ok(joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })?;
        self.add_name_blocks(&names)?;
        drop(names);
        trees.iter_mut().for_each(NumberedTree::forget_people);
        let checked = checked.unwrap_or_else(|| check(&trees));
        self.add_links(&trees, &checked)
    }

    fn add_people(&self, tree: &NumberedTree) -> Result<()> {
        let rows = tree.new_people().map(|new| {
            row![
                new.id,
                new.name,
                new.xref,
                new.details
                    .and_then(|person| person.sex)
                    .map(|sex| sex.as_str()),
                new.details.and_then(|person| or_null(&person.born)),
                new.details.and_then(|person| or_null(&person.died)),
                tree.source,
            ]
        });
        let sql = "INSERT OR FAIL INTO people (id, name, xref, sex, born, died, source_id) {rows}";
        self.insert_all(sql, rows)?;

        if let People::ByName(_) = tree.people {
            let ids = tree.ids.iter().enumerate();
            let rows = ids.map(|(ordinal, &id)| row![tree.source, ordinal, id]);
            self.insert_all("INSERT OR FAIL INTO mentions {rows}", rows)?;
        }
        Ok(())
    }

    fn add_details(&self, tree: &NumberedTree) -> Result<()> {
        let rows = tree.new_people().filter_map(|new| {
            let details = new.details?.details.as_ref()?;
            Some(row![
                new.id,
                or_null(&details.birth_place),
                or_null(&details.baptized),
                or_null(&details.baptism_place),
                or_null(&details.death_place),
                or_null(&details.buried),
                or_null(&details.burial_place),
                details.is_born_by_baptism,
                details.role.map(Role::as_str),
            ])
        });
        self.insert_all("INSERT OR REPLACE INTO person_details {rows}", rows)
    }

    fn add_marriages(&self, tree: &NumberedTree) -> Result<()> {
        let rows = tree.marriages.iter().map(|marriage| {
            let [first, second] = marriage.spouses;
            row![
                first,
                second,
                or_null(&marriage.date),
                or_null(&marriage.place),
                marriage.divorced,
                marriage.married,
                tree.source
            ]
        });
        let sql = "INSERT OR FAIL INTO marriages
                   (first_id, second_id, date, place, divorced, married, source_id) {rows}";
        let stored = self.count("SELECT max(rowid) FROM marriages", [])? as usize;
        self.filling("marriages", tree.marriages.len(), stored, || {
            self.insert_all(sql, rows)
        })
    }
}

fn packed_names(trees: &[NumberedTree]) -> NamePacker {
    let mut packer = NamePacker::default();
    for person in trees.iter().flat_map(NumberedTree::new_people) {
        packer.push(person.id, person.name);
    }
    packer
}

/// Sends the keys of every new person's name and id, a batch at a time.
fn send_keys(trees: &[NumberedTree], batches: SyncSender<Keys>) {
    let mut people = trees.iter().flat_map(NumberedTree::new_people).peekable();
    while people.peek().is_some() {
        let mut keys = Keys::new();
        let mut xref_keys = Keys::new();
        for person in people.by_ref().take(PEOPLE_A_BATCH) {
            keys.push((name_key(person.name).into(), person.id));
            if person.xref != person.name {
                xref_keys.push((name_key(person.xref).into(), person.id));
            }
        }
        keys.sort_unstable();
        // Ids come in long sorted stretches, which the stable sort only has to join.
        keys.append(&mut xref_keys);
        keys.sort();
        if batches.send(keys).is_err() {
            return;
        }
    }
}
