//! One property for each parser.

mod arguments;
mod envelopes;
mod headers;
mod messages;
mod paths;
mod redirects;
mod schemas;
mod tokens;

pub use arguments::arguments;
pub use envelopes::envelopes;
pub use headers::headers;
pub use messages::messages;
pub use paths::paths;
pub use redirects::redirects;
pub use schemas::schemas;
pub use tokens::tokens;

/// The input's first `N` lines. The last has all the rest, and a missing one is empty.
fn lines<const N: usize>(input: &[u8]) -> [String; N] {
    let text = String::from_utf8_lossy(input);
    let mut lines = text.splitn(N, '\n');
    std::array::from_fn(|_| lines.next().unwrap_or_default().to_owned())
}

fn is_on_device(url: &url::Url) -> bool {
    match url.host() {
        Some(url::Host::Ipv4(address)) => address.is_loopback(),
        Some(url::Host::Ipv6(address)) => address.is_loopback(),
        _ => url.host_str() == Some("localhost"),
    }
}
