-- A card gains the game's opening, and its figures and its fingerprint go to tables of their own.
-- The rows are derived again, as games.sql has marked them stale.
DROP TABLE game_shelves;
CREATE TABLE game_shelves (
  -- Derived: what filters ask of each game, for some hundreds of games a row, so that a search reads few rows.
  first_game INTEGER PRIMARY KEY,
  last_game  INTEGER NOT NULL,
  games      INTEGER NOT NULL,
  source_id  INTEGER NOT NULL REFERENCES sources,
  texts      TEXT NOT NULL,            -- their players, events and openings, one a line
  cards      BLOB NOT NULL,            -- 00, then 29 bytes a game
  signatures BLOB NOT NULL,            -- 00, then 29 bytes a game, which rule it out of most searches
  changes    BLOB NOT NULL,            -- 00, then a byte for each capture or promotion
  plies      BLOB NOT NULL             -- 00, then 2 bytes a ply, whose top bit marks those of changes
);
CREATE INDEX game_shelves_extents ON game_shelves (first_game, last_game, games, source_id /* finding a game's shelf */);
CREATE TABLE game_figures (
  -- Derived: the ratings, date, length, speed and result of each game of a shelf, and whether it is a duplicate.
  first_game INTEGER PRIMARY KEY,
  figures    BLOB NOT NULL             -- 00, then 15 bytes a game
);
CREATE TABLE game_fingerprints (
  -- Derived: what finds the copies of each game of a shelf.
  first_game INTEGER PRIMARY KEY,
  prints     BLOB NOT NULL             -- 00, then the low 4 bytes of each games.fingerprint, little-endian
);
DROP INDEX IF EXISTS games_by_fingerprint;
