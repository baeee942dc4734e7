use std::fmt;
use std::net::{IpAddr, Ipv6Addr};

use crate::caller::ToolCaller;

/// Whose budget a call comes out of.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) enum Subject<'a> {
    User(&'a str),
    Agent(&'a str),
    Network(IpAddr),
    /// One budget for all, such as the guests whose address is unknown.
    Everyone,
}

impl<'a> Subject<'a> {
    pub(crate) fn of(caller: &'a ToolCaller) -> Self {
        match (caller.registration(), caller.user_id_ref()) {
            (Some(registration), _) => Self::Agent(registration.id()),
            (None, Some(user)) => Self::User(user),
            (None, None) => Self::address(caller.address()),
        }
    }

    /// An IPv6 client counts by its /64, since one subscriber holds all of it.
    pub(crate) fn address(address: Option<IpAddr>) -> Self {
        match address {
            None => Self::Everyone,
            Some(IpAddr::V6(v6)) => {
                Self::Network(Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into())
            }
            Some(v4) => Self::Network(v4),
        }
    }
}

impl fmt::Display for Subject<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::User(id) => write!(f, "user:{id}"),
            Self::Agent(id) => write!(f, "agent:{id}"),
            Self::Network(address) => write!(f, "address:{address}"),
            Self::Everyone => f.write_str("everyone"),
        }
    }
}
