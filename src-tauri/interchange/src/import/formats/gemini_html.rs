//! Takeout gives Gemini's replies as HTML. This turns them back into the Markdown that the model wrote.

use std::sync::LazyLock;

use htmd::HtmlToMarkdown;
use htmd::options::{BulletListMarker, HrStyle, Options};
use regex::Regex;

use crate::import::markup::replace_outside_code;
use crate::limits::HTML_DEPTH;

static TAG: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?s)<!--.*?-->|<[!?][^>]*>|<(/?)([a-zA-Z][^\s/>]*)(?:"[^"]*"|'[^']*'|[^>])*>"#).unwrap()
});
/// Formulas are plain text in the HTML, and would not survive being escaped.
static ESCAPE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\\([\\&*_\[\]$])").unwrap());
static CITATION: LazyLock<Regex> = LazyLock::new(|| {
    let card = r"https?://googleusercontent\.com/\w+/\d+";
    Regex::new(&format!(r"\[cite_(?:start|end)\]| ?\[cite: ?[\d, -]+\]|(?m:^{card}$)")).unwrap()
});

pub fn markdown(html: &str) -> String {
    let options = Options {
        bullet_list_marker: BulletListMarker::Dash,
        hr_style: HrStyle::Dashes,
        ul_bullet_spacing: 1,
        ol_number_spacing: 1,
        pad_table_cells: false,
        ..Options::default()
    };
    let converter =
        HtmlToMarkdown::builder().options(options).skip_tags(vec!["img", "script", "style"]).build();
    // The converter recurses, so what is nested too deeply gives its words alone.
    let converted = if is_shallow(html) {
        converter.convert(html)
    } else {
        converter.convert(TAG.replace_all(html, " ").replace('<', "&lt;").as_str())
    };
    let mut text = converted.unwrap_or_else(|_| html.to_owned());
    replace_outside_code(&mut text, &ESCAPE, |escape| escape[1].to_owned());
    replace_outside_code(&mut text, &CITATION, |_| String::new());
    text
}

/// A tag that is closed out of turn counts as open.
fn is_shallow(html: &str) -> bool {
    let mut open = Vec::new();
    for tag in TAG.captures_iter(html) {
        let Some(name) = tag.get(2).map(|name| name.as_str()) else { continue };
        if &tag[1] == "/" {
            open.pop_if(|last| *last == name);
        } else if !matches!(name, "br" | "hr" | "img" | "input" | "col") {
            open.push(name);
        }
        // A stray quote can make one tag seem to hold others.
        if open.len() > HTML_DEPTH || tag[0].matches('<').count() > 1 {
            return false;
        }
    }
    true
}
