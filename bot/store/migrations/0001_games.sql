CREATE TABLE games (
    id         INTEGER PRIMARY KEY,
    kind       TEXT    NOT NULL,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    status     TEXT    NOT NULL CHECK (status IN ('open', 'closed', 'unreadable')),
    version    INTEGER NOT NULL,
    snapshot   BLOB    NOT NULL,
    saved_ms   INTEGER NOT NULL
);

CREATE UNIQUE INDEX one_open_game_per_channel ON games (channel_id) WHERE status = 'open';

-- The messages that a game keeps redrawing, in its channel and in its players' DMs.
CREATE TABLE panels (
    game_id    INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    owner_id   INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    scene      TEXT    NOT NULL,
    PRIMARY KEY (game_id, owner_id)
) WITHOUT ROWID;

CREATE TABLE players (
    user_id         INTEGER PRIMARY KEY,
    prefers_channel INTEGER NOT NULL DEFAULT 0,
    dm_channel_id   INTEGER
);

-- What was last sent to Discord as each application's slash commands.
CREATE TABLE synced_commands (
    application_id INTEGER PRIMARY KEY,
    digest         TEXT NOT NULL
);
