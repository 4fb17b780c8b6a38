-- The exercise's questions, over the tables that `tool exportar` writes. Spark and DuckDB both run this text.
-- `asked` has one row, with the board to explore.

-- name: mejor-jugador
SELECT winner AS jugador, count(*) AS victorias
FROM (SELECT CASE result WHEN '1-0' THEN white WHEN '0-1' THEN black END AS winner FROM games)
WHERE winner IS NOT NULL
GROUP BY winner ORDER BY victorias DESC, jugador LIMIT 1;

-- name: mediana
SELECT median(score) AS mediana FROM boards;

-- name: frecuentes
SELECT board AS tablero, count(*) AS veces
FROM boards
GROUP BY board ORDER BY veces DESC, tablero LIMIT 10;

-- name: invictos
SELECT jugador, count(DISTINCT game) AS partidas
FROM (SELECT game, white AS jugador, result = '0-1' AS lost FROM games
      UNION ALL
      SELECT game, black, result = '1-0' FROM games)
WHERE jugador IS NOT NULL
GROUP BY jugador HAVING NOT bool_or(lost) ORDER BY partidas DESC, jugador LIMIT 100;

-- name: explorar
SELECT move AS uci, count(*) AS partidas,
       count(CASE result WHEN '1-0' THEN 1 END) AS ganan_blancas,
       count(CASE result WHEN '1/2-1/2' THEN 1 END) AS tablas,
       count(CASE result WHEN '0-1' THEN 1 END) AS ganan_negras
-- A game that repeats a move from the same board counts once.
FROM (SELECT DISTINCT game, move FROM boards JOIN asked USING (board)) JOIN games USING (game)
GROUP BY move ORDER BY partidas DESC, uci NULLS LAST;
