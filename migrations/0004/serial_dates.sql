-- A pedigree's five-digit dates are a spreadsheet's count of days.
UPDATE people SET born = date('1899-12-30', CAST(born AS INTEGER) || ' days')
WHERE (born GLOB '[1-9][0-9][0-9][0-9][0-9]' OR born GLOB '[1-9][0-9][0-9][0-9][0-9][.,][0-9]*')
  AND source_id IN (SELECT id FROM sources WHERE kind = 'parentesco');

UPDATE people SET died = date('1899-12-30', CAST(died AS INTEGER) || ' days')
WHERE (died GLOB '[1-9][0-9][0-9][0-9][0-9]' OR died GLOB '[1-9][0-9][0-9][0-9][0-9][.,][0-9]*')
  AND source_id IN (SELECT id FROM sources WHERE kind = 'parentesco');

-- Its column of deaths may answer yes or no.
UPDATE people SET died = NULL
WHERE lower(died) IN ('no', 'n', 'false', 'falso', 'vivo', 'viva', 'vive', 'alive', 'living', 'activo', 'activa')
  AND source_id IN (SELECT id FROM sources WHERE kind = 'parentesco');
