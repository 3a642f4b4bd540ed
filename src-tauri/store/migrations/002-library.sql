-- Format 2. A released migration is frozen, and so is its second half, src/format_2.rs.
-- What must be shared, rebuilt or cited moves out of the entries, which are never changed.

-- Values of the library as a whole, as JSON. docs/storage.md lists them.
CREATE TABLE library (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- Why the chat's last turn failed, as JSON.
ALTER TABLE sessions ADD COLUMN failure TEXT;
-- The shelf 'hidden' holds a chat while it is imported or deleted in several transactions.
CREATE INDEX sessions_by_shelf ON sessions (shelf, pinned, updated_at);

-- Each chat's latest revision. The row of a deleted chat stays, so that every process learns of it.
CREATE TABLE changes (
    revision INTEGER PRIMARY KEY AUTOINCREMENT,
    session  TEXT NOT NULL UNIQUE
) STRICT;

-- Messages that wait for their turn. One with a `hold` waits for the person.
CREATE TABLE queue (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    session     INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    hold        TEXT,
    -- The person has agreed to what it will cost.
    agreed      INTEGER NOT NULL DEFAULT 0,
    attachments TEXT NOT NULL,
    text        TEXT NOT NULL,
    -- What is to be recalled for it, and what is not, as JSON.
    wishes      TEXT NOT NULL DEFAULT '{}'
) STRICT;
CREATE INDEX queue_by_session ON queue (session);

-- Files that were read for a message that is not sent yet.
CREATE TABLE staged (
    session    INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    id         TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    blob       TEXT,
    attachment TEXT NOT NULL,
    PRIMARY KEY (session, id)
) STRICT;

-- The text of attached files, once each, by its SHA-256. `blob_uses` lists these hashes too.
CREATE TABLE documents (
    hash  TEXT PRIMARY KEY,
    -- The byte at which each page starts, as JSON.
    pages TEXT NOT NULL
) STRICT;
CREATE TABLE document_parts (
    hash  TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    start INTEGER NOT NULL,
    text  TEXT NOT NULL,
    PRIMARY KEY (hash, start)
) STRICT;
CREATE INDEX blob_uses_by_hash ON blob_uses (hash);

-- What a reply was reminded of, or a tool's result quotes, best first. What is cited may be gone.
-- Source 0 is the message's text, and N its Nth attachment. A null source stands for all of it.
CREATE TABLE citations (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    session       INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    entry         INTEGER NOT NULL,
    cited_session INTEGER NOT NULL,
    cited_entry   INTEGER NOT NULL,
    source        INTEGER,
    start         INTEGER,
    end           INTEGER
) STRICT;
CREATE INDEX citations_by_entry ON citations (session, entry);
CREATE INDEX citations_by_cited ON citations (cited_entry);

-- Format 1 did not record which passage was recalled. An empty one stands for some part of a long message.
INSERT INTO citations (session, entry, cited_session, cited_entry, source, start, end)
SELECT e.session, e.id, e.session, cited.value, iif(short.id IS NULL, 0, NULL), 0, 0
FROM entries e, json_each(iif(json_valid(e.recalled), e.recalled, '[]')) cited
LEFT JOIN entries short
    ON short.id = cited.value AND short.extra IS NULL AND length(CAST(short.text AS BLOB)) <= 1000
WHERE e.recalled IS NOT NULL AND cited.type = 'integer' ORDER BY e.id, cited.key;

-- `passages` and `search` are derived from the entries. A chat that is listed here is indexed only up
-- to this row of this entry. Entry 0 says that its rows are of another version, and must go first.
CREATE TABLE index_backlog (
    session INTEGER PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
    entry   INTEGER NOT NULL,
    row     INTEGER NOT NULL
) STRICT;
INSERT INTO library VALUES ('index version', '1');

ALTER TABLE entries DROP COLUMN recalled;
ALTER TABLE entries DROP COLUMN passages_from;
ALTER TABLE entries DROP COLUMN passages_end;
-- For what was said on certain days. Imported times need not grow down a branch.
CREATE INDEX entries_by_time ON entries (session, created_at, depth) WHERE created_at IS NOT NULL;

-- What each passage means to an embedding model, one signed byte a number. They are derived, and are no
-- change to the chat. The passage is the key, so a stretch of a chat is read in one sweep.
CREATE TABLE vectors (
    -- Negative once the passage is gone: the vector then waits for the same text to be indexed again.
    passage INTEGER PRIMARY KEY,
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    model   TEXT NOT NULL,
    -- The first eight bytes of the text's SHA-256.
    hash    INTEGER NOT NULL,
    vector  BLOB NOT NULL
) STRICT;
CREATE INDEX vectors_by_text ON vectors (session, model, hash);

-- Up to which passage a chat has this model's vectors: of the person's own words, and of the rest.
CREATE TABLE embedded (
    session  INTEGER PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
    model    TEXT NOT NULL,
    own_end  INTEGER NOT NULL,
    rest_end INTEGER NOT NULL
) STRICT;

-- The person's sentences that must go on holding. One with no entry was added, or came from another chat.
CREATE TABLE facts (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    session  INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    entry    INTEGER,
    -- The entry's depth, or with no entry, the first position after the newest fresh start.
    position INTEGER NOT NULL,
    start    INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    sure     INTEGER NOT NULL,
    text     TEXT NOT NULL,
    -- What the person has written in its place. Empty once they have removed it.
    wording  TEXT,
    replaces INTEGER,
    said_at  INTEGER,
    -- Empty until the embedding model has read it here.
    vector   BLOB NOT NULL,
    UNIQUE (entry, start)
) STRICT;
CREATE INDEX facts_by_kind ON facts (session, kind, sure, position);
CREATE INDEX facts_reworded ON facts (session) WHERE wording IS NOT NULL;
CREATE TRIGGER fact_added AFTER INSERT ON facts BEGIN
    UPDATE sessions SET pinned = pinned WHERE key = new.session;
END;
CREATE TRIGGER fact_reworded AFTER UPDATE OF wording ON facts BEGIN
    UPDATE sessions SET pinned = pinned WHERE key = new.session;
END;

CREATE TRIGGER passage_removed AFTER DELETE ON passages BEGIN
    UPDATE OR REPLACE vectors SET passage = -passage WHERE passage = old.id;
    DELETE FROM embedded WHERE session = old.id >> 32;
END;

-- Writes announce themselves. Entries need no trigger: their session is updated with them.
-- These delete and insert, since a statement's own OR IGNORE would override an OR REPLACE here.
CREATE TRIGGER session_added AFTER INSERT ON sessions WHEN new.shelf != 'hidden' BEGIN
    DELETE FROM changes WHERE session = new.id;
    INSERT INTO changes (session) VALUES (new.id);
END;
CREATE TRIGGER session_changed AFTER UPDATE ON sessions WHEN new.shelf != 'hidden' OR old.shelf != 'hidden' BEGIN
    DELETE FROM changes WHERE session = new.id;
    INSERT INTO changes (session) VALUES (new.id);
END;
CREATE TRIGGER checkpoint_added AFTER INSERT ON checkpoints BEGIN
    UPDATE sessions SET pinned = pinned WHERE key = new.session;
END;
CREATE TRIGGER mark_added AFTER INSERT ON marks BEGIN
    UPDATE sessions SET pinned = pinned WHERE key = new.session;
END;
CREATE TRIGGER queued AFTER INSERT ON queue BEGIN
    UPDATE sessions SET pinned = pinned WHERE key = new.session;
END;
CREATE TRIGGER queue_changed AFTER UPDATE ON queue BEGIN
    UPDATE sessions SET pinned = pinned WHERE key = new.session;
END;
CREATE TRIGGER unqueued AFTER DELETE ON queue BEGIN
    UPDATE sessions SET pinned = pinned WHERE key = old.session;
END;
CREATE TRIGGER spent AFTER INSERT ON spending BEGIN
    UPDATE sessions SET pinned = pinned WHERE key = new.session;
END;
