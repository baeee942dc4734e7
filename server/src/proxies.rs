//! The client's address, behind any proxies that the app trusts.

use std::net::{IpAddr, SocketAddr};

use axum::extract::ConnectInfo;
use axum::http::{Extensions, HeaderMap, HeaderName};
use ipnet::IpNet;

static FORWARDED_FOR: HeaderName = HeaderName::from_static("x-forwarded-for");

#[derive(Debug, Default)]
pub(crate) struct TrustedProxies(Vec<IpNet>);

impl TrustedProxies {
    pub(crate) fn new(entries: &[String]) -> Result<Self, String> {
        let parse = |entry: &String| {
            let entry = entry.trim();
            let single = |_| entry.parse::<IpAddr>().map(IpNet::from);
            entry.parse::<IpNet>().or_else(single).map_err(|_| {
                format!(
                    "trusted_proxies: {entry:?} is not an address or a range. \
                     Write one such as \"10.0.0.1\" or \"10.0.0.0/8\"."
                )
            })
        };
        entries
            .iter()
            .map(parse)
            .collect::<Result<_, _>>()
            .map(Self)
    }

    /// Reads `X-Forwarded-For` from its end, for as long as the hop that wrote it is trusted.
    /// What lies before that is the client's own claim.
    pub(crate) fn client(&self, peer: Option<SocketAddr>, headers: &HeaderMap) -> Option<IpAddr> {
        let mut client = peer?.ip().to_canonical();
        if self.0.is_empty() {
            return Some(client);
        }
        let lines = headers.get_all(&FORWARDED_FOR).iter().rev();
        let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
        while self.0.iter().any(|range| range.contains(&client)) {
            match hops.next().and_then(hop_address) {
                Some(address) => client = address.to_canonical(),
                None => break,
            }
        }
        Some(client)
    }
}

/// Some proxies write the port too.
fn hop_address(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    let with_port = || hop.parse::<SocketAddr>().ok().map(|socket| socket.ip());
    hop.parse().ok().or_else(with_port)
}

pub(crate) fn peer(extensions: &Extensions) -> Option<SocketAddr> {
    extensions.get().map(|ConnectInfo(peer)| *peer)
}
