-- One text serves SQLite and PostgreSQL: `src/database.rs` spells out AUTO_ID. Times are Unix seconds.
CREATE TABLE users (
    id AUTO_ID,
    email TEXT NOT NULL UNIQUE,
    password_hash TEXT NOT NULL,
    epoch TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    verified_at BIGINT,
    link_digest TEXT,
    link_sent_at BIGINT NOT NULL DEFAULT 0,
    tries BIGINT NOT NULL DEFAULT 0,
    tries_minute BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX users_by_age ON users (created_at);

CREATE TABLE sessions (
    digest TEXT PRIMARY KEY,
    record TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX sessions_by_expiry ON sessions (expires_at);

CREATE TABLE notes (
    id AUTO_ID,
    owner TEXT NOT NULL,
    title TEXT NOT NULL,
    body TEXT NOT NULL,
    tags TEXT NOT NULL,
    -- The same text in one letter case, since SQLite folds only ASCII.
    title_key TEXT NOT NULL,
    body_key TEXT NOT NULL,
    tags_key TEXT NOT NULL,
    -- What an agent last did to the note: 'Written' or 'Edited'.
    agent_mark TEXT,
    created_at BIGINT NOT NULL
);
CREATE INDEX notes_by_owner ON notes (owner, id);
