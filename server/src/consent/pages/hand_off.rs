use askama::Template;
use axum::response::{IntoResponse, Redirect, Response};

use super::frame::Frame;
use crate::consent::person::Person;
use crate::oauth::Destination;

#[derive(Template)]
#[template(path = "consent/hand_off.html")]
struct HandOffPage<'a> {
    frame: &'a Frame,
    url: &'a str,
    destination: Destination,
}

pub(crate) fn hand_off(person: &Person, url: &str) -> Response {
    if !person.navigates {
        return Redirect::to(url).into_response();
    }
    let frame = &Frame::new(&person.server);
    let destination = Destination::of(url);
    frame.render(HandOffPage {
        frame,
        url,
        destination,
    })
}
