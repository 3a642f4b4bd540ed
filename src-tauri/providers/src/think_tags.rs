//! Some servers leave a model's reasoning in the text, between `<think>` tags at its start.

use throughline_context::ReplyEvent;

const OPEN: &str = "<think>";
const CLOSE: &str = "</think>";

#[derive(Default, Clone, Copy, PartialEq)]
enum Place {
    #[default]
    Start,
    Thinking,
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
                self.place = Place::Answer;
            }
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

    pub fn flush(&mut self) -> Option<ReplyEvent> {
        if self.held.is_empty() {
            return None;
        }
        let held = std::mem::take(&mut self.held);
        Some(if self.place == Place::Thinking { ReplyEvent::Reasoning(held) } else { ReplyEvent::Text(held) })
    }
}
