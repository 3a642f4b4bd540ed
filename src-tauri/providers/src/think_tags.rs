//! Some servers leave a model's reasoning in the text, between `<think>` tags at its start. Many templates put
//! the first tag in the prompt, so that only the second comes.

use throughline_context::ReplyEvent;

const OPEN: &str = "<think>";
const CLOSE: &str = "</think>";

#[derive(Default, Clone, Copy, PartialEq)]
enum Place {
    #[default]
    Start,
    Thinking,
    /// It had no opening tag, and is an answer unless a closing one comes.
    Unmarked,
    AfterThinking,
    Answer,
}

#[derive(Default)]
pub(crate) struct ThinkTags {
    place: Place,
    /// What may yet turn out to be a tag.
    held: String,
    /// How much of `held` is known to be white space at the start, so that none is read twice.
    blank: usize,
    unmarked: Unmarked,
    has_other_reasoning: bool,
}

/// What the text so far says of whether a closing tag after it ends a thought, or is only mentioned.
#[derive(Default)]
struct Unmarked {
    in_code: bool,
    last: Option<char>,
    last_visible: Option<char>,
}

impl Unmarked {
    fn add(&mut self, text: &str) {
        self.in_code ^= text.matches('`').count() % 2 == 1;
        self.last = text.chars().next_back().or(self.last);
        self.last_visible = text.trim_end().chars().next_back().or(self.last_visible);
    }

    fn would_mention_a_tag(&self) -> bool {
        let is_in_a_sentence = self.last == Some(' ')
            && self.last_visible.is_some_and(|last| last.is_alphanumeric() || ",:".contains(last));
        self.in_code || is_in_a_sentence || self.last.is_some_and(|last| "(\"'“‘«".contains(last))
    }
}

impl ThinkTags {
    pub fn split(&mut self, text: &str) -> Vec<ReplyEvent> {
        let mut events = Vec::new();
        self.held.push_str(text);
        if self.place == Place::Start {
            let start = self.held[self.blank..].trim_start();
            self.blank = self.held.len() - start.len();
            if let Some(rest) = start.strip_prefix(OPEN) {
                self.held = rest.to_owned();
                self.place = Place::Thinking;
            } else if !OPEN.starts_with(start) {
                self.place = Place::Unmarked;
            }
        }
        if self.place == Place::Unmarked {
            self.read_unmarked(&mut events);
        }
        if self.place == Place::Thinking {
            let close = self.held.find(CLOSE);
            let partial = || self.held.rfind('<').filter(|&start| CLOSE.starts_with(&self.held[start..]));
            let end = close.or_else(partial).unwrap_or(self.held.len());
            if end > 0 {
                events.push(ReplyEvent::Reasoning(self.held.drain(..end).collect()));
            }
            if close.is_some() {
                self.held.drain(..CLOSE.len());
                self.place = Place::AfterThinking;
            }
        }
        if self.place == Place::AfterThinking {
            self.held = self.held.trim_start().to_owned();
            if !self.held.is_empty() {
                self.place = Place::Answer;
            }
        }
        if self.place == Place::Answer {
            events.extend(self.flush());
        }
        events
    }

    /// Reasoning has come apart from the text, so no closing tag in that ends any.
    pub fn expect_no_unmarked_thought(&mut self) {
        self.has_other_reasoning = true;
    }

    fn read_unmarked(&mut self, events: &mut Vec<ReplyEvent>) {
        let tag = [OPEN, CLOSE].into_iter().filter_map(|tag| Some((self.held.find(tag)?, tag))).min();
        let may_be_a_tag =
            |&start: &usize| [OPEN, CLOSE].iter().any(|tag| tag.starts_with(&self.held[start..]));
        let end = tag.map(|(start, _)| start).or(self.held.rfind('<').filter(may_be_a_tag));
        let text: String = self.held.drain(..end.unwrap_or(self.held.len())).collect();
        self.unmarked.add(&text);
        if !text.is_empty() {
            events.push(ReplyEvent::Text(text));
        }
        let Some((_, tag)) = tag else { return };
        let has_spoken = self.unmarked.last_visible.is_some();
        if tag == OPEN || self.unmarked.would_mention_a_tag() || (self.has_other_reasoning && has_spoken) {
            self.place = Place::Answer;
        } else {
            events.push(ReplyEvent::TextWasReasoning);
            self.held.drain(..CLOSE.len());
            self.place = Place::AfterThinking;
        }
    }

    pub fn flush(&mut self) -> Option<ReplyEvent> {
        if self.held.is_empty() {
            return None;
        }
        let held = std::mem::take(&mut self.held);
        Some(if self.place == Place::Thinking { ReplyEvent::Reasoning(held) } else { ReplyEvent::Text(held) })
    }
}
