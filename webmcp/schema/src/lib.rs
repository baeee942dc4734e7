//! The schemas, input checks and wire types that Suprnova's server and browser share.
