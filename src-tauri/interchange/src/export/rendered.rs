//! Markdown as the app draws it, with its HTML shown as text, its images as links, and links only
//! to the web and to mail.

use std::io::{self, Write};

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Tag, TagEnd};

use super::maths::with_maths;

pub fn rendered(out: &mut impl Write, markdown: &str) -> io::Result<()> {
    let mut links_kept = Vec::new();
    let events =
        with_maths(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH, |event| match event {
            Event::SoftBreak => Some(Event::HardBreak),
            // Models write these in table cells, which have no other line break.
            Event::InlineHtml(tag)
                if ["<br>", "<br/>", "<br />"].contains(&tag.to_ascii_lowercase().as_str()) =>
            {
                Some(Event::HardBreak)
            }
            Event::Html(html) | Event::InlineHtml(html) => Some(Event::Text(html)),
            Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::CodeBlock(CodeBlockKind::Indented))),
            Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::CodeBlock)),
            Event::Start(
                Tag::Link { link_type, dest_url, title, id } | Tag::Image { link_type, dest_url, title, id },
            ) => {
                let is_kept = link_type == LinkType::Email
                    || ["https://", "http://", "mailto:"].iter().any(|scheme| dest_url.starts_with(scheme));
                links_kept.push(is_kept);
                if is_kept { Some(Event::Start(Tag::Link { link_type, dest_url, title, id })) } else { None }
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                if links_kept.pop()? {
                    Some(Event::End(TagEnd::Link))
                } else {
                    None
                }
            }
            event => Some(event),
        });
    writeln!(out, "<div dir=\"auto\">")?;
    pulldown_cmark::html::write_html_io(&mut *out, events.into_iter())?;
    writeln!(out, "</div>")
}
