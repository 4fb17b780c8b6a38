//! Reading stored sources back, to compare one with a new reading or to check its links again.

use foldhash::HashMap;

use super::graph::{LINK, link};
use crate::family::{Link, Marriage, NameList, People, PersonId, Sibling, Tree};
use crate::store::{Result, SourceId, Store, id_list, text};

/// Each person's place in the tree that is being read back.
#[derive(Default)]
struct Places(HashMap<PersonId, u32>);

impl Places {
    fn push(&mut self, person: PersonId) {
        self.0.insert(person, self.0.len() as u32);
    }

    /// `None` for a row that someone has pointed by hand at a person of another file.
    fn of(&self, [first, second]: [PersonId; 2]) -> Option<[u32; 2]> {
        Some([*self.0.get(&first)?, *self.0.get(&second)?])
    }
}

impl Store {
    /// As its file gave it.
    pub(in crate::store) fn stored_tree(&self, source: SourceId) -> Result<Tree> {
        let mut places = Places::default();
        let mut tree = Tree::new(self.stored_people(source, &mut places)?);
        for link in self.stored_links(&[source])?.into_values().flatten() {
            if let Some([parent, child]) = places.of([link.parent, link.child]) {
                tree.links.push(Link {
                    parent,
                    child,
                    ..link
                });
            }
        }

        let numbering = self.numbering()?;
        let sql = "SELECT first_id, second_id, date, place, divorced, married FROM marriages
                   WHERE source_id = ? ORDER BY rowid";
        self.each_row(sql, [source], |row| {
            if let Some(spouses) = numbering.pair(row)?.and_then(|pair| places.of(pair)) {
                tree.marriages.push(Marriage {
                    spouses,
                    date: text(row, 2)?.into(),
                    place: text(row, 3)?.into(),
                    divorced: row.get(4)?,
                    married: row.get(5)?,
                });
            }
            Ok(())
        })?;
        let sql = "SELECT person_id FROM unlisted_parents ORDER BY person_id";
        let unlisted = self.all(sql, [], |row| Ok(numbering.person(row.get(0)?)))?;
        tree.unlisted
            .extend(unlisted.iter().flatten().filter_map(|it| places.0.get(it)));
        for (_, sibling) in self.siblings_where("source_id = ?", [source])? {
            if let Some(&person) = places.0.get(&sibling.person) {
                tree.siblings.push(Sibling { person, ..sibling });
            }
        }
        Ok(tree)
    }

    fn stored_people(&self, source: SourceId, places: &mut Places) -> Result<People> {
        if !self.exists("SELECT 1 FROM sources WHERE id = ? AND by_name", [source])? {
            let mut people = Vec::new();
            self.each_imported_record(
                |it| it == source,
                |record| {
                    places.push(record.id);
                    people.push(record.person);
                    Ok(())
                },
            )?;
            return Ok(People::ByFileId(people));
        }
        let numbering = self.numbering()?;
        let mut names = NameList::default();
        let sql = "SELECT id, name FROM mentions JOIN people ON id = person_id
                   WHERE mentions.source_id = ? ORDER BY ordinal";
        self.each_row(sql, [source], |row| {
            places.push(numbering.person(row.get(0)?).unwrap_or_default());
            names.push(text(row, 1)?);
            Ok(())
        })?;
        Ok(People::ByName(names))
    }

    /// Each source's, in the order of its file, with those that close a cycle.
    pub(super) fn stored_links(
        &self,
        sources: &[SourceId],
    ) -> Result<HashMap<SourceId, Vec<Link>>> {
        let numbering = self.numbering()?;
        let sources = id_list(sources);
        let mut found: Vec<(u32, SourceId, Link)> = Vec::new();
        for table in ["parent_links", "cyclic_links"] {
            let sql = format!(
                "SELECT {LINK}, source_id, ordinal FROM {table} WHERE source_id IN ({sources})"
            );
            self.each_row(&sql, [], |row| {
                if let Some(link) = link(row, &numbering)? {
                    found.push((row.get(6)?, row.get(5)?, link));
                }
                Ok(())
            })?;
        }
        found.sort_by_key(|&(ordinal, ..)| ordinal);
        let mut links: HashMap<SourceId, Vec<Link>> = HashMap::default();
        for (_, source, link) in found {
            links.entry(source).or_default().push(link);
        }
        Ok(links)
    }
}
