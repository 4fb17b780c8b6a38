-- The sheets that a teacher keeps on the site. They owe nothing to the imported words.
CREATE TABLE saved_sheets (
  name  TEXT PRIMARY KEY,
  sheet TEXT NOT NULL,                            -- what `grilla --salida F.txt` writes
  saved TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP   -- in UTC
);
