CREATE TABLE evaluations (
  -- What an engine made of a position. It belongs to no game and no file, so it outlives them.
  position   TEXT PRIMARY KEY,  -- the first four fields of a FEN
  centipawns INTEGER,           -- for White; NULL if there is a mate
  mate       INTEGER,           -- in so many moves; negative if Black gives it
  moves      TEXT NOT NULL,     -- the best line, as games.moves has them
  engine     TEXT NOT NULL,
  nodes      INTEGER NOT NULL,  -- the effort that was asked for
  prevails   INTEGER NOT NULL   -- 1 after analizar --sustituir
) WITHOUT ROWID;

CREATE TABLE best_moves (
  -- The positions that ejercicios has tried. The first columns are those of evaluations.
  position   TEXT PRIMARY KEY,
  centipawns INTEGER,
  mate       INTEGER,
  moves      TEXT NOT NULL,
  engine     TEXT NOT NULL,
  nodes      INTEGER NOT NULL,
  margin     REAL NOT NULL      -- the mover's chances with the best move, less those with the second
) WITHOUT ROWID;
