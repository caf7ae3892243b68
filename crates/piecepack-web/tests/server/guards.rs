//! Another site's page cannot use the server.

use serde_json::json;

use crate::client::{SUSHI, Site};

#[test]
fn only_the_servers_own_page_may_open_a_table() {
    let site = Site::new();
    let opening = json!({ "game": SUSHI, "seats": ["human", "human"] }).to_string();
    let open = |header| site.request("POST /api/tables", &[header], &opening);
    for origin in ["http://other.example", "null", "http://127.0.0.1:1"] {
        open(("origin", origin)).refused(403, "another site");
    }
    open(("sec-fetch-site", "cross-site")).refused(403, "another site");
    let own = format!("http://{}", site.host());
    open(("origin", &own)).ok();
}

#[test]
fn a_host_name_must_be_listed() {
    let site = Site::with(|config| config.allowed_hosts = vec!["games.example".to_owned()]);
    let get = |headers: &[_]| site.request("GET /api/games", headers, "");
    get(&[("host", "other.example")]).refused(403, "--allow-host");
    get(&[("host", "localhost:80")]).ok();
    get(&[("host", "games.example"), ("origin", "https://games.example")]).ok();
    get(&[("host", "games.example:443"), ("origin", "https://games.example")]).ok();
    for origin in ["http://games.example", "https://games.example:8443"] {
        get(&[("host", "games.example:443"), ("origin", origin)]).refused(403, "another site");
    }
}

#[test]
fn a_link_from_another_site_opens_the_page_under_its_policy() {
    let site = Site::new();
    for path in ["/", "/t/1"] {
        let answer = site.request(&format!("GET {path}"), &[("sec-fetch-site", "cross-site")], "");
        let policy = answer.headers["content-security-policy"].to_str().unwrap();
        assert_eq!(answer.status, 200, "{path}");
        assert!(policy.contains("default-src 'self'") && policy.contains("frame-ancestors 'none'"));
    }
}

#[test]
fn the_page_is_one_script_that_is_compressed_and_never_asked_for_again() {
    let site = Site::new();
    let shell = site.request("GET /", &[], "");
    assert_eq!(shell.headers["cache-control"], "no-cache");
    let path = shell.text.split('"').find(|part| part.starts_with("/page/")).unwrap();
    let script = site.request(&format!("HEAD {path}"), &[("accept-encoding", "gzip")], "");
    assert_eq!(script.headers["content-encoding"], "gzip");
    assert!(script.headers["cache-control"].to_str().unwrap().contains("immutable"));
}
