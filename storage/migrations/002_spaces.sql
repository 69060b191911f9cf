-- The whole schema of version 2. BLOB columns hold JSON, and times are Discord's Unix seconds.
-- Ids that buttons hold are AUTOINCREMENT, and each start moves them on, so none is ever reused.

-- One row, about the process itself.
CREATE TABLE run (
    token      BLOB NOT NULL,    -- new at each start, to notice the file being overwritten
    clock      INTEGER NOT NULL, -- a time that has certainly been reached
    dev_server INTEGER           -- where the commands were last registered, if not everywhere
);
INSERT INTO run VALUES ('', 0, NULL);

-- Erasures too large for one transaction, so that a crash cannot leave one half done.
CREATE TABLE unfinished_erasures (
    kind    TEXT NOT NULL CHECK (kind IN ('person', 'space')),
    subject INTEGER NOT NULL,
    ruleset TEXT NOT NULL, -- only what the space has under this one, unless empty
    PRIMARY KEY (kind, subject, ruleset)
) WITHOUT ROWID;

-- Erasures since the file was last swept.
CREATE TABLE traces (id INTEGER PRIMARY KEY AUTOINCREMENT);

-- Destructive questions that have had their answer, by message, until they would expire anyway.
CREATE TABLE answered_questions (card INTEGER PRIMARY KEY, time INTEGER NOT NULL);

-- A refused form's answers, or an upload that awaits a yes.
CREATE TABLE drafts (
    person  INTEGER NOT NULL,
    space   INTEGER NOT NULL,
    purpose TEXT NOT NULL,
    time    INTEGER NOT NULL,
    content TEXT NOT NULL,
    PRIMARY KEY (person, space, purpose)
);

-- A server, or a DM by its channel's id.
CREATE TABLE spaces (
    id      INTEGER PRIMARY KEY,
    kind    TEXT NOT NULL CHECK (kind IN ('server', 'dm')),
    bot     INTEGER, -- the application whose bot user was a member. Only then can it have left.
    left_at INTEGER,
    person  INTEGER  -- whose DM it is
);
CREATE INDEX spaces_by_person ON spaces (person) WHERE person IS NOT NULL;

-- A person's own, wherever they roll.
CREATE TABLE saved_rolls (
    person   INTEGER NOT NULL,
    name_key TEXT NOT NULL,
    name     TEXT NOT NULL,
    dice     TEXT NOT NULL,
    note     TEXT NOT NULL,
    PRIMARY KEY (person, name_key)
) WITHOUT ROWID;

-- Channel 0 is the whole space.
CREATE TABLE settings (
    space    INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
    channel  INTEGER NOT NULL,
    settings BLOB NOT NULL,
    PRIMARY KEY (space, channel)
) WITHOUT ROWID;

CREATE TABLE rulesets (
    space      INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
    id         TEXT NOT NULL,
    name       TEXT NOT NULL,
    definition BLOB NOT NULL, -- checked, with `extends` filled in
    source     TEXT NOT NULL,
    PRIMARY KEY (space, id)
);

-- One or more tables with GMs of their own.
CREATE TABLE campaigns (
    id    INTEGER PRIMARY KEY AUTOINCREMENT,
    space INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
    terms BLOB NOT NULL
);
CREATE INDEX campaigns_by_space ON campaigns (space);

CREATE TABLE campaign_gms (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    person   INTEGER NOT NULL,
    PRIMARY KEY (campaign, person)
) WITHOUT ROWID;
CREATE INDEX campaign_gms_by_person ON campaign_gms (person);

CREATE TABLE claims (
    space    INTEGER NOT NULL,
    channel  INTEGER NOT NULL,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    PRIMARY KEY (space, channel)
) WITHOUT ROWID;
CREATE INDEX claims_by_campaign ON claims (campaign);

-- Prepared fights and random tables. A forgotten one keeps its row, for undo.
CREATE TABLE preparations (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    space  INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
    holder INTEGER NOT NULL, -- a campaign, or the channel of an unclaimed table
    author INTEGER NOT NULL,
    kind   TEXT NOT NULL CHECK (kind IN ('fight', 'random')),
    name   TEXT,
    state  BLOB
);
CREATE INDEX preparations_by_holder ON preparations (space, holder, kind, name);
CREATE INDEX preparations_by_author ON preparations (author);

-- A channel has one row for each ruleset played there, so a switch shelves it whole.
CREATE TABLE tables (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    space   INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    ruleset TEXT NOT NULL,
    UNIQUE (space, channel, ruleset)
);

-- A deleted character keeps its row, for the log and for undo, but has no key and no sheet.
CREATE TABLE characters (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    space      INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
    ruleset    TEXT NOT NULL,
    owner      INTEGER NOT NULL,
    home       INTEGER REFERENCES campaigns ON DELETE SET NULL,
    name       TEXT NOT NULL,
    name_key   TEXT,
    search_key TEXT, -- in plain letters
    sheet      BLOB,
    UNIQUE (space, ruleset, name_key)
);
CREATE INDEX characters_by_owner ON characters (owner, space, ruleset);

CREATE INDEX characters_by_home ON characters (home) WHERE home IS NOT NULL;

-- A table's party. A campaign's is that of all its tables.
CREATE TABLE seats (
    table_id  INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    character INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    acted_at  INTEGER,
    brought   INTEGER NOT NULL, -- its owner has played it here
    PRIMARY KEY (table_id, character)
) WITHOUT ROWID;
CREATE INDEX seats_by_character ON seats (character);

-- Whom a person plays at a table: the newest choice whose character is still there.
CREATE TABLE choices (
    table_id  INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    person    INTEGER NOT NULL,
    character INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    entry     INTEGER NOT NULL,
    PRIMARY KEY (table_id, person, character)
) WITHOUT ROWID;
CREATE INDEX choices_by_character ON choices (character);
CREATE INDEX choices_by_person ON choices (person);

CREATE TABLE foes (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    standing INTEGER NOT NULL,
    state    BLOB -- NULL while its spawn is undone
);
CREATE INDEX foes_by_table ON foes (table_id, standing);

CREATE TABLE piles (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    items    BLOB NOT NULL
);

CREATE TABLE table_trackers (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    state    BLOB NOT NULL
);

-- The delve that is under way at a table.
CREATE TABLE delves (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    state    BLOB NOT NULL
);

-- Apart from the sheet, which every roll reads.
CREATE TABLE portraits (
    character INTEGER PRIMARY KEY REFERENCES characters ON DELETE CASCADE,
    state     BLOB NOT NULL
);

CREATE TABLE journal (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id     INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    interaction  INTEGER NOT NULL UNIQUE,
    time         INTEGER NOT NULL,
    actor        INTEGER, -- NULL once erased
    on_behalf_of INTEGER, -- the character's owner, when someone else acted for it
    character    INTEGER, -- whom the event is about
    kind         TEXT NOT NULL,
    status       TEXT NOT NULL CHECK (status IN ('noted', 'stands', 'undone')),
    audience     TEXT NOT NULL CHECK (audience IN ('table', 'gms', 'log')),
    rolled_dice  INTEGER NOT NULL,
    once         TEXT,    -- names a thing that a button may do only once
    fixes        INTEGER,
    undone_by    INTEGER, -- the entry of the undo
    unseen       INTEGER NOT NULL DEFAULT 0, -- Discord would not take its reply
    note         TEXT,    -- the actor's own words
    event        BLOB NOT NULL
);
CREATE INDEX journal_by_table ON journal (table_id, id, status, kind, character);
CREATE INDEX journal_secrets ON journal (table_id) WHERE audience = 'gms';
CREATE INDEX journal_by_actor ON journal (actor) WHERE actor IS NOT NULL;
CREATE INDEX journal_by_owner ON journal (on_behalf_of) WHERE on_behalf_of IS NOT NULL;
CREATE INDEX journal_fixes ON journal (fixes) WHERE fixes IS NOT NULL;
CREATE UNIQUE INDEX journal_once ON journal (table_id, once)
    WHERE once IS NOT NULL AND status != 'undone';

-- Where each table's sessions ended. In a campaign, the entry can be another table's.
CREATE TABLE session_ends (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    entry    INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    campaign INTEGER,
    PRIMARY KEY (table_id, entry)
) WITHOUT ROWID;
CREATE INDEX session_ends_by_campaign ON session_ends (campaign, entry) WHERE campaign IS NOT NULL;

-- What puts back each record that an entry changed. NULL: it did not exist.
CREATE TABLE changes (
    entry  INTEGER NOT NULL REFERENCES journal ON DELETE CASCADE,
    kind   TEXT NOT NULL,
    record INTEGER NOT NULL,
    patch  BLOB,
    PRIMARY KEY (entry, kind, record)
) WITHOUT ROWID;
CREATE INDEX changes_by_character ON changes (record, entry) WHERE kind = 'character';
CREATE INDEX changes_by_portrait ON changes (record, entry) WHERE kind = 'portrait';
CREATE INDEX changes_by_owner ON changes (record, entry) WHERE kind = 'owner';
CREATE INDEX changes_by_preparation ON changes (record, entry) WHERE kind = 'preparation';

-- Every step of a character's or a foe's health, which a Fix replays. They do not expire.
CREATE TABLE health_steps (
    kind      TEXT NOT NULL CHECK (kind IN ('character', 'foe')),
    record    INTEGER NOT NULL,
    entry     INTEGER NOT NULL,
    at        INTEGER NOT NULL, -- the entry itself, or the roll that it fixes
    step      TEXT NOT NULL,
    amount    INTEGER NOT NULL,
    maximum   INTEGER NOT NULL,
    before    INTEGER NOT NULL,
    voided_by INTEGER,          -- the entry of an undo
    PRIMARY KEY (kind, record, entry)
) WITHOUT ROWID;
CREATE TRIGGER foe_takes_its_steps AFTER DELETE ON foes BEGIN
    DELETE FROM health_steps WHERE kind = 'foe' AND record = old.id; END;
