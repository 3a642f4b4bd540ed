//! Formulas as MathML. They are found by the rules of ui/src/markdown/mathRules.ts, and taken out
//! before the Markdown is parsed, which would eat their backslashes and read their lines as lists.

use std::ops::Range;
use std::sync::LazyLock;

use math_core::{LatexToMathML, MathDisplay};
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};
use regex::Regex;

use crate::limits::MB;

/// Stands for a formula while the Markdown is parsed. Unicode keeps it for such uses.
const MARK: char = '\u{FDD0}';
/// Bounds the search for a closing mark, and how deep the converter recurses.
const LONGEST_FORMULA: usize = 4000;
/// A stack overflow cannot be caught. Only the part of this that is used takes memory.
const STACK_BYTES: usize = 512 * MB as usize;

/// Pandoc's rule keeps prices as text: no space inside either dollar sign, and no digit straight after
/// the closing one. The first group is the formula with its marks, and the second is without them.
static FORMS: LazyLock<[(Regex, MathDisplay); 4]> = LazyLock::new(|| {
    [
        (r"^(\$\$([^`$][^`]*?)\$\$)", MathDisplay::Block),
        (r"^(\\\[(\s[^`]+?|[^`\]]*?[\\^_=][^`]*?)\\\])", MathDisplay::Block),
        (r"^(\\\(([^`]+?)\\\))", MathDisplay::Inline),
        (
            r"^(\$((?:\\.|[^\\$\s`])(?:(?:\\.|[^\\$\n`])*?(?:\\\S|[^\\$\s`(]))?)\$)(?:[^0-9A-Za-z_]|$)",
            MathDisplay::Inline,
        ),
    ]
    .map(|(pattern, display)| (Regex::new(pattern).unwrap(), display))
});

/// The converter copies the text of some commands, such as `\operatorname`, without escaping it.
static ONLY_MATHML: LazyLock<Regex> = LazyLock::new(|| {
    let names = "math|mi|mn|mo|mtext|mspace|mrow|mfrac|msqrt|mroot|mstyle|mpadded|mphantom|menclose|msub|msup|\
        msubsup|munder|mover|munderover|mmultiscripts|mprescripts|mtable|mtr|mtd|span|b|i|code";
    let attributes = "accent|accentunder|class|depth|display|displaystyle|form|height|largeop|linethickness|\
        lspace|mathvariant|maxsize|minsize|movablelimits|notation|rspace|scriptlevel|stretchy|style|symmetric|\
        voffset|width";
    Regex::new(&format!(r#"^(?:[^<]|</?(?:{names})(?: (?:{attributes})="[^"<>]*")* ?/?>)*$"#)).unwrap()
});

struct Formula {
    range: Range<usize>,
    latex: String,
    display: MathDisplay,
}

/// The events of `markdown` as `change` leaves them, with its formulas put in as HTML after that.
pub fn with_maths(
    markdown: &str,
    options: Options,
    change: impl FnMut(Event<'static>) -> Option<Event<'static>>,
) -> Vec<Event<'static>> {
    let mut formulas = formulas(markdown, options);
    let mut marked = String::new();
    let mut copied = 0;
    for formula in &formulas {
        marked.push_str(&markdown[copied..formula.range.start]);
        marked.push(MARK);
        copied = formula.range.end;
    }
    marked.push_str(&markdown[copied..]);

    let parse = |text| Parser::new_ext(text, options).map(Event::into_static).collect::<Vec<_>>();
    let mut parsed = parse(&marked);
    // A mark that the text had already, or one that ends up in an address, would misplace the rest.
    let marks = |event: &Event| if let Event::Text(text) = event { text.matches(MARK).count() } else { 0 };
    if !formulas.is_empty() && parsed.iter().map(marks).sum::<usize>() != formulas.len() {
        parsed = parse(markdown);
        formulas.clear();
    }
    let changed = parsed.into_iter().filter_map(change);
    if formulas.is_empty() {
        return changed.collect();
    }

    let mut converted = converted(&formulas).into_iter();
    let mut drawn = formulas.iter().map(|formula| match converted.next().flatten() {
        Some(mathml) if ONLY_MATHML.is_match(&mathml) => Event::InlineHtml(mathml.into()),
        _ => Event::Code(markdown[formula.range.clone()].to_owned().into()),
    });
    let mut events = Vec::new();
    for event in changed {
        let Event::Text(text) = event else {
            events.push(event);
            continue;
        };
        for (index, words) in text.split(MARK).enumerate() {
            if index > 0 {
                events.extend(drawn.next());
            }
            events.push(Event::Text(words.to_owned().into()));
        }
    }
    events
}

/// Those that begin in running text: not in code, and not in an address.
fn formulas(markdown: &str, options: Options) -> Vec<Formula> {
    let mut formulas: Vec<Formula> = Vec::new();
    let mut is_literal = false;
    for (event, range) in Parser::new_ext(markdown, options).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(_) | Tag::Link { link_type: LinkType::Autolink, .. }) => {
                is_literal = true
            }
            Event::End(TagEnd::CodeBlock | TagEnd::Link) => is_literal = false,
            Event::Text(_) if !is_literal => {
                // The backslash of `\(` lies just before the text that the parser gives.
                let start = range.start - usize::from(markdown[..range.start].ends_with('\\'));
                for at in memchr::memchr2_iter(b'$', b'\\', &markdown.as_bytes()[start..range.end]) {
                    if formulas.last().is_none_or(|last| last.range.end <= start + at) {
                        formulas.extend(formula_at(markdown, start + at));
                    }
                }
            }
            _ => {}
        }
    }
    formulas
}

fn formula_at(markdown: &str, start: usize) -> Option<Formula> {
    let before = &markdown[..start];
    let rest = &markdown[start..markdown.floor_char_boundary(start + LONGEST_FORMULA)];
    // As in US$5.
    let follows_word = before.ends_with(|last: char| last.is_ascii_alphanumeric() || last == '$');
    if before.ends_with('\\') || (rest.starts_with('$') && follows_word) {
        return None;
    }
    let (found, display) = FORMS.iter().find_map(|(form, display)| Some((form.captures(rest)?, *display)))?;
    let (whole, latex) = (&found[1], &found[2]);
    // As in "$$ to $$$".
    if whole.starts_with("$$") && rest[whole.len()..].starts_with('$') {
        return None;
    }
    // Only a formula on lines of its own may have an empty one.
    let margin = before.trim_end_matches([' ', '\t', '>']);
    let opens_line = margin.is_empty() || margin.ends_with('\n');
    let closes_line = rest[whole.len()..].lines().next().is_none_or(|after| after.trim().is_empty());
    if latex.contains("\n\n") && !(opens_line && closes_line) {
        return None;
    }
    let is_quoted = opens_line && before[margin.len()..].contains('>');
    let latex = if is_quoted { latex.replace("\n>", "\n") } else { latex.to_owned() };
    Some(Formula { range: start..start + whole.len(), latex, display })
}

/// `None` for one that is not understood, and nothing at all if the converter panics.
fn converted(formulas: &[Formula]) -> Vec<Option<String>> {
    let convert = || {
        let converter = LatexToMathML::default();
        let results = formulas
            .iter()
            .map(|formula| converter.convert_with_local_state(&formula.latex, formula.display));
        results.map(|result| Some(result.ok()?.mathml)).collect()
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, convert);
        thread.ok().and_then(|thread| thread.join().ok()).unwrap_or_default()
    })
}
