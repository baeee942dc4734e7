//! Runs `async` code that awaits nothing but JavaScript values, as JavaScript itself would.
//!
//! Unlike a task of `wasm-bindgen-futures`, it starts at once and makes no promise until it has to
//! wait. So a tool that answers at once costs no more than a bare callback, and the runtime links no
//! executor. An app's own futures still run on that crate, and come here as promises.

use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use super::{Callback, Js};

pub(crate) type Task<Output = Js> = Pin<Box<dyn Future<Output = Output>>>;

thread_local! {
    /// The promise that a task has just stopped at, or the record of how it settled as it resumes.
    static HANDED_OVER: Cell<Option<Js>> = const { Cell::new(None) };
}

#[inline(never)]
fn hand_over(value: Option<Js>) -> Option<Js> {
    HANDED_OVER.replace(value)
}

/// Awaiting a value gives what it resolves to, or what it rejects with.
impl IntoFuture for Js {
    type Output = Result<Js, Js>;
    type IntoFuture = Awaited;

    fn into_future(self) -> Awaited {
        Awaited(self)
    }
}

// `pub` only because it is named by an impl of `Js`, which wasm-bindgen needs to be so.
#[allow(unreachable_pub)]
pub struct Awaited(Js);

impl Future for Awaited {
    type Output = Result<Js, Js>;

    #[inline(never)]
    fn poll(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Self::Output> {
        if let Some(settled) = hand_over(None) {
            let fulfilled = settled.get("status").matches("fulfilled");
            return Poll::Ready(if fulfilled {
                Ok(settled.get("value"))
            } else {
                Err(settled.get("reason"))
            });
        }
        if !self.0.get("then").is_function() {
            return Poll::Ready(Ok(self.0.clone()));
        }
        hand_over(Some(self.0.clone()));
        Poll::Pending
    }
}

/// Runs `task` as far as it goes now. Returns its output, or a promise of it.
#[inline(never)]
pub(crate) fn start(mut task: Task) -> Js {
    if let Poll::Ready(output) = task.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
        return output;
    }
    let awaited = Js::list((hand_over(None).unwrap_or(Js::undefined()),));
    // The callback owns itself until its one call.
    let waiting = Rc::new(Cell::new(None::<(Task, Callback)>));
    let taken = waiting.clone();
    let resume = Callback::new(Box::new(move |settled, _, _| match taken.take() {
        Some((task, _resume)) => {
            hand_over(Some(settled.get("0")));
            start(task)
        }
        None => settled,
    }));
    let output = Js::global("Promise")
        .call("allSettled", (awaited,))
        .call("then", (&*resume,));
    waiting.set(Some((task, resume)));
    output
}

/// A promise for a later task, by which time the page's frameworks have rendered.
#[inline(never)]
pub(crate) fn next_task() -> Js {
    let timer = Js::global("Promise").call("withResolvers", ());
    Js::window().call("setTimeout", (timer.get("resolve"),));
    timer.get("promise")
}
