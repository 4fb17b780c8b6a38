-- A forfeit that was written only in place of the moves was taken for an assessment.
UPDATE games
SET tags = json_set(tags, '$.Result', iif(annotations = '$16', '+/-', '-/+')), annotations = NULL
WHERE plies = 0 AND start IS NULL AND annotations IN ('$16', '$17') AND json_valid(tags);

-- Byes and forfeits are nobody's win. The Result tag keeps what the file said.
UPDATE games SET result = '*'
WHERE result <> '*'
  AND (lower(trim(white, ' -*()[]<>.,')) IN ('bye', 'descansa', 'descanso', 'spielfrei')
    OR lower(trim(black, ' -*()[]<>.,')) IN ('bye', 'descansa', 'descanso', 'spielfrei')
    OR upper(replace(replace(replace(iif(json_valid(tags), tags ->> 'Result', ''), ' ', ''), '−', '-'), '–', '-'))
       IN ('+/-', '-/+', '-/-', '+:-', '-:+', '-:-', '+-', '-+', '+--', '--+',
           '1F-0F', '0F-1F', '0F-0F', '1-0F', '0-1F', '1-0FF', '0-1FF'));
