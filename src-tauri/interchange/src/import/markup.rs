//! What apps and models write into a message besides its words.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Parser, Tag};
use regex::{Captures, Regex};
use throughline_context::{Message, Role};

use super::gathered::append;

/// A match that begins in code and runs on can cost a reading of the whole text, so only this many are passed over.
const FALSE_STARTS: usize = 100;
const THOUGHT_TAGS: &str = "think|thinking|thought|reason|reasoning|seed:think";
/// What ends reasoning even where nothing began it: many chat templates write the opening themselves.
const THOUGHT_ENDS: &str = r"</think>|◁/think▷|\[/THINK\]|<\|end_of_thought\|>|<channel\|>|__LM_STUDIO_INTERNAL_LSEP_SYNTHETIC_REASONING_END_\w+?__";

/// Past the start only `<think>` counts, since the others are ordinary XML. A reply that was cut off leaves it open.
static THOUGHT: LazyLock<Regex> = LazyLock::new(|| {
    let others =
        r"◁think▷|\[THINK\]|<\|begin_of_thought\|>|<\|channel\|>analysis<\|message\|>|<\|channel>thought";
    let (start, end) = (
        format!("<(?i:{THOUGHT_TAGS})>|{others}"),
        format!(r"</(?i:{THOUGHT_TAGS})>|{THOUGHT_ENDS}|<\|end\|>"),
    );
    Regex::new(&format!(r"(?ms)(?:\A\s*(?:{start})|^[ \t]*<think>)(.*?)(?:(?:{end})\s*|\z)")).unwrap()
});
static THOUGHT_END: LazyLock<Regex> = LazyLock::new(|| Regex::new(THOUGHT_ENDS).unwrap());
static TEMPLATE_MARK: LazyLock<Regex> = LazyLock::new(|| {
    let answer =
        r"(?:<\|start\|>assistant)?<\|channel\|>final<\|message\|>|<\|(?:begin|end)_of_(?:solution|box)\|>";
    Regex::new(&format!(r"{answer}|<\|(?:im_end|eot_id|return)\|>\s*$")).unwrap()
});
/// `:::name{attributes}`, a body, and `:::`.
static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
    let opening = r#":::(writing|artifact|thinking|contextList)\b(\{(?:"[^"\n]*"|[^"}\n])*\})?"#;
    Regex::new(&format!(r"(?ms){opening}(.*?)(?::::[ \t]*\r?$|\z)")).unwrap()
});

/// Where a reply writes code, in which markup is only being talked about.
struct Code(Vec<Range<usize>>);

impl Code {
    fn of(markdown: &str) -> Self {
        let events = Parser::new(markdown).into_offset_iter();
        let code =
            events.filter(|(event, _)| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))));
        Self(code.map(|(_, range)| range).collect())
    }

    fn around(&self, byte: usize) -> Option<&Range<usize>> {
        self.0.get(self.0.partition_point(|code| code.end <= byte)).filter(|code| code.start <= byte)
    }
}

/// Replaces each match that does not begin in code. False if there was none.
pub fn replace_outside_code(
    text: &mut String,
    pattern: &Regex,
    mut replacement: impl FnMut(&Captures) -> String,
) -> bool {
    if !pattern.is_match(text) {
        return false;
    }
    let code = Code::of(text);
    let (mut replaced, mut copied, mut from) = (String::new(), 0, 0);
    let mut false_starts = 0;
    while false_starts < FALSE_STARTS
        && let Some(found) = pattern.captures_at(text, from)
    {
        let whole = found.get_match();
        if let Some(code) = code.around(whole.start()) {
            false_starts += usize::from(whole.end() > code.end);
            from = code.end;
            continue;
        }
        replaced.push_str(&text[copied..whole.start()]);
        replaced.push_str(&replacement(&found));
        (copied, from) = (whole.end(), whole.end());
    }
    *text = replaced + &text[copied..];
    copied > 0
}

/// Moves a model's thoughts from its reply to its reasoning.
pub fn separate_reasoning(message: &mut Message) -> bool {
    if message.role != Role::Assistant {
        return false;
    }
    let Message { text, reasoning, .. } = message;
    let mut is_changed = replace_outside_code(text, &THOUGHT, |thought| {
        append(reasoning, "\n\n", thought[1].trim());
        String::new()
    });
    if !is_changed && let Some(end) = end_of_unopened_thought(text) {
        append(reasoning, "\n\n", text[..end.start].trim());
        text.drain(..end.end);
        is_changed = true;
    }
    replace_outside_code(text, &TEMPLATE_MARK, |_| String::new()) || is_changed
}

fn end_of_unopened_thought(text: &str) -> Option<Range<usize>> {
    let end = THOUGHT_END.find(text)?.range();
    let (before, after) = (&text[..end.start], &text[end.end..]);
    let is_in_sentence = before.ends_with(' ') && after.starts_with([' ', '.', ',']);
    if is_in_sentence
        || after.trim().is_empty()
        || before.contains("<think>")
        || Code::of(text).around(end.start).is_some()
    {
        return None;
    }
    Some(end)
}

/// Leaves the body of each `:::` block, under its title. That of `:::thinking` is reasoning.
pub fn unwrap_directives(message: &mut Message) -> bool {
    let Message { text, reasoning, .. } = message;
    replace_outside_code(text, &DIRECTIVE, |block| {
        let (attributes, body) = (block.get(2).map_or("", |found| found.as_str()), block[3].trim());
        if &block[1] == "thinking" {
            append(reasoning, "\n\n", body);
            return String::new();
        }
        match attribute(attributes, "subject").or(attribute(attributes, "title")) {
            Some(title) => format!("**{title}**\n\n{body}"),
            None => body.to_owned(),
        }
    })
}

/// Of `name="value"` among others.
pub fn attribute<'a>(attributes: &'a str, name: &str) -> Option<&'a str> {
    let opening = format!("{name}=\"");
    let mut starts = attributes.match_indices(&opening).map(|(start, _)| start);
    let start = starts.find(|&start| attributes[..start].ends_with([' ', '\n', '{']))?;
    attributes[start + opening.len()..].split('"').next().filter(|value| !value.trim().is_empty())
}

pub fn link(words: &str, address: &str) -> String {
    let words = words.trim().replace('\n', " ").replace('[', "(").replace(']', ")");
    format!("[{words}]({})", address.replace(' ', "%20").replace('(', "%28").replace(')', "%29"))
}

/// A source, as it follows the sentence that it supports.
pub fn citation(title: Option<&str>, address: &str) -> String {
    let site = address.split('/').nth(2);
    format!(" ({})", link(title.or(site).unwrap_or("source"), address))
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or("file")
}

/// The language of a code block, by a file's name. Prose has none.
pub fn language_of(name: &str) -> Option<&str> {
    match name.rsplit_once('.').map_or("", |(_, ending)| ending) {
        "md" | "markdown" | "txt" => None,
        ending => Some(ending),
    }
}
