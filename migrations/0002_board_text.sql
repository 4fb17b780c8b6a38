-- SQLite computes a virtual column on every insert, which makes a large import several times slower.
-- So a large import drops this one and runs this file again, inside its transaction.
ALTER TABLE boards ADD COLUMN board TEXT GENERATED ALWAYS AS (
    replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(
      substr(hex(packed), 3), 'C', 'r'), 'B', 'q'), 'A', 'p'), '9', 'n'), '8', 'k'), '7', 'b'),
      '6', 'R'), '5', 'Q'), '4', 'P'), '3', 'N'), '2', 'K'), '1', 'B'), '0', '.')) VIRTUAL
