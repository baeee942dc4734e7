CREATE INDEX suprnova_agent_claim_events_registration
    ON suprnova_agent_claim_events (registration_id);
