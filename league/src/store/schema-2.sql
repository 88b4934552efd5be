-- Turns schema 1 into schema 2.

-- A version that has been tried and has no problem is known to play.
ALTER TABLE versions ADD COLUMN is_tried INTEGER NOT NULL DEFAULT 0;
-- Why it cannot play. Such a version is kept, but is in no cup.
ALTER TABLE versions ADD COLUMN problem TEXT;

-- Whose hand-ins the ids in a class's export are.
CREATE TABLE imported_authors (
    exporter TEXT NOT NULL, -- moodle, canvas or plain
    id TEXT NOT NULL,
    name TEXT NOT NULL, -- as the export has it
    entrant INTEGER NOT NULL,
    version INTEGER NOT NULL, -- the last one that was imported
    PRIMARY KEY (exporter, id),
    FOREIGN KEY (entrant, version) REFERENCES versions
) STRICT;

-- How a cup's results decide its winner. Older cups keep format 1, in which forfeits did not
-- order equal entries, and barred entries were seeded.
ALTER TABLE cups ADD COLUMN format INTEGER NOT NULL DEFAULT 1;
