ALTER TABLE parent_links ADD COLUMN selfed INTEGER NOT NULL /* 1 if the parent is both father and mother */ DEFAULT 0;
ALTER TABLE cyclic_links ADD COLUMN selfed INTEGER NOT NULL DEFAULT 0;

ALTER TABLE marriages ADD COLUMN married INTEGER NOT NULL /* 0 if the file says that they never married */ DEFAULT 1;
ALTER TABLE marriages ADD COLUMN place TEXT DEFAULT NULL;

CREATE TABLE person_details (
  -- Only for those of whom a file says more than people holds.
  person_id       INTEGER PRIMARY KEY REFERENCES people,
  birth_place     TEXT,
  baptized        TEXT,
  baptism_place   TEXT,
  death_place     TEXT,
  buried          TEXT,
  burial_place    TEXT,
  born_by_baptism INTEGER NOT NULL DEFAULT 0, -- 1 if people.born is the date of the baptism
  role            TEXT                 -- father, mother or both, where people.sex would not lead one to expect it
);

CREATE TABLE name_blocks (
  -- Derived: everyone's name, packed to be searched at once. Those after the last block are read from people.
  first_id INTEGER PRIMARY KEY,
  last_id  INTEGER NOT NULL,
  names    TEXT NOT NULL               -- a line for each id, without case or accents
);
CREATE TRIGGER names_deleted AFTER DELETE ON people BEGIN DELETE FROM name_blocks; END;

CREATE TABLE joins (
  -- Two rows for each familia unir. Import renumbers people, so each row describes its record to find it again.
  id        INTEGER NOT NULL,
  side      INTEGER NOT NULL,          -- 0 or 1
  path      TEXT NOT NULL,
  hash      TEXT,                      -- of the file's content; NULL for someone who goes by name across files
  xref      TEXT NOT NULL,
  name      TEXT NOT NULL,
  born      TEXT NOT NULL,
  is_unique INTEGER NOT NULL,          -- 1 if nobody else in the file has that name and that date
  person_id INTEGER REFERENCES people, -- NULL while the record is missing
  PRIMARY KEY (id, side)
) WITHOUT ROWID;

CREATE TABLE joined_people (
  -- Derived: the joins in force. Parts 5 to 9 of family_graph are the links with these applied.
  person_id INTEGER PRIMARY KEY REFERENCES people,
  into_id   INTEGER NOT NULL REFERENCES people -- the same person's first record
);
