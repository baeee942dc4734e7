-- A registration is live while it has an expires_at in the future, and claimed once it has a user.
-- Columns named *_digest hold SHA-256 digests.
CREATE TABLE suprnova_agent_registrations (
    id TEXT PRIMARY KEY,
    identity_type TEXT NOT NULL,
    pre_claim_scopes TEXT NOT NULL,
    post_claim_scopes TEXT NOT NULL,
    issuer TEXT,
    subject TEXT,
    email TEXT,
    user_id TEXT,
    epoch_digest TEXT,
    claim_digest TEXT,
    claim_expires_at BIGINT NOT NULL,
    attempt_digest TEXT,
    code_digest TEXT,
    code_expires_at BIGINT,
    code_tries BIGINT NOT NULL DEFAULT 0,
    polled_at BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    claimed_at BIGINT,
    expires_at BIGINT,
    forget_at BIGINT
);
CREATE UNIQUE INDEX suprnova_agent_registrations_claim
    ON suprnova_agent_registrations (claim_digest) WHERE claim_digest IS NOT NULL;
CREATE UNIQUE INDEX suprnova_agent_registrations_attempt
    ON suprnova_agent_registrations (attempt_digest) WHERE attempt_digest IS NOT NULL;
CREATE UNIQUE INDEX suprnova_agent_registrations_delegation
    ON suprnova_agent_registrations (issuer, subject)
    WHERE issuer IS NOT NULL AND expires_at IS NOT NULL;
CREATE INDEX suprnova_agent_registrations_user
    ON suprnova_agent_registrations (user_id, issuer) WHERE user_id IS NOT NULL;
CREATE INDEX suprnova_agent_registrations_expiry
    ON suprnova_agent_registrations (expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX suprnova_agent_registrations_forget
    ON suprnova_agent_registrations (forget_at) WHERE forget_at IS NOT NULL;

-- A token works only while its registration is live and has the user that it had at issue.
CREATE TABLE suprnova_agent_tokens (
    token_digest TEXT PRIMARY KEY,
    registration_id TEXT NOT NULL,
    user_id TEXT,
    resource TEXT NOT NULL,
    scopes TEXT NOT NULL,
    issued_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX suprnova_agent_tokens_registration
    ON suprnova_agent_tokens (registration_id, issued_at);
CREATE INDEX suprnova_agent_tokens_expiry ON suprnova_agent_tokens (expires_at);

-- The ID-JAGs and security events that have been used.
CREATE TABLE suprnova_agent_replays (
    jti_digest TEXT PRIMARY KEY,
    expires_at BIGINT NOT NULL
);
CREATE INDEX suprnova_agent_replays_expiry ON suprnova_agent_replays (expires_at);

-- The outbox. An event has exactly one of due_at, delivered_at and failed_at. A node leases an
-- event by moving its due_at forward.
CREATE TABLE suprnova_agent_claim_events (
    id TEXT PRIMARY KEY,
    registration_id TEXT NOT NULL,
    identity_type TEXT NOT NULL,
    user_id TEXT NOT NULL,
    provider TEXT,
    client_address TEXT,
    attempts BIGINT NOT NULL DEFAULT 0,
    due_at BIGINT,
    delivered_at BIGINT,
    failed_at BIGINT
);
CREATE INDEX suprnova_agent_claim_events_due
    ON suprnova_agent_claim_events (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX suprnova_agent_claim_events_delivered
    ON suprnova_agent_claim_events (delivered_at) WHERE delivered_at IS NOT NULL;
CREATE INDEX suprnova_agent_claim_events_failed
    ON suprnova_agent_claim_events (failed_at) WHERE failed_at IS NOT NULL;
