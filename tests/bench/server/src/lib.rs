//! What the contenders share. Each is a program of its own, so that its memory is its own.

use std::io;
use std::net::SocketAddr;

use axum::serve::{Listener, ListenerExt};
use tokio::net::TcpListener;

/// A free loopback port, and its URL.
pub async fn listen() -> io::Result<(impl Listener<Addr = SocketAddr>, String)> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let url = format!("http://{}", listener.local_addr()?);
    Ok((listener.tap_io(|stream| _ = stream.set_nodelay(true)), url))
}

/// The handler of a click.
pub async fn plain_page() -> &'static str {
    "A page with no tool."
}
