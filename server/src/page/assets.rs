//! The browser runtime, for pages with no bundler.

use std::io::Write;
use std::sync::{Arc, OnceLock};

use axum::body::Bytes;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use flate2::Compression;
use flate2::write::GzEncoder;
use include_dir::{Dir, include_dir};

use crate::mounts::Mounts;
use crate::public_url::PublicUrl;
use crate::secret::Digest;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/runtime");

/// The folder's path holds a digest of its files, so a browser may keep them for good.
#[derive(Clone)]
pub(crate) struct Assets {
    /// As a browser reaches it.
    public_folder: String,
}

impl Assets {
    pub(crate) fn mount(url: &PublicUrl, mounts: &mut Mounts) {
        let contents: Vec<_> = FILES.files().map(include_dir::File::contents).collect();
        let digest = Digest::of(contents.concat());
        let version: String = digest.as_bytes()[..8]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        let folder = format!("/_agents/{version}");
        for file in FILES.files() {
            let script = Arc::new(Script {
                plain: file.contents(),
                gzipped: OnceLock::new(),
            });
            let route = get(move |headers: HeaderMap| async move { script.respond(&headers) });
            mounts
                .machine
                .push((format!("{folder}/{}", file.path().display()), route));
        }
        mounts.services.insert(Self {
            public_folder: format!("{}{folder}", url.prefix()),
        });
    }

    pub(crate) fn url(&self, file: &str) -> String {
        format!("{}/{file}", self.public_folder)
    }
}

struct Script {
    plain: &'static [u8],
    gzipped: OnceLock<Option<Bytes>>,
}

impl Script {
    fn respond(&self, request: &HeaderMap) -> Response {
        let headers = [
            (header::CONTENT_TYPE, "text/javascript; charset=utf-8"),
            (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
            (header::VARY, "accept-encoding"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        match accepts_gzip(request).then(|| self.gzipped.get_or_init(|| gzip(self.plain))) {
            Some(Some(gzipped)) => (
                headers,
                [(header::CONTENT_ENCODING, "gzip")],
                gzipped.clone(),
            )
                .into_response(),
            _ => (headers, self.plain).into_response(),
        }
    }
}

fn accepts_gzip(request: &HeaderMap) -> bool {
    crate::weights::weighted(request, header::ACCEPT_ENCODING)
        .any(|(name, weight)| name.eq_ignore_ascii_case("gzip") && weight > 0.0)
}

fn gzip(plain: &[u8]) -> Option<Bytes> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(plain).ok()?;
    encoder.finish().ok().map(Bytes::from)
}
