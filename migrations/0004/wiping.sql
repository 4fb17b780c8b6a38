-- Earlier formats were written without secure_delete, so the first quitar or deshacer packs the whole file.
INSERT OR REPLACE INTO settings SELECT 'unwiped', 1 WHERE EXISTS (SELECT 1 FROM files);
