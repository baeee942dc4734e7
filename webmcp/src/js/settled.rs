//! JavaScript's `await`.

use std::pin::Pin;
use std::task::{Context, Poll};

use js_sys::Promise;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

use super::Js;

/// A value that may be a promise.
pub(crate) enum Settled {
    Now(Result<Js, Js>),
    Later(JsFuture),
}

impl From<Result<Js, Js>> for Settled {
    #[inline(never)]
    fn from(returned: Result<Js, Js>) -> Self {
        match returned {
            Ok(value) if value.get("then").is_function() => {
                Self::Later(Promise::resolve(&JsValue::from(value)).into())
            }
            returned => Self::Now(returned),
        }
    }
}

impl Future for Settled {
    type Output = Result<Js, Js>;

    #[inline(never)]
    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        match &mut *self {
            Self::Now(returned) => returned.clone().into(),
            Self::Later(promise) => Pin::new(promise).poll(context).map(|settled| {
                settled
                    .map(JsCast::unchecked_into)
                    .map_err(JsCast::unchecked_into)
            }),
        }
    }
}
