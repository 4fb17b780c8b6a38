ALTER TABLE person_details ADD COLUMN other_columns TEXT /* JSON: a herd book's other filled cells, by header */ DEFAULT NULL;
