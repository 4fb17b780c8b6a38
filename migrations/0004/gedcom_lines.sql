CREATE TABLE gedcom_blocks (
  -- The lines of each GEDCOM, as it wrote them. A block has whole records, and some thousands at most.
  source_id    INTEGER NOT NULL REFERENCES sources,
  block        INTEGER NOT NULL,       -- from 0, in the order of the file
  first_line   INTEGER NOT NULL,
  version      TEXT NOT NULL,          -- the file's GEDC.VERS, or ''
  restricted   INTEGER NOT NULL,       -- 1 if some line is RESN confidential or privacy
  packed       BLOB NOT NULL,          -- UTF-8, compressed with Zstandard
  UNIQUE (source_id, block)
);
CREATE INDEX restricted_gedcom_blocks ON gedcom_blocks (source_id, block /* what is to be hidden */) WHERE restricted;

CREATE TABLE gedcom_index (
  -- Which blocks have the record with some id, or a family with that id as a partner.
  source_id INTEGER NOT NULL REFERENCES sources,
  bucket    INTEGER NOT NULL,          -- the top byte of the id's hash
  entries   BLOB NOT NULL,             -- pairs of little-endian 32-bit numbers: a hash and a block
  UNIQUE (source_id, bucket)
);
