//! The active branch as Markdown. Messages are Markdown already, and are changed only where they
//! would turn into HTML or swallow what follows them.

use std::io::{self, Write};

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use throughline_context::{ChatRecord, Link, Message, Role};

use super::labels::ExportLabels;
use super::transcript::{self, Block};
use crate::fence::fenced;

pub fn write(out: &mut impl Write, labels: &ExportLabels, chat: &ChatRecord) -> io::Result<()> {
    writeln!(out, "# {}\n", literal(labels.title(&chat.title)))?;
    for block in transcript::blocks(chat, labels) {
        match block {
            Block::Note { label, text } => quote(out, label, text)?,
            Block::Message { speaker, details, message } => {
                writeln!(out, "## {}\n", literal(speaker))?;
                if !details.is_empty() {
                    writeln!(out, "*{}*\n", literal(&details))?;
                }
                write_message(out, labels, message)?;
            }
            Block::Divider { label, summary } => {
                writeln!(out, "---\n")?;
                quote(out, label, summary)?;
                writeln!(out, "---\n")?;
            }
        }
    }
    Ok(())
}

pub fn write_unreadable(out: &mut impl Write, labels: &ExportLabels, title: &str) -> io::Result<()> {
    writeln!(out, "# {}\n\n*{}*\n", literal(labels.title(title)), literal(&labels.unreadable))
}

fn write_message(out: &mut impl Write, labels: &ExportLabels, message: &Message) -> io::Result<()> {
    if !message.reasoning.is_empty() {
        quote(out, &labels.reasoning, &message.reasoning)?;
    }
    // A result's text is then only the start of its document, which follows.
    if !message.text.is_empty() && message.kept_document().is_none() {
        let is_result = message.role == Role::Tool;
        writeln!(out, "{}\n", if is_result { fenced("", &message.text) } else { contained(&message.text) })?;
    }
    if let Some(sources) = sources(labels, message) {
        writeln!(out, "{sources}")?;
    }
    for call in &message.tool_calls {
        writeln!(out, "**{}**\n\n{}\n", literal(&labels.tool(&call.name)), fenced("", &call.arguments))?;
    }
    for attachment in &message.attachments {
        writeln!(out, "**{}**\n", literal(&labels.attachment(attachment)))?;
        if let Some(text) = attachment.text() {
            writeln!(out, "{}\n", fenced("", text))?;
        }
    }
    Ok(())
}

pub(super) fn sources(labels: &ExportLabels, reply: &Message) -> Option<String> {
    let item = |link: &Link| format!("- [{}](<{}>)\n", literal(&link.title), literal(&link.url));
    let list: String = reply.sources.iter().map(item).collect();
    (!list.is_empty()).then(|| format!("**{}**\n\n{list}", literal(&labels.sources)))
}

fn quote(out: &mut impl Write, label: &str, text: &str) -> io::Result<()> {
    writeln!(out, "> **{}**\n>", literal(label))?;
    contained(text).lines().try_for_each(|line| writeln!(out, "> {line}"))?;
    writeln!(out)
}

/// One line in which nothing is markup.
fn literal(text: &str) -> String {
    let mut line = String::new();
    for character in text.trim().chars() {
        if "\\`*_[]<>&#".contains(character) {
            line.push('\\');
        }
        line.push(if character.is_control() { ' ' } else { character });
    }
    line
}

fn contained(text: &str) -> String {
    // An image would be fetched as the file opens; with its mark escaped it is a link.
    let mut marks: Vec<usize> = Vec::new();
    for (event, range) in Parser::new(text).into_offset_iter() {
        match event {
            Event::Html(_) | Event::InlineHtml(_) => {
                let html = &text[range.clone()];
                let found =
                    html.match_indices('<').chain(html.match_indices("![")).chain(html.match_indices('\\'));
                marks.extend(found.map(|(offset, _)| range.start + offset));
            }
            Event::Start(Tag::Image { .. }) => marks.push(range.start),
            _ => {}
        }
    }
    marks.sort_unstable();
    let mut escaped = String::with_capacity(text.len() + marks.len());
    let mut copied = 0;
    for mark in marks {
        escaped.push_str(&text[copied..mark]);
        escaped.push('\\');
        copied = mark;
    }
    escaped.push_str(&text[copied..]);

    // A reply that was cut off inside a code block leaves it open.
    let followed = format!("{escaped}\n\n# next");
    if let Some((Event::End(TagEnd::CodeBlock), block)) = Parser::new(&followed).into_offset_iter().last() {
        let opening = followed[block].trim_start();
        escaped.push('\n');
        escaped.extend(opening.chars().take_while(|&mark| opening.starts_with(mark)));
    }
    escaped
}
