-- The setting games_edited marks the chess tables as stale. They are if format 2 made them: it had no
-- game_shelves, and did not set the bit that says that the usual start has all its castling rights.
INSERT OR REPLACE INTO settings SELECT 'games_edited', 1
WHERE EXISTS (SELECT 1 FROM games) AND NOT EXISTS (SELECT 1 FROM game_shelves)
   OR EXISTS (SELECT 1 FROM boards
              WHERE packed = x'00C97B879CAAAAAAAA000000000000000000000000000000004444444463152136'
                AND substr(hex(substr(visits, 7, 1)), 2) < '8');
