//! The tables that an export copies, with the edits applied and each row with the path of its file.

use rusqlite::Row;

use super::{Error, Store};
use crate::tabular::ColumnType::{Int32, Int64, Text};
use crate::tabular::{Cell, Table};

/// Each with the query of its rows, which also gives their `source_id` and their `ordinal` in it.
pub static COPIED_TABLES: [(Table, &str); 4] = [
    (WORDS, "SELECT *, id AS ordinal FROM words"),
    (PHRASES, "SELECT *, id AS ordinal FROM phrases"),
    (PEOPLE, JOINED_PEOPLE),
    (PARENT_LINKS, JOINED_LINKS),
];

/// Joined records are their first, and the later ones fill in what it does not say.
const JOINED_PEOPLE: &str = "
    WITH corrected AS MATERIALIZED (
      SELECT person_id AS id, max(iif(fact = 'name', value, NULL)) AS name, max(iif(fact = 'sex', value, NULL)) AS sex,
             max(iif(fact = 'born', value, NULL)) AS born, max(iif(fact = 'died', value, NULL)) AS died
      FROM corrected_facts GROUP BY 1),
    records AS NOT MATERIALIZED (
      SELECT id, name, xref, source_id, sex, born, died FROM people WHERE id NOT IN (SELECT id FROM corrected)
      UNION ALL
      SELECT id, ifnull(new.name, old.name), ifnull(added_people.xref, old.xref), source_id,
             nullif(ifnull(new.sex, old.sex), ''), nullif(ifnull(new.born, old.born), ''),
             nullif(ifnull(new.died, old.died), '')
      FROM corrected new LEFT JOIN people old USING (id) LEFT JOIN added_people USING (id)),
    later AS MATERIALIZED (
      SELECT into_id, sex, born, died, row_number() OVER (ORDER BY position NULLS LAST, abs(id)) AS place
      FROM records JOIN joined_people ON id = person_id LEFT JOIN source_files USING (source_id)
      WHERE EXISTS (SELECT 1 FROM joined_people))
    SELECT id, name, xref, source_id, abs(id) AS ordinal,
           ifnull(people.sex, sexes.sex) AS sex,
           ifnull(people.born, births.born) AS born,
           ifnull(people.died, deaths.died) AS died
    FROM records people
    LEFT JOIN (SELECT into_id AS id, sex, min(place) FROM later WHERE sex NOTNULL GROUP BY 1) sexes USING (id)
    LEFT JOIN (SELECT into_id AS id, born, min(place) FROM later WHERE born NOTNULL GROUP BY 1) births USING (id)
    LEFT JOIN (SELECT into_id AS id, died, min(place) FROM later WHERE died NOTNULL GROUP BY 1) deaths USING (id)
    WHERE id NOT IN (SELECT person_id FROM joined_people)";

/// Of the links that the joins make equal, the first stays. Those that the user, or a herd's later table, corrects go.
const JOINED_LINKS: &str = "
    WITH joined (id) AS (SELECT person_id FROM joined_people UNION SELECT into_id FROM joined_people),
    links AS NOT MATERIALIZED (
      SELECT child_id, parent_id, kind, selfed, line, source_id, ordinal FROM parent_links
      LEFT JOIN superseded_links superseded USING (parent_id, child_id)
      LEFT JOIN (SELECT parent_id, child_id FROM corrected_links WHERE NOT is_added) cut USING (parent_id, child_id)
      WHERE superseded.child_id ISNULL AND cut.child_id ISNULL
      UNION ALL
      SELECT child_id, parent_id, 'birth', selfed, 0, NULL, abs(child_id) FROM corrected_links WHERE is_added)
    SELECT child_id, parent_id, kind, selfed, line, source_id, ordinal, NULL
    FROM links WHERE child_id NOT IN joined AND parent_id NOT IN joined
    UNION ALL
    SELECT ifnull(child.into_id, child_id), ifnull(parent.into_id, parent_id),
           kind, selfed, line, source_id, ordinal, min(position)
    FROM links
    LEFT JOIN joined_people child ON child.person_id = child_id
    LEFT JOIN joined_people parent ON parent.person_id = parent_id
    LEFT JOIN source_files USING (source_id)
    WHERE child_id IN joined OR parent_id IN joined
    GROUP BY 1, 2, 3";

const WORDS: Table = Table {
    name: "words",
    columns: &[
        ("word", Text),
        ("syllables", Text),
        ("clue", Text),
        ("letters", Text),
        ("path", Text),
        ("line", Int64),
    ],
};

const PHRASES: Table = Table {
    name: "phrases",
    columns: &[
        ("phrase", Text),
        ("label", Text),
        ("author", Text),
        ("left_column", Int32),
        ("right_column", Int32),
        ("path", Text),
        ("line", Int64),
    ],
};

const PEOPLE: Table = Table {
    name: "people",
    columns: &[
        ("id", Int64),
        ("name", Text),
        ("xref", Text),
        ("sex", Text),
        ("born", Text),
        ("died", Text),
        ("path", Text),
    ],
};

const PARENT_LINKS: Table = Table {
    name: "parent_links",
    columns: &[
        ("child_id", Int64),
        ("parent_id", Int64),
        ("kind", Text),
        ("selfed", Int32),
        ("path", Text),
        ("line", Int64),
    ],
};

impl Store {
    /// In import order.
    pub fn each_copied_row<E: From<Error>>(
        &self,
        (table, rows): &(Table, &str),
        visit: impl FnMut(Vec<Cell<'static>>) -> Result<(), E>,
    ) -> Result<(), E> {
        let names: Vec<&str> = table.columns.iter().map(|&(name, _)| name).collect();
        let sql = format!(
            "SELECT {} FROM ({rows}) LEFT JOIN source_files USING (source_id)
             ORDER BY position NULLS LAST, ordinal",
            names.join(", ")
        );
        self.stream(&sql, [], |row| cells(table, row), visit)
    }
}

fn cells(table: &Table, row: &Row) -> rusqlite::Result<Vec<Cell<'static>>> {
    let mut cells = Vec::new();
    for (index, &(_, column_type)) in table.columns.iter().enumerate() {
        cells.push(match column_type {
            Text => row.get::<_, Option<String>>(index)?.into(),
            _ => row.get::<_, Option<i64>>(index)?.into(),
        });
    }
    Ok(cells)
}
