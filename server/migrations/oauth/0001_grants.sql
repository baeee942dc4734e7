-- Clients that registered, and the last good copy of each client ID metadata document.
CREATE TABLE suprnova_oauth_clients (
    id TEXT NOT NULL PRIMARY KEY,
    metadata TEXT NOT NULL,
    secret_digest TEXT,
    stored_at BIGINT NOT NULL,
    -- When a document must be fetched again.
    fresh_until BIGINT,
    -- When a user first approved the client.
    approved_at BIGINT
);
CREATE INDEX suprnova_oauth_clients_unused ON suprnova_oauth_clients (stored_at)
    WHERE approved_at IS NULL;

-- A row is pending, then approved (it has a code), then exchanged (it has a grant).
CREATE TABLE suprnova_oauth_authorizations (
    digest TEXT NOT NULL PRIMARY KEY,
    user_id TEXT NOT NULL,
    epoch TEXT NOT NULL,
    client_id TEXT NOT NULL,
    client_name TEXT NOT NULL,
    client_host TEXT NOT NULL,
    client_verified BIGINT NOT NULL,
    resource TEXT NOT NULL,
    scope TEXT NOT NULL,
    redirect_uri TEXT NOT NULL,
    state TEXT,
    code_challenge TEXT NOT NULL,
    code_digest TEXT,
    grant_id TEXT,
    expires_at BIGINT NOT NULL
);
-- Partial, or SQLite would search it for a user's pending rows, and so read everyone's.
CREATE UNIQUE INDEX suprnova_oauth_authorizations_code
    ON suprnova_oauth_authorizations (code_digest) WHERE code_digest IS NOT NULL;
CREATE INDEX suprnova_oauth_authorizations_pending
    ON suprnova_oauth_authorizations (user_id, expires_at) WHERE code_digest IS NULL;
CREATE INDEX suprnova_oauth_authorizations_expiry ON suprnova_oauth_authorizations (expires_at);

CREATE TABLE suprnova_oauth_grants (
    id TEXT NOT NULL PRIMARY KEY,
    user_id TEXT NOT NULL,
    epoch TEXT NOT NULL,
    client_id TEXT NOT NULL,
    client_name TEXT NOT NULL,
    client_host TEXT NOT NULL,
    resource TEXT NOT NULL,
    scope TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    -- When it last got a token.
    last_used_at BIGINT NOT NULL,
    revoked_at BIGINT,
    -- When its last token expires, or when it was revoked.
    ends_at BIGINT NOT NULL
);
CREATE INDEX suprnova_oauth_grants_user ON suprnova_oauth_grants (user_id, ends_at);
CREATE INDEX suprnova_oauth_grants_end ON suprnova_oauth_grants (ends_at);

-- Access tokens, refresh tokens and the ids of spent client assertions.
CREATE TABLE suprnova_oauth_tokens (
    digest TEXT NOT NULL PRIMARY KEY,
    kind TEXT NOT NULL,
    grant_id TEXT NOT NULL,
    scope TEXT NOT NULL,
    expires_at BIGINT NOT NULL,
    uses BIGINT NOT NULL DEFAULT 0,
    first_used_at BIGINT
);
CREATE INDEX suprnova_oauth_tokens_expiry ON suprnova_oauth_tokens (expires_at);
