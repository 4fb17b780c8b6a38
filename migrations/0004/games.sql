-- This setting marks the chess tables as stale, so they are derived again from games by today's rules.
INSERT OR REPLACE INTO settings SELECT 'games_edited', 1 WHERE EXISTS (SELECT 1 FROM games);
