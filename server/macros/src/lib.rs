//! The attributes of suprnova-agents.
