CREATE VIEW added_people (id, xref) AS
  -- Those whom no file has. Their ids are negative, and all else about them is in the tables below.
  SELECT person_id, xref FROM descriptions WHERE person_id < 0;

CREATE TABLE corrected_facts (
  -- Derived: what the corrections say of each record, in place of people and person_details.
  person_id INTEGER NOT NULL,          -- of people, or of added_people
  fact      TEXT NOT NULL,             -- name, sex, born, birth_place, baptized, died, buried, dead and so on
  value     TEXT NOT NULL,             -- '' if it is cleared
  PRIMARY KEY (person_id, fact)
) WITHOUT ROWID;

CREATE TABLE corrected_links (
  -- Derived: the birth links that the corrections add, and the rows of parent_links that they cut.
  parent_id INTEGER NOT NULL,
  child_id  INTEGER NOT NULL,
  is_added  INTEGER NOT NULL,
  selfed    INTEGER NOT NULL,
  PRIMARY KEY (parent_id, child_id, is_added)
) WITHOUT ROWID;

CREATE TABLE corrected_couples (
  -- Derived: the couples that the corrections add, and what they say of those in marriages.
  first_id  INTEGER NOT NULL,
  second_id INTEGER NOT NULL,
  is_added  INTEGER NOT NULL,
  is_parted INTEGER NOT NULL,          -- 1 if they were never a couple
  date      TEXT,                      -- these three are NULL where the file's value stands
  place     TEXT,
  status    TEXT,                      -- married, divorced or unmarried
  PRIMARY KEY (first_id, second_id)
) WITHOUT ROWID;

CREATE TABLE suspended_corrections (
  -- Derived: the corrections of which some part is not in force.
  edit_id  INTEGER PRIMARY KEY REFERENCES edits,
  obstacle TEXT NOT NULL               -- JSON: someone is missing, it would close a cycle, or it is unclear
);
