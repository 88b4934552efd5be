-- Times are Unix seconds. Nothing here is derived from other rows except a cup's champion.

CREATE TABLE league (
    rules TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE entrants (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    token_hash BLOB UNIQUE,
    is_retired INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE versions (
    entrant INTEGER NOT NULL REFERENCES entrants,
    number INTEGER NOT NULL,
    language TEXT NOT NULL,
    house_bot TEXT,
    bytes INTEGER NOT NULL,
    added_at INTEGER NOT NULL,
    PRIMARY KEY (entrant, number)
) STRICT;

CREATE TABLE files (
    entrant INTEGER NOT NULL,
    version INTEGER NOT NULL,
    name TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (entrant, version, name),
    FOREIGN KEY (entrant, version) REFERENCES versions
) STRICT;

CREATE TABLE cups (
    number INTEGER PRIMARY KEY,
    seed INTEGER NOT NULL,
    rules_version INTEGER NOT NULL,
    slot INTEGER, -- the time for which it was scheduled
    started_at INTEGER NOT NULL,
    finished_at INTEGER,
    champion INTEGER REFERENCES entrants
) STRICT;

CREATE TABLE cup_entries (
    cup INTEGER NOT NULL REFERENCES cups ON DELETE CASCADE,
    place INTEGER NOT NULL, -- in the draw
    entrant INTEGER NOT NULL,
    version INTEGER NOT NULL,
    is_warmed_up INTEGER NOT NULL DEFAULT 0,
    barred TEXT, -- the fault in the warm-up
    report TEXT,
    PRIMARY KEY (cup, entrant),
    FOREIGN KEY (entrant, version) REFERENCES versions
) STRICT;

CREATE TABLE matches (
    cup INTEGER NOT NULL REFERENCES cups ON DELETE CASCADE,
    number INTEGER NOT NULL,
    round INTEGER NOT NULL,
    is_knockout INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    entrant0 INTEGER NOT NULL REFERENCES entrants,
    entrant1 INTEGER NOT NULL REFERENCES entrants,
    score0 INTEGER NOT NULL,
    score1 INTEGER NOT NULL,
    winner INTEGER CHECK (winner IN (0, 1)),
    fault0 TEXT,
    fault1 TEXT,
    result TEXT, -- JSON, as in the recording; NULL for a walkover
    PRIMARY KEY (cup, number)
) STRICT;
