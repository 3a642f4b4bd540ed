//! The marks by which a model cites: `[#3]`, or several as `[#3, #5]`.

use std::sync::LazyLock;

use fancy_regex::Regex;

static MARKS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\[#[0-9]+(?:[,;] ?#?[0-9]+)*\]").expect("a valid pattern"));

pub(crate) fn mark(number: usize) -> String {
    format!("[#{number}]")
}

pub(crate) fn numbers_in(text: &str) -> impl Iterator<Item = u32> {
    text.split(|character: char| !character.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

/// Where `replace` leaves nothing of a mark, the space before it goes too.
pub(crate) fn replace_marks(text: &str, mut replace: impl FnMut(u32) -> String) -> String {
    let (mut changed, mut copied) = (String::new(), 0);
    for found in MARKS.find_iter(text).flatten() {
        let rest = &text[found.end()..];
        // A link, as in a list of changes.
        if rest.starts_with('(') {
            continue;
        }
        let (before, marks) = (&text[copied..found.start()], numbers_in(found.as_str()));
        let marks: String = marks.map(&mut replace).collect();
        let stands_alone = marks.is_empty() && !rest.starts_with("[#");
        changed.push_str(if stands_alone { before.strip_suffix(' ').unwrap_or(before) } else { before });
        changed.push_str(&marks);
        copied = found.end();
    }
    changed + &text[copied..]
}

/// A reply without the marks that name none of its `sources`, and with one mark for each that does.
pub fn with_real_marks(reply: &str, sources: u32) -> String {
    let real = 1..=sources;
    replace_marks(reply, |number| if real.contains(&number) { mark(number as usize) } else { String::new() })
}
