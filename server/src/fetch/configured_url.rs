use url::Url;

use crate::public_url::is_loopback_host;

/// Refuses a URL whose answers someone on the network could forge. `name` starts the message.
pub(crate) fn check_configured_url(name: &str, url: &str, allow_http: bool) -> Result<(), String> {
    let fault = match Url::parse(url) {
        Err(error) => format!("is not a URL ({error})"),
        // The URL is logged when a fetch fails.
        Ok(url) if !url.username().is_empty() || url.password().is_some() => {
            "holds a user name or a password".to_owned()
        }
        Ok(url) if url.scheme() == "https" => return Ok(()),
        Ok(url) if url.scheme() != "http" => "does not start with https://".to_owned(),
        Ok(url) if allow_http || url.host_str().is_some_and(is_loopback_host) => return Ok(()),
        Ok(url) => format!("{url} is plain http, which only loopback and `.allow_http()` permit"),
    };
    Err(format!("{name} {fault}. Write an https URL."))
}
