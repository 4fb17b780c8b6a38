-- Comments sit inside the statements so that `.schema` shows them.
-- Everything here must parse in SQLite 3.40, or that version can't open any table.

CREATE TABLE sources (
  -- The content of an imported file. Copies of a file share one source.
  id       INTEGER PRIMARY KEY,
  kind     TEXT NOT NULL,              -- palabras, frases, partidas, pgn, parentesco or gedcom
  hash     TEXT NOT NULL,              -- XXH3-128 of the unpacked bytes
  records  INTEGER NOT NULL DEFAULT 0, -- good records, counting links in cyclic_links
  mended   INTEGER NOT NULL DEFAULT 0,
  by_name  INTEGER NOT NULL DEFAULT 0  -- 1 if its people are shared, by name, with other such sources
);
CREATE INDEX sources_by_hash ON sources (hash /* spots a copy */);

CREATE TABLE files (
  -- The import order. A source stands where its first file does.
  position  INTEGER PRIMARY KEY,
  path      TEXT NOT NULL UNIQUE,
  source_id INTEGER NOT NULL REFERENCES sources,
  bytes     INTEGER                    -- size on disk; only a file of the same size can be unchanged
);
CREATE INDEX files_by_source ON files (source_id /* names a row's file */);

CREATE TABLE rejections (
  source_id INTEGER NOT NULL REFERENCES sources,
  line      INTEGER NOT NULL,
  reason    TEXT NOT NULL
);
CREATE INDEX rejections_by_source ON rejections (source_id, line /* rechazos */);

CREATE TABLE settings (
  name  TEXT PRIMARY KEY,              -- exclude_duplicates
  value NOT NULL
) WITHOUT ROWID;

CREATE TABLE words (
  -- One row of a word list. A word may have many.
  id        INTEGER PRIMARY KEY,
  word      TEXT NOT NULL,
  syllables TEXT NOT NULL,             -- between hyphens
  clue      TEXT NOT NULL,
  letters   TEXT NOT NULL,             -- the word without case or accents; ñ stays
  source_id INTEGER NOT NULL REFERENCES sources,
  line      INTEGER NOT NULL
);
CREATE INDEX words_by_letters ON words (letters /* a word's clues; counting distinct words */);

CREATE TABLE phrases (
  id           INTEGER PRIMARY KEY,
  phrase       TEXT NOT NULL,
  label        TEXT NOT NULL,          -- such as 'Primera parte', or ''
  author       TEXT NOT NULL,
  left_column  INTEGER,                -- from 1; NULL lets the program choose
  right_column INTEGER,
  source_id    INTEGER NOT NULL REFERENCES sources,
  line         INTEGER NOT NULL
);
CREATE INDEX phrases_by_source ON phrases (source_id /* quitar */);

CREATE TABLE puzzle_stock (
  -- Derived, with puzzle_words and puzzle_phrases. No row here means that they are stale.
  fingerprint TEXT NOT NULL
);

CREATE TABLE puzzle_words (
  -- The rows of words that are fair to use.
  letters TEXT NOT NULL,
  word_id INTEGER NOT NULL REFERENCES words,
  PRIMARY KEY (letters, word_id)
) WITHOUT ROWID;

CREATE TABLE puzzle_phrases (
  -- The distinct phrases that can be filled, in the order that puzzle numbers rely on.
  position     INTEGER PRIMARY KEY,    -- from 0
  phrase_id    INTEGER NOT NULL REFERENCES phrases,
  left_column  INTEGER NOT NULL,
  right_column INTEGER NOT NULL
);

CREATE TRIGGER words_inserted AFTER INSERT ON words BEGIN DELETE FROM puzzle_stock; END;
CREATE TRIGGER words_updated AFTER UPDATE ON words BEGIN DELETE FROM puzzle_stock; END;
CREATE TRIGGER words_deleted AFTER DELETE ON words BEGIN DELETE FROM puzzle_stock; END;
CREATE TRIGGER phrases_inserted AFTER INSERT ON phrases BEGIN DELETE FROM puzzle_stock; END;
CREATE TRIGGER phrases_updated AFTER UPDATE ON phrases BEGIN DELETE FROM puzzle_stock; END;
CREATE TRIGGER phrases_deleted AFTER DELETE ON phrases BEGIN DELETE FROM puzzle_stock; END;

CREATE TABLE saved_puzzles (
  id         INTEGER PRIMARY KEY,      -- the highest was saved last
  number     TEXT NOT NULL,            -- text, because it may pass SQLite's largest integer
  own_phrase TEXT NOT NULL,            -- that of --frase, or ''
  puzzle     TEXT NOT NULL,            -- JSON: the whole puzzle, so that imports can't change it
  solved     TEXT NOT NULL,            -- JSON: true or false for each row
  UNIQUE (number, own_phrase)
);

CREATE TABLE games (
  -- Ids rise in import order. All the other chess tables are derived from this one.
  id          INTEGER PRIMARY KEY,
  white       TEXT NOT NULL,           -- '?' if unknown
  black       TEXT NOT NULL,
  result      TEXT NOT NULL,           -- 1-0, 0-1, 1/2-1/2 or *
  date        TEXT,                    -- the Date tag, or else UTCDate
  white_elo   INTEGER,
  black_elo   INTEGER,
  plies       INTEGER NOT NULL,
  opening     TEXT,                    -- the first four plies, from the usual start
  fingerprint INTEGER NOT NULL,        -- a hash that finds possible duplicates
  source_id   INTEGER NOT NULL REFERENCES sources,
  line        INTEGER NOT NULL,
  start       TEXT,                    -- a FEN; NULL for the usual start
  moves       TEXT NOT NULL,           -- UCI: 'e2e4 e7e5'; 0000 is a null move
  boards      TEXT,                    -- instead of moves, if no legal moves join a course game's boards
  tags        TEXT NOT NULL            -- a JSON object with every PGN tag
);
CREATE INDEX games_by_white ON games (white, opening, result, white_elo, date /* a player's games; covers jugador */);
CREATE INDEX games_by_black ON games (black, opening, result, black_elo, date /* a player's games; covers jugador */);
CREATE INDEX games_by_fingerprint ON games (fingerprint /* finding duplicates */);

CREATE TABLE duplicate_games (
  game_id     INTEGER PRIMARY KEY REFERENCES games,
  original_id INTEGER NOT NULL REFERENCES games
);

CREATE TABLE boards (
  -- Each distinct board. Both blobs start with a zero byte, so the sqlite3 shell prints no raw bytes.
  packed BLOB PRIMARY KEY,             -- 00, then a hex digit a square from a8 to h1: 0 to C for .BKNPQRbknpqr
  times  INTEGER NOT NULL,             -- how often it occurs
  visits BLOB NOT NULL                 -- 7 bytes an occurrence: game id (4), next move (2), turn and result (1)
) WITHOUT ROWID;
CREATE INDEX boards_by_times ON boards (times /* frecuentes */) WHERE times >= 4;

CREATE TABLE board_visits (
  -- The rest of a frequent board's visits, so that adding a game never rewrites them.
  packed BLOB NOT NULL REFERENCES boards,
  visits BLOB NOT NULL
);
CREATE INDEX board_visits_by_board ON board_visits (packed /* explorar, partidas, ha-jugado */);

CREATE TABLE players (
  name     TEXT PRIMARY KEY,
  name_key TEXT NOT NULL,              -- without case, accents or spaces
  games    INTEGER NOT NULL,
  wins     INTEGER NOT NULL,
  losses   INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX players_by_key ON players (name_key /* a name as typed */);
CREATE INDEX players_by_wins ON players (wins /* mejor-jugador */);

CREATE TABLE scores (
  -- The boards of each score, with the first and the last in import order.
  score       INTEGER PRIMARY KEY,
  boards      INTEGER NOT NULL,
  first_board TEXT NOT NULL,
  last_board  TEXT NOT NULL
);

CREATE TABLE score_blocks (
  -- The same count for each block of games, so that ordenar replays only the blocks that it needs.
  score  INTEGER NOT NULL,
  block  INTEGER NOT NULL,             -- games.id / 1024
  boards INTEGER NOT NULL,
  PRIMARY KEY (score, block)
) WITHOUT ROWID;

CREATE TABLE chess_totals (
  -- plies, fewest plies, boards, duplicates, 'result 1-0' and so on, 'ends with Q' and so on
  name  TEXT PRIMARY KEY,
  value INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE people (
  id        INTEGER PRIMARY KEY,
  name      TEXT NOT NULL,
  xref      TEXT NOT NULL,             -- the id in the person's file, or else the name
  sex       TEXT,                      -- M or F
  born      TEXT,                      -- dates are as the file wrote them
  died      TEXT,
  source_id INTEGER NOT NULL REFERENCES sources -- the first that names the person
);

CREATE TABLE person_keys (
  -- The index of people by name and by id. As a table it can be written already sorted, in half the time.
  key       TEXT NOT NULL,             -- without case, accents or spaces
  person_id INTEGER NOT NULL REFERENCES people,
  PRIMARY KEY (key, person_id)
) WITHOUT ROWID;

CREATE TABLE mentions (
  -- Whom each by_name source names, in its own order.
  source_id INTEGER NOT NULL REFERENCES sources,
  ordinal   INTEGER NOT NULL,
  person_id INTEGER NOT NULL REFERENCES people,
  PRIMARY KEY (source_id, ordinal)
) WITHOUT ROWID;

CREATE TABLE parent_links (
  -- A link has a row for each source that gives it.
  child_id  INTEGER NOT NULL REFERENCES people,
  parent_id INTEGER NOT NULL REFERENCES people,
  source_id INTEGER NOT NULL REFERENCES sources,
  kind      TEXT NOT NULL DEFAULT 'birth', -- birth, adoption, foster, step or other
  line      INTEGER NOT NULL DEFAULT 0,
  ordinal   INTEGER NOT NULL DEFAULT 0, -- its place among the source's links
  PRIMARY KEY (child_id, parent_id, source_id)
) WITHOUT ROWID;
CREATE INDEX parent_links_by_parent ON parent_links (parent_id /* someone's children */);

CREATE TABLE cyclic_links (
  -- Links that would make someone their own ancestor. They are weighed again when a source goes.
  child_id  INTEGER NOT NULL REFERENCES people,
  parent_id INTEGER NOT NULL REFERENCES people,
  source_id INTEGER NOT NULL REFERENCES sources,
  kind      TEXT NOT NULL,
  line      INTEGER NOT NULL,
  ordinal   INTEGER NOT NULL,
  reason    TEXT NOT NULL,
  PRIMARY KEY (source_id, ordinal)
) WITHOUT ROWID;

CREATE TABLE marriages (
  first_id  INTEGER NOT NULL REFERENCES people,
  second_id INTEGER NOT NULL REFERENCES people,
  date      TEXT,
  divorced  INTEGER NOT NULL,
  source_id INTEGER NOT NULL REFERENCES sources
);
CREATE INDEX marriages_by_first ON marriages (first_id /* someone's spouses */);
CREATE INDEX marriages_by_second ON marriages (second_id /* someone's spouses */);

CREATE TABLE family_graph (
  -- Derived: the birth and adoptive links, packed to load at once. No rows means that it is stale.
  part  INTEGER NOT NULL,              -- 0 and 1: where each person's parents start, and the parents; 2 and 3: children
  chunk INTEGER NOT NULL,
  data  BLOB NOT NULL,                 -- little-endian 32-bit numbers
  UNIQUE (part, chunk)
);

CREATE TRIGGER parent_links_inserted AFTER INSERT ON parent_links BEGIN DELETE FROM family_graph; END;
CREATE TRIGGER parent_links_updated AFTER UPDATE ON parent_links BEGIN DELETE FROM family_graph; END;
CREATE TRIGGER parent_links_deleted AFTER DELETE ON parent_links BEGIN DELETE FROM family_graph; END;
CREATE TRIGGER people_deleted AFTER DELETE ON people BEGIN DELETE FROM family_graph; END;

CREATE VIEW source_files (source_id, position, path) AS
  -- Each source's first file.
  SELECT source_id, min(position), path FROM files GROUP BY source_id;

CREATE VIEW named_links (parent, child, kind, file, line) AS
  SELECT parent.name, child.name, link.kind, source_files.path, link.line
  FROM parent_links link
  JOIN people parent ON parent.id = link.parent_id
  JOIN people child ON child.id = link.child_id
  JOIN source_files ON source_files.source_id = link.source_id;

CREATE VIEW named_marriages (first, second, date, divorced) AS
  SELECT first.name, second.name, marriages.date, marriages.divorced
  FROM marriages
  JOIN people first ON first.id = marriages.first_id
  JOIN people second ON second.id = marriages.second_id;

CREATE VIEW board_details (board, times, score, first_game_id) AS
  SELECT board, times,
      length(replace(board, 'p', '')) - length(replace(board, 'P', ''))
      + 3 * (length(replace(replace(board, 'n', ''), 'b', '')) - length(replace(replace(board, 'N', ''), 'B', '')))
      + 5 * (length(replace(board, 'r', '')) - length(replace(board, 'R', '')))
      + 9 * (length(replace(board, 'q', '')) - length(replace(board, 'Q', ''))),
      (SELECT sum(instr('123456789ABCDEF', substr(hex(substr(visits, 1, 4)), column1, 1)) << (32 - 4 * column1))
       FROM (VALUES (1), (2), (3), (4), (5), (6), (7), (8)))
  FROM boards;
