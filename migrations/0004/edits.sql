CREATE TABLE edits (
  -- What the user has decided, in order. aliases and the joins are derived from these.
  id      INTEGER PRIMARY KEY AUTOINCREMENT, -- its number in tool cambios, which no later edit takes
  made    TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP, -- in UTC
  kind    TEXT NOT NULL,               -- add_aliases, remove_aliases, join, join_pairs, separate, correct or add_person
  details TEXT NOT NULL                -- JSON; it names people by their ids in descriptions
);

CREATE TABLE descriptions (
  -- The records that edits name, as last seen. A changed file gives new rows, in which each is found again.
  id        INTEGER PRIMARY KEY,
  path      TEXT NOT NULL,
  hash      TEXT,                      -- of the file's content; NULL for someone who goes by name across files
  xref      TEXT NOT NULL,
  name      TEXT NOT NULL,
  born      TEXT NOT NULL,
  is_unique INTEGER NOT NULL,          -- 1 if nobody else in the file has that name and that date
  person_id INTEGER REFERENCES people, -- NULL while the record is missing; negative for an added person
  died      TEXT NOT NULL DEFAULT '',
  namesakes INTEGER NOT NULL DEFAULT 0, -- how many others in the file have that name
  relatives TEXT NOT NULL DEFAULT '[]' -- JSON: a hash of the name of each parent, child and partner
);
CREATE INDEX descriptions_by_person ON descriptions (person_id /* a record's description */);

CREATE TABLE join_sides (
  -- Derived: two rows for each join that the edits leave standing.
  id             INTEGER NOT NULL,
  side           INTEGER NOT NULL,     -- 0 or 1
  edit_id        INTEGER NOT NULL REFERENCES edits,
  description_id INTEGER NOT NULL REFERENCES descriptions,
  PRIMARY KEY (id, side)
) WITHOUT ROWID;

-- Each player's aliases become one edit, and so does each join.
INSERT INTO edits (kind, details)
SELECT 'add_aliases', json_object('player', CAST(player AS TEXT), 'aliases', json_group_array(CAST(alias AS TEXT)))
FROM aliases GROUP BY player ORDER BY player;

CREATE TEMP TABLE described AS
SELECT *, dense_rank() OVER (
    ORDER BY person_id, iif(person_id IS NULL, json_array(path, xref, name, born), '')) AS description_id
FROM joins;
INSERT INTO descriptions (id, path, hash, xref, name, born, is_unique, person_id)
SELECT description_id, path, hash, xref, name, born, is_unique, person_id FROM described GROUP BY description_id;
INSERT INTO edits (kind, details)
SELECT 'join', json_object('records', json_array(a.description_id, b.description_id))
FROM described a JOIN described b USING (id) WHERE a.side = 0 AND b.side = 1 ORDER BY id;
DROP TABLE described;

DROP TABLE joins;
CREATE VIEW joins (id, side, path, hash, xref, name, born, is_unique, person_id, edit_id) AS
  SELECT join_sides.id, side, path, hash, xref, name, born, is_unique, person_id, edit_id
  FROM join_sides JOIN descriptions ON descriptions.id = description_id;
