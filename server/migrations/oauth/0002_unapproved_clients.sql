-- Storing a client counts the unapproved ones of its kind, which must not read their rows.
CREATE INDEX suprnova_oauth_clients_unapproved
    ON suprnova_oauth_clients (stored_at, fresh_until, approved_at) WHERE approved_at IS NULL;
DROP INDEX suprnova_oauth_clients_unused;
