//! What every request must pass, and what every answer carries.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use piecepack_core::text::Quoted;

use super::rates::Client;
use super::tables::Tables;
use crate::refusal::Refusal;

const POLICY: &str = "default-src 'self'; img-src 'self' data:; object-src 'none'; \
                      base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", POLICY),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];

pub(crate) async fn guard(
    State(tables): State<Arc<Tables>>,
    Extension(client): Extension<Client>,
    request: Request,
    next: Next,
) -> Response {
    let is_api = request.uri().path().starts_with("/api/");
    // Another site is turned away first, so that it cannot spend its visitor's allowance.
    let admitted = check_site(request.headers(), &tables.config.allowed_hosts, is_api)
        .and_then(|()| tables.rates.charge(client));
    let mut response = match admitted {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    let headers = response.headers_mut();
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    for (name, value) in HEADERS {
        headers.insert(name, HeaderValue::from_static(value));
    }
    response
}

/// A stranger can point a name of theirs at this server, but never an IP address or `localhost`.
fn check_site(headers: &HeaderMap, hosts: &[String], is_api: bool) -> Result<(), Refusal> {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let is_listed = |name: &str| hosts.iter().any(|host| host.eq_ignore_ascii_case(name));
    let host = text("host").and_then(|host| host.parse::<Authority>().ok());
    let host = host.ok_or_else(|| Refusal::malformed("the request has no good `Host` header"))?;
    let name = host.host();
    let is_address = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    if !(is_address || name.eq_ignore_ascii_case("localhost") || is_listed(name)) {
        let name = Quoted(name);
        let hint = "its host can add that name with --allow-host";
        return Err(Refusal::forbidden(format_args!("this server is not {name}; {hint}")));
    }
    let is_own = |origin: &str| {
        let Some((scheme, origin)) = origin.split_once("://") else { return false };
        // A browser leaves out the scheme's usual port, which a proxy may spell out.
        let usual_port = if scheme == "https" { 443 } else { 80 };
        let spellings = [origin, &format!("{origin}:{usual_port}")];
        spellings.iter().any(|origin| origin.eq_ignore_ascii_case(host.as_str()))
    };
    let is_foreign = matches!(text("sec-fetch-site"), Some("cross-site" | "same-site"));
    if !text("origin").is_none_or(is_own) || (is_api && is_foreign) {
        return Err(Refusal::forbidden("another site's page may not use this server"));
    }
    Ok(())
}
