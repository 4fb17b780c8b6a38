ALTER TABLE games ADD COLUMN annotations TEXT
  /* comments, NAGs and variations: a line for the start, and one for each ply */ DEFAULT NULL;

-- Our own connection runs with triggers off, so these notice only edits by hand.

CREATE TRIGGER games_inserted AFTER INSERT ON games BEGIN
  -- The derived tables are now stale, and importing the file again reads it again.
  INSERT INTO settings SELECT 'games_edited', 1 WHERE NOT EXISTS (SELECT 1 FROM settings WHERE name = 'games_edited');
  UPDATE sources SET reader = 0 WHERE id IN (new.source_id);
END;
CREATE TRIGGER games_updated AFTER UPDATE ON games BEGIN
  INSERT INTO settings SELECT 'games_edited', 1 WHERE NOT EXISTS (SELECT 1 FROM settings WHERE name = 'games_edited');
  UPDATE sources SET reader = 0 WHERE id IN (old.source_id, new.source_id);
END;
CREATE TRIGGER games_deleted AFTER DELETE ON games BEGIN
  INSERT INTO settings SELECT 'games_edited', 1 WHERE NOT EXISTS (SELECT 1 FROM settings WHERE name = 'games_edited');
  UPDATE sources SET reader = 0 WHERE id IN (old.source_id);
END;

-- Games that were added or deleted before there were triggers.
UPDATE sources SET reader = 0
WHERE kind IN ('pgn', 'partidas')
  AND (id, records) NOT IN (SELECT source_id, count(*) FROM games GROUP BY source_id);
INSERT OR REPLACE INTO settings SELECT 'games_edited', 1 WHERE changes() > 0;
