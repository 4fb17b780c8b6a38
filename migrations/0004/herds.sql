CREATE TABLE unlisted_parents (
  -- Those whom a pedigree names only as a parent. Their own row may be in another table of the same herd.
  person_id INTEGER PRIMARY KEY REFERENCES people
);

CREATE TABLE herd_choices (
  -- What import --rebano has said of two files.
  first_file  INTEGER NOT NULL REFERENCES files,
  second_file INTEGER NOT NULL REFERENCES files,
  is_one_herd INTEGER NOT NULL,
  PRIMARY KEY (first_file, second_file)
) WITHOUT ROWID;

CREATE TABLE same_animals (
  -- Derived: records with one id in tables that are one herd. They are part of joined_people.
  person_id INTEGER PRIMARY KEY REFERENCES people,
  into_id   INTEGER NOT NULL REFERENCES people -- the animal's first record
);

CREATE TABLE superseded_links (
  -- Derived: rows of parent_links that do not count, since a later table of the herd gives another parent,
  -- or since they close a cycle through several tables.
  parent_id INTEGER NOT NULL REFERENCES people,
  child_id  INTEGER NOT NULL REFERENCES people,
  in_cycle  INTEGER NOT NULL,          -- 1 for the second reason
  PRIMARY KEY (parent_id, child_id)
) WITHOUT ROWID;
