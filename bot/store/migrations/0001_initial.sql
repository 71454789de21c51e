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
    dm_channel_id   INTEGER,
    language        TEXT
);

-- What was last sent to Discord as each application's slash commands.
CREATE TABLE synced_commands (
    application_id INTEGER PRIMARY KEY,
    digest         TEXT NOT NULL
);

-- Take Time. The four lists are JSON arrays of clock names; a NULL box is the built-in campaign.
CREATE TABLE campaigns (
    guild_id INTEGER NOT NULL,
    key      TEXT    NOT NULL,
    name     TEXT    NOT NULL,
    box      TEXT,
    passed   TEXT    NOT NULL,
    regrets  TEXT    NOT NULL,
    tried    TEXT    NOT NULL,
    current  TEXT,
    bonuses  INTEGER NOT NULL,
    rebirths INTEGER NOT NULL,
    partnered          TEXT    NOT NULL,
    partnered_rebirths INTEGER NOT NULL,
    PRIMARY KEY (guild_id, key)
);

-- A server's own clocks. Those that were added one by one are in the box named ''.
CREATE TABLE clocks (
    guild_id INTEGER NOT NULL,
    box      TEXT    NOT NULL,
    position INTEGER NOT NULL,
    name     TEXT    NOT NULL,
    notation TEXT    NOT NULL,
    PRIMARY KEY (guild_id, box, position)
);

CREATE TABLE servers (
    guild_id         INTEGER PRIMARY KEY,
    language         TEXT,
    discord_language TEXT    NOT NULL,
    turn_seconds     INTEGER,
    deck             TEXT,
    host_role_id     INTEGER,
    deletes_breaches INTEGER NOT NULL
);

-- A server's own Time's Up! decks. `aliases` is a JSON array of names, and `translations` one of
-- {"language", "names", "hint"} objects.
CREATE TABLE cards (
    guild_id     INTEGER NOT NULL,
    deck         TEXT    NOT NULL,
    position     INTEGER NOT NULL,
    name         TEXT    NOT NULL,
    kind         TEXT    NOT NULL,
    side         TEXT,
    aliases      TEXT    NOT NULL,
    translations TEXT    NOT NULL,
    hint         TEXT    NOT NULL,
    PRIMARY KEY (guild_id, deck, position)
);

-- The cards dealt since their deck was last used up, by name without case or accents.
CREATE TABLE seen_cards (
    guild_id INTEGER NOT NULL,
    card     TEXT    NOT NULL,
    PRIMARY KEY (guild_id, card)
) WITHOUT ROWID;

-- A row for each player of a game of Time's Up!, or of an attempt (a `part`) at Take Time.
CREATE TABLE results (
    game_id       INTEGER NOT NULL,
    part          INTEGER NOT NULL,
    user_id       INTEGER NOT NULL,
    guild_id      INTEGER NOT NULL,
    channel_id    INTEGER NOT NULL,
    kind          TEXT    NOT NULL,
    ended_ms      INTEGER NOT NULL,
    with_partners INTEGER NOT NULL,
    is_win        INTEGER NOT NULL,
    clued         INTEGER NOT NULL,
    guessed       INTEGER NOT NULL,
    best_turn     INTEGER NOT NULL,
    PRIMARY KEY (game_id, part, user_id)
) WITHOUT ROWID;

CREATE INDEX results_of_a_server ON results (guild_id, ended_ms);
CREATE INDEX results_of_a_player ON results (user_id);

-- `state` is a bot.nights.night.Night as JSON.
CREATE TABLE nights (
    id       INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    state    TEXT    NOT NULL
);

-- Who is coming to each night's next evening, in the order in which they first answered.
CREATE TABLE answers (
    night_id INTEGER NOT NULL REFERENCES nights (id) ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    reply    TEXT    NOT NULL,
    vote     TEXT,
    wants_dm INTEGER NOT NULL,
    UNIQUE (night_id, user_id)
);

CREATE TABLE attendance (
    guild_id  INTEGER NOT NULL,
    starts_ms INTEGER NOT NULL,
    user_id   INTEGER NOT NULL,
    PRIMARY KEY (guild_id, starts_ms, user_id)
) WITHOUT ROWID;

-- The Take Time campaign that each player last played at a night in a channel.
CREATE TABLE regulars (
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    user_id    INTEGER NOT NULL,
    campaign   TEXT    NOT NULL,
    PRIMARY KEY (channel_id, user_id)
) WITHOUT ROWID;

-- Servers that have removed the bot, and whose data is waiting to be deleted.
CREATE TABLE departures (
    guild_id INTEGER PRIMARY KEY,
    left_ms  INTEGER NOT NULL
);
