CREATE TABLE suspended_joins (
  -- Derived: the joins that are not in force, because a record is missing or they would close a cycle.
  id      INTEGER PRIMARY KEY,         -- as in join_sides
  edit_id INTEGER NOT NULL REFERENCES edits
);
