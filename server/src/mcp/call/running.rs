//! A call in progress: its reports, then its reply.

use std::future::poll_fn;
use std::task::{Context, Poll};

use futures_util::future::BoxFuture;
use serde_json::json;
use tokio::runtime::Handle;
use tokio::sync::mpsc::Receiver;
use tokio::task::JoinSet;

use crate::mcp::message::{Fault, Reply};
use crate::tool::Report;

pub(crate) enum Event {
    /// A `notifications/progress` message.
    Progress(Vec<u8>),
    Done(Reply),
}

/// Dropping this cancels the call, unless it has started and is meant to outlive its client.
pub(crate) struct Running {
    work: Option<BoxFuture<'static, Reply>>,
    progress: Option<Box<Reports>>,
    outlives_client: bool,
    started: bool,
}

struct Reports {
    token: Box<str>,
    receiver: Receiver<Report>,
    last: f64,
    /// Waits here for the reports that came before it.
    reply: Option<Reply>,
}

impl Running {
    pub(super) fn new(
        work: BoxFuture<'static, Reply>,
        progress: Option<(&str, Receiver<Report>)>,
        outlives_client: bool,
    ) -> Self {
        let progress = progress.map(|(token, receiver)| {
            Box::new(Reports {
                token: token.into(),
                receiver,
                last: f64::NEG_INFINITY,
                reply: None,
            })
        });
        Self {
            work: Some(work),
            progress,
            outlives_client,
            started: false,
        }
    }

    /// Moves the work to a task of its own. A client that stops reading its stream would otherwise
    /// freeze the handler, with whatever it holds, and its timeout too.
    pub(crate) fn detach(&mut self) {
        let Some(work) = self.work.take() else { return };
        // Dropping the set aborts the task.
        let mut task = JoinSet::new();
        task.spawn(work);
        self.work = Some(Box::pin(async move {
            match task.join_next().await {
                Some(Ok(reply)) => reply,
                _ => Fault::internal().reply(None),
            }
        }));
    }

    /// Cancel-safe. Nothing follows `Done`.
    pub(crate) fn next(&mut self) -> impl Future<Output = Event> + Unpin {
        poll_fn(|cx| self.poll_next(cx))
    }

    pub(crate) async fn reply(mut self) -> Reply {
        loop {
            if let Event::Done(reply) = self.next().await {
                return reply;
            }
        }
    }

    fn poll_next(&mut self, cx: &mut Context<'_>) -> Poll<Event> {
        self.started = true;
        if let Some(Poll::Ready(reply)) = self.work.as_mut().map(|work| work.as_mut().poll(cx)) {
            self.work = None;
            let Some(reports) = &mut self.progress else {
                return Poll::Ready(Event::Done(reply));
            };
            // A task that kept a `Progress` must not hold the reply back.
            reports.receiver.close();
            reports.reply = Some(reply);
        }
        let event = self.progress.as_mut().and_then(|reports| {
            let report = reports.poll_rising(cx).map(Event::Progress);
            report.or_else(|| reports.reply.take().map(Event::Done))
        });
        event.map_or(Poll::Pending, Poll::Ready)
    }
}

impl Reports {
    fn poll_rising(&mut self, cx: &mut Context<'_>) -> Option<Vec<u8>> {
        while let Poll::Ready(Some(Report {
            done,
            total,
            message,
        })) = self.receiver.poll_recv(cx)
        {
            if done <= self.last {
                continue;
            }
            self.last = done;
            let total = total
                .map(|total| format!(r#","total":{}"#, json!(total)))
                .unwrap_or_default();
            let message = message
                .map(|text| format!(r#","message":{}"#, json!(text)))
                .unwrap_or_default();
            let params = format!(
                r#"{{"progressToken":{},"progress":{}{total}{message}}}"#,
                self.token,
                json!(done)
            );
            return Some(
                format!(
                    r#"{{"jsonrpc":"2.0","method":"notifications/progress","params":{params}}}"#
                )
                .into_bytes(),
            );
        }
        None
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Spawning only here spares every call that ends in time a task of its own.
        if let Some(work) = self
            .work
            .take()
            .filter(|_| self.outlives_client && self.started)
            && let Ok(runtime) = Handle::try_current()
        {
            runtime.spawn(work);
        }
    }
}
