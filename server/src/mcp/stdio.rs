//! The stdio transport: one message a line, for one configured caller.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use axum::body::Bytes;
use axum::http::HeaderMap;
use tokio::io::{
    AsyncBufRead, AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader,
};
use tokio::sync::mpsc::{self, Sender};
use tokio::task::{AbortHandle, JoinSet};

use super::Server;
use super::batch::is_batch;
use super::call::{Event, Running};
use super::exchange::{Exchange, Handled, Transport};
use super::message::{Fault, Message, Reply, Revision, body_text};
use crate::body::Unread;
use crate::caller::{Channel, ToolCaller};
use crate::dispatch::Origin;
use crate::resolvers::load_account;

/// With this many running, the next call waits, and so does every line after it.
const MAX_RUNNING_CALLS: usize = 64;

/// Takes stdout for the protocol, and sends whatever else is printed to stderr.
#[cfg(unix)]
pub(crate) fn take_stdout() -> io::Result<impl AsyncWrite + Unpin> {
    use std::os::fd::AsFd;
    let protocol = io::stdout().as_fd().try_clone_to_owned()?;
    rustix::stdio::dup2_stdout(io::stderr())?;
    Ok(tokio::fs::File::from_std(protocol.into()))
}

#[cfg(not(unix))]
pub(crate) fn take_stdout() -> io::Result<impl AsyncWrite + Unpin> {
    Ok(tokio::io::stdout())
}

/// Serves until the input ends and the running calls have answered.
pub(crate) async fn serve_lines(
    server: Arc<Server>,
    caller: ToolCaller,
    input: impl AsyncRead + Unpin,
    mut output: impl AsyncWrite + Unpin,
) -> io::Result<()> {
    let (out, mut lines) = mpsc::channel::<Vec<u8>>(MAX_RUNNING_CALLS);
    let caller = caller.arriving(Channel::Mcp, None);
    let connection = Connection {
        server,
        caller,
        out,
        revision: Revision::March2025,
        calls: JoinSet::new(),
        by_id: HashMap::new(),
    };
    let write = async {
        while let Some(mut line) = lines.recv().await {
            line.push(b'\n');
            output.write_all(&line).await?;
            output.flush().await?;
        }
        Ok(())
    };
    tokio::try_join!(connection.read(BufReader::new(input)), write).map(drop)
}

struct Connection {
    server: Arc<Server>,
    caller: ToolCaller,
    out: Sender<Vec<u8>>,
    revision: Revision,
    calls: JoinSet<()>,
    by_id: HashMap<String, AbortHandle>,
}

impl Connection {
    async fn read(mut self, mut input: impl AsyncBufRead + Unpin) -> io::Result<()> {
        let limits = self.server.shared.limits;
        while let Some(line) = read_line(&mut input, limits.max_body_bytes).await? {
            let reply = match line {
                Some(line) if line.trim_ascii().is_empty() => None,
                Some(line) => self.handle(&line).await.unwrap_or_else(Some),
                None => Some(Fault::from(limits.refusal(Unread::TooLarge)).reply(None)),
            };
            if let Some(reply) = reply {
                _ = self.out.send(reply.json.into_vec()).await;
            }
            while self.calls.try_join_next().is_some() {}
            self.by_id.retain(|_, call| !call.is_finished());
        }
        while self.calls.join_next().await.is_some() {}
        Ok(())
    }

    async fn handle(&mut self, body: &Bytes) -> Result<Option<Reply>, Reply> {
        let (server, text) = (Arc::clone(&self.server), body_text(body)?);
        let message = (!is_batch(text))
            .then(|| Message::parse(text))
            .transpose()?;
        if let Some(message) = &message {
            self.observe(message);
            if message.id().is_none() {
                return Ok(None);
            }
        }
        let id = message.as_ref().and_then(Message::id);
        let caller = server
            .resolvers
            .bounded(load_account(&server.runtime().site, self.caller.clone()))
            .await;
        let caller = caller.map_err(|unresolved| server.unresolved(unresolved).reply(id))?;
        let origin = Origin {
            headers: &HeaderMap::new(),
            peer: None,
        };
        let exchange = Exchange {
            caller: &caller,
            body,
            origin: &origin,
            transport: Transport::Stdio,
            assumed: self.revision,
        };
        let Some(message) = &message else {
            return Ok(server.handle_batch(text, &exchange).await);
        };
        Ok(match server.handle(message, &exchange).await {
            Handled::Accepted => None,
            Handled::Now(reply) => Some(reply),
            Handled::Call(running) => {
                if self.calls.len() >= MAX_RUNNING_CALLS {
                    self.calls.join_next().await;
                }
                let call = self.calls.spawn(relay(running, self.out.clone()));
                self.by_id.insert(id.unwrap_or_default().to_owned(), call);
                None
            }
        })
    }

    /// Acts on the two messages that concern the connection itself.
    fn observe(&mut self, message: &Message<'_>) {
        match message.method() {
            Some("initialize") => self.revision = message.params.offered_revision(),
            Some("notifications/cancelled") => {
                let cancelled = message
                    .params
                    .request_id
                    .and_then(|id| self.by_id.remove(id.get()));
                cancelled.inspect(AbortHandle::abort);
            }
            _ => {}
        }
    }
}

async fn relay(mut running: Running, out: Sender<Vec<u8>>) {
    loop {
        match running.next().await {
            // Waiting for a client that does not read would hold up the handler.
            Event::Progress(json) => _ = out.try_send(json),
            Event::Done(reply) => return drop(out.send(reply.json.into_vec()).await),
        }
    }
}

/// `None` at the end of the input, and `Some(None)` for a line that was too long and is skipped.
async fn read_line(
    input: &mut (impl AsyncBufRead + Unpin),
    limit: usize,
) -> io::Result<Option<Option<Bytes>>> {
    let mut fits = true;
    loop {
        let mut line = Vec::new();
        let length = (&mut *input)
            .take((limit as u64).saturating_add(1))
            .read_until(b'\n', &mut line)
            .await?;
        if length == 0 && fits {
            return Ok(None);
        }
        if length <= limit || line.ends_with(b"\n") {
            return Ok(Some(fits.then(|| line.into())));
        }
        fits = false;
    }
}
