//! The children of families with no parents.

use super::new_people::NumberedTree;
use super::numbering::Numbering;
use crate::family::{PersonId, Sibling};
use crate::store::bulk::row;
use crate::store::{Result, SourceId, Store};

impl Store {
    pub(super) fn add_siblings(&self, tree: &NumberedTree, numbering: &Numbering) -> Result<()> {
        let rows = tree.siblings.iter().map(|sibling| {
            let person = numbering.row(sibling.person);
            row![person, sibling.family, sibling.adopted, tree.source]
        });
        self.insert_all("INSERT OR FAIL INTO siblings {rows}", rows)
    }

    /// Those of every file, with the joins applied and the families numbered across files.
    pub(super) fn siblings(&self) -> Result<Vec<Sibling>> {
        let joins = self.joins()?;
        let stored = self.siblings_where("true", [])?;
        let families = stored.chunk_by(|(a, x), (b, y)| (a, x.family) == (b, y.family));
        let mut siblings = Vec::new();
        for (children, family) in families.zip(0..) {
            siblings.extend(children.iter().map(|&(_, child)| Sibling {
                family,
                person: joins.person(child.person),
                ..child
            }));
        }
        Ok(siblings)
    }

    /// As their files gave them.
    pub(super) fn siblings_where(
        &self,
        condition: &str,
        params: impl rusqlite::Params,
    ) -> Result<Vec<(SourceId, Sibling)>> {
        let numbering = self.numbering()?;
        let sql = format!(
            "SELECT person_id, family, adopted, source_id FROM siblings WHERE {condition}
             ORDER BY source_id, family, person_id"
        );
        let mut siblings = Vec::new();
        self.each_row(&sql, params, |row| {
            let (person, family, adopted, source) = row.try_into()?;
            if let Some(person) = numbering.person(person) {
                let sibling = Sibling {
                    family,
                    person,
                    adopted,
                };
                siblings.push((source, sibling));
            }
            Ok(())
        })?;
        Ok(siblings)
    }

    /// Whether any of some people is a child of one.
    pub fn has_parentless_family(&self, people: impl Iterator<Item = PersonId>) -> Result<bool> {
        let joins = self.joins()?;
        let numbering = self.numbering()?;
        for record in people.flat_map(|person| joins.records(person)) {
            let sql = "SELECT 1 FROM siblings WHERE person_id = ?";
            if self.exists(sql, [numbering.row(record)])? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
