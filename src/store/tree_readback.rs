//! Reading stored sources back as trees, so that they can be stored again in another order.

use anyhow::Result;
use foldhash::HashMap;

use super::family_graph::link;
use super::people::{PERSON, person};
use super::trees::id_list;
use super::{SourceId, Store, text};
use crate::kinship::{Identity, Link, Marriage, PersonId, Tree};

impl Store {
    /// As their files gave them, in one pass over each table.
    pub(super) fn stored_trees(&self, sources: &[SourceId]) -> Result<HashMap<SourceId, Tree>> {
        let mut trees: HashMap<SourceId, Tree> = sources
            .iter()
            .map(|&id| (id, Tree::new(Identity::FileId)))
            .collect();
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
                tree.identity = if row.get(7)? {
                    Identity::Name
                } else {
                    Identity::FileId
                };
                places.insert((source, row.get(5)?), tree.people.len() as u32);
                tree.people.push(person(row)?);
            }
            Ok(())
        })?;
        // A row that someone has pointed by hand at a person of another file can't be told by this one.
        let place = |source, people: [PersonId; 2]| {
            Some([
                *places.get(&(source, people[0]))?,
                *places.get(&(source, people[1]))?,
            ])
        };

        let links = |table| {
            format!(
                "SELECT parent_id, child_id, kind, line, source_id, ordinal FROM {table} WHERE source_id IN ({wanted})"
            )
        };
        self.each(
            &format!(
                "{} UNION ALL {} ORDER BY 6",
                links("parent_links"),
                links("cyclic_links")
            ),
            [],
            |row| {
                let (link, source) = (link(row)?, row.get(4)?);
                if let Some((tree, [parent, child])) = trees
                    .get_mut(&source)
                    .zip(place(source, [link.parent, link.child]))
                {
                    tree.links.push(Link {
                        parent,
                        child,
                        ..link
                    });
                }
                Ok(())
            },
        )?;
        let sql = format!(
            "SELECT first_id, second_id, date, divorced, source_id FROM marriages WHERE source_id IN ({wanted}) ORDER BY rowid"
        );
        self.each(&sql, [], |row| {
            let source = row.get(4)?;
            if let Some((tree, spouses)) = trees
                .get_mut(&source)
                .zip(place(source, [row.get(0)?, row.get(1)?]))
            {
                tree.marriages.push(Marriage {
                    spouses,
                    date: text(row, 2)?.into(),
                    divorced: row.get(3)?,
                });
            }
            Ok(())
        })?;
        Ok(trees)
    }
}
