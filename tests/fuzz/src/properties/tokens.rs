use axum::http::{HeaderValue, header};

use super::lines;
use crate::app::{post, send};

/// The input is a `Content-Type` line, an `Authorization` line and a body. With no grant, it gets
/// no token from any endpoint, and each refusal has an error code. It counts as accepted when the
/// token endpoint gets as far as the grant.
pub fn tokens(input: &[u8]) -> bool {
    let [content_type, authorization, body] = lines(input);
    let answers = ["/oauth/token", "/oauth/revoke", "/agent/identity/claim"].map(|path| {
        let mut request = post(path);
        for (name, text) in [
            (header::CONTENT_TYPE, &content_type),
            (header::AUTHORIZATION, &authorization),
        ] {
            if let (false, Ok(value)) = (text.is_empty(), HeaderValue::try_from(text)) {
                request = request.header(name, value);
            }
        }
        let exchange = send(request, body.clone());
        if exchange.response.status().is_success() {
            // RFC 7009 section 2.2: an unknown token is no error.
            assert_eq!(path, "/oauth/revoke");
            return String::new();
        }
        let error = &exchange.json()["error"];
        error.as_str().expect("an error code").to_owned()
    });
    answers[0] == "invalid_grant"
}
