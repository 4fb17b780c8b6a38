//! The people whom two files that go by names both name.

use std::collections::BTreeMap;

use crate::store::{Result, SourceId, Store};

impl Store {
    /// The sources that name someone whom an earlier one names too.
    pub(super) fn sources_naming_others(&self) -> Result<Vec<SourceId>> {
        let sql = "SELECT id FROM sources
                   WHERE (SELECT max(ordinal) + 1 FROM mentions WHERE source_id = sources.id)
                       > (SELECT total(people) FROM person_order WHERE source_id = sources.id)";
        self.all(sql, [], |row| row.get(0))
    }

    /// For each earlier source and later one, the names that they share, in the later one's order.
    pub fn shared_names(&self) -> Result<BTreeMap<[SourceId; 2], Vec<String>>> {
        let mut shared: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for later in self.sources_naming_others()? {
            let sql = "SELECT people.source_id, name FROM mentions JOIN people ON id = person_id
                       WHERE mentions.source_id = ?1 AND people.source_id <> ?1 ORDER BY ordinal";
            self.each_row(sql, [later], |row| {
                shared
                    .entry([row.get(0)?, later])
                    .or_default()
                    .push(row.get(1)?);
                Ok(())
            })?;
        }
        Ok(shared)
    }
}
