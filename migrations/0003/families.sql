ALTER TABLE parent_links ADD COLUMN selfed INTEGER NOT NULL /* 1 if the parent is both father and mother */ DEFAULT 0;
ALTER TABLE cyclic_links ADD COLUMN selfed INTEGER NOT NULL DEFAULT 0;

ALTER TABLE marriages ADD COLUMN married INTEGER NOT NULL /* 0 if the file says that they never married */ DEFAULT 1;
