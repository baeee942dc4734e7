CREATE INDEX suprnova_agent_claim_events_registration
    ON suprnova_agent_claim_events (registration_id);
-- How many attempts there had been when a call that overlapped the claim made the event due again.
ALTER TABLE suprnova_agent_claim_events ADD COLUMN reopened_after BIGINT NOT NULL DEFAULT 0;
