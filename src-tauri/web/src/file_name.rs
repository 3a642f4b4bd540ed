//! What to call a fetched file.

use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use regex::Regex;
use url::Url;

const NAME_CHARACTERS: usize = 200;

/// The name that the server gives in `Content-Disposition`, or the end of the path, or the site's name.
pub fn file_name(url: &Url, disposition: &str) -> String {
    static ENCODED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i)filename\*=utf-8'[^']*'([^;]+)").unwrap());
    static PLAIN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"(?i)filename=("[^"]*"|[^;]+)"#).unwrap());
    let given = ENCODED.captures(disposition).or_else(|| PLAIN.captures(disposition));
    let given = given.as_ref().map_or("", |found| found[1].trim_matches('"'));
    for written in [given, url.path()] {
        let decoded = percent_decode_str(written).decode_utf8_lossy();
        if let Some(name) = decoded.rsplit(['/', '\\']).find(|part| !part.trim_matches(['.', ' ']).is_empty())
        {
            return name.trim().chars().filter(|it| !it.is_control()).take(NAME_CHARACTERS).collect();
        }
    }
    url.host_str().unwrap_or_default().to_owned()
}
