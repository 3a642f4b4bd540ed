//! Small chats and frames to test with.

use jiff::civil::date;
use jiff::tz::TimeZone;
use throughline_context::*;

pub fn setting(window: u32) -> Setting {
    let tool =
        ToolSpec { name: "look".into(), description: "Looks.".into(), parameters: serde_json::json!({}) };
    Setting { model: "test/model".into(), window, max_output: 512, tools: vec![tool], ..Setting::default() }
}

pub const DAY: i64 = 24 * 60 * 60 * 1000;

/// Days are counted from Thursday 1 January 1970.
pub fn calendar(today: i64) -> Option<Calendar> {
    let today = date(1970, 1, 1).series(jiff::Span::new().days(1)).nth(today as usize).unwrap();
    Some(Calendar { zone: TimeZone::UTC, today })
}

pub fn dated_frame(window: u32, today: i64) -> Frame {
    Frame::new(Setting { calendar: calendar(today), ..setting(window) })
}

pub fn frame(window: u32) -> Frame {
    Frame::new(setting(window))
}

pub fn summarizer(window: u32) -> Summarizer {
    Summarizer { window, pass_max_chars: 80_000, ..Summarizer::default() }
}

pub fn words(count: usize) -> String {
    vec!["word"; count].join(" ")
}

pub fn call(id: &str) -> ToolCall {
    ToolCall { id: id.into(), name: "look".into(), arguments: "{}".into() }
}

pub fn calling(ids: &[&str]) -> Message {
    Message { tool_calls: ids.iter().map(|id| call(id)).collect(), ..Message::assistant("") }
}

pub fn live(messages: impl IntoIterator<Item = Message>) -> Live {
    let mut live = Live::default();
    for message in messages {
        let entry = live.push_draft(message);
        entry.id = EntryId(i64::from(entry.position) + 1);
    }
    live
}

pub fn exchanges(count: usize, length: usize) -> Vec<Message> {
    let exchange = |number| {
        [
            Message::user(format!("Q{number}Z {}", words(length))),
            Message::assistant(format!("A{number}Z {}", words(length))),
        ]
    };
    (0..count).flat_map(exchange).collect()
}

pub fn all_text(prompt: &Prompt) -> String {
    let texts = prompt.messages.iter().map(|message| message.text.as_str());
    std::iter::once(prompt.system.as_str()).chain(texts).collect::<Vec<_>>().join("\n")
}

/// Runs a fold to its end with summaries of `summary_words`, and gives each pass's request.
pub fn run(fold: &mut Fold, summary_words: usize) -> Vec<(Prompt, Tally)> {
    let mut requests = Vec::new();
    while !fold.is_done() {
        let pass = fold.next_pass().unwrap();
        requests.push(fold.prompt(&pass, false));
        fold.advance(&pass, chapters::Reading::of(&words(summary_words), false));
    }
    requests
}
