//! Code blocks, as importers and the Markdown export write them.

/// A Markdown code block that nothing in `text` can close.
pub fn fenced(language: &str, text: &str) -> String {
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    let language: String = language.chars().filter(|&mark| mark != '`' && !mark.is_whitespace()).collect();
    format!("{fence}{language}\n{}\n{fence}", text.trim_matches(['\n', '\r']))
}
