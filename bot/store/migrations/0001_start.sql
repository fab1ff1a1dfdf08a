CREATE TABLE servers (
    guild INTEGER PRIMARY KEY,
    dice_channel INTEGER,
    gm_role INTEGER,
    -- When the bot was removed from it; its data goes 30 days later.
    removed_at INTEGER
);

CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    parent INTEGER,
    private_thread INTEGER NOT NULL,
    game TEXT NOT NULL,
    archived_at INTEGER
);
CREATE UNIQUE INDEX campaigns_running ON campaigns (channel) WHERE archived_at IS NULL;
CREATE INDEX campaigns_by_guild ON campaigns (guild, channel);

-- Everything in a campaign that undo can restore: its name and GMs, actors, the clock, a fight, a project.
CREATE TABLE records (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    tag TEXT NOT NULL,
    id INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (campaign, tag, id)
) WITHOUT ROWID;

-- An index over records: who is a GM of each campaign, or has a seat in it.
CREATE TABLE members (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user INTEGER NOT NULL,
    PRIMARY KEY (campaign, user)
) WITHOUT ROWID;
CREATE INDEX members_by_user ON members (user);

-- The campaign that a user's commands in the dice channel act on.
CREATE TABLE dice_channel_choices (
    guild INTEGER NOT NULL,
    user INTEGER NOT NULL,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    PRIMARY KEY (guild, user)
) WITHOUT ROWID;
CREATE INDEX dice_channel_choices_by_campaign ON dice_channel_choices (campaign);

-- `key` is the name without case or spacing, here and in library and macros.
CREATE TABLE sheets (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    owner INTEGER NOT NULL,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    stats TEXT NOT NULL,
    version INTEGER NOT NULL,
    key TEXT NOT NULL,
    UNIQUE (guild, owner, key)
);
-- Two tables may write one sheet, each under its own lock. The second must not overwrite the first unseen.
CREATE TRIGGER sheets_in_order BEFORE UPDATE ON sheets WHEN NEW.version != OLD.version + 1
BEGIN
    SELECT RAISE(ABORT, 'the sheet has changed');
END;

CREATE TABLE library (
    guild INTEGER NOT NULL,
    owner INTEGER NOT NULL,
    game TEXT NOT NULL,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    stats TEXT NOT NULL,
    shared INTEGER NOT NULL,
    PRIMARY KEY (guild, owner, game, kind, key)
) WITHOUT ROWID;

CREATE TABLE macros (
    guild INTEGER NOT NULL,
    user INTEGER NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    expression TEXT NOT NULL,
    PRIMARY KEY (guild, user, key)
) WITHOUT ROWID;

-- `id` is the interaction's, so a repeat cannot be written twice. An aside has no `seq`.
CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    campaign INTEGER,
    seq INTEGER,
    state TEXT NOT NULL,
    body TEXT NOT NULL,
    before TEXT
);
CREATE UNIQUE INDEX journal_in_order ON journal (campaign, seq) WHERE campaign IS NOT NULL;
CREATE INDEX journal_asides ON journal (id) WHERE seq IS NULL;

-- Buttons that have been used. Undoing the action `by_entry` frees the button again.
CREATE TABLE clicks (
    entry INTEGER NOT NULL REFERENCES journal ON DELETE CASCADE,
    button INTEGER NOT NULL,
    by_entry INTEGER NOT NULL,
    PRIMARY KEY (entry, button)
) WITHOUT ROWID;
CREATE INDEX clicks_by_entry ON clicks (by_entry);

-- Cards still to be copied to a channel, in order.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    entry INTEGER NOT NULL
);
CREATE INDEX outbox_by_channel ON outbox (channel, id);

-- Messages that are edited in place, such as a fight's tracker.
CREATE TABLE boards (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    name TEXT NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    PRIMARY KEY (campaign, name)
) WITHOUT ROWID;

-- Facts about the file itself, such as the shards that it holds.
CREATE TABLE facts (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
