//! The text of the file.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use piecepack_table::Catalogue;
use serde_json::{Value, json};

use crate::{catalogue, page};

/// The page can reach nothing outside itself.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; \
                      worker-src blob:; img-src data:; connect-src data: blob:; \
                      base-uri 'none'; form-action 'none'";

/// The page with `wasm` inside, which must call `host_in_page` with the same games. `opening` is
/// what its form starts from, as `Opening` in `page/offline/file.js`.
///
/// # Errors
///
/// If a game refuses its own defaults.
pub fn offline_page(games: &Catalogue, wasm: &[u8], opening: &Value) -> io::Result<String> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(wasm)?;
    let games = catalogue::describe_all(games, page::has_board);
    let games = games.map_err(|refusal| io::Error::other(refusal.error))?;
    // No text inside a script may read as its end.
    let data =
        json!({ "catalogue": games, "opening": opening }).to_string().replace('<', "\\u003c");
    let script = page::script().replace("</", "<\\/").replace("<!--", "<\\!--");
    Ok(page::shell(&format!(
        "<meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\" />\n\
         <script id=\"offline\" type=\"application/json\">{data}</script>\n\
         <script id=\"wasm\" type=\"text/plain\">{}</script>\n\
         <script type=\"module\">{script}</script>",
        BASE64_STANDARD.encode(packed.finish()?)
    )))
}
