-- Ids that buttons hold are AUTOINCREMENT, so they are never reused.
-- BLOB columns hold JSON. Times are Unix seconds.

-- At most one row: the commands as Discord has them.
CREATE TABLE registration (
    application INTEGER NOT NULL,
    server      INTEGER,
    digest      TEXT NOT NULL
);

-- Erasures too large for one transaction, so that a crash cannot leave one half done.
CREATE TABLE unfinished_erasures (
    kind    TEXT NOT NULL CHECK (kind IN ('person', 'server')),
    subject INTEGER NOT NULL,
    PRIMARY KEY (kind, subject)
) WITHOUT ROWID;

-- Erasures since the file was last compacted.
CREATE TABLE traces (
    id   INTEGER PRIMARY KEY,
    time INTEGER NOT NULL
);

CREATE TABLE servers (
    id          INTEGER PRIMARY KEY,
    application INTEGER NOT NULL, -- the bot that was last seen there
    left_at     INTEGER
);

-- Channel 0 is the whole server. NULL follows the parent channel, then the server.
CREATE TABLE settings (
    server      INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel     INTEGER NOT NULL,
    ruleset     TEXT,
    gm_role     INTEGER,
    miss_damage TEXT,
    item_cap    INTEGER,
    backpack    INTEGER,
    PRIMARY KEY (server, channel)
) WITHOUT ROWID;

CREATE TABLE rulesets (
    server     INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    id         TEXT NOT NULL,
    name       TEXT NOT NULL,
    definition BLOB NOT NULL, -- checked, with `extends` filled in
    source     TEXT NOT NULL,
    PRIMARY KEY (server, id)
);

-- A channel has one row for each ruleset played there, so a switch shelves it whole.
CREATE TABLE tables (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    server  INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    ruleset TEXT NOT NULL,
    UNIQUE (server, channel, ruleset)
);

-- A deleted character keeps its row, for the log and for undo, but has no key and no sheet.
CREATE TABLE characters (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    server   INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    ruleset  TEXT NOT NULL,
    owner    INTEGER NOT NULL,
    name     TEXT NOT NULL,
    name_key TEXT,
    sheet    BLOB,
    UNIQUE (server, ruleset, name_key)
);
CREATE INDEX characters_by_owner ON characters (owner, server, ruleset);

CREATE TABLE seats (
    table_id  INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    character INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    chosen    INTEGER, -- the entry in which its owner last created, chose or played it here
    acted_at  INTEGER,
    PRIMARY KEY (table_id, character)
) WITHOUT ROWID;
CREATE INDEX seats_by_character ON seats (character);

CREATE TABLE foes (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    standing INTEGER NOT NULL,
    state    BLOB -- NULL once its spawn is undone
);
CREATE INDEX foes_by_table ON foes (table_id, standing);

CREATE TABLE piles (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    items    BLOB NOT NULL
);

CREATE TABLE journal (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id     INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    interaction  INTEGER NOT NULL UNIQUE,
    time         INTEGER NOT NULL,
    actor        INTEGER, -- NULL once erased
    on_behalf_of INTEGER, -- the character's owner, when someone else acted for it
    kind         TEXT NOT NULL,
    status       TEXT NOT NULL CHECK (status IN ('noted', 'stands', 'undone')),
    rolled_dice  INTEGER NOT NULL,
    once         TEXT, -- names a thing that a button may do only once
    fixes        INTEGER,
    event        BLOB NOT NULL
);
CREATE INDEX journal_by_table ON journal (table_id);
CREATE INDEX journal_by_actor ON journal (actor);
CREATE INDEX journal_by_owner ON journal (on_behalf_of) WHERE on_behalf_of IS NOT NULL;
CREATE INDEX journal_fixes ON journal (fixes) WHERE fixes IS NOT NULL;
CREATE INDEX journal_sessions ON journal (table_id) WHERE kind = 'SessionEnded';
CREATE UNIQUE INDEX journal_once ON journal (table_id, once) WHERE once IS NOT NULL;

-- The earlier state of each record that an entry changed. NULL: it did not exist.
CREATE TABLE changes (
    entry   INTEGER NOT NULL REFERENCES journal ON DELETE CASCADE,
    kind    TEXT NOT NULL CHECK (kind IN ('character', 'foe', 'pile')),
    record  INTEGER NOT NULL,
    earlier BLOB,
    PRIMARY KEY (entry, kind, record)
) WITHOUT ROWID;
CREATE INDEX changes_by_character ON changes (record, entry) WHERE kind = 'character';
