//! The attributes that give a tool's types their JSON Schemas.
