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
-- round-robin or swiss.
ALTER TABLE cups ADD COLUMN system TEXT NOT NULL DEFAULT 'round-robin';
-- How many sides each of its matches has.
ALTER TABLE cups ADD COLUMN teams INTEGER NOT NULL DEFAULT 2;
ALTER TABLE cups ADD COLUMN season INTEGER NOT NULL DEFAULT 1;

-- The rules now belong to a season. Only the last season has not ended.
CREATE TABLE seasons (
    number INTEGER PRIMARY KEY,
    rules TEXT NOT NULL, -- JSON
    started_at INTEGER NOT NULL,
    ended_at INTEGER
) STRICT;
INSERT INTO seasons
    SELECT 1, rules, coalesce((SELECT min(added_at) FROM versions), unixepoch()), NULL FROM league;

-- The versions that were in play when a season ended, with their final ratings on the ladder.
CREATE TABLE season_entries (
    season INTEGER NOT NULL REFERENCES seasons,
    entrant INTEGER NOT NULL,
    version INTEGER NOT NULL,
    rating TEXT, -- JSON; NULL if it had none
    PRIMARY KEY (season, entrant),
    FOREIGN KEY (entrant, version) REFERENCES versions
) STRICT;

DROP TABLE league;
CREATE TABLE league (
    options TEXT NOT NULL, -- JSON
    join_code TEXT -- NULL while sign-up is closed
) STRICT;
INSERT INTO league VALUES ('{}', NULL);

-- The version that its entrant has chosen in place of the newest.
ALTER TABLE entrants ADD COLUMN chosen_version INTEGER;
-- The organiser has taken its token away.
ALTER TABLE entrants ADD COLUMN is_revoked INTEGER NOT NULL DEFAULT 0;
-- The secret with which others join its team.
ALTER TABLE entrants ADD COLUMN team_code TEXT;

-- Those who share an entrant's entry, besides the holder of the entrant's own token.
CREATE TABLE team_mates (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    entrant INTEGER NOT NULL REFERENCES entrants,
    name TEXT NOT NULL,
    token_hash BLOB NOT NULL UNIQUE,
    UNIQUE (entrant, name)
) STRICT;

CREATE VIEW playing_versions AS
    SELECT id AS entrant, coalesce(
        (SELECT number FROM versions
         WHERE entrant = id AND number = chosen_version AND problem IS NULL),
        (SELECT max(number) FROM versions WHERE entrant = id AND problem IS NULL)
    ) AS version FROM entrants;

-- One table holds the matches of cups, the ladder and challenges, with any number of sides.
ALTER TABLE matches RENAME TO old_matches;
CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    season INTEGER NOT NULL REFERENCES seasons,
    kind TEXT NOT NULL, -- cup, ladder or challenge
    seed INTEGER NOT NULL,
    played_at INTEGER NOT NULL,
    winner INTEGER, -- a side
    recording_bytes INTEGER, -- with its notes; 0 if it has none, and NULL until it is measured
    -- The rest is only for a cup's match.
    cup INTEGER REFERENCES cups ON DELETE CASCADE,
    number INTEGER,
    round INTEGER,
    is_knockout INTEGER,
    result TEXT -- JSON, as in the recording; NULL for a walkover
) STRICT;
CREATE UNIQUE INDEX matches_of_cups ON matches (cup, number) WHERE cup NOT NULL;
CREATE INDEX challenges ON matches (id) WHERE kind = 'challenge';
CREATE INDEX recorded_matches ON matches (id, kind, recording_bytes) WHERE recording_bytes IS NOT 0;

CREATE TABLE match_sides (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    side INTEGER NOT NULL,
    entrant INTEGER REFERENCES entrants, -- with its version, or else a house bot
    version INTEGER,
    house_bot TEXT,
    score INTEGER NOT NULL,
    thinking_ms INTEGER NOT NULL,
    fault TEXT,
    report TEXT, -- the end of what a side that forfeited printed
    PRIMARY KEY (match_id, side)
) STRICT, WITHOUT ROWID;
CREATE INDEX sides_of_entrants ON match_sides (entrant, match_id, version);
CREATE INDEX forfeited_sides ON match_sides (match_id) WHERE fault NOT NULL;

INSERT INTO matches
    SELECT row_number() OVER (ORDER BY cup, old.number), 1, 'cup', old.seed, started_at, winner,
           iif(result IS NULL, 0, NULL), cup, old.number, round, is_knockout, result
    FROM old_matches AS old JOIN cups ON cups.number = cup;
INSERT INTO match_sides
    SELECT id, 0, entrant, version, NULL, score0, 0, fault0, NULL
    FROM old_matches AS old JOIN matches USING (cup, number)
    JOIN cup_entries ON cup_entries.cup = old.cup AND entrant = entrant0
    UNION ALL
    SELECT id, 1, entrant, version, NULL, score1, 0, fault1, NULL
    FROM old_matches AS old JOIN matches USING (cup, number)
    JOIN cup_entries ON cup_entries.cup = old.cup AND entrant = entrant1;
DROP TABLE old_matches;

-- What each entrant has in the page's editor.
CREATE TABLE drafts (
    entrant INTEGER NOT NULL REFERENCES entrants,
    game TEXT NOT NULL,
    language TEXT NOT NULL,
    code TEXT NOT NULL,
    revision INTEGER NOT NULL, -- from 1
    base_version INTEGER NOT NULL, -- the version that it goes on from, or 0
    saved_at INTEGER NOT NULL,
    PRIMARY KEY (entrant, game, language)
) STRICT;

-- Each lesson of the course that an entrant has run.
CREATE TABLE lessons (
    entrant INTEGER NOT NULL REFERENCES entrants,
    game TEXT NOT NULL,
    lesson TEXT NOT NULL,
    runs INTEGER NOT NULL,
    best_passed INTEGER NOT NULL,
    last_run_at INTEGER NOT NULL,
    last_problem TEXT,
    -- The rest is NULL until a browser says that it has cleared the lesson.
    check_state TEXT, -- waiting, passed, failed or unchecked
    check_problem TEXT,
    language TEXT,
    code TEXT,
    PRIMARY KEY (entrant, game, lesson)
) STRICT;
