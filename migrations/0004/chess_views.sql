ALTER TABLE games ADD COLUMN plain_date TEXT /* date as 2015.06.??, only if it is written otherwise */ DEFAULT NULL;

CREATE VIEW game_numbers (number, id) AS
  -- The number that the commands give each game that counts. A shelf has consecutive ids.
  -- DISTINCT lets a join index the result, and the range lets "number = 7" skip the other shelves.
  SELECT DISTINCT numbers.value, first_game + numbers.key
  FROM (SELECT first_game, last_game, games, source_id, sum(games) OVER (ORDER BY first_game) - games AS earlier
        FROM game_shelves) shelf
  CROSS JOIN json_each((
    SELECT json_group_array(earlier + id - first_game + 1) FROM games
    WHERE source_id = shelf.source_id AND id BETWEEN first_game AND last_game)) numbers
  WHERE numbers.value > earlier AND numbers.value <= earlier + games
    AND (first_game + numbers.key NOT IN (SELECT game_id FROM duplicate_games)
         OR EXISTS (SELECT 1 FROM settings WHERE name = 'exclude_duplicates' AND NOT value));

CREATE VIEW game_list (number, white, black, white_elo, black_elo, result, event, date, year, eco, opening, variation, plies) AS
  -- The games that count, with aliases applied. eco, opening and variation are the file's own tags.
  SELECT number,
    ifnull((SELECT player FROM aliases WHERE alias = white), white),
    ifnull((SELECT player FROM aliases WHERE alias = black), black),
    white_elo, black_elo, result, nullif(tags ->> 'Event', '?'),
    iif(instr(day, '?'), NULL, replace(day, '.', '-')),
    iif(day GLOB '[0-9][0-9][0-9][0-9]*', CAST(substr(day, 1, 4) AS INTEGER), NULL),
    nullif(tags ->> 'ECO', '?'), nullif(tags ->> 'Opening', '?'), nullif(tags ->> 'Variation', '?'), plies
  FROM game_numbers CROSS JOIN (SELECT *, ifnull(plain_date, date) AS day FROM games) USING (id);

CREATE VIEW game_boards (game, ply, board, score, move) AS
  -- Each game is replayed on the 64 characters, where a8 is the first and h1 the last.
  SELECT number, turn.rowid, turn.key,
    length(replace(turn.key, 'p', '')) - length(replace(turn.key, 'P', ''))
    + 3 * (length(replace(replace(turn.key, 'n', ''), 'b', '')) - length(replace(replace(turn.key, 'N', ''), 'B', '')))
    + 5 * (length(replace(turn.key, 'r', '')) - length(replace(turn.key, 'R', '')))
    + 9 * (length(replace(turn.key, 'q', '')) - length(replace(turn.key, 'Q', ''))),
    nullif(turn.value, '')
  FROM game_numbers CROSS JOIN games USING (id) CROSS JOIN json_each((
    -- rest has the moves still to make, or the boards if no legal moves join them. A space ends each.
    WITH RECURSIVE replay (board, rest) AS (
      SELECT iif(start IS NULL, 'rnbqkbnrpppppppp................................PPPPPPPPRNBQKBNR',
          replace(replace(replace(replace(replace(replace(replace(replace(replace(
            substr(start, 1, instr(start, ' ') - 1), '/', ''),
            '8', '7.'), '7', '6.'), '6', '5.'), '5', '4.'), '4', '3.'), '3', '2.'), '2', '1.'), '1', '.')),
        ltrim(ifnull(boards, moves) || ' ')
      UNION ALL
      SELECT
        CASE WHEN boards NOT NULL THEN substr(rest, 1, 64) WHEN rest GLOB '0000*' THEN board ELSE (
          SELECT CASE
            -- Castling is written as the king's two steps, or as the king taking its own rook.
            WHEN piece || taken IN ('KR', 'kr') OR (piece IN ('K', 'k') AND abs(goal - origin) = 2) THEN (
              SELECT substr(cleared, 1, row_start + iif(goal > origin, 5, 2))
                || iif(goal > origin, rook || piece, piece || rook)
                || substr(cleared, row_start + iif(goal > origin, 8, 5))
              FROM (SELECT rook, row_start,
                      substr(kingless, 1, rook_square - 1) || '.' || substr(kingless, rook_square + 1) AS cleared
                    FROM (SELECT iif(piece = 'K', 'R', 'r') AS rook, (origin - 1) / 8 * 8 AS row_start,
                            substr(board, 1, origin - 1) || '.' || substr(board, origin + 1) AS kingless,
                            iif(taken <> '.', goal, iif(goal > origin, goal + 1, goal - 2)) AS rook_square)))
            -- A pawn that changes its file onto an empty square takes the pawn beside it.
            WHEN piece IN ('P', 'p') AND taken = '.' AND sideways <> 0 THEN (
              SELECT substr(cleared, 1, goal - 1) || piece || substr(cleared, goal + 1)
              FROM (SELECT substr(board, 1, origin + min(sideways, 0) - 1) || '..'
                      || substr(board, origin + max(sideways, 0) + 1) AS cleared))
            ELSE (
              SELECT substr(cleared, 1, goal - 1) || arriving || substr(cleared, goal + 1)
              FROM (SELECT substr(board, 1, origin - 1) || '.' || substr(board, origin + 1) AS cleared,
                      iif(promotion = ' ', piece, iif(piece = 'P', upper(promotion), promotion)) AS arriving))
            END
          FROM (SELECT *, substr(board, origin, 1) AS piece, substr(board, goal, 1) AS taken
                FROM (SELECT 8 * (8 - substr(rest, 2, 1)) + instr('abcdefgh', substr(rest, 1, 1)) AS origin,
                        8 * (8 - substr(rest, 4, 1)) + instr('abcdefgh', substr(rest, 3, 1)) AS goal,
                        unicode(substr(rest, 3, 1)) - unicode(rest) AS sideways,
                        substr(rest, 5, 1) AS promotion))
        ) END,
        substr(rest, instr(rest, ' ') + 1)
      FROM replay WHERE rest <> '')
    SELECT json_group_object(board, iif(boards IS NULL, rtrim(substr(rest, 1, 5)), '')) FROM replay)) turn;

CREATE VIEW board_games (board, game) AS
  -- The games that reach each board, once each.
  SELECT DISTINCT board, game FROM game_boards;
