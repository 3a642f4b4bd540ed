//! The links that the person has pasted, and that nobody has read.

use throughline_context::{Action, Message, Role, opening_words};
use throughline_web::{Url, links_in};

use super::snapshot::Snapshot;
use super::tool_specs::READ_PAGE;

/// A text with more is pasted for its own sake.
const MOST_LINKS: usize = 3;
const SEARCHED_BYTES: usize = 50_000;
/// A question about a link may come a message or two after it.
const RECENT_MESSAGES: usize = 3;
const SHOWN_CHARS: usize = 80;

pub fn pasted_links(message: &Message) -> Vec<Url> {
    links_in(&message.text[..message.text.floor_char_boundary(SEARCHED_BYTES)])
}

fn has_read(message: &Message, link: &Url) -> bool {
    let action = message.step.as_ref().map(|step| &step.action);
    (message.is_material() && matches!(action, Some(Action::ReadPage { url }) if url == link.as_str()))
        || message.attachments.iter().any(|file| file.url.as_deref() == Some(link.as_str()))
}

pub fn unread_links(message: &Message) -> Vec<Url> {
    pasted_links(message).into_iter().filter(|link| !has_read(message, link)).take(MOST_LINKS).collect()
}

/// For the model, which would otherwise tell what it guesses that they hold.
pub fn note_on_links(Snapshot { live, frame, .. }: &Snapshot) -> String {
    let shown = || live.tail.iter().rev().filter(|entry| !entry.excluded).map(|entry| &entry.message);
    let mut unread = Vec::new();
    for link in shown().filter(|it| it.role == Role::User).take(RECENT_MESSAGES).flat_map(pasted_links) {
        if unread.len() <= MOST_LINKS && !unread.contains(&link) && !shown().any(|it| has_read(it, &link)) {
            unread.push(link);
        }
    }
    if unread.is_empty() {
        return String::new();
    }
    let mut names: Vec<String> =
        unread.iter().map(|link| opening_words(link.as_str(), SHOWN_CHARS)).collect();
    if let Some(last) = names.get_mut(MOST_LINKS) {
        *last = "and more".to_owned();
    }
    let remedy = if frame.setting.tools.iter().any(|tool| tool.name == READ_PAGE) {
        "Use read_page before you say what one holds."
    } else {
        "You cannot open them, so say that instead of guessing what they hold."
    };
    format!("[These links were not read for you: {}. {remedy}]", names.join(" "))
}
