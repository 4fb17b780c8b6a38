ALTER TABLE games ADD COLUMN annotations TEXT
  /* comments, NAGs and variations: a line for the start, and one for each ply */ DEFAULT NULL;

CREATE TABLE game_shelves (
  -- Derived: what filters ask of each game, for some hundreds of games a row, so that a search reads few rows.
  first_game INTEGER PRIMARY KEY,
  last_game  INTEGER NOT NULL,
  games      INTEGER NOT NULL,
  source_id  INTEGER NOT NULL REFERENCES sources,
  texts      TEXT NOT NULL,            -- their players, events and openings, one a line
  cards      BLOB NOT NULL,            -- 00, then 44 bytes a game
  signatures BLOB NOT NULL,            -- 00, then 29 bytes a game, which rule it out of most searches
  changes    BLOB NOT NULL,            -- 00, then a byte for each capture or promotion
  plies      BLOB NOT NULL             -- 00, then 2 bytes a ply
);
CREATE INDEX game_shelves_extents ON game_shelves (first_game, last_game, games, source_id /* finding a game's shelf */);

-- The cards now have what these covered.
DROP INDEX IF EXISTS games_by_white;
DROP INDEX IF EXISTS games_by_black;
CREATE INDEX games_by_white ON games (white /* a player's games */);
CREATE INDEX games_by_black ON games (black /* a player's games */);
CREATE INDEX games_by_source ON games (source_id /* replacing or removing a file */);

CREATE TABLE game_lengths (
  -- Derived: how many of the games that count have each length, so that the shortest is known when one goes.
  plies INTEGER PRIMARY KEY,
  games INTEGER NOT NULL
);
INSERT INTO game_lengths SELECT CAST(plies AS INTEGER), count(*) FROM games
WHERE NOT EXISTS (SELECT 1 FROM settings WHERE name = 'exclude_duplicates' AND value)
   OR id NOT IN (SELECT game_id FROM duplicate_games)
GROUP BY 1;

CREATE TABLE aliases (
  -- Spellings in games.white and games.black that count as another name. Change them with tool ajedrez alias.
  alias  TEXT PRIMARY KEY,
  player TEXT NOT NULL
) WITHOUT ROWID;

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
