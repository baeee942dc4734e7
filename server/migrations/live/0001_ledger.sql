-- A component has a row from its first action on. With none, its revision is 0.
CREATE TABLE suprnova_live_ledger (
    instance TEXT PRIMARY KEY,
    revision BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX suprnova_live_ledger_expiry ON suprnova_live_ledger (expires_at);
