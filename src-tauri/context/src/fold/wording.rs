//! What a pass says around its chunk.

use super::{Fold, Pass};
use crate::calendar::LONGEST_HEADING;
use crate::policy::prompts;
use crate::render::{enclose, paragraphs};
use crate::{Prompt, Tally, Thinking};

/// A chapter's note shares the summary's output limit, and takes what the summary's word count leaves of it.
const OUTPUT_TOKENS_PER_NOTE_WORD: u32 = 10;
const FEWEST_NOTE_WORDS: u32 = 12;
const MOST_NOTE_WORDS: u32 = 40;

impl Fold {
    /// The request for a pass, and its size.
    pub fn prompt(&self, pass: &Pass, shorter: bool) -> (Prompt, Tally) {
        let text = self.pass_text(&self.progress.summary, &pass.chunk, pass.older, shorter);
        let tally = self.pass_tally(&text) + Tally { fixed: pass.image_tokens, ..Tally::default() };
        let mut prompt = Prompt::single(self.system().to_owned(), text, self.output_tokens);
        prompt.messages[0].images.clone_from(&pass.images);
        prompt.thinking = Thinking::Least;
        (prompt, tally)
    }

    pub(super) fn framing_chars(&self, summary: &str) -> usize {
        self.system().len() + self.longest_framing(summary).chars().count()
    }

    fn system(&self) -> &'static str {
        if self.inquiring.is_some() { prompts::READER } else { prompts::SUMMARIZER }
    }

    pub(super) fn pass_tally(&self, text: &str) -> Tally {
        Tally::of(self.system()) + Tally::of(text) + Tally::MESSAGE + Tally::MESSAGE
    }

    pub(super) fn longest_framing(&self, summary: &str) -> String {
        // Each chunk opens with its day, also where that has not changed.
        let opening = if self.is_dated { LONGEST_HEADING } else { "" };
        let older = self.items.iter().take(2).any(|item| item.older);
        let [first, again] = [false, true].map(|shorter| self.pass_text(summary, opening, older, shorter));
        std::cmp::max_by_key(first, again, String::len)
    }

    pub(super) fn pass_text(&self, summary: &str, chunk: &str, older: bool, shorter: bool) -> String {
        if let Some(text) = self.inquiry_text(chunk) {
            return text;
        }
        let task = &self.task;
        let first = summary.trim().is_empty();
        let quoted = |lead: &str, tag, text: &Option<String>| {
            text.as_ref().map(|text| format!("{lead}\n{}", enclose(tag, text))).unwrap_or_default()
        };
        // Models overshoot a word count, and many languages take more than a token to a word.
        let words = task.aim_tokens.min(task.summary_tokens) / if shorter { 4 } else { 2 };
        let note_words = (task.summary_tokens / OUTPUT_TOKENS_PER_NOTE_WORD).min(MOST_NOTE_WORDS);
        // Asking for a note may be what made a small model run on.
        let takes_note = task.takes_notes && !shorter && note_words >= FEWEST_NOTE_WORDS;
        paragraphs([
            if first { String::new() } else { enclose("summary", summary) },
            enclose("conversation", chunk),
            (if first { prompts::FIRST_PASS } else { prompts::NEXT_PASS }).to_owned(),
            (if self.is_dated { prompts::DATED } else { "" }).to_owned(),
            (if older { prompts::OLDER_MATERIAL } else { "" }).to_owned(),
            quoted(prompts::FOCUS, "focus", &task.focus),
            quoted(prompts::ASKED, "question", &task.being_answered),
            (if shorter { prompts::SHORTER } else { "" }).to_owned(),
            format!("Use at most {} words.", words.max(10)),
            if takes_note { format!("{} {note_words} words.", prompts::NOTE) } else { String::new() },
        ])
    }
}

/// People put their question in the first or last line of a long paste.
pub(super) fn likely_question(text: &str) -> String {
    const MOST_BYTES: usize = 300;
    let text = text.trim();
    if text.len() <= MOST_BYTES * 2 {
        return text.to_owned();
    }
    let first = text[..text.floor_char_boundary(MOST_BYTES)].lines().next().unwrap_or("");
    let last = text[text.ceil_char_boundary(text.len() - MOST_BYTES)..].lines().next_back().unwrap_or("");
    let asks = |line: &&str| line.contains(['?', '？', '؟']);
    let asking: Vec<&str> = [first, last].into_iter().filter(asks).collect();
    if asking.is_empty() { [first, last].join("\n…\n") } else { asking.join("\n…\n") }
}
