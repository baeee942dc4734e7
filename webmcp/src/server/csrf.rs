//! The app's CSRF token. It is read for each call, since signing in replaces it.

use crate::js::{Js, document};

pub(super) fn add_csrf_token(headers: &Js) {
    let meta = document()
        .call("querySelector", ("meta[name=csrf-token]",))
        .get("content");
    let cookie = document()
        .get("cookie")
        .call("match", ("(?:^|; )XSRF-TOKEN=([^;]+)",))
        .get("1");
    if meta.is_truthy() {
        headers.set("x-csrf-token", meta);
    } else if cookie.is_truthy() {
        headers.set(
            "x-xsrf-token",
            Js::window()
                .call("decodeURIComponent", (&cookie,))
                .or(cookie),
        );
    }
}
