ALTER TABLE sources ADD COLUMN reader INTEGER NOT NULL DEFAULT 1 /* the version of the reader that read it */;
