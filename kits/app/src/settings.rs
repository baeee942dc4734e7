//! What a deployment may set, by environment variable, `.env` line or option.

use std::convert::Infallible;
use std::net::IpAddr;
use std::path::PathBuf;
use std::str::FromStr;

use url::Url;

const ENVIRONMENT: &str = if cfg!(debug_assertions) {
    "local"
} else {
    "production"
};

/// An alias, so that clap leaves the `Option` to [`address`].
type Address = Option<Url>;

/// The app's settings.
#[derive(Clone, clap::Args)]
pub(crate) struct Settings {
    /// The name on pages and in MCP clients.
    #[arg(long, env = "APP_NAME", value_parser = or::<String>("Notes"), default_value = "Notes")]
    pub(crate) app_name: String,
    /// `local`, `testing` or `production`.
    #[arg(long, env = "APP_ENV", value_parser = or::<String>(ENVIRONMENT), default_value = ENVIRONMENT)]
    pub(crate) app_env: String,
    /// The public address, with any path prefix. In development: http://localhost:PORT.
    #[arg(long, env = "APP_URL", value_parser = address, default_value = "")]
    pub(crate) app_url: Address,
    /// The address to listen on.
    #[arg(long, env = "LISTEN_ADDRESS", value_parser = or::<IpAddr>("127.0.0.1"), default_value = "127.0.0.1")]
    pub(crate) listen_address: IpAddr,
    /// The port to listen on; 0 takes a free one.
    #[arg(long, env = "PORT", value_parser = or::<u16>("3000"), default_value = "3000")]
    pub(crate) port: u16,
    /// A sqlite: or postgres: URL. The default is notes.db in the data folder.
    #[arg(long, env = "DATABASE_URL", value_parser = or::<String>(""), hide_env_values = true)]
    pub(crate) database_url: Option<String>,
    /// The folder of the default database.
    #[arg(long, env = "DATA_DIR", value_parser = or::<PathBuf>(".data"), default_value = ".data")]
    pub(crate) data: PathBuf,
    /// Where several nodes count their call budgets together.
    #[arg(long, env = "REDIS_URL", value_parser = or::<String>(""), hide_env_values = true)]
    pub(crate) redis_url: Option<String>,
    /// Addresses or ranges of the reverse proxies, separated by commas.
    #[arg(long, env = "TRUSTED_PROXIES", value_parser = list_item, value_delimiter = ',')]
    pub(crate) trusted_proxies: Vec<String>,
    /// The front end's built files, served under /build.
    #[arg(long, env = "BUILD_DIR", value_parser = or::<PathBuf>("frontend/dist"), default_value = "frontend/dist")]
    pub(crate) build_dir: PathBuf,
    /// A running Vite dev server, to load the front end from.
    #[arg(long, env = "VITE_URL", value_parser = address, default_value = "")]
    pub(crate) vite_url: Address,
}

impl Settings {
    pub(crate) fn is_development(&self) -> bool {
        let name = self.app_env.to_lowercase();
        name == "local" || name == "testing"
    }

    /// Empty, or the prefix that a reverse proxy serves the app under, such as `/team`.
    pub(crate) fn base(&self) -> &str {
        let path = self.app_url.as_ref().map_or("", Url::path);
        path.trim_end_matches('/')
    }

    /// The path at which a browser reaches `route`.
    pub(crate) fn path(&self, route: &str) -> String {
        format!("{}{route}", self.base())
    }

    pub(crate) fn origin(&self) -> String {
        match &self.app_url {
            Some(url) => url.origin().ascii_serialization(),
            None => format!("http://localhost:{}", self.port),
        }
    }

    /// The full address of `route`.
    pub(crate) fn url(&self, route: &str) -> String {
        self.origin() + &self.path(route)
    }

    pub(crate) fn is_https(&self) -> bool {
        self.origin().starts_with("https:")
    }

    pub(crate) fn vite_origin(&self) -> Option<String> {
        let url = self.vite_url.as_ref().filter(|_| self.is_development())?;
        Some(url.origin().ascii_serialization())
    }
}

/// A setting's text. `docker run --env-file` leaves a line's quotes and its CR in the value.
pub fn unquoted(value: &str) -> &str {
    let value = value.trim();
    let inside = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
    ['"', '\''].into_iter().find_map(inside).unwrap_or(value)
}

/// Reads a setting, for which blank means `default`.
fn or<T: FromStr>(default: &'static str) -> impl Fn(&str) -> Result<T, T::Err> + Clone {
    move |value| match unquoted(value) {
        "" => default.parse(),
        given => given.parse(),
    }
}

/// Blank means unset.
fn address(value: &str) -> Result<Address, url::ParseError> {
    let value = unquoted(value);
    (!value.is_empty()).then(|| value.parse()).transpose()
}

/// A list's quotes end up on its first and last items.
fn list_item(value: &str) -> Result<String, Infallible> {
    Ok(value.trim().trim_matches(['"', '\'']).to_owned())
}
