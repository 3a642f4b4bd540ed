//! The active branch as one page that runs nothing and loads nothing.

use std::collections::HashMap;
use std::io::{self, Write};

use base64::display::Base64Display;
use base64::prelude::BASE64_STANDARD;
use quick_xml::escape::escape;
use throughline_context::{Attachment, ChatRecord, Message, Role};

use super::labels::ExportLabels;
use super::markdown;
use super::rendered::rendered;
use super::transcript::{self, Block};
use crate::attachment::for_web_page;

/// A second line of defence: nothing below writes a script or an address to load.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'";

pub enum Page {
    Empty,
    /// The page's title comes first, and depends on whether a second chat follows.
    One {
        title: String,
        article: Vec<u8>,
    },
    Several,
}

impl Page {
    pub fn add(&mut self, out: &mut impl Write, labels: &ExportLabels, chat: &ChatRecord) -> io::Result<()> {
        self.add_article(out, labels, &chat.title, |mut out| write_chat(&mut out, labels, chat))
    }

    pub fn add_unreadable(
        &mut self,
        out: &mut impl Write,
        labels: &ExportLabels,
        title: &str,
    ) -> io::Result<()> {
        self.add_article(out, labels, title, |out| writeln!(out, "<p>{}</p>", escape(&labels.unreadable)))
    }

    pub fn close(self, out: &mut impl Write, labels: &ExportLabels) -> io::Result<()> {
        match self {
            Self::Empty => open(out, labels, &labels.no_chats)?,
            Self::One { title, article } => {
                open(out, labels, &title)?;
                out.write_all(&article)?;
            }
            Self::Several => {}
        }
        writeln!(out, "</body>\n</html>")
    }

    fn add_article(
        &mut self,
        out: &mut impl Write,
        labels: &ExportLabels,
        title: &str,
        write_body: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let title = labels.title(title);
        let write_article = |out: &mut dyn Write| {
            writeln!(out, "<article>\n<h1 dir=\"auto\">{}</h1>", escape(title))?;
            write_body(out)?;
            writeln!(out, "</article>")
        };
        match std::mem::replace(self, Self::Several) {
            Self::Empty => {
                let mut article = Vec::new();
                write_article(&mut article)?;
                *self = Self::One { title: title.to_owned(), article };
                Ok(())
            }
            Self::One { article, .. } => {
                open(out, labels, &labels.all_chats)?;
                out.write_all(&article)?;
                write_article(out)
            }
            Self::Several => write_article(out),
        }
    }
}

fn open(out: &mut impl Write, labels: &ExportLabels, title: &str) -> io::Result<()> {
    let language = escape(&labels.language);
    let direction = if labels.right_to_left { "rtl" } else { "ltr" };
    writeln!(
        out,
        "<!doctype html>\n<html lang=\"{language}\" dir=\"{direction}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta name=\"referrer\" content=\"no-referrer\">\n<style>\n{}</style>",
        include_str!("page.css")
    )?;
    writeln!(out, "<title>{}</title>\n</head>\n<body>", escape(title))
}

fn write_chat(out: &mut impl Write, labels: &ExportLabels, chat: &ChatRecord) -> io::Result<()> {
    let files = chat.blobs.iter().map(|blob| (blob.hash.as_str(), blob.bytes.as_slice())).collect();
    for block in transcript::blocks(chat, labels) {
        match block {
            Block::Note { label, text } => folded(out, label, text)?,
            Block::Message { speaker, details, message } if message.role == Role::Tool => {
                folded(out, &format!("{speaker} · {details}"), message.whole_text())?;
                let kept = usize::from(message.kept_document().is_some());
                write_files(out, labels, &message.attachments[kept..], &files)?;
            }
            Block::Message { speaker, details, message } => {
                let class = if message.role == Role::User { "user" } else { "assistant" };
                writeln!(out, "<section class=\"{class}\">")?;
                writeln!(out, "<header><b>{}</b> {}</header>", escape(speaker), escape(details))?;
                write_message(out, labels, message, &files)?;
                writeln!(out, "</section>")?;
            }
            Block::Divider { label, summary } => {
                writeln!(out, "<aside class=\"divider\">\n<header><b>{}</b></header>", escape(label))?;
                rendered(out, summary)?;
                writeln!(out, "</aside>")?;
            }
        }
    }
    Ok(())
}

fn write_message(
    out: &mut impl Write,
    labels: &ExportLabels,
    message: &Message,
    files: &HashMap<&str, &[u8]>,
) -> io::Result<()> {
    if !message.reasoning.is_empty() {
        folded(out, &labels.reasoning, &message.reasoning)?;
    }
    if message.role == Role::User {
        writeln!(out, "<div class=\"typed\" dir=\"auto\">{}</div>", escape(&message.text))?;
    } else {
        rendered(out, &message.text)?;
    }
    if let Some(sources) = markdown::sources(labels, message) {
        rendered(out, &sources)?;
    }
    for call in &message.tool_calls {
        folded(out, &labels.tool(&call.name), &call.arguments)?;
    }
    write_files(out, labels, &message.attachments, files)
}

fn write_files(
    out: &mut impl Write,
    labels: &ExportLabels,
    attachments: &[Attachment],
    files: &HashMap<&str, &[u8]>,
) -> io::Result<()> {
    for attachment in attachments {
        let label = labels.attachment(attachment);
        let bytes = attachment.blob.as_deref().and_then(|hash| files.get(hash));
        match (attachment.text(), bytes.and_then(|bytes| for_web_page(bytes))) {
            (Some(text), _) => folded(out, &label, text)?,
            (None, Some((media_type, bytes))) => writeln!(
                out,
                "<figure><img alt=\"{name}\" src=\"data:{media_type};base64,{}\">\
                 <figcaption>{name}</figcaption></figure>",
                Base64Display::new(&bytes, &BASE64_STANDARD),
                name = escape(&attachment.name),
            )?,
            (None, None) => writeln!(out, "<p class=\"file\">{}</p>", escape(label))?,
        }
    }
    Ok(())
}

fn folded(out: &mut impl Write, label: &str, text: &str) -> io::Result<()> {
    writeln!(
        out,
        "<details><summary>{}</summary><pre dir=\"auto\">{}</pre></details>",
        escape(label),
        escape(text)
    )
}
