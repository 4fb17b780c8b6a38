//! Reading stored sources back as trees, to store them in another order or to compare them.

use foldhash::HashMap;

use super::graph::{LINK, link};
use super::people::{RECORD, RECORDS, record};
use crate::family::{Link, Marriage, NameList, People, PersonId, Tree};
use crate::store::{Result, SourceId, Store, id_list, text};

/// A tree that is being read back.
struct Partial {
    tree: Tree,
    /// Each person's place in the tree.
    places: HashMap<PersonId, u32>,
}

impl Partial {
    fn new(people: People) -> Partial {
        Partial {
            tree: Tree::new(people),
            places: HashMap::default(),
        }
    }

    /// `None` for a row that someone has pointed by hand at a person of another file.
    fn places_of(&self, [first, second]: [PersonId; 2]) -> Option<[u32; 2]> {
        Some([*self.places.get(&first)?, *self.places.get(&second)?])
    }
}

type Partials = HashMap<SourceId, Partial>;

impl Store {
    /// As their files gave them, in one pass over each table.
    pub(in crate::store) fn stored_trees(
        &self,
        sources: &[SourceId],
    ) -> Result<HashMap<SourceId, Tree>> {
        let mut partials = Partials::default();
        if !sources.is_empty() {
            let sources = id_list(sources);
            self.read_back_names(&sources, &mut partials)?;
            self.read_back_people(&sources, &mut partials)?;
            self.read_back_links(&sources, &mut partials)?;
            self.read_back_marriages(&sources, &mut partials)?;
        }
        Ok(partials
            .into_iter()
            .map(|(source, partial)| (source, partial.tree))
            .collect())
    }

    fn read_back_names(&self, sources: &str, partials: &mut Partials) -> Result<()> {
        let sql = format!(
            "SELECT name, id, mentions.source_id FROM mentions JOIN people ON id = person_id
             WHERE mentions.source_id IN ({sources}) ORDER BY mentions.source_id, ordinal"
        );
        self.each_row(&sql, [], |row| {
            let empty = || Partial::new(People::ByName(NameList::default()));
            let partial = partials.entry(row.get(2)?).or_insert_with(empty);
            if let People::ByName(names) = &mut partial.tree.people {
                partial.places.insert(row.get(1)?, names.len() as u32);
                names.push(text(row, 0)?);
            }
            Ok(())
        })
    }

    fn read_back_people(&self, sources: &str, partials: &mut Partials) -> Result<()> {
        let sql = format!(
            "SELECT {RECORD} FROM {RECORDS}
             WHERE source_id IN (SELECT id FROM sources WHERE id IN ({sources}) AND NOT by_name)
             ORDER BY id"
        );
        self.each_row(&sql, [], |row| {
            let empty = || Partial::new(People::ByFileId(Vec::new()));
            let record = record(row)?;
            let partial = partials.entry(record.source).or_insert_with(empty);
            if let People::ByFileId(people) = &mut partial.tree.people {
                partial.places.insert(record.id, people.len() as u32);
                people.push(record.person);
            }
            Ok(())
        })
    }

    fn read_back_links(&self, sources: &str, partials: &mut Partials) -> Result<()> {
        let mut links: Vec<(u32, SourceId, Link)> = Vec::new();
        for table in ["parent_links", "cyclic_links"] {
            let sql = format!(
                "SELECT {LINK}, source_id, ordinal FROM {table}
                 WHERE source_id IN ({sources})"
            );
            self.each_row(&sql, [], |row| {
                links.push((row.get(6)?, row.get(5)?, link(row)?));
                Ok(())
            })?;
        }
        links.sort_by_key(|&(ordinal, ..)| ordinal);
        for (_, source, link) in links {
            if let Some(partial) = partials.get_mut(&source)
                && let Some([parent, child]) = partial.places_of([link.parent, link.child])
            {
                partial.tree.links.push(Link {
                    parent,
                    child,
                    ..link
                });
            }
        }
        Ok(())
    }

    fn read_back_marriages(&self, sources: &str, partials: &mut Partials) -> Result<()> {
        let sql = format!(
            "SELECT first_id, second_id, date, divorced, source_id, married, place FROM marriages
             WHERE source_id IN ({sources}) ORDER BY rowid"
        );
        self.each_row(&sql, [], |row| {
            if let Some(partial) = partials.get_mut(&row.get(4)?)
                && let Some(spouses) = partial.places_of([row.get(0)?, row.get(1)?])
            {
                partial.tree.marriages.push(Marriage {
                    spouses,
                    date: text(row, 2)?.into(),
                    place: text(row, 6)?.into(),
                    divorced: row.get(3)?,
                    married: row.get(5)?,
                });
            }
            Ok(())
        })
    }
}
