//! Serving the page. Its script's name has a hash, so a browser may keep it for good.

use std::sync::{Arc, LazyLock};

use axum::http::{Uri, header};
use axum::response::{Html, IntoResponse};
use sha2::{Digest, Sha256};

use crate::page;
use crate::refusal::Refusal;

/// The script's path, and its text.
fn built() -> Arc<(String, String)> {
    fn build() -> Arc<(String, String)> {
        let script = page::script();
        Arc::new((format!("/page/{}.js", hex::encode(&Sha256::digest(&script)[..12])), script))
    }
    static BUILT: LazyLock<Arc<(String, String)>> = LazyLock::new(build);
    if cfg!(debug_assertions) { build() } else { Arc::clone(&BUILT) }
}

pub(crate) async fn shell() -> impl IntoResponse {
    let script = format!(r#"<script defer src="{}"></script>"#, built().0);
    ([(header::CACHE_CONTROL, "no-cache")], Html(page::shell(&script)))
}

pub(crate) async fn script(uri: Uri) -> Result<impl IntoResponse, Refusal> {
    let headers = [
        (header::CONTENT_TYPE, "text/javascript; charset=utf-8"),
        (header::CACHE_CONTROL, "max-age=31536000, immutable"),
    ];
    let built = Some(built()).filter(|built| built.0 == uri.path());
    Ok((headers, built.ok_or_else(|| Refusal::missing("there is no such file"))?.1.clone()))
}
