//! Files that gave nothing. An export is full of those, so only the ones that should have held chats are named.

use std::collections::HashSet;

use super::files::Member;
use super::formats::gemini;
use super::report::Report;
use crate::failures::{FilePlace, SkipReason, Skipped};

const DATA_ENDINGS: [&str; 7] = [".json", ".jsonl", ".zip", ".dms", ".gz", ".tgz", ".zst"];
/// How the names begin that the sources give their files of chats.
const CHAT_NAMES: [&str; 6] =
    ["conversations", "messages.jsonl", "rollout-", "chat-export", "chatbox-", "prod-grok-backend"];

/// What to say of a file that begins with `head`, if it gives nothing.
pub fn reason(member: &Member, head: &[u8]) -> SkipReason {
    match head.trim_ascii_start() {
        [] => SkipReason::EmptyFile,
        [b'<', ..] if gemini::is_web_page(member, head) => SkipReason::GeminiAsWebPage,
        [b'<', ..] => SkipReason::WebPage,
        [b'{' | b'[', ..] => SkipReason::NotAChat,
        _ if head.iter().all(|&byte| byte == 0) => SkipReason::OnlyZeros,
        _ => SkipReason::NotAnExport,
    }
}

/// Of one folder or zip.
#[derive(Default)]
pub struct Barren<'a> {
    files: Vec<(&'a Member, SkipReason)>,
    /// The names of those that gave something, without their numbers.
    fruitful: HashSet<String>,
}

impl<'a> Barren<'a> {
    pub fn gave_something(&mut self, member: &Member) {
        self.fruitful.insert(without_numbers(member));
    }

    pub fn gave_nothing(&mut self, member: &'a Member, why: SkipReason) {
        self.files.push((member, why));
    }

    pub fn report(self, report: &Report) {
        for (member, why) in self.files {
            if self.fruitful.contains(&without_numbers(member)) || should_hold_chats(member, &why) {
                report.skipped(Skipped::Part { file: member.path.clone(), place: FilePlace::Whole }, why);
            }
        }
    }
}

fn without_numbers(member: &Member) -> String {
    member.name().replace(|letter: char| letter.is_ascii_digit(), "")
}

fn should_hold_chats(member: &Member, why: &SkipReason) -> bool {
    let name = member.name().to_lowercase();
    // macOS puts such a file beside each one that it packs.
    if name.starts_with("._") {
        return false;
    }
    let is_data = DATA_ENDINGS.iter().any(|ending| name.ends_with(ending));
    let is_named_for_chats = CHAT_NAMES.iter().any(|start| name.starts_with(start))
        || name.ends_with(".conversation.json")
        || name.ends_with(".jsonl");
    match why {
        SkipReason::GeminiAsWebPage => true,
        // Sound JSON of another kind is an account's details, or an app's settings.
        SkipReason::NotAChat => is_data && is_named_for_chats,
        _ => is_data,
    }
}
