-- Format 3: what ties chats to one another. A released migration is frozen.

-- Null for an ordinary chat, or 'temporary', 'project' or 'file'.
ALTER TABLE sessions ADD COLUMN kind TEXT;
-- The id of the project that a chat or file belongs to.
ALTER TABLE sessions ADD COLUMN project TEXT;
-- The source of the chat that it goes on from, as JSON. By that it is also found after an import, in any order.
ALTER TABLE sessions ADD COLUMN continues TEXT;
-- JSON. Null where the person has set none.
ALTER TABLE sessions ADD COLUMN walls TEXT;
-- 'only_here' or 'elsewhere', once it has had a turn in this app.
ALTER TABLE sessions ADD COLUMN answered TEXT;
CREATE INDEX sessions_by_kind ON sessions (kind) WHERE kind IS NOT NULL;
CREATE INDEX sessions_by_project ON sessions (project) WHERE project IS NOT NULL;
CREATE INDEX sessions_by_parent ON sessions (continues) WHERE continues IS NOT NULL;

-- Earlier formats did not record where a turn went. Only a price proves that it left.
UPDATE sessions
SET answered = iif(EXISTS (SELECT 1 FROM spending WHERE session = key AND cost > 0), 'elsewhere', 'only_here')
WHERE model IS NOT NULL AND leaf IS NOT NULL AND (source_format = 'throughline' OR leaf IS NOT source_leaf);

-- An imported citation of a chat that is not here yet: its source and the entry's, as JSON. `cited_session` is 0.
ALTER TABLE citations ADD COLUMN awaits TEXT;
CREATE INDEX citations_awaiting ON citations (awaits -> 0) WHERE awaits IS NOT NULL;

-- The signs of the vectors of 1,024 passages in a row. They are derived, and only say which vectors to read.
CREATE TABLE signs (
    block INTEGER PRIMARY KEY,
    bits  BLOB NOT NULL
) STRICT;
-- The next sweep of each chat writes them.
DELETE FROM embedded;
