ALTER TABLE person_details ADD COLUMN dead INTEGER NOT NULL /* 1 if the file says that they died, and not when */ DEFAULT 0;
ALTER TABLE person_details ADD COLUMN other_names TEXT /* a line each */ DEFAULT NULL;
UPDATE person_details SET dead = 1
WHERE coalesce(buried, burial_place) IS NOT NULL
  AND (SELECT died FROM people WHERE id = person_id) IS NULL;
UPDATE marriages SET married = 0, date = NULL, place = NULL
WHERE lower(trim(date, '().')) IN ('never married', 'not married', 'unmarried')
   OR lower(trim(place, '().')) IN ('never married', 'not married', 'unmarried');

CREATE TABLE siblings (
  -- The children of each GEDCOM family that has no parents.
  person_id INTEGER NOT NULL REFERENCES people,
  family    INTEGER NOT NULL,          -- a number that they share, within their source
  adopted   INTEGER NOT NULL,
  source_id INTEGER NOT NULL REFERENCES sources,
  PRIMARY KEY (person_id, family)
) WITHOUT ROWID;
