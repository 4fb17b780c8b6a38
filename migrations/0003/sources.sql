-- No column here rewrites its table, so this takes a moment on a database of any size.

ALTER TABLE sources ADD COLUMN reader INTEGER NOT NULL /* the version of the reader that read it */ DEFAULT 1;
ALTER TABLE sources ADD COLUMN options TEXT /* JSON: the --tipo, --columnas and --codificacion that it was read with */
  DEFAULT NULL;
ALTER TABLE sources ADD COLUMN layout TEXT /* JSON: its encoding and, of a table, what each column holds */
  DEFAULT NULL;

ALTER TABLE files ADD COLUMN appends INTEGER NOT NULL /* 1 if a new content adds to the old: --anadir */ DEFAULT 0;

CREATE TABLE repairs (
  -- The records that were mended. sources.mended counts them.
  source_id INTEGER NOT NULL REFERENCES sources,
  line      INTEGER NOT NULL,
  reason    TEXT NOT NULL
);
CREATE INDEX repairs_by_source ON repairs (source_id, line /* rechazos --reparadas */);
