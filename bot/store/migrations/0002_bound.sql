-- A file that is waiting on an answer. It is apart from the journal, so that it goes when the question does.
CREATE TABLE uploads (
    entry INTEGER PRIMARY KEY REFERENCES journal ON DELETE CASCADE,
    body TEXT NOT NULL
);
INSERT INTO uploads SELECT id, json_extract(body, '$.card.question.call.upload') FROM journal
WHERE state = 'aside' AND json_extract(body, '$.card.question.call.upload') IS NOT NULL;
UPDATE journal SET body = json_remove(body, '$.card.question.call.upload')
WHERE instr(body, '"upload":') AND json_extract(body, '$.card.question.call.upload') IS NOT NULL;

-- A board that began in a private thread stays there. Its message is 0 until it is posted.
ALTER TABLE boards ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
-- The action at which it was posted. One that format 1 posted counts as long ago, and so is replaced.
ALTER TABLE boards ADD COLUMN seq INTEGER NOT NULL DEFAULT -1000;

-- Display names, as last seen.
CREATE TABLE people (
    guild INTEGER NOT NULL,
    user INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (guild, user)
) WITHOUT ROWID;
INSERT OR REPLACE INTO people SELECT guild, json_extract(body, '$.user'), json_extract(body, '$.user_name')
FROM journal WHERE seq IS NOT NULL AND json_extract(body, '$.user') != 0 ORDER BY id;

-- Format 1 took a server that had installed only the commands for one that had removed the bot, however it played.
UPDATE servers SET removed_at = NULL;

-- A board that format 1 posted shows its campaign as it was at this entry.
INSERT INTO facts SELECT 'last entry of format 1', ifnull(max(id), 0) FROM journal;

-- `id` is a digest of the bytes. One is kept while a record, a sheet or an action that can be undone refers to it.
CREATE TABLE pictures (
    guild INTEGER NOT NULL,
    id TEXT NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (guild, id)
);
ALTER TABLE records ADD COLUMN picture TEXT;
CREATE INDEX records_by_picture ON records (picture) WHERE picture IS NOT NULL;
ALTER TABLE sheets ADD COLUMN picture TEXT;
CREATE INDEX sheets_by_picture ON sheets (picture) WHERE picture IS NOT NULL;
CREATE TABLE replaced_pictures (
    entry INTEGER NOT NULL REFERENCES journal ON DELETE CASCADE,
    picture TEXT NOT NULL,
    PRIMARY KEY (entry, picture)
) WITHOUT ROWID;
CREATE INDEX replaced_pictures_by_picture ON replaced_pictures (picture);

-- When a campaign with `remind` set is next looked at. Whatever it is waiting for by then is worked out from its state.
CREATE TABLE reminders (
    campaign INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    due INTEGER NOT NULL
);
CREATE INDEX reminders_by_time ON reminders (due);

-- The waits that have been nudged, by a person or by the bot.
CREATE TABLE nudges (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    by_bot INTEGER NOT NULL,
    wait TEXT NOT NULL,
    PRIMARY KEY (campaign, by_bot, wait)
) WITHOUT ROWID;

-- Logs that belong to no campaign: one that has been deleted, or one that is still being imported.
-- A long log is written and deleted a little at a time, since a commit holds up everyone else's.
CREATE TABLE loose_logs (
    campaign INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL
);
